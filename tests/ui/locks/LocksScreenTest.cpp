#include "core/base/Files.h"
#include "core/base/Settings.h"
#include "core/locks/formats/FormatFiles.h"
#include "core/locks/inspect/Inspector.h"
#include "core/session/Session.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"
#include "ui/MainWindow.h"
#include "ui/locks/GroupTable.h"
#include "ui/locks/LockTable.h"
#include "ui/locks/SearchDialog.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFileDialog>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRandomGenerator>
#include <QStatusBar>
#include <QTreeWidget>
#include "tests/support/Assertions.h"

namespace lockscope::test {
namespace {

/// The real window, on a real server.
struct LocksRig {
    explicit LocksRig(const QList<Command>& setUp = {})
    {
        if (!setUp.isEmpty())
            server.runAll(setUp);
        session.open({.endpoints = {server.endpoint()}});
        window.show();
    }

    template <class Widget>
    Widget* find(const char* name) const
    {
        return window.findChild<Widget*>(name);
    }

    QString cell(int row, LockModel::Column column) const
    {
        return table->model()->index(row, column).data().toString();
    }

    QStringList keys() const
    {
        QStringList keys;
        for (int row = 0; row < table->model()->rowCount(); ++row)
            keys += cell(row, LockModel::KeyColumn);
        return keys;
    }

    [[nodiscard]] bool comesToList(const QStringList& expected) const
    {
        return eventually([&] { return keys() == expected; });
    }

    /// Whether a visible label under the widget `name` comes to hold `text`.
    [[nodiscard]] bool comesToSay(const char* name, const QString& text) const
    {
        return eventually([&] {
            return std::ranges::any_of(find<QWidget>(name)->findChildren<QLabel*>(), [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(text);
            });
        });
    }

    void click(int row) const
    {
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(row, 0)).center());
    }

    /// Triggers the action `name`, and saves under `file` in the dialog that it opens.
    QByteArray saved(const char* name, const QString& file) const
    {
        const QTemporaryDir folder;
        find<QAction>(name)->trigger();
        if (!eventually([] { return QApplication::activeModalWidget() != nullptr; }))
            return {};
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(folder.filePath(file));
        static_cast<QDialog*>(dialog)->accept();
        QFile result(folder.filePath(file));
        const bool isAnnounced = window.statusBar()->currentMessage().contains(file);
        return isAnnounced && result.open(QIODevice::ReadOnly) ? result.readAll() : QByteArray();
    }

    TestServer server;
    Session session;
    MainWindow window{session};
    LockTable* table = find<LockTable>("lockTable");
    QAbstractItemModelTester tester{table->model()};
};

Command takeLock(const QByteArray& key, const QByteArray& owner = "worker-1")
{
    return {"SET", key, owner, "PX", "90000"};
}

} // namespace

class LocksScreenTest : public QObject {
    Q_OBJECT

private slots:
    void lockOfUnknownAgeMakesAttentionCountUnknown()
    {
        LocksRig rig({{"HSET", "huey.results.shop", "shop.lock.backup", "1"}});
        TRY_VERIFY_CONTAINS(rig.find<QLabel>("status")->text(), "1 without a TTL may be stuck");
        const auto* scopes = rig.find<QTreeWidget>("scopes");
        TRY_COMPARE(scopes->topLevelItem(int(LockFilter::Scope::WithWaiters))->text(1), "0");
        QCOMPARE(scopes->topLevelItem(int(LockFilter::Scope::NeedAttention))->text(1), "?");
    }

    void init() { QFile::remove(getSettingsPath()); }

    void aLockIsTaughtFromATypedKey()
    {
        const QTemporaryDir team;
        setFormatFolders({team.path()});
        const auto forget = qScopeGuard([] { setFormatFolders({}); });
        LocksRig rig({{"HSET", "run:1:guard", "by", "web-1"},
                      {"HSET", "run:2:guard", "by", "web-2"},
                      {"SET", "run:3:guard", "<b>"}});
        QVERIFY(rig.comesToSay("emptyState", "No locks found"));
        rig.find<QLineEdit>("filter")->setText("run:1:guard ");
        rig.find<QAction>("teach")->trigger();
        QVERIFY(rig.comesToSay("teachDialog", "Keys with a matching name: 3. Held locks among them: 2."));
        QCOMPARE(rig.find<QTreeWidget>("matches")->topLevelItem(2)->text(2), "Does not match");
        QCOMPARE(rig.find<QLineEdit>("owner_field")->text(), "by");

        QTest::keyClicks(rig.find<QLineEdit>("key"), "<");
        QVERIFY(rig.comesToSay("teachDialog", "key: A < is not closed"));
        QVERIFY(!rig.find<QPushButton>("save")->isEnabled());
        QTest::keyClick(rig.find<QLineEdit>("key"), Qt::Key_Backspace);
        QVERIFY(eventually([&] { return rig.find<QPushButton>("save")->isEnabled(); }));
        VERIFY_EMPTY(rig.keys());
        rig.find<QPushButton>("save")->click();
        rig.find<QLineEdit>("filter")->clear();
        TRY_COMPARE(rig.keys().size(), 2);
        QCOMPARE(rig.cell(0, LockModel::FormatColumn), "run-guard");

        QVERIFY(writeFile(team.filePath("run-guard.json"), R"({"version": 1})"));
        rig.find<QAction>("searchAgain")->trigger();
        QVERIFY(rig.comesToSay("warnings", "run-guard.json: id: "));
    }

    void aLockAppearsCountsDownAndIsReleasedThroughTheDialog()
    {
        LocksRig rig;
        QVERIFY(rig.comesToSay("emptyState", "every key examined, database 0"));
        rig.server.run(takeLock("주문:락:1"));
        QVERIFY(rig.comesToList({"주문:락:1"}));
        QCOMPARE(rig.cell(0, LockModel::OwnerColumn), "worker-1");
        QCOMPARE(rig.cell(0, LockModel::CountColumn), "–");
        const auto secondsLeft = [&] { return rig.cell(0, LockModel::LeaseColumn).chopped(2).toDouble(); };
        QVERIFY(eventually([&, first = secondsLeft()] { return secondsLeft() < first; }));

        rig.click(0);
        rig.find<QPushButton>("forceReleaseButton")->click();
        QVERIFY(eventually([&] { return rig.find<QPushButton>("confirmReleaseButton") != nullptr; }));
        rig.find<QPushButton>("confirmReleaseButton")->click();
        QVERIFY(eventually([&] { return rig.find<QDialog>("allowWritesDialog") != nullptr; }));
        QCOMPARE(rig.server.run({"EXISTS", "주문:락:1"}).integer, 1);
        rig.find<QDialog>("allowWritesDialog")->accept();
        QVERIFY(rig.comesToSay("releaseResult", "Released"));
        QCOMPARE(rig.server.run({"EXISTS", "주문:락:1"}).integer, 0);
        rig.find<QPushButton>("closeReleaseButton")->click();

        rig.table->clearSelection();
        QVERIFY(rig.comesToList({}));
        auto* scopes = rig.find<QTreeWidget>("scopes");
        scopes->setCurrentItem(scopes->topLevelItem(int(LockFilter::Scope::Gone)));
        QVERIFY(rig.comesToList({"주문:락:1"}));
        VERIFY_STARTS_WITH(rig.cell(0, LockModel::FindingColumn), "released after");
    }

    void theSelectionSurvivesUpdatesSortingAndTheLockItself()
    {
        LocksRig rig({takeLock("lock:m"), takeLock("lock:z")});
        QVERIFY(rig.comesToList({"lock:m", "lock:z"}));
        rig.click(0);
        rig.server.runAll({takeLock("lock:a"), {"SET", "lock:stuck", "w"}, {"DEL", "lock:z"}});
        QVERIFY(rig.comesToList({"lock:stuck", "lock:a", "lock:m"}));
        rig.table->sortByColumn(LockModel::KeyColumn, Qt::DescendingOrder);
        QVERIFY(rig.comesToList({"lock:stuck", "lock:m", "lock:a"}));
        QCOMPARE(rig.table->selectedRecords().first()->lock.id.key, "lock:m");

        rig.server.runAll({{"DEL", "lock:m"}, {"DEL", "lock:a"}});
        QVERIFY(rig.comesToList({"lock:stuck", "lock:m"}));
        QVERIFY(rig.table->selectedRecords().first()->goneAt);
        QVERIFY(!rig.find<QAction>("forceRelease")->isEnabled());
    }

    void theOrderHoldsThroughAnyChanges()
    {
        LocksRig rig;
        rig.table->sortByColumn(LockModel::OwnerColumn, Qt::AscendingOrder);
        QRandomGenerator random(7);
        QHash<QByteArray, QByteArray> owners;
        for (int round = 0; round < 8; ++round) {
            QList<Command> commands;
            for (int i = 0; i < 40; ++i) {
                const QByteArray key = "lock:" + QByteArray::number(random.bounded(60));
                const QByteArray owner = 'w' + QByteArray::number(random.bounded(10));
                const bool isTaken = random.bounded(3) > 0;
                commands += isTaken ? takeLock(key, owner) : Command{"DEL", key};
                isTaken ? void(owners.insert(key, owner)) : void(owners.remove(key));
            }
            rig.server.runAll(commands);
            QTest::qWait(50);
        }
        QByteArrayList keys = owners.keys();
        std::ranges::sort(keys, {}, [&](const QByteArray& key) { return QByteArray(owners.value(key) + key); });
        QVERIFY(rig.comesToList(QString(keys.join(' ')).split(u' ')));
    }

    void filterAndPause()
    {
        LocksRig rig({takeLock("lock:a", "alice-host"), {"SET", "lock:b", "bob-host"}});
        QVERIFY(rig.comesToList({"lock:b", "lock:a"}));
        auto* filter = rig.find<QLineEdit>("filter");
        QTest::keyClicks(filter, "ALICE");
        QVERIFY(rig.comesToList({"lock:a"}));
        filter->setText("no-expiry");
        QVERIFY(rig.comesToList({"lock:b"}));
        filter->setText("carol");
        QVERIFY(rig.comesToSay("emptyState", "No lock matches the filter"));
        filter->clear();
        QVERIFY(rig.comesToList({"lock:b", "lock:a"}));

        QTest::mouseClick(rig.find<QPushButton>("pauseButton"), Qt::LeftButton);
        const QString lease = rig.cell(1, LockModel::LeaseColumn);
        rig.server.run(takeLock("lock:c"));
        TRY_COMPARE(rig.session.inspector()->store().counts().sure, 3);
        TRY_VERIFY_CONTAINS(rig.find<QLabel>("status")->text(), "3 locks");
        VERIFY_STARTS_WITH(rig.find<QLabel>("status")->text(), "PAUSED");
        QCOMPARE(rig.keys(), QStringList({"lock:b", "lock:a"}));
        QCOMPARE(rig.cell(1, LockModel::LeaseColumn), lease);
        QTest::mouseClick(rig.find<QPushButton>("pauseButton"), Qt::LeftButton);
        QVERIFY(rig.comesToList({"lock:b", "lock:a", "lock:c"}));
    }

    void theDetailExplainsAndKeepsMarkupAsText()
    {
        LocksRig rig({{"SET", "lock:<b>x</b>", "w<img>"}});
        QVERIFY(rig.comesToList({"lock:<b>x</b>"}));
        rig.click(0);
        QVERIFY(rig.comesToSay("lockDetail", "so it never expires"));
        QCOMPARE(rig.find<QTreeWidget>("storedValues")->topLevelItem(0)->text(1), "w<img>");
        VERIFY_CONTAINS(rig.table->model()->index(0, LockModel::OwnerColumn).data(Qt::ToolTipRole).toString(), "&lt;img");
        for (const QLabel* label : rig.find<QWidget>("lockDetail")->findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
        rig.find<QAction>("explain")->trigger();
        TRY_VERIFY_CONTAINS(rig.find<QLabel>("evidence")->text(), "name");
    }

    void aNodeThatGoesDownLeavesItsRowsStale()
    {
        LocksRig rig({takeLock("lock:a")});
        QVERIFY(rig.comesToList({"lock:a"}));
        rig.server.kill();
        QVERIFY(eventually([&] { return rig.cell(0, LockModel::FindingColumn).startsWith("stale"); }));
        TRY_VERIFY_CONTAINS(rig.find<QLabel>("status")->text(), rig.server.address() + ", which cannot be read");
        rig.server.restart();
        QVERIFY(rig.comesToList({}));
    }

    void anEmptyResultOffersOtherDatabases()
    {
        LocksRig rig({{"SELECT", "3"}, {"SET", "shop_database_laravel_unique_job:Sync", "tokA"}});
        QVERIFY(rig.comesToList({"shop_database_laravel_unique_job:Sync (database 3)"}));

        Endpoint named = rig.server.endpoint();
        named.nameDatabase(0);
        rig.session.open({.endpoints = {named}});
        QVERIFY(rig.comesToSay("emptyState", "every key examined"));
        QVERIFY(rig.comesToSay("emptyState", "No locks found"));
        QVERIFY(rig.comesToSay("emptyState", "the keys in database 3"));
        QPushButton* offer = rig.find<QWidget>("emptyState")->findChild<QPushButton*>();
        QCOMPARE(offer->text(), "Search every database");
        offer->click();
        QVERIFY(rig.comesToList({"shop_database_laravel_unique_job:Sync (database 3)"}));
        QCOMPARE(rig.find<QListWidget>("nodeList")->count(), 1);
    }

    void f5SearchesAgain()
    {
        LocksRig rig;
        QVERIFY(QTest::qWaitForWindowActive(&rig.window));
        QVERIFY(eventually([&] { return rig.session.inspector()->hasLooked(); }));
        QTest::keyClick(&rig.window, Qt::Key_F5);
        QVERIFY(!rig.session.inspector()->hasLooked());
        QVERIFY(eventually([&] { return rig.session.inspector()->isComplete(); }));
    }

    void actionsNeverActOnASelectionThatIsOutOfView()
    {
        const LocksRig rig({takeLock("lock:a", "w1"), takeLock("lock:b", "w2")});
        QVERIFY(rig.comesToList({"lock:a", "lock:b"}));
        rig.click(0);
        QVERIFY(rig.find<QAction>("forceRelease")->isEnabled());
        rig.find<QComboBox>("grouping")->setCurrentIndex(1);
        QTest::keyClick(rig.find<QLineEdit>("filter"), Qt::Key_Return);
        for (const char* action : {"forceRelease", "notALock", "saveReport"})
            QVERIFY2(!rig.find<QAction>(action)->isEnabled(), action);
    }

    void aReportOutlivesTheConnectionThatItIsAbout()
    {
        LocksRig rig({takeLock("lock:a")});
        QVERIFY(rig.comesToList({"lock:a"}));
        rig.click(0);
        const TestServer other;
        connect(rig.find<QAction>("saveReport"), &QAction::triggered, this,
                [&] { rig.session.open({.endpoints = {other.endpoint()}}); });
        VERIFY_CONTAINS(rig.saved("saveReport", "report.md"), rig.server.address().toUtf8());
    }

    void theUserHasTheLastWordOnWhatIsALock()
    {
        const LocksRig rig({takeLock("lock:a"), takeLock("lock:b"), takeLock("order:7")});
        QVERIFY(rig.comesToList({"lock:a", "lock:b"}));
        rig.click(0);
        rig.find<QAction>("notALock")->trigger();
        QVERIFY(rig.comesToList({"lock:b"}));

        rig.find<QAction>("searchSettings")->trigger();
        auto* dialog = rig.find<SearchDialog>("searchDialog");
        dialog->proposeRule({"order:*"});
        dialog->accept();
        QVERIFY(rig.comesToList({"lock:b", "order:7"}));
        QCOMPARE(rig.session.profile().rules, (LockRules{{{"order:*"}}, {"lock:a"}}));
    }

    void groupsLeadToTheirLocks()
    {
        const LocksRig rig({takeLock("lock:a", "w1"), takeLock("lock:b", "w2"), takeLock("lock:c", "w2")});
        QVERIFY(rig.comesToList({"lock:a", "lock:b", "lock:c"}));
        rig.find<QComboBox>("grouping")->setCurrentIndex(1);
        auto* groups = rig.find<GroupTable>("groupTable");
        QCOMPARE(groups->topLevelItem(0)->text(0), "w2");
        QCOMPARE(groups->topLevelItem(0)->text(1), "2");
        groups->setCurrentItem(groups->topLevelItem(0));
        QTest::keyClick(groups, Qt::Key_Return);
        QVERIFY(rig.comesToList({"lock:b", "lock:c"}));
    }

    void handsOnTheTableAndAReport()
    {
        const LocksRig rig({{"SET", "lock:a|b", "=evil()"}});
        QVERIFY(rig.comesToList({"lock:a|b"}));
        TRY_COMPARE(rig.cell(0, LockModel::FindingColumn), "No expiry");
        VERIFY_CONTAINS(rig.saved("exportTable", "locks.csv"), "lock:a|b,held,plain,sure,'=evil(),,,,");
        QCOMPARE(QJsonDocument::fromJson(rig.saved("exportTable", "locks.json"))["locks"][0]["findings"][0]["id"],
                 "no-expiry");
        rig.click(0);
        VERIFY_STARTS_WITH(rig.saved("saveReport", "report.md"), "# Lock report: lock:a\\|b\n");
    }

    void theSandboxShowsItsStuckLocks()
    {
        Session session;
        MainWindow window(session);
        session.openSandbox();
        const LockModel& model = window.findChild<LockTable*>("lockTable")->locks();
        const auto finding = [&](int row) { return model.index(row, LockModel::FindingColumn).data().toString(); };
        QVERIFY(eventually([&] {
            return model.rowCount() >= 5 && finding(0) == "No expiry" && finding(1).startsWith("Split owners");
        }));
    }
};

LOCKSCOPE_TEST(LocksScreenTest)

} // namespace lockscope::test

#include "LocksScreenTest.moc"
