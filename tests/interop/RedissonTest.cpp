#include "tests/interop/CommandMonitor.h"
#include "tests/interop/LibraryClient.h"
#include "tests/support/Assertions.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class RedissonTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("driver");
        QTest::newRow("3.x") << "redisson3";
        QTest::newRow("4.x") << "redisson4";
    }

    void remediesWakeWaitersOnStandalone()
    {
        QFETCH_GLOBAL(QString, driver);
        TestServer server;
        Fixture fixture(driver, server.endpoint(), {});
        verifyAllHandovers(fixture);
        QCOMPARE(runCommands(server, "GET redisson_lock_token:{fenced}").bytes,
                 "3"); // Two acquisitions by the holder, and one by the waiter.
        QCOMPARE(runCommands(server, "GET permit").bytes, "1");

        verifyDropLeakedHold(fixture);
        verifyWakeAfterDelete(fixture, server, "lock");
        verifyWakeAfterDelete(fixture, server, "fair");
        verifyRemoveDeadWaiter(fixture, server);
    }

    /// On a Cluster, Redisson subscribes to sharded channels, which PUBLISH does not reach.
    void releaseWakesWaitersOnCluster()
    {
        QFETCH_GLOBAL(QString, driver);
        TestCluster cluster;
        Fixture fixture(driver, cluster.endpoint(), {"cluster"});
        fixture.findMaster = [&cluster](const QByteArray& key) {
            return cluster.getNode(cluster.getMasterIndex(key)).endpoint();
        };
        verifyAllHandovers(fixture);

        const QByteArray commandStats = cluster.runCommand("lock", {"INFO", "commandstats"}).bytes;
        if (fixture.releaseFixture.deployment().getNodes().first()->connection().info().version.majorVersion() >= 7) {
            VERIFY_CONTAINS(commandStats, "cmdstat_ssubscribe:");
            VERIFY_NOT_CONTAINS(commandStats, "cmdstat_subscribe:");
        }
    }

private:
    struct Fixture {
        Fixture(const QString& driver, const Endpoint& endpoint, const QStringList& arguments)
            : holder(driver, {endpoint}, arguments)
            , waiter(driver, {endpoint}, arguments)
            , releaseFixture({endpoint})
            , findMaster([endpoint](const QByteArray&) { return endpoint; })
        {
        }

        /// Makes `waiter` request the lock. Returns true if the request blocks and Lockscope counts the client as a
        /// waiter.
        bool blockWaiter(const QByteArray& kind, const QByteArray& key)
        {
            CommandMonitor monitor(findMaster(key));
            waiter.sendLine("lock " + kind + ' ' + key);
            return monitor.waitForRedissonRetry() && waitUntil([&] {
                       const LockState state =
                           releaseFixture.fetchLock(key).nodeLocks.first().lock.value_or(LockState());
                       return state.queue.isEmpty() ? state.waiterCount == 1 : state.queue.last().isListening == true;
                   });
        }

        LibraryClient holder;
        LibraryClient waiter;
        ReleaseFixture releaseFixture;
        std::function<Endpoint(const QByteArray& key)> findMaster;
    };

    struct HandoverCase {
        QByteArray holderKind;
        QByteArray waiterKind;
        QByteArray expectedFormat;
        QByteArray expectedException; ///< The exception that the previous holder's unlock throws.
    };

    static void verifyAllHandovers(Fixture& fixture)
    {
        const QByteArray notOwnerException = "IllegalMonitorStateException";
        for (const HandoverCase& handoverCase :
             {HandoverCase{"lock", "lock", "redisson", notOwnerException},
              HandoverCase{"fenced", "fenced", "redisson-fenced", notOwnerException},
              HandoverCase{"fair", "fair", "redisson-fair", notOwnerException},
              HandoverCase{"read", "write", "redisson-rw", notOwnerException},
              HandoverCase{"write", "read", "redisson-rw", notOwnerException},
              HandoverCase{"permit", "permit", "redisson-semaphore", "IllegalArgumentException"}}) {
            verifyHandover(fixture, handoverCase);
            QVERIFY2(!QTest::currentTestFailed(), handoverCase.holderKind.constData());
        }
    }

    static void verifyHandover(Fixture& fixture, const HandoverCase& handoverCase)
    {
        const QByteArray& key = handoverCase.holderKind;
        const bool isPermit = handoverCase.holderKind == "permit";
        const QByteArray response = fixture.holder.sendRequest("lock " + handoverCase.holderKind + ' ' + key);
        QVERIFY2(response.startsWith("locked "), response.constData());
        if (!isPermit)
            QCOMPARE(fixture.holder.sendRequest("lock " + handoverCase.holderKind + ' ' + key), response);
        QVERIFY(fixture.blockWaiter(handoverCase.waiterKind, key));

        const LockState state = fixture.releaseFixture.fetchLock(key).nodeLocks.first().lock.value();
        QCOMPARE(state.format, handoverCase.expectedFormat);
        QCOMPARE(state.holders.size(), 1);
        const Holder& holder = state.holders.first();
        QCOMPARE("locked " + (isPermit ? holder.owner.toHex() : holder.owner), response);
        QCOMPARE(holder.count, isPermit ? std::nullopt : std::optional<qint64>(2));
        QCOMPARE_GT(state.ttl, 8min);
        QVERIFY(!holder.hasExpired);

        QCOMPARE(fixture.releaseFixture.releaseLock(key, holder.owner).entry.outcomes.first().isWoken, true);
        VERIFY_STARTS_WITH(fixture.waiter.readResponse(), "locked ");
        const QByteArray lateUnlockResponse =
            fixture.holder.sendRequest("unlock " + handoverCase.holderKind + ' ' + key);
        QVERIFY2(lateUnlockResponse.contains(handoverCase.expectedException), lateUnlockResponse.constData());
        QCOMPARE(fixture.waiter.sendRequest("unlock " + handoverCase.waiterKind + ' ' + key), "unlocked");
    }

    static void verifyDropLeakedHold(Fixture& fixture)
    {
        fixture.holder.sendRequest("lock lock twice");
        fixture.holder.sendRequest("lock lock twice");
        const Remedy remedy =
            listApplicableRemedies(fixture.releaseFixture.fetchLock("twice"), Remedy::Kind::DropHold).first();
        QCOMPARE(fixture.releaseFixture.applyRemedy("twice", remedy).getOutcome(), WriteOutcome::Done);
        QCOMPARE(fixture.holder.sendRequest("unlock lock twice"), "unlocked");
        QVERIFY(!fixture.releaseFixture.fetchLock("twice").exists());
    }

    static void verifyWakeAfterDelete(Fixture& fixture, TestServer& server, const QByteArray& kind)
    {
        const QByteArray key = "deleted-" + kind;
        fixture.holder.sendRequest("lock " + kind + ' ' + key);
        QVERIFY(fixture.blockWaiter(kind, key));
        CommandMonitor monitor(server.endpoint());
        server.runCommand({"DEL", key});
        fixture.releaseFixture.executePlan(fixture.releaseFixture.makePlan(key, {Remedy::Kind::Wake}, "redisson"));
        VERIFY_STARTS_WITH(fixture.waiter.readResponse(), "locked ");
        // The waiter must write the key after the PUBLISH, not directly after the DEL.
        QCOMPARE(monitor.waitForCommand({"publish", "hincrby", "hset"}), "publish");
    }

    static void verifyRemoveDeadWaiter(Fixture& fixture, TestServer& server)
    {
        const QByteArray deadlineEpochMs = QByteArray::number(QDateTime::currentMSecsSinceEpoch() + 900'000);
        runCommands(server, "RPUSH redisson_lock_queue:{queued} $B\nZADD redisson_lock_timeout:{queued} "
                                + deadlineEpochMs + " $B");
        QVERIFY(fixture.blockWaiter("fair", "queued"));
        QCOMPARE(fixture.releaseFixture.fetchLock("queued").nodeLocks.first().lock->queue.first().isListening, false);
        QCOMPARE(fixture.releaseFixture.applyRemedy("queued", {Remedy::Kind::RemoveWaiter, threadB}).getOutcome(),
                 WriteOutcome::Done);
        VERIFY_STARTS_WITH(fixture.waiter.readResponse(), "locked ");
    }
};

LOCKSCOPE_TEST(RedissonTest)

} // namespace lockscope::test

#include "RedissonTest.moc"
