#include "core/redis/Slot.h"
#include "tests/core/deployment/KeyspaceHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QSignalSpy>

namespace lockscope::test {

class ClusterTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestCluster> m_cluster; ///< Shared by the tests that do not change its topology.

    Endpoint createRestrictedUser(const QByteArrayList& aclRules)
    {
        for (int i = 0; i < m_cluster->size(); ++i)
            m_cluster->getNode(i).runCommand(Command{"ACL", "SETUSER", "limited", "reset", "on", ">pw", "~*", "+@all"}
                                             + aclRules);
        Endpoint endpoint = m_cluster->endpoint();
        endpoint.user = "limited";
        endpoint.password = "pw";
        return endpoint;
    }

private slots:
    void initTestCase() { m_cluster = std::make_unique<TestCluster>(3, QByteArrayList{"cluster-node-timeout 30000"}); }
    void cleanupTestCase() { m_cluster.reset(); }

    void keySlotMatchesServer()
    {
        for (const QByteArray& key :
             QByteArrayList{"", "a", "{a}b", "a{}b", "a{b", "a}b{", "{{a}}", "{}{a}", "\xff{락}"})
            QCOMPARE(computeKeySlot(key), m_cluster->getNode(0).runCommand({"CLUSTER", "KEYSLOT", key}).integer);
    }

    void pipelineReachesEveryMasterAndPreservesOrder()
    {
        Deployment deployment({.endpoints = {m_cluster->getNode(1).endpoint()}});
        deployment.setAccess(Access::ReadWrite); // The access mode is set before the other nodes are discovered.
        QList<KeyedCommand> commands;
        for (int i = 0; i < 30; ++i) {
            const QByteArray key = "n:" + QByteArray::number(i);
            commands.append({key, {"INCRBY", key, QByteArray::number(i)}});
        }
        Keyspace& keyspace = *deployment.keyspaces().first();
        const auto replies =
            awaitCallback<Result<Replies>>([&](const auto& callback) { keyspace.sendPipeline(commands, callback); });
        for (int i = 0; i < 30; ++i)
            QCOMPARE(replies.value().at(i).integer, i);
        QCOMPARE(keyspace.masters().size(), 3);
        QVERIFY(keyspace.isCluster());
        QVERIFY(keyspace.coversAllKeys());
        QCOMPARE(deployment.getWarnings(), QStringList());

        deployment.setAccess(Access::ReadOnly);
        for (int i = 0; i < 3; ++i)
            QCOMPARE(sendRoutedCommand(keyspace, {"DEL", m_cluster->makeKeyOnMaster(i)}).error().kind,
                     Error::Kind::Rejected);
    }

    void twoSeedsOfSameClusterShareOneKeyspace()
    {
        const Deployment deployment(
            {.endpoints = {m_cluster->getNode(0).endpoint(), m_cluster->getNode(2).endpoint()}});
        waitForKeyspace(deployment);
        QVERIFY(waitUntil([&] { return deployment.isDuplicate(deployment.keyspaces().last()); }));
        QVERIFY(!deployment.isDuplicate(deployment.keyspaces().first()));
    }

    void clusterIsDetectedWithoutInfoOrClusterNodes()
    {
        const bool hasSubcommandRules = !m_cluster->getNode(0).runCommand({"INFO"}).bytes.contains("redis_version:6");
        const Deployment deployment(
            {.endpoints = {createRestrictedUser({"-info", hasSubcommandRules ? "-cluster|nodes" : "-role"})}});
        QCOMPARE(waitForKeyspace(deployment).masters().size(), 3);
        QVERIFY(waitForKeyspace(deployment).coversAllKeys());
    }

    void coverageIsPartialWhenClusterCommandIsDenied()
    {
        const Deployment deployment({.endpoints = {createRestrictedUser({"-info", "-cluster"})}});
        QVERIFY(!waitForKeyspace(deployment).coversAllKeys());
        QVERIFY(hasWarning(deployment, "+cluster|nodes"));
    }

    void twoMastersMappedToOneAddressAreReported()
    {
        Endpoint endpoint = m_cluster->endpoint();
        endpoint.addressMap.insert(m_cluster->getNode(1).getAddress(),
                                   {"127.0.0.1", m_cluster->getNode(2).endpoint().port});
        const Deployment deployment({.endpoints = {endpoint}});
        QVERIFY(waitUntil([&] { return hasWarning(deployment, "two masters map to"); }));
        QVERIFY(!waitForKeyspace(deployment).coversAllKeys());
    }

    void unreachableAddressIsReportedAndCanBeMapped()
    {
        const QByteArray key = m_cluster->makeKeyOnMaster(1);
        m_cluster->runCommand(key, {"SET", key, "v"});
        TestNode& unreachableNode = m_cluster->getNode(1);
        const Address announcedAddress{"127.0.0.1", findUnusedPort()};
        unreachableNode.runCommand(
            {"CONFIG", "SET", "cluster-announce-port", QByteArray::number(announcedAddress.port)});
        // A node used as the seed is reached at the seed address, whatever address it announces. The proxy simulates a
        // forwarded port.
        const TestProxy portForwarder(unreachableNode.endpoint());
        const Deployment proxiedDeployment({.endpoints = {portForwarder.endpoint()}});
        QCOMPARE(fetchValue(waitForKeyspace(proxiedDeployment), key), "v");
        QCOMPARE(proxiedDeployment.getNodes().size(), 3);

        Endpoint endpoint = m_cluster->endpoint();
        const Deployment unmappedDeployment({.endpoints = {endpoint}});
        QVERIFY(waitUntil([&] { return hasWarning(unmappedDeployment, announcedAddress.toString()); }));
        QCOMPARE(sendRoutedCommand(waitForKeyspace(unmappedDeployment), {"GET", key}).error().kind,
                 Error::Kind::NotSent);

        endpoint.addressMap.insert(announcedAddress.toString(), {"127.0.0.1", unreachableNode.endpoint().port});
        const Deployment mappedDeployment({.endpoints = {endpoint}});
        QCOMPARE(fetchValue(waitForKeyspace(mappedDeployment), key), "v");

        endpoint.isThisNodeOnly = true;
        const Deployment singleNodeDeployment({.endpoints = {endpoint}});
        QVERIFY(!waitForKeyspace(singleNodeDeployment).coversAllKeys());
        QCOMPARE(singleNodeDeployment.getNodes().size(), 1);
        QVERIFY(hasWarning(singleNodeDeployment, "Partial coverage"));
        unreachableNode.runCommand({"CONFIG", "SET", "cluster-announce-port", "0"});
    }

    void routingFollowsAskAndMovedToNewNode()
    {
        TestCluster cluster(1);
        const QByteArray key = "lock:moving";
        cluster.runCommand(key, {"SET", key, "1"});
        Deployment deployment({.endpoints = {cluster.endpoint()}});
        deployment.setAccess(Access::ReadWrite);
        Keyspace& keyspace = waitForKeyspace(deployment);

        const TestNode& target = cluster.addNode();
        cluster.startSlotMigration(key, 1);
        QCOMPARE(sendRoutedCommand(keyspace, {"INCR", key})->integer, 2);
        const auto transaction = awaitCallback<Result<Replies>>([&](const auto& callback) {
            keyspace.sendPipeline({{key, {"MULTI"}}, {key, {"INCR", key}}, {key, {"GET", key}}, {key, {"EXEC"}}},
                                  callback);
        });
        QCOMPARE(transaction->last()[1].bytes, "3");

        cluster.finishSlotMigration(key, 1);
        QCOMPARE(sendRoutedCommand(keyspace, {"INCR", key})->integer, 4);
        TRY_COMPARE(keyspace.getMasterForKey(key)->formatAddress(), target.getAddress());
    }

    void keyspaceReadsReplicaAndTracksSeedFailover()
    {
        TestCluster cluster;
        TestNode& replica = cluster.addReplica(0);
        const QByteArray key = cluster.makeKeyOnMaster(0);
        cluster.runCommand(key, {"SET", key, "v"});
        const Deployment deployment({.endpoints = {cluster.endpoint()}});
        Keyspace& keyspace = waitForKeyspace(deployment);
        const QSignalSpy failoverSpy(&keyspace, &Keyspace::failedOver);

        Connection& replicaConnection = keyspace.getReplicas(keyspace.getMasterForKey(key)).at(0)->connection();
        QVERIFY(waitUntil([&] {
            return awaitCallback<Result<Reply>>([&](const auto& callback) {
                       replicaConnection.send({"GET", key}, callback);
                   })->bytes
                   == "v";
        }));

        cluster.getNode(0).kill();
        replica.runCommand({"CLUSTER", "FAILOVER", "TAKEOVER"});
        QVERIFY(waitUntil([&] { return fetchValue(keyspace, key) == "v" && keyspace.masters().size() == 3; }));
        QCOMPARE(failoverSpy.value(0), QVariantList({cluster.getNode(0).getAddress(), replica.getAddress()}));

        cluster.getNode(0).restart();
        TRY_COMPARE(keyspace.getReplicas(keyspace.getMasterForKey(key)).size(), 1);
    }
};

LOCKSCOPE_TEST(ClusterTest)

} // namespace lockscope::test

#include "ClusterTest.moc"
