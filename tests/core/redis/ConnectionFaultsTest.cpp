#include "core/deployment/Node.h"
#include "core/redis/Protocol.h"
#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/MalformedReplyServer.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>

namespace lockscope::test {

class ConnectionFaultsTest : public QObject {
    Q_OBJECT

    static bool waitForFailure(const Connection& connection, const char* cause)
    {
        return waitUntil([&] { return !connection.isReady() && connection.getFailureCause().contains(cause); });
    }

    static bool waitUntilReady(const Connection& connection)
    {
        return waitUntil([&] { return connection.isReady(); });
    }

private slots:
    void malformedReplyFailsWithCause_data()
    {
        QTest::addColumn<QByteArray>("initialBytes");
        QTest::addColumn<QByteArray>("repeatedBytes");
        QTest::addColumn<QString>("cause");
        const auto addRow = [](const char* name, const QByteArray& initialBytes, const QByteArray& repeatedBytes,
                               const QString& cause) { QTest::newRow(name) << initialBytes << repeatedBytes << cause; };
        addRow("silent", "", "", "no reply within");
        addRow("web server", "HTTP/1.1 400 Bad Request\r\n\r\n", "", "not in the Redis protocol");
        addRow("garbage", "\xff\x1b[2J\r\n", "", "not in the Redis protocol");
        addRow("negative length", "$-7\r\n", "", "not in the Redis protocol");
        addRow("length past 64 bits", "*99999999999999999999\r\n", "", "not in the Redis protocol");
        addRow("absurd length", "$9000000000000\r\n", "", "no reply within");
        addRow("endless string", "$9000000000\r\n", "x", "64 MiB");
        addRow("endless list", "*2000000000\r\n", ":1\r\n", "64 MiB");
        addRow("endless nesting", "*1\r\n", "*1\r\n", "nested more than");
        addRow("endless replies", QByteArray("+OK\r\n").repeated(100), "+OK\r\n", "unsolicited reply");
    }

    void malformedReplyFailsWithCause()
    {
        QFETCH(QByteArray, initialBytes);
        QFETCH(QByteArray, repeatedBytes);
        QFETCH(QString, cause);
        const MalformedReplyServer peer(initialBytes, repeatedBytes);
        Endpoint endpoint = peer.endpoint();
        endpoint.replyTimeout = cause.startsWith("no reply") ? 200ms : 100s;
        const QString message = pingEndpoint(endpoint);
        VERIFY_CONTAINS(message, cause);
        VERIFY_STARTS_WITH(message, endpoint.formatAddress());
        VERIFY_NOT_CONTAINS(message, u'\x1b');
    }

    void parserResultIsIndependentOfChunking()
    {
        const QByteArray stream = "*3\r\n$4\r\na\r\nb\r\n*2\r\n:-9223372036854775807\r\n$-1\r\n*0\r\n-ERR x\r\n+OK\r\n";
        QRandomGenerator random(1);
        const auto parseInChunks = [&random](const QByteArray& bytes, int maxChunkSize) {
            ReplyParser parser;
            Replies replies;
            for (qsizetype offset = 0; offset < bytes.size();) {
                const QByteArray chunk = bytes.mid(offset, maxChunkSize == 0 ? -1 : random.bounded(1, maxChunkSize));
                offset += chunk.size();
                parser.feed(chunk);
                for (auto parseResult = parser.parseNextReply(); parseResult && *parseResult;
                     parseResult = parser.parseNextReply())
                    replies.append(**parseResult);
            }
            return replies;
        };
        QCOMPARE(parseInChunks(stream, 0).size(), 3);
        for (int iteration = 0; iteration < 2000; ++iteration) {
            QByteArray mutatedStream = stream;
            for (int i = 0; i < iteration % 4; ++i)
                mutatedStream[random.bounded(int(mutatedStream.size()))] = "*$:+-019x"[random.bounded(9)];
            QVERIFY2(parseInChunks(mutatedStream, 6) == parseInChunks(mutatedStream, 0),
                     mutatedStream.toPercentEncoding());
        }
    }

    void pushBurstIsDeliveredToSlowReceiver()
    {
        TestNode server;
        Connection listener(server.endpoint(), {.acceptsPushes = true});
        qsizetype receivedCount = 0;
        connect(&listener, &Connection::pushed, this, [&receivedCount](const Replies& messages) {
            if (receivedCount == 0)
                QTest::qSleep(300); // Simulates a blocked GUI thread.
            receivedCount += messages.size();
        });
        QVERIFY(sendAndWait(listener, {"SUBSCRIBE", "c"}));
        server.runCommand({"EVAL", "for i = 1, 600 do redis.call('publish', 'c', string.rep('x', 10000)) end", "0"});
        TRY_COMPARE(receivedCount, 600);
    }

    void truncatedReplyGivesUnknownOutcomeWithoutRetry()
    {
        TestNode server;
        TestProxy proxy(server.endpoint());
        Connection connection(proxy.endpoint(), {.access = Access::ReadWrite});
        QVERIFY(waitUntilReady(connection));
        proxy.truncateReplyTo("INCR", 2);
        QCOMPARE(sendAndWait(connection, {"INCR", "n"}).error().kind, Error::Kind::OutcomeUnknown);
        QVERIFY(waitUntilReady(connection));
        QCOMPARE(sendAndWait(connection, {"GET", "n"})->bytes, "1");
    }

    void idleNodeDetectsUnresponsiveServer()
    {
        TestNode server;
        Endpoint endpoint = server.endpoint();
        endpoint.replyTimeout = 1s;
        const Node node(endpoint, nullptr);
        QVERIFY(waitUntilReady(node.connection()));
        server.suspendProcess();
        QVERIFY(waitForFailure(node.connection(), "no reply"));
        QVERIFY(node.downSince());
        server.resumeProcess();
        QVERIFY(waitUntilReady(node.connection()));
        QVERIFY(!node.downSince());
    }

    void connectionRecoversFromBusyAfterScriptKill()
    {
        TestNode server({"lua-time-limit 10"});
        Node node(server.endpoint(), nullptr);
        node.setAccess(Access::ReadWrite);
        Connection* scriptConnection = node.openConnection(&node);
        QVERIFY(waitUntilReady(node.connection()));
        scriptConnection->send({"EVAL", "while true do end", "0"}, {}, Connection::noTimeout);
        QVERIFY(waitForFailure(node.connection(), "BUSY"));
        QCOMPARE(sendAndWait(node.connection(), {"GET", "k"}).error().kind, Error::Kind::NotSent);
        QCOMPARE(sendAndWait(*node.openConnection(&node), {"SCRIPT", "KILL"})->bytes, "OK");
        QVERIFY(waitUntilReady(node.connection()));
    }

    void connectionRecoversAfterServerLoading()
    {
        TestNode server({"key-load-delay 5000",
                         "rdbcompression no"}); // While loading, the server processes requests once per 2 MB of data.
        server.runCommand({"EVAL", "for i = 1, 500 do redis.call('set', i, string.rep('x', 40000)) end", "0"});
        server.runCommand({"SAVE"});
        server.restart();
        Connection connection(server.endpoint());
        QVERIFY(waitForFailure(connection, "LOADING"));
        QVERIFY(waitUntilReady(connection));
        QCOMPARE(sendAndWait(connection, {"DBSIZE"})->integer, 500);
    }

    void connectionRecoversFromMasterDown()
    {
        TestNode master;
        const auto replica = startReplica(master.endpoint());
        replica->runCommand({"CONFIG", "SET", "replica-serve-stale-data", "no"});
        const Node node(replica->endpoint(), nullptr);
        QVERIFY(waitUntilReady(node.connection()));
        master.kill();
        QVERIFY(waitForFailure(node.connection(), "MASTERDOWN"));
        master.restart();
        QVERIFY(waitUntilReady(node.connection()));
    }

    void connectionRecoversFromMaxClientsError()
    {
        TestNode server;
        server.runCommand({"CONFIG", "SET", "maxclients", "1"});
        const Connection connection(server.endpoint());
        QVERIFY(waitForFailure(connection, "too many clients"));
        server.runCommand({"CONFIG", "SET", "maxclients", "10"});
        QVERIFY(waitUntilReady(connection));
    }

    void deletedAclUserIsDeniedUntilRecreated()
    {
        TestNode server;
        server.runCommand({"ACL", "SETUSER", "ops", "on", ">pw", "+@all"});
        const Node node(parseUrl("redis://ops:pw@" + server.getAddress()).value(), nullptr);
        QVERIFY(waitUntilReady(node.connection()));
        server.runCommand({"ACL", "DELUSER", "ops"});
        QVERIFY(waitForFailure(node.connection(), "wrong user or password"));
        QCOMPARE(node.connection().state(), Connection::State::Denied);
        server.runCommand({"ACL", "SETUSER", "ops", "on", ">pw", "+@all"});
        QVERIFY(waitUntilReady(node.connection()));
    }
};

LOCKSCOPE_TEST(ConnectionFaultsTest)

} // namespace lockscope::test

#include "ConnectionFaultsTest.moc"
