#include "ui/release/ReleaseDialog.h"

#include "core/locks/inspect/Inspector.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/release/Journal.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/JournalEntries.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"
#include "ui/common/Banner.h"
#include "ui/release/ReleaseActions.h"

#include <QSignalSpy>
#include <QtWidgets>

namespace lockscope::test {

class ReleaseDialogTest : public QObject {
    Q_OBJECT

    /// Hosts ReleaseActions in a separate window, connected to a new server.
    struct ReleaseActionsFixture {
        explicit ReleaseActionsFixture(const QByteArray& setupCommands, Access access = Access::ReadWrite)
        {
            runCommands(server, setupCommands);
            session.open(Profile{.endpoints = {server.endpoint()}});
            session.deployment()->setAccess(access);
            window.show();
        }

        QList<Lock> readLocks(const QByteArrayList& keys)
        {
            QList<Lock> locks;
            for (const QByteArray& key : keys)
                locks += awaitCallback<Lock>(
                    [&](const auto& callback) { readLock(*session.deployment(), {key, 0}, {}, callback); });
            return locks;
        }

        template <class Widget>
        Widget* findWidget(const char* name)
        {
            return window.findChild<Widget*>(name);
        }

        void triggerAction(const char* actionName, const QByteArrayList& selectedKeys)
        {
            actions.setSelection(readLocks(selectedKeys));
            findWidget<QAction>(actionName)->trigger();
        }

        void confirmRelease() { QTest::mouseClick(findWidget<QPushButton>("confirmReleaseButton"), Qt::LeftButton); }

        bool waitForResult(const QString& expectedText)
        {
            return waitUntil([&] { return findWidget<Banner>("releaseResult")->getText().contains(expectedText); });
        }

        TestServer server;
        Session session;
        QWidget window;
        QList<Lock> listedLocks;
        ReleaseActions actions{session,
                               [this](const auto& predicate) {
                                   QList<Lock> matchingLocks;
                                   std::ranges::copy_if(listedLocks, std::back_inserter(matchingLocks), predicate);
                                   return matchingLocks;
                               },
                               &window};
    };

private slots:
    void showsPlanAndRequestsWriteAccess()
    {
        ReleaseActionsFixture fixture("HSET <b>주문 $A 2", Access::ReadOnly);
        const QSignalSpy writtenSpy(&fixture.actions, &ReleaseActions::lockWritten);
        fixture.triggerAction("forceRelease", {"<b>주문"});
        VERIFY_STARTS_WITH(fixture.findWidget<QLabel>("planKey")->text(), "<b>주문");
        QCOMPARE(fixture.findWidget<QLabel>("planOwner")->text(), threadA);
        QCOMPARE(fixture.findWidget<QTreeWidget>("planNodes")->topLevelItem(0)->text(0), fixture.server.getAddress());
        VERIFY_CONTAINS(fixture.findWidget<QPlainTextEdit>("planScript")->toPlainText(), "ARGV[1] = \"" + threadA);
        VERIFY_CONTAINS(fixture.findWidget<Banner>("planAdvice")->getText(), "IllegalMonitorStateException");

        auto* noteEdit = fixture.findWidget<QLineEdit>("releaseNote");
        QTest::keyClicks(noteEdit, "pod died");
        QTest::keyClick(noteEdit, Qt::Key_Return); // The Return key must not start the release.
        QVERIFY(!fixture.findWidget<QDialog>("allowWritesDialog"));
        fixture.confirmRelease();
        QCOMPARE(runCommands(fixture.server, "DBSIZE").integer, 1);
        fixture.findWidget<QDialog>("allowWritesDialog")->accept();
        QVERIFY(fixture.waitForResult("Released"));
        QCOMPARE(runCommands(fixture.server, "DBSIZE").integer, 0);
        QCOMPARE(writtenSpy.size(), 1);
        QCOMPARE(readJournalEntries("<b>주문")->last().note, "pod died");

        runCommands(fixture.server, "HSET <b>주문 $A 1");
        QVERIFY(fixture.waitForResult("reappeared"));
    }

    void changedOwnerIsShownAndNotReleased()
    {
        ReleaseActionsFixture fixture("SET lock:a tokA PX 300000");
        fixture.triggerAction("forceRelease", {"lock:a"});
        runCommands(fixture.server, "SET lock:a tokB PX 300000");
        fixture.actions.setSelection(fixture.readLocks({"lock:a"}));
        fixture.confirmRelease();
        QVERIFY(fixture.waitForResult("now held by tokB"));
        QCOMPARE(runCommands(fixture.server, "GET lock:a").bytes, "tokB");
    }

    void preselectsReaderWithExpiredLease()
    {
        ReleaseActionsFixture fixture("HSET doc mode read $A 1 $B 1\nSET {doc}:$A:rwlock_timeout:1 1");
        fixture.triggerAction("forceRelease", {"doc"});
        fixture.confirmRelease();
        QVERIFY(fixture.waitForResult("Released"));
        QCOMPARE(fixture.readLocks({"doc"}).first().getHolders().first().owner, threadA);
    }

    void releaseByOwnerShowsResultPerLock()
    {
        ReleaseActionsFixture fixture("HSET a $A 1\nHSET b mode write $A:write 1\nHSET c $A 1\nHSET d $B 1");
        QVERIFY(waitUntil([&] { return fixture.session.inspector()->isComplete(); }));
        fixture.listedLocks = fixture.readLocks({"a", "b", "c", "d"});
        fixture.triggerAction("releaseOwner", {"a"});
        auto* choicesTree = fixture.findWidget<QTreeWidget>("releaseChoices");
        QCOMPARE(choicesTree->topLevelItemCount(), 3);
        runCommands(fixture.server, "DEL c\nHSET c $B 1");
        fixture.confirmRelease();
        QVERIFY(fixture.waitForResult("Owner changed: 1 · Released: 2"));
        QCOMPARE(fixture.findWidget<Banner>("releaseResult")->getText().count("may remain"), 0);
        VERIFY_ENDS_WITH(choicesTree->topLevelItem(2)->text(2), "Owner changed");
        QCOMPARE(runCommands(fixture.server, "EXISTS c d").integer, 2);
    }

    void releaseAllOfOwnerReportsIncompleteSearch()
    {
        ReleaseActionsFixture fixture("HSET a $A 1\nACL SETUSER default -scan");
        fixture.listedLocks = fixture.readLocks({"a"});
        fixture.triggerAction("releaseOwner", {"a"});
        fixture.confirmRelease();
        QVERIFY(fixture.waitForResult("Released"));
        VERIFY_CONTAINS(fixture.findWidget<Banner>("releaseResult")->getText(), "Released, but other locks may remain");
    }

    void setExpiryUsesEnteredValue()
    {
        ReleaseActionsFixture fixture("SET lock:a tokA");
        fixture.triggerAction("setExpiry", {"lock:a"});
        QVERIFY(!fixture.findWidget<QAction>("dropHold")->isEnabled());
        QVERIFY(!fixture.findWidget<QAction>("removeWaiter")->isEnabled());
        fixture.findWidget<QSpinBox>("releaseExpiry")->setValue(900);
        fixture.confirmRelease();
        QVERIFY(fixture.waitForResult("Done"));
        QCOMPARE_GT(runCommands(fixture.server, "TTL lock:a").integer, 800);
    }

    void wakeUsesEnteredKey()
    {
        ReleaseActionsFixture fixture("PING");
        ChannelListener waiter(fixture.server.endpoint(), "redisson_lock__channel:{job}");
        fixture.triggerAction("wakeWaiters", {});
        QTest::keyClicks(fixture.findWidget<QLineEdit>("wakeKey"), " job ");
        fixture.findWidget<QDialog>("wakeDialog")->accept();
        QVERIFY(waitUntil([&] { return fixture.findWidget<QDialog>("releaseDialog") != nullptr; }));
        fixture.confirmRelease();
        QVERIFY(fixture.waitForResult("Done"));
        QCOMPARE(waiter.collectMessages(), QByteArrayList{"0"});
    }

    void dialogsShowDatabase()
    {
        ReleaseActionsFixture fixture("SELECT 3\nSET lock:a tokA");
        Endpoint database3Endpoint = fixture.server.endpoint();
        database3Endpoint.database = 3;
        fixture.session.open(Profile{.endpoints = {database3Endpoint, fixture.server.endpoint()}});
        fixture.triggerAction("forceRelease", {"lock:a"});
        VERIFY_STARTS_WITH(fixture.findWidget<QLabel>("planKey")->text(), "lock:a (database 3)");
        QCOMPARE(fixture.findWidget<QTreeWidget>("planNodes")->topLevelItem(0)->text(0),
                 fixture.server.getAddress() + "/3");

        fixture.triggerAction("wakeWaiters", {});
        QCOMPARE(fixture.findWidget<QComboBox>("wakeServer")->itemText(0), fixture.server.getAddress() + "/3");
        QCOMPARE(fixture.findWidget<QComboBox>("wakeServer")->itemText(1), fixture.server.getAddress());
        QCOMPARE(fixture.findWidget<QComboBox>("wakeFormat")->count(), 4);
    }

    void unreadableCompanionIsReported()
    {
        ReleaseActionsFixture fixture("SET lock:parking 2\nACL SETUSER default resetkeys ~lock:*");
        fixture.triggerAction("forceRelease", {"lock:parking"});
        QVERIFY(!fixture.findWidget<QDialog>("releaseDialog"));
        const auto* messageBox = fixture.window.findChild<QMessageBox*>();
        VERIFY_CONTAINS((messageBox->text() + messageBox->informativeText()), "~{lock:parking}:timeout");
    }

    void releaseScriptOpensInWorkbench()
    {
        ReleaseActionsFixture fixture("SET lock:a tokA");
        ScriptCall call;
        connect(&fixture.actions, &ReleaseActions::workbenchRequested, this,
                [&](const ScriptCall& requestedCall) { call = requestedCall; });
        fixture.triggerAction("openInWorkbench", {"lock:a"});
        QCOMPARE(fixture.server.runCommand(call.buildCommand())[0].bytes, "done");
    }

    void dialogClosesWhenConnectionChanges()
    {
        ReleaseActionsFixture fixture("SET lock:a tokA");
        fixture.triggerAction("forceRelease", {"lock:a"});
        fixture.confirmRelease();
        const TestServer otherServer;
        fixture.session.open(Profile{.endpoints = {otherServer.endpoint()}});
        QVERIFY(waitUntil([&] { return !fixture.findWidget<QDialog>("releaseDialog"); }));
        QVERIFY(!fixture.actions.forceReleaseAction()->isEnabled());
    }
};

LOCKSCOPE_TEST(ReleaseDialogTest)

} // namespace lockscope::test

#include "ReleaseDialogTest.moc"
