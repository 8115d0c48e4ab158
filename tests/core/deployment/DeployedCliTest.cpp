#include "core/deployment/profiles/ProfileStore.h"
#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MalformedReplyServer.h"
#include "tests/support/Paths.h"
#include "tests/support/TestBastion.h"
#include "tests/support/TestCertificates.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestSentinel.h"

#include <QJsonArray>

namespace lockscope::test {

/// Runs the `locks` and `release` commands of lockscope-cli against each kind of deployment.
class DeployedCliTest : public QObject {
    Q_OBJECT

    static constexpr auto redissonOwner = "11111111-1111-4111-8111-111111111111:41";

    static CliResult runLocks(const QStringList& target) { return runCli(QStringList{"locks", "--json"} + target); }

    static CliResult runRelease(const QStringList& target, const QString& key, const QString& owner = "worker-1")
    {
        return runCli(QStringList{"release", "--json", "--yes", "--verify", "0", "--key", key, "--owner", owner}
                      + target);
    }

    static QString getOutcome(const CliResult& run) { return run.parseJson()["outcome"].toString(run.stderrData); }

    static QStringList getSortedKeys(const CliResult& run)
    {
        QStringList keys;
        for (const auto& lock : run.parseJson()["locks"].toArray())
            keys.append(lock.toObject()["key"].toString());
        keys.sort();
        return keys;
    }

    /// Returns the ACL commands in docs/connections.md. The first grants read access, and the second grants release
    /// access.
    static QList<Command> readDocumentedAcls(TestNode& server)
    {
        QFile manual(getSourcePath("docs/connections.md"));
        const QString text = manual.open(QIODevice::ReadOnly) ? manual.readAll() : QByteArray();
        QList<Command> commands;
        for (const auto& block : QRegularExpression("```\n(ACL SETUSER[^`]*)```").globalMatch(text)) {
            commands.append(block.captured(1).toUtf8().simplified().split(' '));
            if (server.runCommand({"INFO"}).bytes.contains("redis_version:6"))
                commands.last().removeOne("+spublish");
        }
        return commands;
    }

private slots:
    void commandsWorkOnClusterOverTlsAndSsh()
    {
        const TestBastion bastion;
        const TestCertificates certificates;
        TestCluster cluster(3, certificates.getServerConfiguration() << "cluster-node-timeout 30000",
                            certificates.getClientOptions());
        QStringList keys;
        for (int i = 0; i < 3; ++i) {
            keys.append(cluster.makeKeyOnMaster(i));
            cluster.getNode(i).runCommand({"SET", cluster.makeKeyOnMaster(i), "worker-1"});
        }
        keys.sort();
        const QStringList target =
            QStringList{cluster.getUrl(), "--ssh", "bastion"} + certificates.getClientArguments();
        const CliResult run = runLocks(target);
        QVERIFY2(run.exitCode == 0, run.stderrData);
        QCOMPARE(getSortedKeys(run), keys);
        for (int i = 0; i < 3; ++i)
            QVERIFY(bastion.hasForwardedTo(cluster.getNode(i).endpoint().port));
        QCOMPARE(getOutcome(runRelease(target, cluster.makeKeyOnMaster(2))), "released");
        QCOMPARE(cluster.getNode(2).runCommand({"DBSIZE"}).integer, 0);
    }

    void commandsHandleSlotMigrationAndNodeFailure()
    {
        TestCluster cluster(2, {"cluster-node-timeout 30000"});
        const QByteArray migratingKey = cluster.makeKeyOnMaster(0);
        const QByteArray stationaryKey = cluster.makeKeyOnMaster(0, "lock:z");
        for (const QByteArray& key : {migratingKey, stationaryKey})
            cluster.runCommand(key, {"SET", key, "worker-1"});
        const CliResult singleNodeRun = runLocks({cluster.getUrl(), "--this-node-only"});
        QCOMPARE(singleNodeRun.exitCode, 3);
        QCOMPARE(singleNodeRun.parseJson()["complete"], false);

        cluster.startSlotMigration(migratingKey, 1);
        QCOMPARE(getSortedKeys(runLocks({cluster.getUrl(), cluster.getNode(1).getUrl()})),
                 QStringList({migratingKey, stationaryKey}));
        QCOMPARE(getOutcome(runRelease({cluster.getUrl()}, migratingKey)), "released");
        cluster.finishSlotMigration(migratingKey, 1);

        cluster.getNode(1).kill();
        const CliResult partialRun = runLocks({cluster.getUrl()});
        QCOMPARE(partialRun.exitCode, 3);
        QCOMPARE(getSortedKeys(partialRun), QStringList{stationaryKey});
        VERIFY_CONTAINS(partialRun.stderrData, cluster.getNode(1).getAddress());

        cluster.getNode(0).runCommand({"CLUSTER", "DELSLOTS", "0"});
        QVERIFY(
            waitUntil([&] { return cluster.getNode(0).runCommand({"TYPE", stationaryKey}).isError("CLUSTERDOWN"); }));
        const CliResult clusterDownRun = runLocks({cluster.getUrl()});
        QCOMPARE(clusterDownRun.exitCode, 3);
        VERIFY_CONTAINS(clusterDownRun.stdoutData + clusterDownRun.stderrData, "CLUSTERDOWN");
    }

    void releaseSucceedsViaSentinelButNotOnReplica()
    {
        TestSentinel group;
        group.master.runCommand({"SET", "lock:a", "worker-1"});
        QCOMPARE(getSortedKeys(runLocks({group.getUrl()})), QStringList{"lock:a"});

        group.master.runCommand({"WAIT", "1", "20000"});
        const CliResult replicaRun = runRelease({group.replica->getUrl()}, "lock:a");
        QCOMPARE(getOutcome(replicaRun), "refused");
        VERIFY_CONTAINS(replicaRun.stdoutData, QRegularExpression("READONLY|replica"));
        QCOMPARE(getOutcome(runRelease({group.getUrl()}, "lock:a")), "released");
    }

    void locksReportsFailedNodesAndSearchesOthers()
    {
        TestNode healthyNode({"unixsocket redis.sock"});
        healthyNode.runCommand({"SET", "lock:a", "worker-1"});
        const TestNode passwordProtectedNode;
        const MalformedReplyServer httpServer("HTTP/1.1 400 Bad Request\r\n");
        const MalformedReplyServer unresponsiveServer;
        const CliResult run = runLocks(
            {QString("unix://:%1@%2").arg(TestNode::password, healthyNode.getPath("redis.sock")),
             "redis://:hunter2@" + passwordProtectedNode.getAddress(), "127.0.0.1:" + QString::number(findUnusedPort()),
             httpServer.endpoint().formatAddress(), unresponsiveServer.endpoint().formatAddress()});
        QCOMPARE(run.exitCode, 3);
        QCOMPARE(getSortedKeys(run), QStringList{"lock:a"});
        const QJsonArray nodes = run.parseJson()["nodes"].toArray();
        QCOMPARE(nodes.at(1)["state"], "denied");
        const QStringList expectedErrors{"", "wrong user or password", "connection refused",
                                         "not in the Redis protocol", "no reply"};
        for (int i = 0; i < expectedErrors.size(); ++i)
            VERIFY_CONTAINS(nodes.at(i)["error"].toString(), expectedErrors.at(i));
        VERIFY_NOT_CONTAINS((run.stdoutData + run.stderrData), "hunter2");
    }

    void releaseIsUnknownOnTruncatedReplyAndSucceedsOnOom()
    {
        TestNode server;
        server.runCommand({"MSET", "lock:a", "worker-1", "lock:b", "worker-1"});
        TestProxy proxy(server.endpoint());
        proxy.truncateReplyTo("EVAL", 3);
        const CliResult truncatedRun = runRelease({proxy.getUrl()}, "lock:a");
        QCOMPARE(getOutcome(truncatedRun), "unknown");
        QCOMPARE(truncatedRun.exitCode, 3);
        QCOMPARE(proxy.requests().count("\r\nEVAL\r\n"), 1);

        server.runCommand({"CONFIG", "SET", "maxmemory", "1"});
        QVERIFY(server.runCommand({"SET", "k", "v"}).isError("OOM"));
        QCOMPARE(getSortedKeys(runLocks({server.getUrl()})), QStringList{"lock:b"});
        QCOMPARE(getOutcome(runRelease({server.getUrl()}, "lock:b")), "released");
    }

    void locksWorksWhenAdminCommandsAreDisabled()
    {
        QByteArrayList renameDirectives;
        for (const char* command : {"INFO", "CONFIG", "CLIENT", "ROLE", "PUBSUB"})
            renameDirectives.append("rename-command " + QByteArray(command) + " \"\"");
        TestNode server(renameDirectives);
        server.runCommand({"HSET", "lock:ours", redissonOwner, "1"});
        server.runCommand({"SET", "theirs:lock", "worker-1"});
        const CliResult run = runLocks({server.getUrl()});
        QCOMPARE(getSortedKeys(run), QStringList({"lock:ours", "theirs:lock"}));
        VERIFY_CONTAINS(run.stderrData.toLower(), "info");
        VERIFY_CONTAINS(run.stderrData.toLower(), "pubsub");

        server.runCommand({"ACL", "SETUSER", "tenant", "on", ">pw", "~lock:*", "+@all"});
        const CliResult tenantRun = runLocks({"redis://tenant:pw@" + server.getAddress()});
        QCOMPARE(getSortedKeys(tenantRun), QStringList{"lock:ours"});
        VERIFY_CONTAINS(tenantRun.stderrData, "keys");
    }

    void documentedAclsAreSufficient()
    {
        TestNode server;
        const QList<Command> acls = readDocumentedAcls(server);
        QCOMPARE(acls.size(), 2);
        const QByteArray waiter = "22222222-2222-4222-8222-222222222222:7";
        server.runCommand({"SET", "lock:plain", "worker-1"});
        server.runCommand({"HSET", "fair", redissonOwner, "2"});
        server.runCommand({"RPUSH", "redisson_lock_queue:{fair}", waiter});
        server.runCommand({"ZADD", "redisson_lock_timeout:{fair}", "4102444800000", waiter});
        server.runCommand({"HSET", "doc", "mode", "read", redissonOwner, "1"});
        const QStringList target{"redis://lockscope:PASSWORD@" + server.getAddress()};

        QCOMPARE(server.runCommand(acls.first()).bytes, "OK");
        const CliResult run = runLocks(target);
        QCOMPARE(getSortedKeys(run), QStringList({"doc", "fair", "lock:plain"}));
        QCOMPARE(run.parseJson()["locks"], runLocks({server.getUrl()}).parseJson()["locks"]);
        QCOMPARE(runCli(QStringList{"watch", "--for", "1"} + target).exitCode, 0);
        for (const Reply& denial : server.runCommand({"ACL", "LOG"})
                                       .elements) // Only commands that the manual lists as optional may be denied.
            VERIFY_CONTAINS(denial.toFieldMap().value("object"), QRegularExpression("^(client(\\|no-touch)?|hpttl)$"));
        QCOMPARE(getOutcome(runRelease(target, "lock:plain")), "refused");

        QCOMPARE(server.runCommand(acls.last()).bytes, "OK");
        QCOMPARE(getOutcome(runRelease(target, "lock:plain")), "released");
        for (const char* key : {"fair", "doc"}) {
            const CliResult releaseRun = runRelease(target, key, redissonOwner);
            QCOMPARE(getOutcome(releaseRun), "released");
            QCOMPARE(releaseRun.parseJson().value("nodes")[0]["woken"], true);
        }
    }

    void aclWithoutPubsubChannelsGivesSameResults()
    {
        TestNode server;
        server.runCommand({"SET", "lock:plain", "worker-1"});
        server.runCommand({"HSET", "order:42", redissonOwner, "1"});
        for (Command acl : readDocumentedAcls(server)) {
            acl.removeIf(
                [](const QByteArray& rule) { return rule.startsWith("+pubsub") && rule.endsWith("channels"); });
            QCOMPARE(server.runCommand(acl).bytes, "OK");
        }
        const QStringList target{"redis://lockscope:PASSWORD@" + server.getAddress()};
        const CliResult run = runLocks(target);
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(getSortedKeys(run), QStringList({"lock:plain", "order:42"}));
        QCOMPARE(getOutcome(runRelease(target, "order:42", redissonOwner)), "released");
    }

    void releaseOnProductionProfileRequiresConfirmOption()
    {
        TestNode server;
        server.runCommand({"SET", "lock:a", "worker-1"});
        QVERIFY(
            ProfileStore::openSaved().save({.name = "pay", .endpoints = {server.endpoint()}, .isProduction = true}));
        qputenv("REDISCLI_AUTH",
                TestNode::password); // The test has no keychain, so the password comes from the environment.
        const auto environmentGuard = qScopeGuard([] { qunsetenv("REDISCLI_AUTH"); });

        QCOMPARE(getSortedKeys(runLocks({"--profile", "pay"})), QStringList{"lock:a"});
        QCOMPARE(runRelease({"--profile", "pay"}, "lock:a").exitCode, 1);
        QCOMPARE(runRelease({"--profile", "pay", "--confirm", "other"}, "lock:a").exitCode, 1);
        QCOMPARE(server.runCommand({"EXISTS", "lock:a"}).integer, 1);
        QCOMPARE(getOutcome(runRelease({"--profile", "pay", "--confirm", "pay"}, "lock:a")), "released");

        for (const QStringList& invalidArguments : QList<QStringList>{{"--profile", "none"},
                                                                      {"--profile", "pay", server.getUrl()},
                                                                      {"--profile", "pay", "--redlock"},
                                                                      {server.getUrl(), "--cacert", "ca.pem"},
                                                                      {server.getUrl(), "--map", "x"},
                                                                      {"http://" + server.getAddress()}})
            QCOMPARE(runLocks(invalidArguments).exitCode, 2);
    }
};

LOCKSCOPE_TEST(DeployedCliTest)

} // namespace lockscope::test

#include "DeployedCliTest.moc"
