#include "core/redis/SshLoginLimiter.h"
#include "tests/core/deployment/KeyspaceHelpers.h"
#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MalformedReplyServer.h"
#include "tests/support/TestBastion.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestSentinel.h"

namespace lockscope::test {

/// Tests which servers receive credentials, how often a login is attempted, and that the log omits passwords.
class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void logIsEmptyWithoutVerboseOption()
    {
        const TestNode server;
        QCOMPARE(runCli({"test", server.getUrl()}).stderrData, "");
        for (const char* command : {"test", "locks"}) {
            const CliResult run = runCli({command, "--json", "--verbose", server.getUrl()});
            QVERIFY(!run.parseJson().isEmpty());
            for (const char* expectedText :
                 {"lockscope.transport", "TCP: connected", "lockscope.connection", "lockscope.topology"})
                VERIFY_CONTAINS(run.stderrData, expectedText);
            VERIFY_NOT_CONTAINS(run.stderrData, TestNode::password);
        }
        QCOMPARE(runCli({"explain", "--verbose"}, "EVAL \"return 1\" 0").exitCode, 0);
    }

    void passwordEchoedByServerIsNotLogged()
    {
        const QByteArray password = "Echoed\\secret";
        const QByteArray echoReply = "-ERR unknown command, with args beginning with: '" + password + "'\r\n";
        const MalformedReplyServer peer(echoReply.repeated(5));
        Endpoint endpoint = peer.endpoint();
        endpoint.password = password;
        endpoint.database = 1;
        const CliResult run = runCli({"test", "--verbose", endpoint.toUrlWithPassword()});
        VERIFY_CONTAINS(run.stderrData, "lockscope.connection");
        QVERIFY2(!(run.stdoutData + run.stderrData).contains("secret"), run.stdoutData + run.stderrData);

        // A real server repeats the arguments of an unknown command in its error reply.
        const TestNode realServer({"requirepass \"\"", "rename-command AUTH \"\""});
        const CliResult realServerRun = runCli({"locks", "--verbose", realServer.getUrl()});
        VERIFY_CONTAINS(realServerRun.stderrData, "ready");
        VERIFY_NOT_CONTAINS((realServerRun.stdoutData + realServerRun.stderrData), TestNode::password);
    }

    void foreignServerAtReplicaAddressIsReportedOrSkipped_data()
    {
        QTest::addColumn<bool>("acceptsPassword");
        QTest::newRow("it lets us in") << true;
        QTest::newRow("it refuses") << false;
    }

    void foreignServerAtReplicaAddressIsReportedOrSkipped()
    {
        QFETCH(bool, acceptsPassword);
        TestNode master;
        TestNode foreignServer;
        if (!acceptsPassword)
            foreignServer.runCommand({"CONFIG", "SET", "requirepass", "another"});
        const TestProxy foreignProxy(foreignServer.endpoint());
        TestNode replica({"replica-announce-port " + QByteArray::number(foreignProxy.endpoint().port)});
        replica.replicateFrom(master.endpoint());

        QCOMPARE(runCli({"locks", "--this-node-only", master.getUrl()}).exitCode, 0);
        const CliResult unapprovedRun = runCli({"locks", master.getUrl()});
        QCOMPARE(unapprovedRun.exitCode, 0);
        VERIFY_CONTAINS(unapprovedRun.stderrData, "--map " + foreignProxy.endpoint().formatAddress());
        QCOMPARE(foreignProxy.requests(), "");

        Endpoint approvedEndpoint = master.endpoint();
        approvedEndpoint.addressMap[foreignProxy.endpoint().formatAddress()] = {foreignProxy.endpoint().host,
                                                                                foreignProxy.endpoint().port};
        const Deployment deployment({.endpoints = {approvedEndpoint}});
        QVERIFY(waitUntil(
            [&] { return hasWarning(deployment, "lists a replica at " + foreignProxy.endpoint().formatAddress()); }));
        QVERIFY(!acceptsPassword || deployment.getNodes().size() == 1);
        const QString mapping =
            foreignProxy.endpoint().formatAddress() + u'=' + foreignProxy.endpoint().formatAddress();
        VERIFY_CONTAINS(runCli({"test", master.getUrl(), "--map", mapping}).stdoutData,
                        "announce: " + foreignProxy.endpoint().formatAddress());
    }

    void thisNodeOnlyExcludesSentinelReplicas()
    {
        const TestSentinel group;
        Endpoint endpoint = group.endpoint();
        endpoint.isThisNodeOnly = true;
        const Deployment deployment({.endpoints = {endpoint}});
        QCOMPARE(waitForKeyspace(deployment).passwordRecipients(), QStringList{group.master.getAddress()});
    }

    void failedSshLoginIsNotRetriedUntilRequested()
    {
        const TestBastion bastion;
        const TestNode server;
        Endpoint endpoint = server.endpoint();
        endpoint.sshHost = "stranger";
        Connection firstConnection(endpoint);
        Connection secondConnection(endpoint);
        QVERIFY(waitUntil([&] {
            return firstConnection.getFailureCause().contains("denied")
                   && secondConnection.getFailureCause().contains("denied");
        }));
        // Without SshLoginLimiter, `thirdConnection` could fail only after its own login, which starts after these two
        // retries.
        firstConnection.retryNow();
        secondConnection.retryNow();
        QCoreApplication::processEvents();
        const Connection thirdConnection(endpoint);
        TRY_VERIFY_CONTAINS(thirdConnection.getFailureCause(), "denied");
        QCOMPARE(bastion.countConnections(), 1);

        bastion.authorizeUnknownKey();
        SshLoginLimiter::getForHost("stranger")->allowRetry();
        QVERIFY(waitUntil(
            [&] { return firstConnection.isReady() && secondConnection.isReady() && thirdConnection.isReady(); }));
        QCOMPARE(bastion.countConnections(),
                 1 + 3); // One rejected login, plus one login for each of the 3 connections.
    }

    void unixSocketOverSshIsRejected()
    {
        const TestBastion bastion;
        const CliResult run = runCli({"locks", "unix:///nowhere/redis.sock", "--ssh", "bastion"});
        QCOMPARE(run.exitCode, 2);
        VERIFY_CONTAINS(run.stderrData, "cannot be reached through the SSH tunnel");
        VERIFY_CONTAINS(pingEndpoint({.socketPath = "/nowhere/redis.sock", .sshHost = "bastion"}),
                        "it is a unix socket");
        QCOMPARE(bastion.countConnections(), 0);
    }
};

LOCKSCOPE_TEST(SecretsTest)

} // namespace lockscope::test

#include "SecretsTest.moc"
