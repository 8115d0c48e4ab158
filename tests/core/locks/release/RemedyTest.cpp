#include "core/locks/inspect/LockReader.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/PlanSet.h"
#include "tests/support/Assertions.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class RemedyTest : public QObject {
    Q_OBJECT

    using enum Remedy::Kind;

private slots:
    void init() { m_server.runCommand({"FLUSHALL"}); }

    void releaseWakesRedissonAndKeepsFencingToken()
    {
        runCommands(m_server, "HSET job $A 3\nSET redisson_lock_token:{job} 41");
        ChannelListener waiter(m_server.endpoint(), "redisson_lock__channel:{job}");
        const RemedyPlan plan = m_fixture.makePlan("job", {Release, threadA});
        QCOMPARE(plan.format, "redisson-fenced");
        VERIFY_CONTAINS(buildPlanWarnings(plan).first(), "pooled thread");
        QCOMPARE(m_fixture.executePlan(plan).entry.outcomes.first().isWoken, true);
        QCOMPARE(waiter.collectMessages(), QByteArrayList{"0"});
        QCOMPARE(runCommands(m_server, "GET redisson_lock_token:{job}").bytes, "41");
        QCOMPARE(runCommands(m_server, "DBSIZE").integer, 1);
    }

    void releaseWakesLiveHeadOfQueueCreatedAfterRead()
    {
        runCommands(m_server, "HSET job $A 1");
        const RemedyPlan plan = m_fixture.makePlan("job", {Release, threadA});
        runCommands(
            m_server,
            "RPUSH redisson_lock_queue:{job} dead $B\nZADD redisson_lock_timeout:{job} 1 dead 4102444800000 $B");
        ChannelListener headWaiter(m_server.endpoint(), "redisson_lock__channel:{job}:" + threadB);
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        QCOMPARE(headWaiter.collectMessages(), QByteArrayList{"0"});
        QCOMPARE(runCommands(m_server, "LLEN redisson_lock_queue:{job}").integer, 1);
        QCOMPARE(runCommands(m_server, "ZCARD redisson_lock_timeout:{job}").integer, 1);
    }

    void removeWaiterUpdatesListAndSortedSet()
    {
        runCommands(m_server,
                    "RPUSH redisson_lock_queue:{job} $A $B\nZADD redisson_lock_timeout:{job} 4102444800000 $A "
                    "4102444800001 $B");
        ChannelListener nextWaiter(m_server.endpoint(), "redisson_lock__channel:{job}:" + threadB);
        const RemedyPlan plan =
            m_fixture.makePlan("job", listApplicableRemedies(m_fixture.fetchLock("job"), RemoveWaiter).first());
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        QCOMPARE(nextWaiter.collectMessages(), QByteArrayList{"0"});
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::OwnerChanged);
        QCOMPARE(runCommands(m_server, "LRANGE redisson_lock_queue:{job} 0 -1").elements,
                 runCommands(m_server, "ZRANGE redisson_lock_timeout:{job} 0 -1").elements);
        QCOMPARE(m_fixture.applyRemedy("job", {Wake}).getOutcome(), WriteOutcome::Done);
        QCOMPARE(nextWaiter.collectMessages().size(), 2);
    }

    void wakeSignalsWaitersOfAbsentLock()
    {
        QCOMPARE(m_fixture.executePlan(m_fixture.makePlan("lock:a", {Wake}, "python-redis-lock")).getOutcome(),
                 WriteOutcome::Done);
        QCOMPARE(runCommands(m_server, "LLEN lock-signal:a").integer, 1);

        const RemedyPlan plan = m_fixture.makePlan("job", {Wake}, "redisson");
        runCommands(m_server, "HSET job $A 1");
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Refused);
    }

    void releaseWakesWriterAfterLastReader()
    {
        runCommands(m_server, "HSET doc mode read $A 1 $B 2");
        ChannelListener writer(m_server.endpoint(), "redisson_rwlock:{doc}");
        QCOMPARE(m_fixture.releaseLock("doc", "mode").getOutcome(), WriteOutcome::OwnerChanged);
        QCOMPARE(m_fixture.releaseLock("doc", threadA).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_fixture.fetchLock("doc").getHolders().first().count, 2);
        QCOMPARE(writer.collectMessages(), QByteArrayList());
        m_fixture.releaseLock("doc", threadB);
        runCommands(m_server, "HSET doc mode write $A:write 1");
        m_fixture.releaseLock("doc", threadA + ":write");
        QCOMPARE(writer.collectMessages(), QByteArrayList({"0", "1"}));
    }

    void releaseReturnsPermitOnce()
    {
        runCommands(
            m_server,
            "SET pool 0\nZADD {pool}:timeout 922337203685477 0123456789abcdef 922337203685477 fedcba9876543210");
        ChannelListener waiter(m_server.endpoint(), "redisson_sc:{pool}");
        const RemedyPlan plan = m_fixture.makePlan("pool", {Release, "0123456789abcdef"});
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Absent);
        QCOMPARE(runCommands(m_server, "GET pool").bytes, "1");
        QCOMPARE(waiter.collectMessages(), QByteArrayList{"1"});

        QCOMPARE(m_fixture.applyRemedy("pool", {SetExpiry, "fedcba9876543210", 10min}).getOutcome(),
                 WriteOutcome::Done);
        QCOMPARE_GT(m_fixture.fetchLock("pool").getHolders().first().ttl, 8min);
        QCOMPARE(runCommands(m_server, "PTTL pool").integer, -1);
    }

    void releaseRemovesOnlyPermitsOfOneHolder()
    {
        runCommands(m_server, "ZADD semaphore:a 1 $A_0 1 $A_1 1 $B_0");
        QCOMPARE(m_fixture.fetchLock("semaphore:a").getHolders().first().count, 2);
        QCOMPARE(m_fixture.releaseLock("semaphore:a", threadA).getOutcome(), WriteOutcome::Done);
        QCOMPARE(runCommands(m_server, "ZRANGE semaphore:a 0 -1")[0].bytes, threadB + "_0");
    }

    void releasesOneSymfonyReader()
    {
        const QByteArray firstReader = QByteArray(43, 'a') + '=';
        runCommands(m_server, "ZADD pdf 4102444800000 " + firstReader + " 4002444800000 " + QByteArray(43, 'b')
                                  + "=\nPEXPIREAT pdf 4102444800000");
        const qint64 previousTtlMs = runCommands(m_server, "PTTL pdf").integer;
        QCOMPARE(m_fixture.releaseLock("pdf", firstReader).getOutcome(), WriteOutcome::Done);
        QCOMPARE(runCommands(m_server, "ZCARD pdf").integer, 1);
        QCOMPARE_LE(runCommands(m_server, "PTTL pdf").integer, previousTtlMs - 100'000'000'000);
    }

    void distributedLockKeyPairIsReleasedAsOneLock()
    {
        const QByteArray ownerId = "web_7_" + QByteArray(32, 'a');
        runCommands(m_server, "SADD doc.readers " + ownerId + "\nSET doc.writer w" + ownerId + "_WRITERWAITING");
        QVERIFY(!m_fixture.fetchLock("doc.writer").exists());
        QCOMPARE(m_fixture.applyRemedy("doc", listApplicableRemedies(m_fixture.fetchLock("doc"), RemoveWaiter).first())
                     .getOutcome(),
                 WriteOutcome::Done);
        QCOMPARE(m_fixture.releaseLock("doc", ownerId).getOutcome(), WriteOutcome::Done);
        runCommands(m_server, "SET doc.writer " + ownerId);
        QCOMPARE(m_fixture.releaseLock("doc", ownerId).getOutcome(), WriteOutcome::Done);
        QCOMPARE(runCommands(m_server, "DBSIZE").integer, 0);
    }

    void releasePublishesToAllSpringChannels()
    {
        const QByteArray owner = threadA.first(36);
        runCommands(m_server, "SET app:locks:job " + owner);
        ChannelListener registryListener(m_server.endpoint(), "app:locks-channel");
        ChannelListener keyListener(m_server.endpoint(), "app:locks-channel:app:locks:job");
        m_fixture.releaseLock("app:locks:job", owner);
        QCOMPARE(registryListener.collectMessages() + keyListener.collectMessages(),
                 QByteArrayList({"app:locks:job", "app:locks:job"}));
    }

    void dropHoldRefusesLastHold()
    {
        runCommands(m_server, "HSET job $A 2");
        const RemedyPlan plan = m_fixture.makePlan("job", {DropHold, threadA});
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Refused);
        QCOMPARE(runCommands(m_server, "HGET job $A").bytes, "1");
        VERIFY_EMPTY(listApplicableRemedies(m_fixture.fetchLock("job"), DropHold));
    }

    void setExpiryRequiresObservedOwner()
    {
        runCommands(m_server, "SET lock:notify tokA");
        const RemedyPlan plan = m_fixture.makePlan("lock:notify", {SetExpiry, "tokA", 10min});
        runCommands(m_server, "SET lock:notify tokB");
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::OwnerChanged);
        QCOMPARE(runCommands(m_server, "PTTL lock:notify").integer, -1);
        runCommands(m_server, "SET lock:notify tokA");
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        QCOMPARE_GT(runCommands(m_server, "PTTL lock:notify").integer, 500'000);
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Refused);

        runCommands(m_server, "HSET doc mode read $A 1 $B 1");
        QCOMPARE(m_fixture.applyRemedy("doc", {SetExpiry, threadA, 10min}).getOutcome(), WriteOutcome::OwnerChanged);
    }

    void planWarnsOfUnverifiableOwnerOrKey()
    {
        ReleaseFixture fixture({m_server.endpoint()}, {.locks = {{"order:*"}}});
        runCommands(m_server, "SET lock:a 1\nSET order:7 payload\nSET job-lock:a ADDED:2026-01-02T03:04:05.678Z@host");
        VERIFY_CONTAINS(buildPlanWarnings(fixture.makePlan("lock:a", {Release, "1"})).first(),
                        "cannot be distinguished");
        VERIFY_CONTAINS(buildPlanWarnings(fixture.makePlan("order:7", {Release, "payload"})).first(), "may be data");
        const RemedyPlan shedLockPlan =
            fixture.makePlan("job-lock:a", listApplicableRemedies(fixture.fetchLock("job-lock:a"), Release).first());
        VERIFY_EMPTY(buildPlanWarnings(shedLockPlan));
        VERIFY_CONTAINS(describeConsequence(shedLockPlan), "delete its successor's lock");
    }

    void bulkReleaseExcludesPossibleLocks()
    {
        runCommands(m_server, "HSET a $A 1\nHSET b mode read $A 1 $B 1\nSET user:1:locked 1");
        const QList<Lock> locks{m_fixture.fetchLock("a"), m_fixture.fetchLock("b"),
                                m_fixture.fetchLock("user:1:locked")};
        const PlanSet planSet = buildPlanSet(m_fixture.deployment(), locks, Release).value();
        QCOMPARE(planSet.plans.size(), 3);
        VERIFY_STARTS_WITH(describeSkippedLocks(planSet).first(), "1 possible lock");
        QCOMPARE(buildPlanSet(m_fixture.deployment(), locks, Release, threadB)->isPreselected, QList<bool>{true});
        QCOMPARE(buildPlanSet(m_fixture.deployment(), {locks[1]}, Release)->plans.size(), 2);
    }

    void bulkReleaseDoesNotPreselectLiveReaders()
    {
        runCommands(m_server, "HSET a $A 1\nHSET b mode read $A 1 $B 1\nSET {b}:$A:rwlock_timeout:1 1 EX 600");
        const QList<Lock> locks{m_fixture.fetchLock("a"), m_fixture.fetchLock("b")};
        QCOMPARE(buildPlanSet(m_fixture.deployment(), locks, Release)->isPreselected, QList<bool>({true, false, true}));
        QCOMPARE(buildPlanSet(m_fixture.deployment(), locks, Release, threadA)->isPreselected,
                 QList<bool>({true, true}));
    }

    void countsNearInt64MaxStayExact()
    {
        runCommands(m_server, "HSET job $A 9223372036854775807");
        QCOMPARE(m_fixture.applyRemedy("job", {DropHold, threadA}).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_fixture.fetchLock("job").getHolders().first().count, std::numeric_limits<qint64>::max() - 1);

        runCommands(m_server, "SET pool 9223372036854775806\n"
                              "ZADD {pool}:timeout 922337203685477 0123456789abcdef 922337203685477 fedcba9876543210");
        ChannelListener waiter(m_server.endpoint(), "redisson_sc:{pool}");
        QCOMPARE(m_fixture.releaseLock("pool", "0123456789abcdef").getOutcome(), WriteOutcome::Done);
        QCOMPARE(waiter.collectMessages(), QByteArrayList{"9223372036854775807"});
        QCOMPARE(m_fixture.releaseLock("pool", "fedcba9876543210").getOutcome(), WriteOutcome::Refused);
        QCOMPARE(runCommands(m_server, "ZCARD {pool}:timeout").integer, 1);
    }

    void setExpiryIsRefusedIfFieldHasTtl()
    {
        runCommands(m_server, "HSET job $A 2");
        const RemedyPlan plan = m_fixture.makePlan("job", {SetExpiry, threadA, 1min});
        if (m_server.runCommand({"HEXPIRE", "job", "600", "FIELDS", "1", threadA}).isError())
            QSKIP("HEXPIRE needs Redis 7.4.");
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Refused);
        QCOMPARE(runCommands(m_server, "PTTL job").integer, -1);
        QCOMPARE(m_fixture.applyRemedy("job", {DropHold, threadA}).getOutcome(), WriteOutcome::Done);
        QCOMPARE_GT(runCommands(m_server, "HTTL job FIELDS 1 $A")[0].integer, 60);
    }

    void splitOwnersPreselectMinority()
    {
        std::array servers{TestServer(), TestServer(), TestServer()};
        Profile profile{.isRedlock = true};
        for (TestServer& server : servers) {
            server.runCommand({"SET", "lock:x", profile.endpoints.size() < 2 ? "rightful" : "debris"});
            profile.endpoints.append(server.endpoint());
        }
        Deployment deployment(profile);
        const auto lock =
            awaitCallback<Lock>([&](const auto& callback) { readLock(deployment, {"lock:x"}, {}, callback); });
        const PlanSet planSet = buildPlanSet(deployment, {lock}, Release).value();
        QCOMPARE(planSet.plans.at(1).remedy.owner, "debris");
        QCOMPARE(planSet.isPreselected, QList<bool>({false, true}));
        QCOMPARE(buildPlanSet(deployment, {lock, lock}, Release)->isPreselected,
                 QList<bool>({false, true, false, true}));

        const JournalEntry entry{
            .outcomes = {{.outcome = WriteOutcome::OwnerChanged}, {.outcome = WriteOutcome::Done}}};
        QCOMPARE(entry.formatOutcome(), "Released on 1 of 2 nodes; elsewhere: Owner changed");
    }

private:
    TestServer m_server;
    ReleaseFixture m_fixture{{m_server.endpoint()}};
};

LOCKSCOPE_TEST(RemedyTest)

} // namespace lockscope::test

#include "RemedyTest.moc"
