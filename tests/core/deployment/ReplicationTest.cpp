#include "tests/core/deployment/KeyspaceHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestSentinel.h"

#include <QSignalSpy>

namespace lockscope::test {

class ReplicationTest : public QObject {
    Q_OBJECT

    static bool isMaster(const Keyspace& keyspace, const TestNode& node)
    {
        return keyspace.masters().first()->formatAddress() == node.getAddress();
    }

    static bool hasReadyReplica(const Keyspace& keyspace)
    {
        return keyspace.getNodes().size() == 2 && keyspace.getNodes().last()->connection().isReady();
    }

private slots:
    void keyspaceTracksSentinelFailover()
    {
        TestSentinel group;
        group.master.runCommand({"SET", "k", "v"});
        group.master.runCommand({"WAIT", "1", "20000"});
        Endpoint endpoint = group.endpoint(); // The first Sentinel in the list is unreachable.
        endpoint.sentinel.otherAddresses = {{endpoint.host, std::exchange(endpoint.port, findUnusedPort())}};
        const Deployment deployment({.endpoints = {endpoint}});
        Keyspace& keyspace = waitForKeyspace(deployment);
        const QSignalSpy failoverSpy(&keyspace, &Keyspace::failedOver);
        QVERIFY(isMaster(keyspace, group.master));
        QCOMPARE(keyspace.getNodes().last()->formatAddress(), group.replica->getAddress());
        QVERIFY(waitUntil([&] { return hasWarning(deployment, "Not every Sentinel reports the master"); }));

        group.master.kill();
        QVERIFY(waitUntil([&] { return isMaster(keyspace, *group.replica); }, 1min));
        QCOMPARE(fetchValue(keyspace, "k"), "v");
        QCOMPARE(failoverSpy.value(0), QVariantList({group.master.getAddress(), group.replica->getAddress()}));

        group.sentinel.kill();
        QVERIFY(waitUntil([&] { return hasWarning(deployment, "a failover would not be detected"); }));
        QCOMPARE(fetchValue(keyspace, "k"), "v");
    }

    void sentinelMisconfigurationReportsCause()
    {
        TestSentinel group({"requirepass \"\""});
        const auto fetchErrorMessage = [](const Endpoint& endpoint) {
            const Deployment deployment({.endpoints = {endpoint}});
            const auto reply = sendRoutedCommand(waitForKeyspace(deployment), {"GET", "k"});
            return reply ? QString() : reply.error().message;
        };
        Endpoint endpoint = group.endpoint();
        QCOMPARE(fetchErrorMessage(endpoint),
                 QString()); // Only the data nodes require the password; the Sentinel has none.
        endpoint.sentinel.masterName = "other";
        VERIFY_CONTAINS(fetchErrorMessage(endpoint), "knows no master named \"other\"");
        VERIFY_CONTAINS(fetchErrorMessage(group.sentinel.endpoint()), "it is a Sentinel");
        endpoint.port = group.master.endpoint().port;
        VERIFY_CONTAINS(fetchErrorMessage(endpoint), "did not answer as a Sentinel");
    }

    void keyspaceSwitchesToPromotedReplica_data()
    {
        QTest::addColumn<bool>("isDetachedFirst");
        QTest::newRow("swapped") << false;
        QTest::newRow("detached, then the master dies") << true;
    }

    void keyspaceSwitchesToPromotedReplica()
    {
        QFETCH(bool, isDetachedFirst);
        TestNode master;
        const auto replica = startReplica(master.endpoint());
        const Deployment deployment({.endpoints = {approveReplica(master.endpoint(), *replica)}});
        Keyspace& keyspace = waitForKeyspace(deployment);
        const QSignalSpy failoverSpy(&keyspace, &Keyspace::failedOver);
        QVERIFY(waitUntil([&] { return hasReadyReplica(keyspace); }));

        replica->runCommand({"REPLICAOF", "NO", "ONE"});
        replica->runCommand({"SET", "k", "new"});
        if (isDetachedFirst) {
            QVERIFY(waitUntil([&] { return hasWarning(deployment, "Both are masters"); }));
            QVERIFY(isMaster(keyspace, master));
            master.kill();
        } else {
            master.replicateFrom(replica->endpoint());
        }
        QVERIFY(waitUntil([&] { return isMaster(keyspace, *replica); }));
        QCOMPARE(fetchValue(keyspace, "k"), "new");
        QCOMPARE(failoverSpy.size(), 1);
        QCOMPARE(keyspace.getNodes().last()->formatAddress(), master.getAddress());
    }

    void longDetachedReplicaIsNotTreatedAsNewMaster()
    {
        TestNode master;
        const auto replica = startReplica(master.endpoint());
        const Deployment deployment({.endpoints = {approveReplica(master.endpoint(), *replica)}});
        const Keyspace& keyspace = waitForKeyspace(deployment);
        QVERIFY(waitUntil([&] { return hasReadyReplica(keyspace); }));

        replica->runCommand({"REPLICAOF", "NO", "ONE"});
        QVERIFY(waitUntil([&] { return hasWarning(deployment, "Both are masters"); }));
        // For 3 s, a detached replica is indistinguishable from a failover. `lateReplica` appears in the topology only
        // after a refresh that runs after `failoverDeadline`.
        const Instant failoverDeadline = now() + 3s;
        QVERIFY(waitUntil([&] { return now() > failoverDeadline; }));
        const auto lateReplica = startReplica(master.endpoint());
        QVERIFY(waitUntil([&] {
            return hasWarning(deployment, lateReplica->getAddress()) && hasWarning(deployment, "Both are masters");
        }));

        // The refresh that clears this warning is the first one after the master stops, so it is also the one that
        // would promote the replica.
        master.kill();
        QVERIFY(waitUntil([&] { return !hasWarning(deployment, "Both are masters"); }));
        QCOMPARE(keyspace.masters().first()->formatAddress(), master.getAddress());
    }

    void sentinelAuthFailureSuggestsSentinelPassword()
    {
        TestSentinel group;
        group.sentinel.runCommand({"ACL", "SETUSER", "default", "resetpass", ">its-own"});
        Endpoint endpoint = group.endpoint();
        const Deployment rejectedDeployment({.endpoints = {endpoint}});
        VERIFY_CONTAINS(waitForKeyspace(rejectedDeployment).masters().first()->connection().getFailureAdvice(),
                        "sentinel_password");

        endpoint.sentinel.password = "its-own";
        const Deployment authenticatedDeployment({.endpoints = {endpoint}});
        QVERIFY(isMaster(waitForKeyspace(authenticatedDeployment), group.master));
    }

    void redlockValidationReportsDuplicateReplicaAndRestart()
    {
        TestNode firstServer;
        TestNode secondServer;
        const auto replica = startReplica(secondServer.endpoint());
        const TestProxy aliasProxy(firstServer.endpoint());
        const Deployment invalidDeployment(
            {.endpoints = {firstServer.endpoint(), aliasProxy.endpoint(), replica->endpoint()}, .isRedlock = true});
        waitForKeyspace(invalidDeployment);
        QVERIFY(hasWarning(invalidDeployment, "same server, listed twice"));
        QVERIFY(hasWarning(invalidDeployment, replica->getAddress() + " is a replica, so it cannot vote"));
        QCOMPARE(invalidDeployment.getWarnings(10min).filter("restarted").size(), 3);
        VERIFY_EMPTY(invalidDeployment.getWarnings(0ms).filter("restarted"));

        const Deployment freshDeployment(
            {.endpoints = {firstServer.endpoint(), approveReplica(secondServer.endpoint(), *replica)},
             .isRedlock = true,
             .isNewlyStarted = true});
        waitForKeyspace(freshDeployment);
        QCOMPARE(freshDeployment.getWarnings(10min), QStringList());
        firstServer.restart();
        QVERIFY(waitUntil([&] {
            return !freshDeployment.getWarnings(10min).filter(firstServer.getAddress() + " restarted").isEmpty();
        }));
    }
};

LOCKSCOPE_TEST(ReplicationTest)

} // namespace lockscope::test

#include "ReplicationTest.moc"
