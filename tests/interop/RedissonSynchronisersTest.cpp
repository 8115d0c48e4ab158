#include "tests/interop/CliTarget.h"
#include "tests/interop/CommandMonitor.h"
#include "tests/interop/LibraryClient.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>

namespace lockscope::test {

/// Tests Redisson's synchronizers other than single locks: counters without an owner, and several locks acquired as
/// one.
class RedissonSynchronisersTest : public QObject {
    Q_OBJECT

    struct Fixture {
        LibraryClient holder;
        LibraryClient waiter;
        CliTarget target;
        std::function<Reply(const QByteArray& key, const Command&)> runCommand;
        std::function<Endpoint(const QByteArray& key)> findMaster;

        /// Returns null if `key` is not listed.
        QJsonValue findListedLock(const QString& key) const
        {
            for (const QJsonValue lock : target.listLocks({"--possible"})) {
                if (lock["key"] == key)
                    return lock;
            }
            return {};
        }

        /// Makes `waiter` request the lock. Returns true if the request blocks and Lockscope counts the client as a
        /// waiter.
        bool blockWaiter(const QByteArray& kind, const QByteArray& key)
        {
            CommandMonitor monitor(findMaster(key));
            waiter.sendLine("lock " + kind + ' ' + key);
            return monitor.waitForRedissonRetry()
                   && waitUntil([&] { return findListedLock(key)["waiters"] == 1; }, 90s);
        }
    };

private slots:
    void releaseUnblocksWaiter_data()
    {
        QTest::addColumn<QString>("driver");
        QTest::addColumn<bool>("isCluster");
        for (const char* driver : {"redisson3", "redisson4"}) {
            QTest::addRow("%s on one server", driver) << QString(driver) << false;
            QTest::addRow("%s on a Cluster", driver) << QString(driver) << true;
        }
    }

    /// All synchronizer types share one pair of JVMs.
    void releaseUnblocksWaiter()
    {
        QFETCH(QString, driver);
        QFETCH(bool, isCluster);
        TestServer server;
        const auto cluster = isCluster ? std::make_unique<TestCluster>() : nullptr;
        const Endpoint endpoint = cluster ? cluster->endpoint() : server.endpoint();
        const QStringList arguments = cluster ? QStringList{"cluster"} : QStringList();
        Fixture fixture{{driver, {endpoint}, arguments},
                        {driver, {endpoint}, arguments},
                        {{endpoint.toUrlWithPassword()}},
                        [&](const QByteArray& key, const Command& command) {
                            return cluster ? cluster->runCommand(key, command) : server.runCommand(command);
                        },
                        [&](const QByteArray& key) {
                            return cluster ? cluster->getNode(cluster->getMasterIndex(key)).endpoint() : endpoint;
                        }};
        for (const auto verifyCase :
             {verifySemaphoreRelease, verifyLatchRelease, verifyMultiLockRelease, verifyGroupLockRelease}) {
            verifyCase(fixture);
            if (QTest::currentTestFailed())
                return;
        }
    }

private:
    static void verifySemaphoreRelease(Fixture& fixture)
    {
        QCOMPARE(fixture.holder.sendRequest("lock semaphore parking"), "locked -");
        QVERIFY(fixture.findListedLock("parking").isNull());
        QVERIFY(fixture.blockWaiter("semaphore", "parking"));
        const QJsonValue lock = fixture.findListedLock("parking");
        QCOMPARE(lock["format"].toString(), "redisson-plain-semaphore");
        QCOMPARE(parseHolderOwners(lock), QByteArrayList{"0"});
        QVERIFY(lock["ttl_ms"].isNull());

        QCOMPARE(fixture.target.releaseLock("parking", "0"), "released");
        QCOMPARE(fixture.waiter.readResponse(), "locked -");
        // A previous holder that is still alive also returns its permit, so the semaphore has one permit too many.
        QCOMPARE(fixture.holder.sendRequest("unlock semaphore parking"), "unlocked");
        QCOMPARE(fixture.waiter.sendRequest("unlock semaphore parking"), "unlocked");
        QCOMPARE(fixture.runCommand("parking", {"GET", "parking"}).bytes, "2");
    }

    static void verifyLatchRelease(Fixture& fixture)
    {
        QCOMPARE(fixture.holder.sendRequest("lock latch ready"), "locked -");
        QVERIFY(fixture.findListedLock("ready").isNull());
        QVERIFY(fixture.blockWaiter("latch", "ready"));
        const QJsonValue lock = fixture.findListedLock("ready");
        QCOMPARE(lock["format"].toString(), "redisson-latch");
        QCOMPARE(parseHolderOwners(lock), QByteArrayList{"1"});
        QVERIFY(lock["ttl_ms"].isNull());

        QCOMPARE(fixture.target.releaseLock("ready", "1"), "released");
        QCOMPARE(fixture.waiter.readResponse(), "locked -");
        QCOMPARE(fixture.holder.sendRequest("unlock latch ready"), "unlocked");
        QCOMPARE(fixture.runCommand("ready", {"EXISTS", "ready"}).integer, 0);
    }

    static void verifyMultiLockRelease(Fixture& fixture)
    {
        const QByteArray owner = fixture.holder.sendRequest("lock multi account").mid(7);
        fixture.waiter.sendLine("lock multi account");
        QVERIFY(waitUntil([&] { return fixture.findListedLock("account:1")["waiters"] == 1; }, 90s));
        QVERIFY(!fixture.waiter.hasResponse());
        for (const char* memberKey : {"account:1", "account:2"}) {
            const QJsonValue lock = fixture.findListedLock(memberKey);
            QCOMPARE(lock["format"].toString(), "redisson");
            QCOMPARE(parseHolderOwners(lock), QByteArrayList{owner});
            QCOMPARE_GT(Millis(lock["ttl_ms"].toInteger()), 8min);
        }

        QCOMPARE(fixture.target.releaseAllByOwner(owner), QStringList({"released", "released"}));
        const QByteArray successorOwner = fixture.waiter.readResponse().mid(7);
        const QByteArray lateUnlockResponse = fixture.holder.sendRequest("unlock multi account");
        QVERIFY2(lateUnlockResponse.contains("IllegalMonitorStateException"), lateUnlockResponse.constData());
        for (const char* memberKey : {"account:1", "account:2"})
            QCOMPARE(parseHolderOwners(fixture.findListedLock(memberKey)), QByteArrayList{successorOwner});
        QCOMPARE(fixture.waiter.sendRequest("unlock multi account"), "unlocked");
    }

    static void verifyGroupLockRelease(Fixture& fixture)
    {
        const QByteArray owner = fixture.holder.sendRequest("lock group stock").mid(7);
        const QByteArray successorOwner = fixture.waiter.sendRequest("lock group-other stock").mid(7);
        QVERIFY(fixture.blockWaiter("group", "stock"));
        const QJsonValue lock = fixture.findListedLock("stock");
        QCOMPARE(lock["format"].toString(), "redisson-group");
        QVERIFY(std::ranges::is_permutation(parseHolderOwners(lock), QByteArrayList{owner, successorOwner}));
        QCOMPARE_GT(Millis(lock["ttl_ms"].toInteger()), 8min);

        QCOMPARE(fixture.target.releaseLock("stock", owner), "released");
        QCOMPARE(fixture.waiter.readResponse(), "locked " + successorOwner);
        QVERIFY(!fixture.runCommand("stock", {"HKEYS", "stock"}).elements.empty());
        for (const Reply& field : fixture.runCommand("stock", {"HKEYS", "stock"}).elements)
            QVERIFY2(!field.bytes.contains(owner), field.bytes.constData());
        const QByteArray lateUnlockResponse = fixture.holder.sendRequest("unlock group stock");
        QVERIFY2(lateUnlockResponse.contains("IllegalMonitorStateException"), lateUnlockResponse.constData());
        QCOMPARE(parseHolderOwners(fixture.findListedLock("stock")), QByteArrayList{successorOwner});
        QCOMPARE(fixture.waiter.sendRequest("unlock group stock"), "unlocked");
        QCOMPARE(fixture.waiter.sendRequest("unlock group-other stock"), "unlocked");
        QVERIFY(fixture.findListedLock("stock").isNull());
    }
};

LOCKSCOPE_TEST(RedissonSynchronisersTest)

} // namespace lockscope::test

#include "RedissonSynchronisersTest.moc"
