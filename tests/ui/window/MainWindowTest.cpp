#include "core/base/Settings.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/lessons/Course.h"
#include "core/lessons/LessonProgress.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/session/RecordingController.h"
#include "tests/support/Assertions.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/WindowManager.h"
#include "ui/common/Banner.h"
#include "ui/connections/ConnectionControls.h"
#include "ui/help/Manual.h"
#include "ui/lessons/LessonsScreen.h"
#include "ui/locks/LockTable.h"

#include <QtWidgets>

namespace lockscope::test {

class MainWindowTest : public QObject {
    Q_OBJECT

    static QStringList getListedKeys(const ConnectedWindow& fixture)
    {
        QStringList keys;
        for (const RecordPtr& record : fixture.findWidget<LockModel>()->getRecords())
            keys += record->lock.id.key;
        keys.sort();
        return keys;
    }

    static bool waitForBannerText(const ConnectedWindow& fixture, const char* bannerName, const QString& expectedText)
    {
        return waitUntil([&] { return fixture.findWidget<Banner>(bannerName)->getText().contains(expectedText); });
    }

    static void openReleaseDialog(const ConnectedWindow& fixture)
    {
        fixture.findWidget<LockTable>("lockTable")->selectAll();
        fixture.findWidget<QAction>("forceRelease")->trigger();
    }

private slots:
    void init()
    {
        QFile::remove(ProfileStore::openSaved().path());
        QFile::remove(getSettingsPath());
    }

    void namingConnectionPreservesHistoryAndSearch()
    {
        TestServer server;
        runCommands(server, "SET lock:a tokA PX 600000\nSET mutex:b tokB PX 600000");
        ConnectedWindow fixture;
        Profile profile{.endpoints = {server.endpoint()}, .isRecorded = true};
        fixture.session.open(profile);
        QVERIFY(fixture.waitForLiveRow("lock:a"));
        const Instant heldSince = fixture.findRecords("lock:a").first()->history.holdPeriod->startedAt;
        fixture.session.deployment()->setAccess(Access::ReadWrite);

        profile.name = "staging";
        QVERIFY(ProfileStore::openSaved().save(profile));
        fixture.session.open(profile);
        QCOMPARE(fixture.findRecords("lock:a").first()->history.holdPeriod->startedAt, heldSince);
        QCOMPARE(fixture.session.deployment()->access(), Access::ReadOnly);
        VERIFY_CONTAINS(fixture.findWidget<QPushButton>("connectionChooser")->text(), "staging");
        QCOMPARE(fixture.session.recordingController().connectionPlayer()->path(),
                 RecordingController::getRecordingPath(profile));
        fixture.session.setRecording(false, {});

        fixture.session.setSearch({.matchPatterns = {"lock:*"}, .isDeep = true});
        ConnectedWindow nextFixture;
        nextFixture.window.connectionControls().open(
            ProfileStore::openSaved().find("staging").value()); // The password is available without a keychain.
        QVERIFY(nextFixture.waitForLiveRow("lock:a"));
        QVERIFY(waitUntil([&] { return nextFixture.session.inspector()->isInitialScanDone(); }));
        QCOMPARE(getListedKeys(nextFixture), QStringList{"lock:a"});
        QVERIFY(nextFixture.session.inspector()->getSearch().isDeep);
    }

    void pastedEndpointMatchesProfileAndSettingsMerge()
    {
        TestServer server;
        QVERIFY(
            ProfileStore::openSaved().save({.name = "live", .endpoints = {server.endpoint()}, .isProduction = true}));
        ConnectedWindow firstFixture;
        ConnectedWindow secondFixture;
        for (const ConnectedWindow* fixture : {&firstFixture, &secondFixture})
            fixture->window.connectionControls().open({.endpoints = {server.endpoint()}});
        QVERIFY(waitUntil([&] { return firstFixture.session.deployment() && secondFixture.session.deployment(); }));
        QVERIFY(firstFixture.findWidget<QLabel>("productionMark")->isVisible());

        firstFixture.session.setSearch({.isDeep = true});
        secondFixture.session.setRules({.locks = {{"job:*"}}});
        const Profile savedProfile = ProfileStore::openSaved().find("live").value();
        QVERIFY(savedProfile.search.isDeep);
        QCOMPARE_EQ(savedProfile.rules.locks.size(), 1);
    }

    void endedDeadlockClearsOnAllLocks()
    {
        TestServer server;
        runCommands(server, "HSET a $A 1\nHSET b $B 1");
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {server.endpoint()}});
        QVERIFY(fixture.waitForLiveRow("a"));
        QVERIFY(fixture.waitForLiveRow("b"));
        const TraceFinding deadlock{.steps = {{"a", {threadB}, {threadA}}, {"b", {threadA}, {threadB}}},
                                    .epochMs = Timestamp::now().epochMs};
        for (const char* key : {"a", "b"})
            fixture.session.inspector()->recordParticipants({key}, {.findings = {deadlock}});
        const auto isDeadlocked = [&] {
            return fixture.session.inspector()->getStore().findRecord({"b"})->lock.participants != nullptr;
        };
        QVERIFY(isDeadlocked());
        runCommands(server, "DEL a");
        QVERIFY(waitUntil([&] { return !isDeadlocked(); }));
    }

    void wrongPasswordIsNotCached()
    {
        TestServer server;
        Profile profile{.name = "mistyped", .endpoints = {server.endpoint()}};
        profile.endpoints[0].password = "wrong";
        QVERIFY(ProfileStore::openSaved().save(profile));
        ConnectedWindow fixture;
        fixture.session.open(profile);
        QVERIFY(waitUntil([&] { return fixture.session.inspector()->isInitialScanDone(); }));
        const auto fetchedProfile = awaitCallback<Profile>(
            [](const auto& callback) { fetchPasswords(ProfileStore::openSaved().find("mistyped").value(), callback); });
        QVERIFY(fetchedProfile.endpoints[0].isPasswordMissing);
    }

    void windowsHaveIndependentConnections()
    {
        TestServer stagingServer;
        TestServer productionServer;
        WindowManager windowManager;
        WindowManager::Entry& firstEntry = windowManager.addWindow();
        firstEntry.session.open({.name = "staging", .endpoints = {stagingServer.endpoint()}});
        firstEntry.window->show();
        emit firstEntry.window->newWindowRequested(
            Profile{.name = "live", .endpoints = {productionServer.endpoint()}, .isProduction = true});
        const Session& secondSession = windowManager.entries().back().session;
        QVERIFY(waitUntil([&] { return secondSession.deployment(); }));
        firstEntry.session.deployment()->setAccess(Access::ReadWrite);
        QCOMPARE(secondSession.deployment()->access(), Access::ReadOnly);

        firstEntry.window->findChild<QAction*>("view/language/en")->trigger();
        QCoreApplication::processEvents();
        firstEntry.window->close();
        TRY_COMPARE(windowManager.entries().size(), 1);
        QVERIFY(windowManager.entries().front().window->isVisible());
        QCOMPARE(secondSession.getTitle(), "live");
    }

    void lessonProgressMergesAcrossWindows()
    {
        const QTemporaryDir directory;
        const QList<Lesson> lessons = loadBundledCourses().first().lessons;
        LessonProgress firstProgress(directory.filePath("lessons.json"));
        LessonProgress secondProgress(directory.filePath("lessons.json"));
        firstProgress.markCompleted(lessons[0], 0);
        secondProgress.markCompleted(lessons[1], 0);
        QVERIFY(LessonProgress(directory.filePath("lessons.json")).isCompleted(lessons[0], 0));
    }

    void productionWriteAccessExpiresAndDialogIsMarked()
    {
        TestServer server;
        runCommands(server, "SET lock:a tokA PX 600000");
        ConnectedWindow fixture;
        fixture.session.open({.name = "live", .endpoints = {server.endpoint()}, .isProduction = true});
        Deployment& deployment = *fixture.session.deployment();
        QVERIFY(fixture.waitForLiveRow("lock:a"));
        deployment.setAccess(Access::ReadWrite);
        deployment.findChild<QTimer*>(QString(), Qt::FindDirectChildrenOnly)->start(0);
        TRY_COMPARE(deployment.access(), Access::ReadOnly);

        deployment.setAccess(Access::ReadWrite);
        openReleaseDialog(fixture);
        QVERIFY(fixture.findWidget<QLabel>("releaseProductionMark")->isVisible());
        QVERIFY(waitForBannerText(fixture, "liveness", "not known: no renewal was seen"));
        runCommands(server, "PEXPIRE lock:a 900000");
        QVERIFY(waitForBannerText(fixture, "liveness", "seems alive: renewed"));
        fixture.findWidget<QPushButton>("confirmReleaseButton")->click();
        QVERIFY(waitForBannerText(fixture, "releaseResult", "No new holder"));
        TRY_COMPARE(deployment.access(), Access::ReadOnly);

        runCommands(server, "SET lock:a tokB PX 600000");
        QVERIFY(waitForBannerText(fixture, "releaseResult", "Next observed holder: tokB"));
        fixture.findWidget<QPushButton>("copyReportButton")->click();
        QVERIFY(waitUntil([] { return QGuiApplication::clipboard()->text().contains("Owner: tokA"); }));

        fixture.waitForDialog("releaseDialog")->reject();
        QVERIFY(fixture.findWidget<QLabel>("productionMark")->isVisible());
        fixture.window.showScreen(fixture.findWidget<LessonsScreen>());
        QVERIFY(!fixture.findWidget<QLabel>("productionMark")->isVisible());
    }

    void bulkReleaseIsSummarisedByProcess()
    {
        TestServer server;
        for (int i = 0; i < 40; ++i)
            runCommands(server, QStringLiteral("HSET order:%1 %2:%1 1")
                                    .arg(i)
                                    .arg(i < 38 ? threadA.left(36) : threadB.left(36))
                                    .toUtf8());
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {server.endpoint()}});
        TRY_COMPARE(getListedKeys(fixture).size(), 40);
        openReleaseDialog(fixture);
        const QStringList lines = fixture.findWidget<QLabel>("releaseSummary")->text().split(u'\n');
        QCOMPARE(lines.size(), 2);
        QVERIFY2(lines[0].contains(threadA.left(8)) && lines[0].endsWith(": 38 holds"), qPrintable(lines[0]));
        QCOMPARE(fixture.findWidget<QTreeWidget>("releaseChoices")->topLevelItem(0)->text(2), "▲ see below");
    }

    void filterSupportsExactAndFieldTerms()
    {
        TestServer server;
        server.runPipeline({{"SET", "lock:a", "worker-1", "PX", "600000"},
                            {"SET", "lock:b", "worker-12", "PX", "600000"},
                            {"SET", "lock:owner:worker-1 c", "other", "PX", "600000"}});
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {server.endpoint()}});
        auto* filterEdit = fixture.findWidget<QLineEdit>("filter");
        const QString thirdKey = "lock:owner:worker-1 c";
        for (const auto& testCase :
             QList<std::pair<QString, QStringList>>{{"worker-1", {"lock:a", "lock:b", thirdKey}},
                                                    {R"("worker-1")", {"lock:a"}},
                                                    {"key:WORKER", {thirdKey}},
                                                    {"Owner: “worker-12”", {"lock:b"}},
                                                    {"owner:lock", {}},
                                                    {R"(key:"lock:owner:worker-1 c")", {thirdKey}},
                                                    {"owner:\"worker-1 ", {"lock:a", "lock:b", thirdKey}},
                                                    {"lock:b  owner:work key:", {"lock:b"}}}) {
            filterEdit->setText(testCase.first);
            QVERIFY2(waitUntil([&] { return getListedKeys(fixture) == testCase.second; }), qPrintable(testCase.first));
        }
        fixture.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&fixture.window));
        filterEdit->setFocus();
        QTest::keyClick(filterEdit, Qt::Key_Down);
        QCOMPARE(fixture.findWidget<LockTable>("lockTable")->getSelectedRecords().size(), 1);
    }

    void tableFitsHalfWidthWindow()
    {
        using enum LockModel::Column;
        TestServer server;
        runCommands(server, "SET lock:a tokA");
        ConnectedWindow fixture;
        fixture.session.open({.name = "payments-production", .endpoints = {server.endpoint()}, .isProduction = true});
        QVERIFY(fixture.waitForLiveRow("lock:a"));
        auto* table = fixture.findWidget<LockTable>("lockTable");
        fixture.window.resize(1280, 720);
        QVERIFY(waitUntil([&] { return table->viewport()->height() / table->rowHeight(0) >= 16; }));
        VERIFY_STARTS_WITH(table->model()->index(0, HeldColumn).data().toString(), "≥ ");
        QCOMPARE(table->horizontalHeader()->visualIndex(HeldColumn),
                 table->horizontalHeader()->visualIndex(LeaseColumn) + 1);

        fixture.window.resize(720, 800);
        QVERIFY(waitUntil([&] { return table->isColumnHidden(CountColumn); }));
        QCOMPARE(fixture.window.width(), 720);
        QCOMPARE_LE(table->columnViewportPosition(FindingColumn) + 100, table->viewport()->width());
        QCOMPARE_GE(table->columnWidth(KeyColumn), 130);
        QCOMPARE_LE(table->horizontalHeader()->length(), table->viewport()->width());
    }

    void sandboxPreselectsStuckLock()
    {
        ConnectedWindow fixture;
        fixture.session.openSandbox();
        const auto* table = fixture.findWidget<LockTable>("lockTable");
        TRY_COMPARE(table->getSelectedRecords().size(), 1);
        QVERIFY(table->getSelectedRecords().first()->needsAttention());
        QCOMPARE_LE(fixture.window.minimumSizeHint().width(),
                    720); // The minimum width includes the workbench's node selector.
    }

    void helpShowsManualAndShortcuts()
    {
        const ConnectedWindow fixture;
        fixture.findWidget<QAction>("showShortcuts")->trigger();
        QCOMPARE(fixture.findWidget<QTreeWidget>("shortcuts")->findItems("Ctrl+K", Qt::MatchExactly, 2).size(), 1);
        fixture.findWidget<QAction>("showManual")->trigger();
        auto* manual = fixture.findWidget<Manual>();
        emit manual->anchorClicked(QUrl("docs/releasing.md#the-journal"));
        VERIFY_CONTAINS(manual->toPlainText(), "Releasing never stops");
        QCOMPARE_GT(manual->verticalScrollBar()->value(), 0);
        emit manual->anchorClicked(QUrl("../README.md#manual"));
        VERIFY_STARTS_WITH(manual->toPlainText(), "Lockscope");
    }
};

LOCKSCOPE_TEST(MainWindowTest)

} // namespace lockscope::test

#include "MainWindowTest.moc"
