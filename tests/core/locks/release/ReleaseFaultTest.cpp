#include "core/locks/release/Journal.h"
#include "core/locks/release/NodeWrite.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/ReleaseBatch.h"
#include "tests/support/Assertions.h"
#include "tests/support/JournalEntries.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>
#include <QSignalSpy>

namespace lockscope::test {

class ReleaseFaultTest : public QObject {
    Q_OBJECT

private slots:
    void releaseReportsNewOwnerAndKeepsKey()
    {
        TestServer server;
        ReleaseFixture fixture({server.endpoint()});
        runCommands(server, "SET lock:a tokA PX 300000");
        const RemedyPlan plan = fixture.makePlan("lock:a", {.owner = "tokA"});
        runCommands(server, "SET lock:a tokB PX 300000");
        const NodeOutcome nodeOutcome = fixture.executePlan(plan).entry.outcomes.first();
        QCOMPARE(nodeOutcome.outcome, WriteOutcome::OwnerChanged);
        VERIFY_CONTAINS(nodeOutcome.detail, "tokB");
        QCOMPARE(runCommands(server, "GET lock:a").bytes, "tokB");

        runCommands(server, "DEL lock:a\nRPUSH lock:a tokA");
        QCOMPARE(fixture.executePlan(plan).getOutcome(), WriteOutcome::OwnerChanged);
    }

    void releaseSucceedsWhenWakeIsDenied_data()
    {
        QTest::addColumn<QByteArray>("aclRules");
        QTest::addColumn<QByteArray>("lockSetup");
        QTest::addColumn<bool>("isWoken");
        const auto addRow = [](const char* aclRules, const char* lockSetup, bool isWoken) {
            QTest::addRow("%s, %s", aclRules, lockSetup) << QByteArray(aclRules) << QByteArray(lockSetup) << isWoken;
        };
        addRow("~* resetchannels", "HSET lock:a $A 1", false);
        addRow("~* allchannels -publish", "HSET lock:a $A 1", false);
        addRow("~lock:* allchannels", "HSET lock:a $A 1", true);
        addRow("~lock:* allchannels", "SET lock:a q83vEjRWeJCrze8SNFZ4kAq8", false);
    }

    void releaseSucceedsWhenWakeIsDenied()
    {
        QFETCH(QByteArray, aclRules);
        QFETCH(QByteArray, lockSetup);
        TestServer server;
        runCommands(server, "ACL SETUSER narrow on >secret +@all " + aclRules + '\n' + lockSetup);
        Endpoint endpoint = server.endpoint();
        endpoint.user = "narrow";
        endpoint.password = "secret";
        ReleaseFixture fixture({endpoint});
        const NodeOutcome nodeOutcome =
            fixture.releaseLock("lock:a", fixture.fetchLock("lock:a").getHolders().first().owner)
                .entry.outcomes.first();
        QCOMPARE(nodeOutcome.outcome, WriteOutcome::Done);
        QTEST(nodeOutcome.isWoken.value(), "isWoken");
        QCOMPARE(runCommands(server, "DBSIZE").integer, 0);
    }

    void releaseReportsOutcomePerRedlockNode()
    {
        std::array<TestServer, 5> servers;
        QList<Endpoint> endpoints;
        for (TestServer& server : servers) {
            runCommands(server, endpoints.size() < 3 ? "SET lock:a tokA" : "SET lock:a tokB");
            endpoints += server.endpoint();
        }
        ReleaseFixture fixture(endpoints);
        servers[2].kill();
        const RemedyPlan plan = fixture.makePlan("lock:a", {.owner = "tokA"});
        VERIFY_CONTAINS(buildPlanWarnings(plan).last(), "1 node cannot be read");

        const ReleaseResult result = fixture.executePlan(plan);
        QList<WriteOutcome> outcomes;
        std::ranges::transform(result.entry.outcomes, std::back_inserter(outcomes), &NodeOutcome::outcome);
        using enum WriteOutcome;
        QCOMPARE(outcomes, QList({Done, Done, Unknown, OwnerChanged, OwnerChanged}));
        QCOMPARE(result.getOutcome(), Unknown);
    }

    void releaseDoesNotReportAbsentFromNonAuthoritativeNode()
    {
        TestNode holderNode;
        TestNode emptyNode;
        TestNode master;
        TestNode firstBackend;
        TestNode secondBackend;
        const auto replica = startReplica(master.endpoint());
        const TestProxy balancer({firstBackend.endpoint(), secondBackend.endpoint()});
        holderNode.runCommand({"SET", "lock:a", "tokA"});
        ReleaseFixture fixture({holderNode.endpoint(), emptyNode.endpoint(), replica->endpoint(), balancer.endpoint()});

        const QList<NodeOutcome> nodeOutcomes = fixture.releaseLock("lock:a", "tokA").entry.outcomes;
        QCOMPARE(nodeOutcomes.at(0).outcome, WriteOutcome::Done);
        QCOMPARE(nodeOutcomes.at(1).outcome, WriteOutcome::Absent);
        for (const NodeOutcome& nodeOutcome : nodeOutcomes.sliced(2)) {
            QCOMPARE(nodeOutcome.outcome, WriteOutcome::Unknown);
            QVERIFY2(nodeOutcome.detail.contains("may still be held"), qPrintable(nodeOutcome.detail));
        }
    }

    void releaseIsRefusedDuringSlotMigration()
    {
        const QByteArray key = "lock:{a}";
        const QByteArray owner =
            "q83vEjRWeJCrze8SNFZ4kAq8"; // The release script for this owner format also uses the key lock-signal:{a}.
        TestCluster cluster;
        ReleaseFixture fixture({cluster.endpoint()});
        cluster.runCommand(key, {"SET", key, owner});
        const RemedyPlan plan = fixture.makePlan(key, {.owner = owner});
        const int targetIndex = (cluster.getMasterIndex(key) + 1) % cluster.size();
        cluster.startSlotMigration(key, targetIndex);
        const NodeOutcome nodeOutcome = fixture.executePlan(plan).entry.outcomes.first();
        QCOMPARE(nodeOutcome.outcome, WriteOutcome::Refused);
        QVERIFY2(nodeOutcome.detail.startsWith("The keys are moving"), qPrintable(nodeOutcome.detail));

        cluster.finishSlotMigration(key, targetIndex);
        QCOMPARE(fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
    }

    void lostReplyReportsUnknownWithoutRetry()
    {
        TestServer server;
        TestProxy proxy(server.endpoint());
        ReleaseFixture fixture({proxy.endpoint()});
        runCommands(server, "SET lock:lost tokA");
        proxy.truncateReplyTo("EVAL");
        QCOMPARE(fixture.releaseLock("lock:lost", "tokA").getOutcome(), WriteOutcome::Unknown);
        TRY_COMPARE(fixture.fetchLock("lock:lost").nodeLocks.first().state, NodeLockState::State::Free);
        QCOMPARE(proxy.requests().count("EVAL"), 1);
        QCOMPARE(readJournalEntries("lock:lost")->first().formatOutcome(), "Outcome unknown");
    }

    void releaseWakesWaitersInAnotherSlot()
    {
        TestCluster cluster;
        ReleaseFixture fixture({cluster.endpoint()});
        const auto acquireAndRelease = [&](const QByteArray& key, const Command& acquireCommand) {
            cluster.runCommand(key, acquireCommand);
            return fixture.releaseLock(key, fixture.fetchLock(key).getHolders().first().owner).entry.outcomes.first();
        };
        QCOMPARE(acquireAndRelease("lock:a", {"SET", "lock:a", "q83vEjRWeJCrze8SNFZ4kAq8"}).isWoken, true);
        VERIFY_CONTAINS(cluster.runCommand("lock-signal:a", {"INFO", "commandstats"}).bytes, "cmdstat_lpush:calls=1,");
        QCOMPARE(acquireAndRelease("job", {"HSET", "job", threadA, "1"}).isWoken, true);
        QCOMPARE(acquireAndRelease("a{b", {"HSET", "a{b", threadA, "1"}).isWoken, true);
        QVERIFY(!fixture.fetchLock("lock:a").exists());
        QVERIFY(!fixture.fetchLock("job").exists());
        QVERIFY(!fixture.fetchLock("a{b").exists());
    }

    void readOnlyConnectionSendsNoScript()
    {
        TestServer server;
        ReleaseFixture fixture({server.endpoint()});
        fixture.deployment().setAccess(Access::ReadOnly);
        runCommands(server, "SET lock:a tokA");
        QCOMPARE(fixture.releaseLock("lock:a", "tokA").getOutcome(), WriteOutcome::Refused);
        VERIFY_NOT_CONTAINS(runCommands(server, "INFO commandstats").bytes, "cmdstat_eval");
    }

    void detectsLockRecreatedAfterRelease()
    {
        TestServer server;
        ReleaseFixture fixture({server.endpoint()});
        runCommands(server, "SET lock:back tokA");
        ReleaseBatch batch(fixture.deployment(), {});
        const QSignalSpy recreatedSpy(&batch, &ReleaseBatch::lockReappeared);
        batch.start({fixture.makePlan("lock:back", {.owner = "tokA"})}, {}, defaultWaitTimeout);
        QVERIFY(waitUntil([&] { return batch.hasExecutedAll(); }));
        QVERIFY(!batch.results().first().entry.hasReappeared);

        runCommands(server, "SET lock:back tokA");
        TRY_COMPARE(recreatedSpy.size(), 1);
        QVERIFY(readJournalEntries("lock:back")->last().hasReappeared);
    }

    /// A second connection hands the lock over while the release script is in flight. The successor must hold the lock
    /// afterwards in either execution order.
    void releaseNeverDeletesSuccessorInRaces()
    {
        const QByteArray handoverScript = "redis.call('del', KEYS[1]) redis.call(unpack(ARGV))";
        const QByteArray key = "lock:race";
        TestServer server;
        ReleaseFixture fixture({server.endpoint()});
        Keyspace& keyspace = *fixture.deployment().keyspaces().first();
        Connection competingClient(server.endpoint(), {.access = Access::ReadWrite});
        QRandomGenerator random(1);
        QMap<WriteOutcome, int> outcomeCounts;

        constexpr int roundsPerFormat = 2500;
        const QList<Command> acquireCommands{{"SET", key, "$"},
                                             {"HSET", key, "$", "1"},
                                             {"HSET", key, "mode", "read", "$", "1"},
                                             {"ZADD", key, "4102444800000", "__write__", "4102444800000", "$"}};
        for (const Command& acquireCommand : acquireCommands) {
            const auto createOwner = [&](int round) {
                const QByteArray number = QByteArray::number(round);
                return acquireCommand[0] == "ZADD" ? number.rightJustified(43, 'a') + '=' : threadA + number;
            };
            const auto createHandoverCommand = [&](int round) {
                Command command = Command{"EVAL", handoverScript, "1", key} + acquireCommand;
                command.replace(command.indexOf("$"), createOwner(round));
                return command;
            };
            server.runCommand(createHandoverCommand(0));
            Lock currentLock = fixture.fetchLock(key);
            for (int round = 0; round < roundsPerFormat; ++round) {
                const NodeWriteRequest request =
                    planRemedy(fixture.deployment(), currentLock, {.owner = createOwner(round)})->writes.first();
                const auto outcomes = awaitCallback<QList<NodeOutcome>>([&](const auto& callback) {
                    const auto callbacks = gatherResults<NodeOutcome>(2, callback);
                    const bool isHandoverFirst = random.bounded(2) == 0;
                    if (!isHandoverFirst)
                        new NodeWrite(keyspace, request, callbacks[0]);
                    competingClient.send(createHandoverCommand(round + 1),
                                         {this, [callbacks](const Result<Reply>&) { callbacks[1]({}); }});
                    if (isHandoverFirst)
                        new NodeWrite(keyspace, request, callbacks[0]);
                });
                ++outcomeCounts[outcomes.first().outcome];
                currentLock = fixture.fetchLock(key);
                QVERIFY(isHeldBy(currentLock.nodeLocks.first(), createOwner(round + 1)));
            }
        }
        qInfo() << "released" << outcomeCounts[WriteOutcome::Done] << "owner changed"
                << outcomeCounts[WriteOutcome::OwnerChanged];
        QCOMPARE_GT(outcomeCounts[WriteOutcome::Done], 0);
        QCOMPARE_GT(outcomeCounts[WriteOutcome::OwnerChanged], 0);
        QCOMPARE(outcomeCounts[WriteOutcome::Done] + outcomeCounts[WriteOutcome::OwnerChanged], 10'000);
    }
};

LOCKSCOPE_TEST(ReleaseFaultTest)

} // namespace lockscope::test

#include "ReleaseFaultTest.moc"
