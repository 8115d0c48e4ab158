#include "core/deployment/Deployment.h"
#include "core/script/console/ScriptConsole.h"
#include "core/script/model/ScriptRunner.h"
#include "core/script/run/ReplyFormatting.h"
#include "tests/support/Assertions.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class ConsoleTest : public QObject {
    Q_OBJECT

    void connectTo(const Endpoint& endpoint, Access access)
    {
        m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {endpoint}});
        m_deployment->setAccess(access);
        m_runner.setDeployment(m_deployment.get());
    }
    /// Waits until the console is idle or requests confirmation. Returns the output since the last call, or "no answer"
    /// on timeout.
    QString waitForOutput()
    {
        const bool isIdleOrPrompting =
            waitUntil([&] { return !m_console.isBusy() || m_output.join(u' ').contains("Send "); });
        return isIdleOrPrompting ? std::exchange(m_output, {}).join(" | ") : "no answer";
    }
    QString submitInput(const QByteArray& text)
    {
        const Result<void> submitResult = m_console.submitCommands(text);
        return submitResult ? waitForOutput() : submitResult.error().message;
    }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Deployment> m_deployment;
    ScriptRunner m_runner;
    ScriptConsole m_console{m_runner};
    QStringList m_output;

private slots:
    void initTestCase()
    {
        connect(&m_console, &ScriptConsole::confirmationNeeded, this,
                [this](const QString& prompt) { m_output.append(prompt); });
        connect(&m_console, &ScriptConsole::replyReceived, this, [this](const Result<Reply>& reply) {
            m_output.append(reply ? formatBrief(*reply) : reply.error().message);
        });
    }

    void init()
    {
        m_server = std::make_unique<TestServer>();
        connectTo(m_server->endpoint(), Access::ReadWrite);
    }

    void acceptsPastedCommandFormats()
    {
        QCOMPARE(submitInput("\xef\xbb\xbf  hset h f \"a b\"\r\n\r\n# now\r\nHGETALL h\r\n"), R"(1 | ["f", "a b"])");
        QCOMPARE(submitInput("127.0.0.1:6379> INCR n\n(integer) 1\n127.0.0.1:6379> GET n\n\"1\""), "1 | \"1\"");
        QCOMPARE(submitInput("MULTI\nINCR n\nEXEC"), "OK | QUEUED | [2]");
        VERIFY_CONTAINS(submitInput("INCR n\nSET k \"open"), "quote");
        VERIFY_CONTAINS(submitInput("127.0.0.1:6379[3]> INCR n"), "database 3");
        VERIFY_CONTAINS(submitInput("redis-cli -h elsewhere INCR n"), "Omit redis-cli");
        QCOMPARE(submitInput("SET tool redis-cli\nGET n"), "OK | \"2\"");
    }

    void readOnlyConnectionRejectsWrites()
    {
        QCOMPARE(submitInput("SET k v"), "OK");
        m_deployment->setAccess(Access::ReadOnly);
        MonitorLog log(*m_server);
        for (const char* command : {"DEL k", "keys *", "EVAL \"return 1\" 0", "FLUSHALL", "config set maxmemory 1",
                                    "GETDEL k", "DEBUG SLEEP 0"})
            QVERIFY2(submitInput(command).contains("read-only"), command);
        QCOMPARE(submitInput("get k\nTTL k"), "\"v\" | -1");
        QVERIFY(std::ranges::all_of(log.takeCommands(), isReadOnlyCommand));
    }

    void rejectsStreamingAndConfirmsDangerousCommands()
    {
        VERIFY_CONTAINS(submitInput("monitor\nSET after 1"), "Trace screen");
        VERIFY_CONTAINS(submitInput("SUBSCRIBE c"), "one reply");
        VERIFY_CONTAINS(submitInput("SELECT 1"), "edit the connection");
        m_server->runCommand({"SET", "k", "v"});
        for (const char* command : {"keys *", "FlushDB", "FLUSHALL ASYNC", "CONFIG GET port", "debug sleep 0",
                                    "SHUTDOWN NOSAVE", "FUNCTION FLUSH"}) {
            QVERIFY2(submitInput(command).startsWith("Send "), command);
            m_console.cancel();
            QCOMPARE(waitForOutput(), "Nothing was sent.");
        }
        VERIFY_CONTAINS(submitInput("KEYS *"), m_server->getAddress());
        m_console.confirmCommand();
        QCOMPARE(waitForOutput(), "[\"k\"]");
    }

    void outputMasksPasswords()
    {
        VERIFY_NOT_CONTAINS(submitInput("CONFIG SET masterauth hunter2"), "hunter2");
        m_console.confirmCommand();
        QCOMPARE(waitForOutput(), "OK");
        submitInput("CONFIG GET masterauth");
        m_console.confirmCommand();
        QCOMPARE(waitForOutput(), R"(["masterauth", "***"])");
    }

    void blockingCommandDoesNotBlockSharedConnection()
    {
        QVERIFY(m_console.submitCommands("BLPOP list 0"));
        TRY_VERIFY_CONTAINS(m_server->runCommand({"INFO", "clients"}).bytes, "blocked_clients:1");
        Connection& sharedConnection = m_runner.getNodeForKeys({}).connection();
        QVERIFY(awaitCallback<Result<Reply>>([&](const auto& callback) { sharedConnection.send({"PING"}, callback); }));
        m_console.cancel();
        VERIFY_CONTAINS(waitForOutput(), "may have run");
        QCOMPARE(submitInput("PING"), "PONG");
    }

    void clusterCommandIsRoutedByKey()
    {
        TestCluster cluster;
        connectTo(cluster.endpoint(), Access::ReadWrite);
        TRY_COMPARE(m_runner.getKeyspace().masters().size(), 3);
        QCOMPARE(submitInput("INCR " + cluster.makeKeyOnMaster(2) + "\nINCR " + cluster.makeKeyOnMaster(1)), "1 | 1");
        VERIFY_CONTAINS(submitInput("MULTI"), "Transactions are not supported");
    }
};

LOCKSCOPE_TEST(ConsoleTest)

} // namespace lockscope::test

#include "ConsoleTest.moc"
