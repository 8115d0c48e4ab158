#include "core/base/Files.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/trace/Tracer.h"
#include "tests/support/Assertions.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/common/Banner.h"
#include "ui/locks/LockTable.h"
#include "ui/trace/GraphView.h"
#include "ui/trace/LaneView.h"
#include "ui/workbench/WorkbenchScreen.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopeGuard>
#include <QTabWidget>
#include <QTemporaryFile>
#include <QTreeWidget>

namespace lockscope::test {

class TraceScreenTest : public QObject {
    Q_OBJECT

    static bool selectLock(const ConnectedWindow& fixture, const QByteArray& key)
    {
        if (!fixture.waitForLiveRow(key))
            return false;
        auto* table = fixture.findWidget<LockTable>();
        table->selectRow(int(table->getLockModel().getRecords().indexOf(fixture.findRecords(key).first())));
        return true;
    }

    static bool waitForBannerText(const ConnectedWindow& fixture, const char* bannerName, const QString& expectedText)
    {
        if (waitUntil([&] { return fixture.findWidget<Banner>(bannerName)->getText().contains(expectedText); }, 90s))
            return true;
        for (const Banner* candidate : fixture.window.findChildren<Banner*>()) {
            if (candidate->isVisible())
                qWarning().noquote() << candidate->objectName() << "says:" << candidate->getText();
        }
        return false;
    }

private slots:
    void holderLookupFindsAndResolvesDeadlock()
    {
        ConnectedWindow fixture;
        fixture.session.openSandbox();
        QVERIFY(selectLock(fixture, "lock:account:12"));
        for (const char* key :
             {"lock:account:12", "lock:account:12:ledger"}) // Waits for the waiters to subscribe first, so that the
                                                            // trace contains no SUBSCRIBE.
            QVERIFY(waitUntil([&] {
                return !fixture.findRecords(key).isEmpty()
                       && fixture.findRecords(key).first()->getState().waiterCount > 0;
            }));
        fixture.findWidget<QPushButton>("whoButton")->click();
        QDialog* lookupDialog = fixture.waitForDialog("whoDialog");
        QVERIFY(lookupDialog->findChild<QLabel*>("traceCost")->text().contains("suspended computer"));
        QVERIFY(!fixture.session.tracer().session());
        QVERIFY(fixture.findWidget<QWidget>("traceIndicator")->isHidden());

        lookupDialog->findChild<QPushButton*>("startTraceButton")->click();
        QVERIFY(fixture.findWidget<QWidget>("traceIndicator")->isVisible());
        QVERIFY(waitForBannerText(fixture, "whoAnswer", "Held by transfer-1 at 127.0.0.1:"));
        QVERIFY(waitForBannerText(fixture, "whoFinding", "Deadlock"));
        QVERIFY(waitUntil([&] { return fixture.findWidget<QWidget>("traceIndicator")->isHidden(); }, 90s));
        const auto getCellText = [&](int column) {
            return fixture.findWidget<LockTable>()->selectionModel()->selectedRows(column).first().data().toString();
        };
        QVERIFY(waitUntil([&] { return getCellText(LockModel::FindingColumn).startsWith("Deadlock"); }));
        VERIFY_STARTS_WITH(getCellText(LockModel::OwnerColumn), "transfer-1 · ");

        lookupDialog->findChild<QPushButton*>("showTraceButton")->click();
        QVERIFY(fixture.findWidget<QPushButton>("cureButton")->isVisible());
        fixture.findWidget<QPushButton>("cureButton")->click();
        QDialog* releaseDialog = fixture.waitForDialog("releaseDialog");
        QVERIFY(releaseDialog->findChild<QLabel*>("planClient")->text().startsWith("transfer-"));
        QVERIFY(waitForBannerText(fixture, "planAdvice", "still connected"));
        releaseDialog->findChild<QPushButton*>("confirmReleaseButton")->click();
        QVERIFY(waitUntil([&] {
            return fixture.findRecords("lock:account:12").isEmpty()
                   && fixture.findRecords("lock:account:12:ledger").isEmpty();
        }));
    }

    void traceStopsWhenOtherWindowForbidsTracing()
    {
        TestServer server;
        Profile profile{.name = "forbidden", .endpoints = {server.endpoint()}};
        QVERIFY(ProfileStore::openSaved().save(profile));
        ConnectedWindow fixture;
        fixture.session.open(profile);
        QVERIFY(waitUntil([&] { return fixture.session.inspector()->isInitialScanDone(); }));
        fixture.findWidget<QAction>("newTrace")->trigger();
        fixture.waitForDialog("traceDialog")->findChild<QPushButton*>("startTraceButton")->click();
        const auto isMonitored = [&] { return server.runCommand({"CLIENT", "LIST"}).bytes.contains("cmd=monitor"); };
        QVERIFY(waitUntil(isMonitored));
        profile.isTraceForbidden = true;
        QVERIFY(ProfileStore::openSaved().save(profile, profile.name));
        QVERIFY(waitUntil([&] { return !isMonitored(); }));
    }

    void traceDialogRefusesWhileConnectionsFileIsDamaged()
    {
        TestServer server;
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {server.endpoint()}});
        QVERIFY(waitUntil([&] { return fixture.session.inspector()->isInitialScanDone(); }));
        const auto removeFile = qScopeGuard([] { QFile::remove(ProfileStore::openSaved().path()); });
        QVERIFY(ProfileStore::openSaved().replaceAll({}));
        QVERIFY(writeFile(ProfileStore::openSaved().path(), "{"));
        fixture.findWidget<QAction>("newTrace")->trigger();
        VERIFY_CONTAINS(fixture.waitForDialog("traceDialog")->findChild<QLabel*>("traceCost")->text(), "is damaged");
        fixture.waitForDialog("traceDialog")->findChild<QPushButton*>("startTraceButton")->click();
        QVERIFY(waitUntil([&] { return fixture.session.tracer().session() && !fixture.session.tracer().isBusy(); }));
        QCOMPARE(server.getCallCount("monitor"), 0);
    }

    void dialogsDetectSafetyFlagBehindProxy_data()
    {
        QTest::addColumn<bool>("isProduction");
        QTest::newRow("production") << true;
        QTest::newRow("no trace") << false;
    }

    void dialogsDetectSafetyFlagBehindProxy()
    {
        QFETCH(bool, isProduction);
        TestServer server;
        server.runCommand({"ACL", "SETUSER", "default", "nopass"});
        Endpoint endpoint = server.endpoint();
        endpoint.password.clear();
        const auto removeFile = qScopeGuard([] { QFile::remove(ProfileStore::openSaved().path()); });
        QVERIFY(ProfileStore::openSaved().replaceAll({{.name = "payments",
                                                       .endpoints = {endpoint},
                                                       .isProduction = isProduction,
                                                       .isTraceForbidden = !isProduction}}));
        const TestProxy proxy(endpoint);
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {proxy.endpoint()}});
        QVERIFY(waitUntil([&] { return fixture.session.inspector()->isInitialScanDone(); }));

        if (isProduction) {
            fixture.findWidget<QAction>("allowWrites")->trigger();
            QCOMPARE(
                fixture.waitForDialog("allowWritesDialog")->findChild<QPushButton*>("confirmWritesButton")->isEnabled(),
                false);
            QVERIFY(waitUntil([&] { return fixture.window.findChild<QLineEdit*>("confirmName") != nullptr; }));
            QVERIFY(waitUntil([&] { return fixture.session.profile().isProduction; }));
            return;
        }
        fixture.findWidget<QAction>("newTrace")->trigger();
        auto* startButton = fixture.waitForDialog("traceDialog")->findChild<QPushButton*>("startTraceButton");
        QCOMPARE(startButton->isEnabled(), false);
        QVERIFY(waitUntil([&] { return startButton->isEnabled(); }));
        startButton->click();
        QVERIFY(waitUntil([&] { return fixture.session.tracer().session() && !fixture.session.tracer().isBusy(); }));
        QCOMPARE(server.getCallCount("monitor"), 0);
    }

    void traceStopsOnButtonDialogCloseOrDisconnect()
    {
        TestServer server;
        runCommands(server, "HSET job $A 1");
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {server.endpoint()}});
        const auto isMonitored = [&] { return server.runCommand({"CLIENT", "LIST"}).bytes.contains("cmd=monitor"); };
        QVERIFY(selectLock(fixture, "job"));
        for (const QByteArray stopTrigger : {"question", "button", "connection"}) {
            fixture.findWidget<QAction>(stopTrigger == "question" ? "who" : "newTrace")->trigger();
            QDialog* dialog = fixture.waitForDialog(stopTrigger == "question" ? "whoDialog" : "traceDialog");
            dialog->findChild<QPushButton*>("startTraceButton")->click();
            QVERIFY(waitUntil(isMonitored));
            if (stopTrigger == "question")
                dialog->reject();
            else if (stopTrigger == "button")
                fixture.findWidget<QPushButton>("stopTraceButton")->click();
            else
                fixture.session.openSandbox();
            QVERIFY(waitUntil([&] { return !isMonitored() && !fixture.session.tracer().isBusy(); }));
        }
    }

    void captureFileIsShownInAllTabs()
    {
        const MonitorCaptureBuilder::LockClient firstThread = MonitorCaptureBuilder::makeRedissonClient(1);
        const MonitorCaptureBuilder::LockClient secondThread = MonitorCaptureBuilder::makeRedissonClient(2);
        MonitorCaptureBuilder capture;
        capture.acquireLock(firstThread, "<b>x")
            .acquireLock(secondThread, "y")
            .advanceClock(1s)
            .waitForLock(firstThread, "y")
            .waitForLock(secondThread, "<b>x")
            .advanceClock(1s);
        QTemporaryFile file;
        QVERIFY(file.open());
        QCOMPARE_GT(file.write(capture.text() + "garbage\n"), 0);
        QVERIFY(file.flush());
        ConnectedWindow fixture;
        fixture.window.openFile(file.fileName());
        QVERIFY(waitForBannerText(fixture, "traceFinding", "waits for <b>x"));
        QVERIFY(waitForBannerText(fixture, "traceCaveats", "1 line was skipped"));
        QVERIFY(!fixture.findWidget<QPushButton>("cureButton")->isVisible());

        auto* tabs = fixture.findWidget<QTabWidget>("traceTabs");
        tabs->setCurrentIndex(1);
        auto* laneView = fixture.findWidget<LaneView>();
        const QRect initialArea = laneView->getSpanRect(0);
        QTest::mouseClick(laneView->viewport(), Qt::LeftButton, {}, initialArea.center());
        QCOMPARE(laneView->getSelectedSpan(), &fixture.session.tracer().session()->result()->spans.first());
        QVERIFY(tabs->currentWidget()->findChild<QPlainTextEdit*>("commands")->toPlainText().contains("hincrby"));
        fixture.findWidget<QAction>("zoomIn")->trigger();
        QCOMPARE_GT(laneView->getSpanRect(0).width(), initialArea.width() * 3 / 2);
        QTest::keyClick(laneView, Qt::Key_Down);
        QVERIFY(!laneView->getSelectedSpan()->request.heldSince);

        tabs->setCurrentIndex(2);
        QCOMPARE(fixture.findWidget<GraphView>()->accessibleDescription().count("waits for"), 2);
        QVERIFY(waitForBannerText(fixture, "cycleBanner", "The smallest release"));

        tabs->setCurrentIndex(3);
        auto* contentionTree = fixture.findWidget<QTreeWidget>("contention");
        QCOMPARE(contentionTree->topLevelItemCount(), 2);
        fixture.findWidget<QLineEdit>("traceFilter")->setText("Y");
        QCOMPARE(contentionTree->topLevelItemCount(), 1);
        QCOMPARE(contentionTree->topLevelItem(0)->text(5), "10.0.0.2:5000 (100%)");

        tabs->setCurrentIndex(4);
        fixture.findWidget<QPushButton>("openScriptButton")->click();
        QVERIFY(fixture.findWidget<WorkbenchScreen>()->isVisible());
    }

    void groupsAndReleasesByProcess()
    {
        TestServer server;
        runCommands(server, "HSET a $A 1\nHSET b " + threadA.left(37) + "99 1\nHSET c $B 1");
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {server.endpoint()}});
        QVERIFY(fixture.waitForLiveRow("b"));
        QVERIFY(fixture.waitForLiveRow("c"));
        QVERIFY(selectLock(fixture, "a"));
        VERIFY_CONTAINS(fixture.findWidget<QAction>("releaseOwner")->text(), "pr&ocess");
        fixture.findWidget<QAction>("releaseOwner")->trigger();
        QDialog* releaseDialog = fixture.waitForDialog("releaseDialog");
        QCOMPARE(releaseDialog->findChild<QTreeWidget*>("releaseChoices")->topLevelItemCount(), 2);
        releaseDialog->reject();

        fixture.findWidget<QComboBox>("grouping")->setCurrentText("By process");
        auto* groupTable = fixture.findWidget<QTreeWidget>("groupTable");
        QCOMPARE(groupTable->topLevelItem(0)->text(0), "11111111…");
        QCOMPARE(groupTable->topLevelItem(0)->text(1), "2");
        emit groupTable->itemActivated(groupTable->topLevelItem(0), 0);
        TRY_COMPARE(fixture.findWidget<LockTable>()->getLockModel().rowCount(), 2);
    }
};

LOCKSCOPE_TEST(TraceScreenTest)

} // namespace lockscope::test

#include "TraceScreenTest.moc"
