#include "core/deployment/profiles/ProfileStore.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestBus.h"
#include "tests/support/TestRunner.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/locks/LockTable.h"

#include <QApplication>
#include <QDBusConnection>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTabBar>

namespace lockscope::test {

/// A fake org.freedesktop.Notifications service that records the body of each notification.
class FakeNotificationService : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList bodies;

public slots:
    uint Notify(const QString&, uint, const QString&, const QString&, const QString& body, const QStringList&,
                const QVariantMap&, int)
    {
        bodies += body;
        return uint(bodies.size());
    }
};

class NotificationTest : public QObject {
    Q_OBJECT

    TestBus m_bus;
    FakeNotificationService m_service;

    bool waitForNotification(const QString& text) const
    {
        return waitUntil([&] { return !m_service.bodies.filter(text).isEmpty(); });
    }

private slots:
    void initTestCase()
    {
        QDBusConnection bus =
            QDBusConnection::connectToBus(qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS"), "desktop");
        QVERIFY(bus.registerObject("/org/freedesktop/Notifications", &m_service, QDBusConnection::ExportAllSlots));
        QVERIFY(bus.registerService("org.freedesktop.Notifications"));
    }

    void alertsAreNotifiedMutedAndLogged()
    {
        TestServer server;
        const Profile profile{.name = "prod", .endpoints = {server.endpoint()}};
        QVERIFY(ProfileStore::openSaved().save(profile));
        auto fixture = std::make_unique<ConnectedWindow>();
        QVERIFY(QTest::qWaitForWindowActive(&fixture->window));
        fixture->session.open(profile);
        const QSignalSpy alertedSpy(&fixture->session, &Session::alertsRaised);
        runCommands(server, "SET lock:leader:1 tok");
        QVERIFY(waitUntil([&] { return !alertedSpy.isEmpty(); }));
        QVERIFY(fixture->waitForLiveRow("lock:leader:1"));
        QCOMPARE(fixture->findWidget<QTabBar>("screenTabs")->tabText(0), "Locks (1)");

        fixture->findWidget<LockTable>()->selectRow(0);
        fixture->findWidget<QAction>("mute")->trigger();
        QCOMPARE(fixture->waitForDialog("form")->findChild<QLineEdit*>("pattern")->text(), "lock:leader:*");
        fixture->waitForDialog("form")->accept();
        TRY_COMPARE(fixture->window.windowTitle(), "prod");
        qputenv("REDISCLI_AUTH", server.endpoint().password);
        const CliResult checkRun = runCli({"locks", "--profile", "prod", "--check"});
        QVERIFY2(checkRun.exitCode == 0 && checkRun.stdoutData.contains("No expiry (muted)"),
                 checkRun.stdoutData + checkRun.stderrData);

        fixture->findWidget<QAction>("pin")->trigger();
        fixture->window.hide();
        QVERIFY(waitUntil([] { return !QApplication::activeWindow(); }));
        runCommands(server, "SET lock:leader:2 tok\nSET lock:<b>bold tok");
        QVERIFY(waitForNotification("No expiry: lock:&lt;b&gt;bold"));
        QCOMPARE(m_service.bodies.filter("leader"), QStringList());
        runCommands(server, "DEL lock:leader:1");
        QVERIFY(waitForNotification("A pinned lock is free: lock:leader:1"));
        server.kill();
        QVERIFY(waitForNotification("Server lost: " + server.getAddress()));
        QCOMPARE(fixture->window.windowTitle(), "(2) prod");

        fixture.reset();
        const ConnectedWindow nextFixture;
        nextFixture.findWidget<QAction>("showLog")->trigger();
        const auto* logTable = nextFixture.waitForDialog("alertLog")->findChild<ReadOnlyTable*>();
        TRY_COMPARE(logTable->topLevelItemCount(), 5);
        QCOMPARE(logTable->topLevelItem(0)->text(2), "Server lost");
        QCOMPARE(logTable->topLevelItem(4)->text(3), "lock:leader:1");
    }

    void notificationMasksSessionId()
    {
        TestServer server;
        ConnectedWindow fixture;
        QVERIFY(QTest::qWaitForWindowActive(&fixture.window));
        fixture.window.hide();
        QVERIFY(waitUntil([] { return !QApplication::activeWindow(); }));
        fixture.session.open({.endpoints = {server.endpoint()}});
        runCommands(server, "SET PHPREDIS_SESSION:k3j5h2g9f8d7s6a5q4w3e2r1t0_LOCK web-1|7");
        QVERIFY(waitForNotification("No expiry: PHPREDIS_SESSION:masked-"));
        QCOMPARE(m_service.bodies.filter("k3j5h2g9"), QStringList());
    }
};

LOCKSCOPE_TEST(NotificationTest)

} // namespace lockscope::test

#include "NotificationTest.moc"
