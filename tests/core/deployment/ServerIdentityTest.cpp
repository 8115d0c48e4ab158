#include "tests/core/deployment/KeyspaceHelpers.h"
#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

/// Tests the identification of the server behind a connection, and the reading of its clock.
class ServerIdentityTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestCluster> m_cluster;

    static Endpoint createRestrictedUser(TestNode& node, const QByteArrayList& aclRules)
    {
        node.runCommand(Command{"ACL", "SETUSER", "limited", "reset", "on", ">pw", "~*", "allchannels", "+@all"}
                        + aclRules);
        Endpoint endpoint = node.endpoint();
        endpoint.user = "limited";
        endpoint.password = "pw";
        return endpoint;
    }

    QList<Endpoint> createClusterEndpoints(const QByteArrayList& aclRules = {})
    {
        return {createRestrictedUser(m_cluster->getNode(0), aclRules),
                createRestrictedUser(m_cluster->getNode(1), aclRules),
                createRestrictedUser(m_cluster->getNode(2), aclRules)};
    }

    static bool waitUntilReady(const Node& node)
    {
        return waitUntil([&] { return node.connection().isReady(); });
    }

private slots:
    void initTestCase()
    {
        m_cluster = std::make_unique<TestCluster>(3, QByteArrayList{"cluster-node-timeout 30000"});
        for (int i = 0; i < 3; ++i)
            m_cluster->getNode(i).runCommand({"SET", m_cluster->makeKeyOnMaster(i), "worker-1", "PX", "600000"});
    }

    void cleanupTestCase() { m_cluster.reset(); }

    void clusterBehindBalancerIsSearchedCompletely_data()
    {
        QTest::addColumn<QByteArrayList>("aclRules");
        QTest::addColumn<bool>("areNodesUnreachable");
        QTest::newRow("nodes in reach") << QByteArrayList() << false;
        QTest::newRow("INFO denied") << QByteArrayList{"-info"} << false;
        QTest::newRow("nodes out of reach") << QByteArrayList() << true;
        QTest::newRow("nodes out of reach, INFO denied") << QByteArrayList{"-info"} << true;
    }

    void clusterBehindBalancerIsSearchedCompletely()
    {
        QFETCH(QByteArrayList, aclRules);
        QFETCH(bool, areNodesUnreachable);
        const TestProxy balancer(createClusterEndpoints(aclRules));
        // A Valkey 9 Cluster can have several databases, and without INFO it is unknown which of them have keys.
        const bool isValkey = m_cluster->getNode(0).runCommand({"INFO", "server"}).bytes.contains("valkey_version");
        QStringList arguments{"locks", "--json", balancer.getUrl() + (isValkey && !aclRules.isEmpty() ? "/0" : "")};
        for (int i = 0; areNodesUnreachable && i < 3; ++i)
            arguments << "--map"
                      << QString("%1=127.0.0.1:%2").arg(m_cluster->getNode(i).getAddress()).arg(findUnusedPort());
        const CliResult run = runCli(arguments);
        QVERIFY2(run.parseJson()["locks"].toArray().size() == 3 && run.parseJson()["complete"].toBool(),
                 run.stdoutData + run.stderrData);
        QCOMPARE(run.exitCode, 0);
    }

    void foreignServerBehindBalancerMakesCoveragePartial()
    {
        TestNode foreignServer;
        const TestProxy balancer({m_cluster->endpoint(), foreignServer.endpoint()});
        const Deployment deployment({.endpoints = {balancer.endpoint()}});
        QVERIFY(!waitForKeyspace(deployment).coversAllKeys());
        QVERIFY(hasWarning(deployment, "not known to be part of this Cluster"));
    }

    void wrongNodeAtMappedAddressIsRejected()
    {
        const TestProxy wrongNodeBalancer(m_cluster->getNode(2).endpoint());
        Endpoint endpoint = m_cluster->endpoint();
        endpoint.addressMap.insert(m_cluster->getNode(1).getAddress(),
                                   {"127.0.0.1", wrongNodeBalancer.endpoint().port});
        const Deployment deployment({.endpoints = {endpoint}});
        VERIFY_CONTAINS(
            sendRoutedCommand(waitForKeyspace(deployment), {"GET", m_cluster->makeKeyOnMaster(1)}).error().message,
            "a different server than expected");
    }

    void seedIsRemappedWhenItReconnectsToAnotherMember()
    {
        TestProxy portForwarder(m_cluster->getNode(0).endpoint());
        const Deployment deployment({.endpoints = {portForwarder.endpoint()}});
        Keyspace& keyspace = waitForKeyspace(deployment);
        QCOMPARE(keyspace.getMasterForKey(m_cluster->makeKeyOnMaster(0))->formatAddress(),
                 portForwarder.endpoint().formatAddress());
        portForwarder.setRoutes({m_cluster->getNode(1).endpoint()});
        portForwarder.disconnectAll();
        TRY_COMPARE(keyspace.getMasterForKey(m_cluster->makeKeyOnMaster(1))->formatAddress(),
                    portForwarder.endpoint().formatAddress());
        QCOMPARE(keyspace.getMasterForKey(m_cluster->makeKeyOnMaster(0))->formatAddress(),
                 m_cluster->getNode(0).getAddress());
    }

    void searchOfLoadBalancedServersIsIncomplete_data()
    {
        QTest::addColumn<bool>("isReplica");
        QTest::addColumn<QByteArrayList>("aclRules");
        QTest::newRow("unrelated") << false << QByteArrayList();
        QTest::newRow("master and replica") << true << QByteArrayList();
        QTest::newRow("master and replica, INFO denied") << true << QByteArrayList{"-info"};
    }

    void searchOfLoadBalancedServersIsIncomplete()
    {
        QFETCH(bool, isReplica);
        QFETCH(QByteArrayList, aclRules);
        TestNode firstServer;
        TestNode secondServer;
        if (isReplica)
            secondServer.replicateFrom(firstServer.endpoint());
        const TestProxy balancer(
            {createRestrictedUser(firstServer, aclRules), createRestrictedUser(secondServer, aclRules)});
        const CliResult run = runCli({"locks", "--json", balancer.getUrl()});
        QCOMPARE(run.parseJson()["complete"], false);
        QCOMPARE(run.exitCode, 3);
        VERIFY_CONTAINS(run.stdoutData, "several servers answer at");
    }

    void allConnectionsOfNodeReachSameServer()
    {
        TestNode firstServer;
        TestNode secondServer;
        firstServer.runCommand({"SET", "who", "first"});
        TestProxy balancer({firstServer.endpoint(), secondServer.endpoint(), secondServer.endpoint()});
        const Deployment deployment({.endpoints = {balancer.endpoint()}});
        Node& node = *waitForKeyspace(deployment).masters().first();
        for (int i = 0; i < 3; ++i) {
            QCOMPARE(sendAndWait(*node.openConnection(&node, {.shouldReconnect = false}), {"GET", "who"})->bytes,
                     "first");
            balancer.disconnectAll();
            QVERIFY(waitUntil([&] { return !node.connection().isReady(); }));
            QVERIFY(waitUntilReady(node));
            QCOMPARE(sendAndWait(node.connection(), {"GET", "who"})->bytes, "first");
        }
    }

    void serverChangeAtAddressIsReportedAndTracked()
    {
        TestNode firstServer;
        TestNode secondServer;
        TestProxy balancer(firstServer.endpoint());
        const Deployment deployment({.endpoints = {balancer.endpoint()}});
        Keyspace& keyspace = waitForKeyspace(deployment);
        Node& node = *keyspace.masters().first();
        const QByteArray previousId = node.getServerId();

        balancer.setRoutes({secondServer.endpoint()});
        const auto reply = sendAndWait(*node.openConnection(&node, {.shouldReconnect = false}), {"PING"});
        QCOMPARE(reply.error().kind, Error::Kind::NotSent);
        VERIFY_CONTAINS(reply.error().message, "a different server than expected");
        QVERIFY(waitUntil([&] { return node.getServerId() != previousId && keyspace.coversAllKeys(); }));
    }

    void restartChangesServerIdWithoutImplyingBalancer_data()
    {
        QTest::addColumn<QByteArrayList>("configuration");
        QTest::newRow("by run id") << QByteArrayList();
        QTest::newRow("without INFO") << QByteArrayList{"rename-command INFO \"\""};
    }

    void restartChangesServerIdWithoutImplyingBalancer()
    {
        QFETCH(QByteArrayList, configuration);
        TestNode server(configuration);
        TestProxy balancer(server.endpoint());
        const Deployment deployment({.endpoints = {balancer.endpoint()}});
        Node& node = *waitForKeyspace(deployment).masters().first();
        const QByteArray previousId = node.getServerId();
        balancer.disconnectAll();
        QVERIFY(waitUntil([&] { return !node.connection().isReady(); }));
        QVERIFY(waitUntilReady(node));
        QCOMPARE(node.getServerId(), previousId);

        server.restart();
        QVERIFY(waitUntil([&] { return node.getServerId() != previousId && !node.isProbingForPeers(); }));
        QVERIFY(node.hasRestarted());
        VERIFY_EMPTY(node.peers());
    }

    void nodeClockUsesServerTime_data()
    {
        QTest::addColumn<QByteArrayList>("aclRules");
        QTest::addColumn<qint64>("offsetSeconds");
        QTest::newRow("INFO") << QByteArrayList{"-time"} << 86'400LL;
        QTest::newRow("TIME") << QByteArrayList{"-info"} << 86'400LL;
        QTest::newRow("neither") << QByteArrayList{"-info", "-time"} << 0LL;
    }

    void nodeClockUsesServerTime()
    {
        QFETCH(QByteArrayList, aclRules);
        QFETCH(qint64, offsetSeconds);
        TestNode server;
        TestProxy balancer(createRestrictedUser(server, aclRules));
        balancer.setReplyRewriter([](QByteArray& reply) {
            static const QRegularExpression epochSecondsPattern(R"((?:server_time_usec:|\*2\r\n\$10\r\n)(\d{10}))");
            for (const auto& match : epochSecondsPattern.globalMatch(QString::fromLatin1(reply)))
                reply.replace(match.capturedStart(1), 10, QByteArray::number(match.captured(1).toLongLong() + 86'400));
        });
        const Node node(balancer.endpoint(), nullptr);
        QVERIFY(waitUntilReady(node));
        QCOMPARE_LT(std::abs(node.getServerTimeMs() / 1000 - QDateTime::currentSecsSinceEpoch() - offsetSeconds), 60);
    }

    void clusterPreferredEndpointTypeIsUsed()
    {
        if (m_cluster->getNode(0).runCommand({"INFO"}).bytes.contains("redis_version:6"))
            QSKIP("Host names came with Redis 7");
        const auto discoverSecondNodeHost = [this](const QByteArrayList& aclRules) {
            const Deployment deployment({.endpoints = {createClusterEndpoints(aclRules).first()}});
            return waitForKeyspace(deployment).getMasterForKey(m_cluster->makeKeyOnMaster(1))->endpoint().host;
        };
        for (int i = 0; i < 3; ++i)
            m_cluster->getNode(i).runCommand({"CONFIG", "SET", "cluster-announce-hostname", "localhost"});
        TRY_COMPARE(m_cluster->getNode(0).runCommand({"CLUSTER", "NODES"}).bytes.count("localhost"), 3);
        QCOMPARE(discoverSecondNodeHost({}), "127.0.0.1");
        m_cluster->getNode(0).runCommand({"CONFIG", "SET", "cluster-preferred-endpoint-type", "hostname"});
        QCOMPARE(discoverSecondNodeHost({"-cluster|slots"}), "localhost");
        QCOMPARE(discoverSecondNodeHost({"resetkeys", "~lock:*"}), "localhost");
    }
};

LOCKSCOPE_TEST(ServerIdentityTest)

} // namespace lockscope::test

#include "ServerIdentityTest.moc"
