#include "core/locks/engine/Watchdog.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QSignalSpy>

#include <array>
#include <list>

namespace lockscope::test {
namespace {

/// Increments a counter with a separate GET and SET, which loses updates unless the lock provides mutual exclusion.
class CountingClient : public QObject {
public:
    CountingClient(const QList<Endpoint>& masters, const LockSpec& spec, const Endpoint& storeEndpoint,
                   int iterationCount, Callback<bool> callback)
        : m_lock(connectToMasters(masters, this), spec)
        , m_store(storeEndpoint, {.access = Access::ReadWrite})
        , m_remainingIterations(iterationCount)
        , m_callback(std::move(callback))
    {
        acquireLock(true);
    }

private:
    void acquireLock(const bool&)
    {
        if (m_remainingIterations-- > 0)
            m_lock.acquire(1h, {this, &CountingClient::readCounter});
        else
            m_callback(true);
    }
    void readCounter(const bool&) { m_store.send({"GET", "counter"}, {this, &CountingClient::writeCounter}); }
    void writeCounter(const Result<Reply>& reply)
    {
        m_store.send({"SET", "counter", QByteArray::number(reply->bytes.toInt() + 1)},
                     {this, &CountingClient::releaseLock});
    }
    void releaseLock(const Result<Reply>&) { m_lock.release({this, &CountingClient::acquireLock}); }

    Redlock m_lock;
    Connection m_store;
    int m_remainingIterations;
    Callback<bool> m_callback;
};

/// Runs one client for each entry of `configurations`, concurrently. Each increments the counter 50 times. Returns the
/// final counter value.
int runCountingClients(const QList<QList<Endpoint>>& configurations, const LockSpec& spec)
{
    TestServer counterServer;
    std::list<CountingClient> clients;
    const auto startClients = [&](const Callback<QList<bool>>& callback) {
        const QList<Callback<bool>> clientCallbacks = gatherResults(configurations.size(), callback);
        for (qsizetype i = 0; i < clientCallbacks.size(); ++i)
            clients.emplace_back(configurations[i], spec, counterServer.endpoint(), 50, clientCallbacks[i]);
    };
    awaitCallback<QList<bool>>(startClients, 2min);
    return counterServer.runCommand({"GET", "counter"}).bytes.toInt();
}

struct RedlockFixture : QObject {
    std::array<TestServer, 5> servers{TestServer(), TestServer(), TestServer(), TestServer(), TestServer()};

    QList<Endpoint> getEndpoints() const
    {
        QList<Endpoint> result;
        for (const TestServer& server : servers)
            result.append(server.endpoint());
        return result;
    }

    MasterConnections openConnections() { return connectToMasters(getEndpoints(), this); }

    /// Returns one character for each of the first `count` masters: 'x' if the lock key exists there, otherwise '.'.
    QByteArray readLockStates(size_t count = 5)
    {
        QByteArray result;
        for (size_t i = 0; i < count; ++i)
            result += servers.at(i).runCommand({"EXISTS", "lock"}).integer == 1 ? 'x' : '.';
        return result;
    }
};

bool runOperation(Redlock& lock, void (Redlock::*operation)(const Callback<bool>&))
{
    return awaitCallback<bool>([&](const auto& callback) { (lock.*operation)(callback); });
}

LockSpec makeLongTimeoutSpec(LockSpec::Kind kind = LockSpec::Kind::Plain, Millis lease = 10min)
{
    return {.key = "lock", .kind = kind, .lease = lease, .nodeTimeout = defaultWaitTimeout, .retryDelay = 10ms};
}

} // namespace

class RedlockTest : public QObject {
    Q_OBJECT

private slots:
    void lockExcludesContendingClients_data()
    {
        QTest::addColumn<int>("masterCount");
        QTest::addColumn<int>("downCount");
        QTest::addColumn<bool>("isReentrant");
        QTest::newRow("one master") << 1 << 0 << false;
        QTest::newRow("one master, reentrant") << 1 << 0 << true;
        QTest::newRow("five masters") << 5 << 0 << false;
        QTest::newRow("two of five down") << 5 << 2 << false;
        QTest::newRow("two of five down, reentrant") << 5 << 2 << true;
    }

    void lockExcludesContendingClients()
    {
        QFETCH(int, masterCount);
        QFETCH(int, downCount);
        QFETCH(bool, isReentrant);
        RedlockFixture fixture;
        for (size_t i = 0; i < size_t(downCount); ++i)
            fixture.servers.at(i).kill();

        const LockSpec spec = makeLongTimeoutSpec(isReentrant ? LockSpec::Kind::Reentrant : LockSpec::Kind::Plain);
        QCOMPARE(runCountingClients(QList<QList<Endpoint>>(6, fixture.getEndpoints().first(masterCount)), spec), 300);
    }

    void counterLosesUpdatesWithoutMutualExclusion()
    {
        RedlockFixture fixture;
        QCOMPARE_LT(runCountingClients({fixture.getEndpoints().mid(0, 1), fixture.getEndpoints().mid(1, 1)},
                                       makeLongTimeoutSpec()),
                    100);
    }

    void acquireFailsAndRollsBackWithoutQuorum()
    {
        RedlockFixture fixture;
        for (const size_t i : {2, 3, 4})
            fixture.servers.at(i).kill();
        Redlock lock(fixture.openConnections(), makeLongTimeoutSpec());
        QVERIFY(!awaitCallback<bool>([&](const auto& callback) { lock.acquire(100ms, callback); }));
        QCOMPARE(fixture.readLockStates(2), "..");
        QCOMPARE(lock.getRemainingValidity(), 0ms);
    }

    void failedAcquireKeepsCompetingOwnersKeys()
    {
        RedlockFixture fixture;
        for (const size_t i : {0, 1, 2})
            fixture.servers.at(i).runCommand({"SET", "lock", "rival"});
        Redlock lock(fixture.openConnections(), makeLongTimeoutSpec());
        QVERIFY(!runOperation(lock, &Redlock::tryAcquire));
        QCOMPARE(fixture.readLockStates(), "xxx..");
    }

    void frozenMasterTimesOutButStillReceivesRelease()
    {
        RedlockFixture fixture;
        MasterConnections masters = fixture.openConnections();
        Endpoint slowEndpoint = fixture.servers[4].endpoint();
        slowEndpoint.replyTimeout = defaultWaitTimeout;
        masters.last() = connectToMasters({slowEndpoint}, &fixture).first();
        QVERIFY(waitUntil([&] { return std::ranges::all_of(masters, &Connection::isReady); }));
        LockSpec spec = makeLongTimeoutSpec();
        spec.nodeTimeout = 1s;
        Redlock lock(masters, spec);

        fixture.servers[4].suspendProcess();
        QVERIFY(awaitCallback<bool>([&](const auto& callback) { lock.acquire(defaultWaitTimeout, callback); }));
        QCOMPARE_LE(lock.getRemainingValidity(), spec.lease - spec.getClockDrift() - 900ms);
        runOperation(lock, &Redlock::release);
        fixture.servers[4].resumeProcess();
        TRY_VERIFY_CONTAINS(fixture.servers[4].runCommand({"INFO", "commandstats"}).bytes, "cmdstat_del:");
        TRY_COMPARE(fixture.readLockStates(), ".....");
    }

    void acquireFailsWhenElapsedTimeExceedsLease()
    {
        RedlockFixture fixture;
        LockSpec spec = makeLongTimeoutSpec(LockSpec::Kind::Plain, 100ms);
        spec.nodeTimeout = 300ms;
        Redlock lock(fixture.openConnections(), spec);
        fixture.servers[4].suspendProcess();
        QVERIFY(!runOperation(lock, &Redlock::tryAcquire));
    }

    void releaseDeletesOnlyOwnToken()
    {
        TestServer server;
        QObject client;
        Redlock lock(connectToMasters({server.endpoint()}, &client), makeLongTimeoutSpec());
        QVERIFY(runOperation(lock, &Redlock::tryAcquire));
        const QByteArray firstToken = server.runCommand({"GET", "lock"}).bytes;
        QVERIFY(!runOperation(lock, &Redlock::tryAcquire));
        QVERIFY(runOperation(lock, &Redlock::release));
        QVERIFY(runOperation(lock, &Redlock::tryAcquire));
        QCOMPARE_NE(server.runCommand({"GET", "lock"}).bytes, firstToken);

        server.runCommand({"SET", "lock", "next"});
        QVERIFY(!runOperation(lock, &Redlock::renew));
        QVERIFY(!runOperation(lock, &Redlock::release));
        QCOMPARE(server.runCommand({"GET", "lock"}).bytes, "next");
        QCOMPARE(server.runCommand({"PTTL", "lock"}).integer, -1);
    }

    void reentrantLockCountsHoldsAndRejectsReentryAfterLoss()
    {
        TestServer server;
        QObject client;
        const MasterConnections masters = connectToMasters({server.endpoint()}, &client);
        Redlock lock(masters, makeLongTimeoutSpec(LockSpec::Kind::Reentrant), "me");
        Redlock competingLock(masters, makeLongTimeoutSpec(LockSpec::Kind::Reentrant), "rival");
        QVERIFY(runOperation(lock, &Redlock::tryAcquire));
        QVERIFY(runOperation(lock, &Redlock::tryAcquire));
        QCOMPARE(server.runCommand({"HGET", "lock", "me"}).bytes, "2");
        QVERIFY(runOperation(lock, &Redlock::release));
        QCOMPARE(server.runCommand({"HGET", "lock", "me"}).bytes, "1");
        QVERIFY(!runOperation(competingLock, &Redlock::tryAcquire));
        QVERIFY(runOperation(lock, &Redlock::release));
        QVERIFY(runOperation(competingLock, &Redlock::tryAcquire));

        server.runCommand({"DEL", "lock"});
        QVERIFY(!runOperation(competingLock, &Redlock::tryAcquire));
        QCOMPARE(server.runCommand({"EXISTS", "lock"}).integer, 0);
    }

    void heldLockIsRestoredOnMasterWithoutKey()
    {
        RedlockFixture fixture;
        Redlock lock(fixture.openConnections(), makeLongTimeoutSpec());
        QVERIFY(runOperation(lock, &Redlock::tryAcquire));
        fixture.servers[1].runCommand({"DEL", "lock"});
        QVERIFY(runOperation(lock, &Redlock::renew));
        QCOMPARE(fixture.readLockStates(), "x.xxx");
        lock.acquireOnMissingMasters();
        TRY_COMPARE(fixture.readLockStates(), "xxxxx");
    }

    void watchdogRenewsLeaseAndReportsLoss()
    {
        TestServer server;
        QObject client;
        Redlock lock(connectToMasters({server.endpoint()}, &client), makeLongTimeoutSpec(LockSpec::Kind::Plain, 3s));
        Watchdog watchdog(lock);
        const QSignalSpy renewedSpy(&watchdog, &Watchdog::renewed);
        const QSignalSpy lostSpy(&watchdog, &Watchdog::lost);
        QVERIFY(runOperation(lock, &Redlock::tryAcquire));
        watchdog.start();
        QVERIFY(waitUntil([&] { return renewedSpy.size() >= 4; }));
        QCOMPARE(server.runCommand({"GET", "lock"}).bytes, lock.owner());
        QCOMPARE(lostSpy.size(), 0);

        server.runCommand({"DEL", "lock"});
        TRY_COMPARE(lostSpy.size(), 1);
        QCOMPARE(server.runCommand({"EXISTS", "lock"}).integer, 0);
    }

    void watchdogReportsLossWhenServerIsUnresponsive()
    {
        TestServer server;
        QObject client;
        Redlock lock(connectToMasters({server.endpoint()}, &client), makeLongTimeoutSpec(LockSpec::Kind::Plain, 1s));
        Watchdog watchdog(lock);
        const QSignalSpy lostSpy(&watchdog, &Watchdog::lost);
        QVERIFY(awaitCallback<bool>([&](const auto& callback) { lock.acquire(defaultWaitTimeout, callback); }));
        watchdog.start();
        server.suspendProcess();
        TRY_COMPARE(lostSpy.size(), 1);
        QCOMPARE(lock.getRemainingValidity(), 0ms);
    }
};

LOCKSCOPE_TEST(RedlockTest)

} // namespace lockscope::test

#include "RedlockTest.moc"
