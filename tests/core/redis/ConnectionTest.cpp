#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QTcpServer>

namespace lockscope::test {

class ConnectionTest : public QObject {
    Q_OBJECT

private slots:
    void binaryKeyAndValueRoundTrip()
    {
        TestServer server;
        const QByteArray bytes("\0\xff\r\n", 4);
        server.runCommand({"SET", bytes, bytes});
        Connection connection(server.endpoint());
        QCOMPARE(sendAndWait(connection, {"GET", bytes})->bytes, bytes);
    }

    void readOnlyConnectionRejectsEval()
    {
        TestServer server;
        server.runCommand({"SET", "k", "v"});
        Connection connection(server.endpoint());
        QCOMPARE(sendAndWait(connection, {"EVAL", "return redis.call('flushdb')", "0"}).error().kind,
                 Error::Kind::Rejected);
        QCOMPARE(server.runCommand({"EXISTS", "k"}).integer, 1);
    }

    void readOnlyAccessRejectsCommandsOutsideAllowlist()
    {
        for (const Command& command : QList<Command>{{"KEYS", "*"},
                                                     {"MONITOR"},
                                                     {"CONFIG", "SET", "a", "b"},
                                                     {"DEBUG", "SLEEP"},
                                                     {"EVAL_RO", "x", "0"},
                                                     {"FCALL", "f", "0"},
                                                     {"CLIENT", "KILL"},
                                                     {"GETDEL", "k"},
                                                     {"CLUSTER", "RESET"},
                                                     {"SENTINEL", "FAILOVER", "m"},
                                                     {"SCRIPT", "KILL"},
                                                     {}})
            QVERIFY2(!isReadOnlyCommand(command), command.join(' '));
        QVERIFY(isReadOnlyCommand({"memory", "Usage", "k"}));
    }

    void queuedWriteIsCheckedAgainstAccessAtSendTime()
    {
        TestServer server;
        Connection connection(server.endpoint(), {.access = Access::ReadWrite});
        const auto reply = awaitCallback<Result<Reply>>([&](const auto& callback) {
            connection.send({"SET", "k", "v"}, callback);
            connection.setAccess(Access::ReadOnly);
        });
        QCOMPARE(reply.error().kind, Error::Kind::Rejected);
        QCOMPARE(server.runCommand({"EXISTS", "k"}).integer, 0);
    }

    void connectionAuthenticatesAclUserAndSelectsDatabase()
    {
        TestServer server;
        server.runPipeline(
            {{"ACL", "SETUSER", "ops", "on", ">p@ss/#%", "~*", "+get", "+select"}, {"SELECT", "3"}, {"SET", "k", "3"}});
        const Endpoint endpoint = parseUrl("redis://ops:p@ss/#%@" + server.getAddress() + "/3").value();
        Connection connection(endpoint);
        QCOMPARE(sendAndWait(connection, {"GET", "k"})->bytes, "3");
        QVERIFY(connection.info().isInfoDenied);
        QVERIFY(!connection.info().version.isNull());

        server.runCommand(
            {"ACL", "SETUSER", "ops",
             "-select"}); // If SELECT is denied, the connection must fail and not fall back to database 0.
        VERIFY_CONTAINS(pingEndpoint(endpoint), "could not select database 3");
    }

    void loginErrorIncludesAddressButNotPassword()
    {
        TestServer server;
        Endpoint endpoint = server.endpoint();
        endpoint.database = 99;
        VERIFY_CONTAINS(pingEndpoint(endpoint), "out of range");
        endpoint.password = "hunter2";
        QCOMPARE(pingEndpoint(endpoint), server.getAddress() + ": wrong user or password");
        endpoint.password.clear();
        QCOMPARE(pingEndpoint(endpoint), server.getAddress() + ": it needs a password");
        server.kill();
        QCOMPARE(pingEndpoint(endpoint), server.getAddress() + ": connection refused");

        // The "unknown command" error of this server repeats the arguments of AUTH.
        const TestNode echoingServer({"rename-command AUTH \"\"", "requirepass \"\""});
        endpoint = echoingServer.endpoint();
        endpoint.user = "ops";
        QCOMPARE(pingEndpoint(endpoint), echoingServer.getAddress() + ": it does not accept a user name");
    }

    void noTouchIsNotSentToVersionsThatCrash()
    {
        const auto isSafe = [](const QByteArray& info) { return parseInfo(info + "\r\n").hasSafeNoTouch(); };
        for (const char* info :
             {"redis_version:7.2.0", "redis_version:7.4.7", "redis_version:8.6.0", "valkey_version:9.0.3"})
            QVERIFY2(isSafe(info), info);
        for (const char* info : {"", "redis_version:7.0.15", "redis_version:7.9.225", "redis_version:8.0.2",
                                 "redis_version:7.2.4\r\nvalkey_version:8.1.1"})
            QVERIFY2(!isSafe(info), info);

        TestServer server;
        Connection blockedConnection(server.endpoint(), {.access = Access::ReadWrite});
        blockedConnection.send({"BLPOP", "signal", "0"}, {}, Connection::noTimeout);
        TRY_VERIFY_CONTAINS(server.runCommand({"INFO", "clients"}).bytes, "blocked_clients:1");
        QCOMPARE(blockedConnection.isNoTouch(), blockedConnection.info().hasSafeNoTouch());
        QCOMPARE(server.runCommand({"CLIENT", "LIST"}).bytes.contains("flags=T"), blockedConnection.isNoTouch());
        server.runCommand({"RPUSH", "signal", "1"});
        QCOMPARE(server.runCommand({"PING"}).bytes, "PONG");
    }

    void connectSucceedsOverUnixSocket()
    {
        const TestNode node({"unixsocket redis.sock"});
        Endpoint endpoint = parseUrl("unix://" + node.getPath("redis.sock")).value();
        endpoint.password = TestNode::password;
        QCOMPARE(pingEndpoint(endpoint), "PONG");
        endpoint.socketPath += ".gone";
        QCOMPARE(pingEndpoint(endpoint), endpoint.socketPath + ": no such socket");
    }

    void connectSucceedsOverIpv6()
    {
        if (!QTcpServer().listen(QHostAddress::LocalHostIPv6))
            QSKIP("This machine has no IPv6 loopback");
        const TestNode node({"bind ::1"});
        QCOMPARE(pingEndpoint(parseUrl(node.getUrl().replace("127.0.0.1", "[::1]")).value()), "PONG");
    }

    void connectionReconnectsAfterServerRestart()
    {
        TestServer server;
        Connection connection(server.endpoint());
        QVERIFY(waitUntil([&] { return connection.isReady(); }));
        server.kill();
        QVERIFY(waitUntil([&] { return !connection.isReady(); }));
        QCOMPARE(sendAndWait(connection, {"PING"}).error().kind, Error::Kind::NotSent);
        server.restart();
        QVERIFY(waitUntil([&] { return connection.isReady(); }));
    }
};

LOCKSCOPE_TEST(ConnectionTest)

} // namespace lockscope::test

#include "ConnectionTest.moc"
