#include "core/base/Files.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestSentinel.h"
#include "tests/support/TestServer.h"

#include <QFile>

namespace lockscope::test {

/// Tests that a profile's safety flags apply when its server is reached at an address other than the saved one.
class ServerSafetyFlagsTest : public QObject {
    Q_OBJECT

    static constexpr auto productionError = "\"payments\" is marked as production";

    static Result<void> saveFlaggedProfile(const Endpoint& endpoint)
    {
        return ProfileStore::openSaved().save(
            {.name = "payments", .endpoints = {endpoint}, .isProduction = true, .isTraceForbidden = true});
    }

    static CliResult runWrite(const QString& url) { return runCli({"eval", url, "--write"}, "EVAL \"return 1\" 0"); }

    /// Runs `locks` with the saved profile and returns the exit code. Without a keychain, the profile can authenticate
    /// only during this call, through REDISCLI_AUTH.
    static int searchFlaggedProfile(const Endpoint& endpoint)
    {
        qputenv("REDISCLI_AUTH", endpoint.password);
        const int exitCode = runCli({"locks", "--profile", "payments"}).exitCode;
        qunsetenv("REDISCLI_AUTH");
        return exitCode;
    }

    static Endpoint removePassword(TestServer& server)
    {
        server.runCommand({"ACL", "SETUSER", "default", "nopass"});
        Endpoint endpoint = server.endpoint();
        endpoint.password.clear();
        return endpoint;
    }

private slots:
    void init()
    {
        QFile::remove(ProfileStore::openSaved().path());
        QFile::remove(getIdentityFilePath());
    }

    void flagAppliesThroughProxyWithoutEarlierConnection()
    {
        TestServer server;
        QVERIFY(saveFlaggedProfile(removePassword(server)));
        const TestProxy proxy(server.endpoint());
        VERIFY_CONTAINS(runWrite(proxy.getUrl()).stderrData, productionError);

        server.restart(); // The restart changes the server's IDs.
        removePassword(server);
        VERIFY_CONTAINS(runCli({"trace", proxy.getUrl(), "--for", "1"}).stderrData, "forbid a trace");
        QCOMPARE(server.getCallCount("monitor"), 0);
        QCOMPARE(server.getCallCount("eval"), 0);

        const TestServer unrelatedServer;
        QCOMPARE(runWrite(unrelatedServer.getUrl()).exitCode, 0);
    }

    void writeIsRefusedWhenServerCannotBeIdentified()
    {
        TestServer server;
        QVERIFY(saveFlaggedProfile(removePassword(server)));
        TestProxy proxy(server.endpoint());
        proxy.setRoutes({});
        const CliResult run = runWrite(proxy.getUrl());
        VERIFY_CONTAINS(run.stderrData, "is a marked server, so nothing was sent");
        QCOMPARE(run.exitCode, 3);
    }

    void storedIdentityAppliesToUnixSocket()
    {
        const TestNode node({"unixsocket redis.sock"});
        QVERIFY(saveFlaggedProfile(node.endpoint()));
        QCOMPARE(searchFlaggedProfile(node.endpoint()), 0);
        qputenv("REDISCLI_AUTH", TestNode::password);
        const CliResult run = runWrite("unix://" + node.getPath("redis.sock"));
        qunsetenv("REDISCLI_AUTH");
        VERIFY_CONTAINS(run.stderrData, productionError);
        QCOMPARE(readTextFile(getIdentityFilePath()).value().count(TestNode::password), 0);

        QVERIFY(ProfileStore::openSaved().save({.name = "payments", .endpoints = {node.endpoint()}}, "payments"));
        QCOMPARE(runWrite(node.getUrl()).exitCode, 0);
    }

    void sentinelFlagAppliesToMasterAndReplica()
    {
        TestSentinel sentinelGroup;
        QVERIFY(saveFlaggedProfile(sentinelGroup.endpoint()));
        QCOMPARE(searchFlaggedProfile(sentinelGroup.endpoint()), 0);
        VERIFY_CONTAINS(runWrite(sentinelGroup.master.getUrl()).stderrData, productionError);
        VERIFY_CONTAINS(runWrite(sentinelGroup.replica->getUrl()).stderrData, productionError);
        sentinelGroup.master.restart(); // After the restart, only the master's address matches the stored identity.
        VERIFY_CONTAINS(runWrite(sentinelGroup.master.getUrl()).stderrData, productionError);
    }

    void clusterFlagAppliesToSingleForwardedNode()
    {
        TestCluster cluster(3);
        QVERIFY(saveFlaggedProfile(cluster.getNode(0).endpoint()));
        QCOMPARE(searchFlaggedProfile(cluster.getNode(0).endpoint()), 0);
        const TestProxy proxy(cluster.getNode(2).endpoint());
        VERIFY_CONTAINS(
            runCli({"eval", proxy.getUrl(), "--this-node-only", "--write"}, "EVAL \"return 1\" 0").stderrData,
            productionError);
    }

    void sessionRevokesWritesWhenProxyRoutesToFlaggedServer()
    {
        TestServer productionServer;
        TestServer developmentServer;
        const Endpoint productionEndpoint = removePassword(productionServer);
        QVERIFY(saveFlaggedProfile(productionEndpoint));
        Session flaggedSession;
        flaggedSession.open(ProfileStore::openSaved().find("payments").value());
        QVERIFY(waitUntil([] { return QFile::exists(getIdentityFilePath()); }));

        TestProxy proxy(removePassword(developmentServer));
        Session session;
        session.open({.endpoints = {proxy.endpoint()}});
        QVERIFY(waitUntil([&] { return session.inspector()->isInitialScanDone(); }));
        QCOMPARE(session.profile().isProduction, false);
        session.deployment()->setAccess(Access::ReadWrite);

        proxy.setRoutes({productionEndpoint});
        proxy.disconnectAll();
        QVERIFY(waitUntil([&] { return session.profile().isProduction && session.profile().isTraceForbidden; }));
        QCOMPARE(session.deployment()->access(), Access::ReadOnly);
    }

    void traceIsRefusedWhileFlagsAreUnreadable_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("connections") << ProfileStore::openSaved().path();
        QTest::newRow("identities") << getIdentityFilePath();
    }

    void traceIsRefusedWhileFlagsAreUnreadable()
    {
        QFETCH(QString, path);
        TestServer server;
        QVERIFY(ProfileStore::openSaved().replaceAll({}));
        QVERIFY(writeFile(path, "{"));
        const CliResult run = runCli({"trace", server.getUrl(), "--for", "1"});
        VERIFY_CONTAINS(run.stderrData, path + " is damaged");
        QCOMPARE(run.exitCode, 2);

        Session session;
        session.open({.endpoints = {server.endpoint()}});
        session.tracer().start(session.profile(), {.skipsLoadCheck = true});
        QVERIFY(waitUntil([&] { return !session.tracer().isBusy(); }));
        QCOMPARE(session.tracer().session()->hasStarted(), false);
        QCOMPARE(server.getCallCount("monitor"), 0);
    }
};

LOCKSCOPE_TEST(ServerSafetyFlagsTest)

} // namespace lockscope::test

#include "ServerSafetyFlagsTest.moc"
