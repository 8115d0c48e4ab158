#include "core/locks/report/IncidentReport.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/Reports.h"
#include "tests/support/Assertions.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"

#include <array>

namespace lockscope::test {

/// Reproduces production causes of stuck locks on real servers, with shortened durations. FindingsTest covers them with
/// realistic durations on a simulated clock.
class StuckLockScenarioTest : public QObject {
    Q_OBJECT

    const QByteArray m_ownerA = "11111111-1111-4111-8111-111111111111:41";
    const QByteArray m_ownerB = "22222222-2222-4222-8222-222222222222:7";

    static bool waitForFinding(const InspectorFixture& inspection, const QByteArray& key, const QByteArray& finding)
    {
        return waitUntil([&] { return inspection.getFindingIds(key).contains(finding); });
    }

    /// Runs `commands` every `period` until the inspector has reported `count` events of `kind`.
    static bool repeatUntil(TestServer& server, const QList<Command>& commands, Millis period,
                            const InspectorFixture& inspection, Event::Kind kind, int count)
    {
        return waitUntil([&] {
            QTest::qWait(int(period.count()));
            server.runPipeline(commands);
            return inspection.getEvents(kind).size() >= count;
        });
    }

private slots:
    void leakedRenewalRaisesLongHeldAndAppearsInReport()
    {
        TestServer server;
        server.runPipeline({{"HSET", "job", m_ownerA, "2"}, {"PEXPIRE", "job", "30000"}});
        InspectorFixture inspection(Profile{.endpoints = {server.endpoint()}, .thresholds = {.longHeld = 1s}});
        server.runCommand({"HINCRBY", "job", m_ownerA, "-1"});
        QVERIFY(repeatUntil(server, {{"PEXPIRE", "job", "30000"}}, 300ms, inspection, Event::Kind::Renewed, 4));
        QVERIFY(waitForFinding(inspection, "job", "long-held"));
        server.runCommand({"DEL", "job"}); // The incident report must still describe the lock after its deletion.
        QVERIFY(waitUntil([&] { return !inspection.isHeld("job"); }));

        const KeySnapshot previousSnapshot{.key = "job", .type = KeyType::String, .value = "as it was"};
        const JournalEntry releaseEntry{
            .key = "job",
            .note = "released by *me*",
            .previousStates = {{.address = server.getAddress(), .keys = {previousSnapshot}}}};
        const JournalEntry otherDatabaseEntry{.key = "job",
                                              .note = "another database",
                                              .previousStates = {{.address = server.getAddress(), .database = 3}}};
        const QString report = IncidentReport(inspection.inspector(), *inspection.findRecord("job"))
                                   .formatMarkdown(JournalContents{{releaseEntry, otherDatabaseEntry}});
        VERIFY_NOT_CONTAINS(report, "another database");
        for (const char* expectedText : {"# Lock report: job", "never to 0", "Free since", "as it was",
                                         "The count changed to 1.", "times, about every", "released by \\*me\\*"})
            QVERIFY2(report.contains(expectedText), expectedText);
        VERIFY_CONTAINS(report, server.getAddress());
        VERIFY_NOT_CONTAINS(report, server.endpoint().password);
    }

    void repeatedReentryRaisesCountRising()
    {
        TestServer server;
        server.runPipeline({{"HSET", "job", m_ownerA, "1"}, {"PEXPIRE", "job", "30000"}});
        const InspectorFixture inspection(server);
        QVERIFY(repeatUntil(server, {{"HINCRBY", "job", m_ownerA, "1"}, {"PEXPIRE", "job", "30000"}}, 350ms, inspection,
                            Event::Kind::CountChanged, 6));
        QVERIFY(waitForFinding(inspection, "job", "count-rising"));
    }

    void pausedRenewalRaisesOverdueThenLeaseTooShort()
    {
        TestServer server;
        const InspectorFixture inspection(server);
        server.runPipeline({{"HSET", "lock:job", m_ownerA, "1"}, {"PEXPIRE", "lock:job", "5000"}});
        QVERIFY(repeatUntil(server, {{"PEXPIRE", "lock:job", "5000"}}, 700ms, inspection, Event::Kind::Renewed, 2));
        QVERIFY(waitForFinding(inspection, "lock:job", "renewal-overdue"));
        QVERIFY(waitUntil([&] { return !inspection.isHeld("lock:job"); }));
        server.runPipeline({{"HSET", "lock:job", m_ownerB, "1"}, {"PEXPIRE", "lock:job", "30000"}});
        QVERIFY(waitForFinding(inspection, "lock:job", "lease-too-short"));
    }

    void lockWithoutExpiryIsSortedFirst()
    {
        TestServer server;
        server.runPipeline({{"SET", "lock:a", "tokB", "PX", "600000"}, {"SET", "lock:notify", "tokA"}});
        InspectorFixture inspection(server);
        const RecordPtr firstRecord = listHeldLocks(inspection.inspector(), false).first();
        QCOMPARE(firstRecord->lock.id.key, "lock:notify");
        QCOMPARE(formatLockLease(*firstRecord, now()), "never expires");
    }

    void missingTimeoutKeyRaisesDeadReader()
    {
        TestServer server;
        const auto makeTimeoutKey = [](const QByteArray& reader) -> QByteArray {
            return "{doc}:" + reader + ":rwlock_timeout:1";
        };
        server.runPipeline({{"HSET", "doc", "mode", "read", m_ownerA, "1", m_ownerB, "1"},
                            {"PEXPIRE", "doc", "600000"},
                            {"SET", makeTimeoutKey(m_ownerA), "1", "PX", "600000"},
                            {"SET", makeTimeoutKey(m_ownerB), "1", "PX", "600000"}});
        InspectorFixture inspection(server);
        QCOMPARE(inspection->getStore().records().size(), 1);
        QCOMPARE(describeHolders(inspection.findRecord("doc")->getState().holders), "2 readers");
        QCOMPARE(inspection.getFindingIds("doc"), {});
        server.runCommand({"DEL", makeTimeoutKey(m_ownerB)});
        QVERIFY(waitForFinding(inspection, "doc", "dead-reader"));
    }

    void fairQueueWithoutLockRaisesStalledQueue()
    {
        TestServer server;
        server.runPipeline({{"RPUSH", "redisson_lock_queue:{job}", m_ownerB},
                            {"ZADD", "redisson_lock_timeout:{job}", "4102444800000", m_ownerB}});
        const InspectorFixture inspection(server, {.isLive = false});
        QCOMPARE(formatLockLease(*inspection.findRecord("job"), now()), "free");
        QCOMPARE(inspection.findRecord("job")->getState().waiterCount, 1);
        QVERIFY(waitForFinding(inspection, "job", "stalled-queue"));
        VERIFY_CONTAINS(buildFindings(*inspection.findRecord("job")).first().formatMessage(), "is not subscribed");
    }

    void unnotifiedFairWaiterRaisesStalledQueue()
    {
        TestServer server;
        server.runPipeline({{"HSET", "job", m_ownerA, "1"},
                            {"PEXPIRE", "job", "600000"},
                            {"RPUSH", "redisson_lock_queue:{job}", m_ownerB},
                            {"ZADD", "redisson_lock_timeout:{job}", "4102444800000", m_ownerB}});
        Connection waiter(server.endpoint(), {.acceptsPushes = true});
        QVERIFY(awaitCallback<Result<Reply>>([&](const auto& callback) {
            waiter.send({"SUBSCRIBE", "redisson_lock__channel:{job}:" + m_ownerB}, callback);
        }));
        const InspectorFixture inspection(
            Profile{.endpoints = {server.endpoint()}, .thresholds = {.stalledQueue = 300ms}});
        QCOMPARE(inspection.getFindingIds("job"), {});
        server.runCommand({"DEL", "job"});
        QVERIFY(waitForFinding(inspection, "job", "stalled-queue"));
        QCOMPARE(buildFindings(*inspection.findRecord("job")).first().text.action, "Wake the waiters.");
    }

    void unreplicatedLockRaisesLostInFailover()
    {
        TestServer master;
        const auto replica = startReplica(master.endpoint());
        master.runPipeline({{"HSET", "lock:kept", m_ownerA, "1"},
                            {"HSET", "lock:lost", m_ownerA, "1"},
                            {"PEXPIRE", "lock:kept", "600000"},
                            {"PEXPIRE", "lock:lost", "600000"},
                            {"WAIT", "1", "20000"}});
        InspectorFixture inspection(
            Profile{.endpoints = {approveReplica(master.endpoint(), *replica)}, .thresholds = {.replicaLag = 300ms}});
        replica->runCommand({"CONFIG", "SET", "replica-read-only", "no"});
        replica->runCommand({"DEL", "lock:lost"});
        QVERIFY(waitForFinding(inspection, "lock:lost", "not-replicated"));
        QCOMPARE(inspection.getFindingIds("lock:kept"), {});

        master.kill();
        QVERIFY(waitUntil([&] { return inspection.findRecord("lock:lost")->lock.isStale(); }));
        replica->runCommand({"REPLICAOF", "NO", "ONE"});
        QVERIFY(waitForFinding(inspection, "lock:lost", "lost-in-failover"));
        TRY_COMPARE(inspection.findRecord("lock:kept")->lock.getLeadingNode().address, replica->getAddress());
        QCOMPARE(inspection.getFindingIds("lock:kept"), {});

        QByteArrayList eventNames;
        for (const Event& event : inspection->getStore().timeline().getLockEvents({"lock:lost", 0}))
            eventNames += getEventName(event.kind);
        QVERIFY2(eventNames.join(' ').endsWith("node-down failover gone finding"), eventNames.join(' '));
    }

    void evictedLockIsReportedAsEndedBeforeExpiry()
    {
        TestServer server({"maxmemory 100mb", "maxmemory-policy volatile-ttl"});
        server.runCommand({"SET", "lock:a", "tokA", "PX", "600000"});
        InspectorFixture inspection(server);
        QCOMPARE(buildFindings(inspection->getNodeStatuses().first()).size(), 1);
        QCOMPARE(inspection.getFindingIds("lock:a"), {});

        server.runCommand({"CONFIG", "SET", "maxmemory", "1"});
        QVERIFY(waitUntil([&] { return !inspection.isHeld("lock:a"); }));
        QCOMPARE(inspection.findRecord("lock:a")->history.lastHoldEnd->reason, HoldEnd::beforeExpiry);
    }

    void noMarginFindingClearsWhenQuorumNodeFails()
    {
        std::array<TestServer, 5> servers{TestServer(), TestServer(), TestServer(), TestServer(), TestServer()};
        Profile profile{.isRedlock = true};
        for (TestServer& server : servers) {
            server.runCommand({"SET", "lock:a", profile.endpoints.size() < 3 ? "tokA" : "tokB", "PX", "600000"});
            profile.endpoints.append(server.endpoint());
        }
        const InspectorFixture inspection(profile);
        QVERIFY(waitForFinding(inspection, "lock:a", "no-margin"));
        QCOMPARE(inspection.getFindingIds("lock:a"), QByteArrayList({"split-owners", "no-margin"}));
        servers[2].kill();
        TRY_COMPARE(inspection.getFindingIds("lock:a"), QByteArrayList{"split-owners"});
        QCOMPARE(inspection.findRecord("lock:a")->lock.countQuorum(),
                 (QuorumCounts{.leadingCount = 2, .competingCount = 2, .unknownCount = 1}));
    }

    void overwrittenLockRaisesTtlLost()
    {
        TestServer server;
        server.runCommand({"SET", "order:7", "tokA", "PX", "600000"});
        const InspectorFixture inspection(Profile{.endpoints = {server.endpoint()}, .rules = {.locks = {{"order:*"}}}});
        server.runCommand({"SET", "order:7", "payload"});
        QVERIFY(waitForFinding(inspection, "order:7", "ttl-lost"));
    }

    void lockOverwrittenWithJsonStillNeedsAttention()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "tokA", "PX", "600000"});
        InspectorFixture inspection(server);
        server.runCommand({"SET", "lock:a", R"({"id":7})"});
        QVERIFY(waitForFinding(inspection, "lock:a", "ttl-lost"));
        QVERIFY(!inspection.findRecord("lock:a")->isCertain());
        QCOMPARE(inspection->getStore().counts().needsAttentionCount, 1);
    }

    void statisticsAreGroupedByOwnerAndPrefix()
    {
        TestServer server;
        InspectorFixture inspection(server);
        for (const char* key : {"lock:mail:1", "lock:mail:2", "lock:cart:1"})
            server.runCommand({"SET", key, "worker-1", "PX", "600000"});
        TRY_COMPARE(inspection->getStore().counts().certainCount, 3);
        server.runCommand({"DEL", "lock:mail:1"});
        TRY_COMPARE(inspection->getStore().counts().goneCount, 1);

        const GroupStatistics mailStatistics =
            inspection->getStore().statistics().getGroups(Grouping::Prefix).value("lock:mail:");
        QCOMPARE(QList<qint64>({mailStatistics.heldCount, mailStatistics.acquisitionCount, mailStatistics.endedCount}),
                 QList<qint64>({1, 2, 1}));
        QCOMPARE(inspection->getStore().statistics().getGroups(Grouping::Owner).value("worker-1").heldCount, 2);
    }
};

LOCKSCOPE_TEST(StuckLockScenarioTest)

} // namespace lockscope::test

#include "StuckLockScenarioTest.moc"
