#include "core/sandbox/ScratchServer.h"

#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/TestRunner.h"

#include <QFile>

namespace lockscope::test {

class ScratchServerTest : public QObject {
    Q_OBJECT

    /// Starts `server`. Returns the error message, or an empty string on success.
    static QString startServer(ScratchServer& server)
    {
        const auto startResult = awaitCallback<Result<void>>([&](const auto& callback) { server.start(callback); });
        return startResult ? QString() : startResult.error().message;
    }

    /// Returns the bytes of the first reply in `result`, or the name of the error cause.
    static QString formatResult(const ExecutionResult<Replies>& result)
    {
        const QStringList causeNames{"Timeout", "ServerStopped", "UnreadableReply"};
        return result ? QString::fromUtf8(result->first().bytes) : causeNames.at(int(result.error().cause));
    }

    static ExecutionResult<Replies> executeCommand(ScratchServer& server, const Command& command, Millis timeout = 60s)
    {
        return awaitCallback<ExecutionResult<Replies>>(
            [&](const auto& callback) { server.execute({command}, timeout, callback); }, 90s);
    }

    static QString getResultText(ScratchServer& server, const Command& command, Millis timeout = 60s)
    {
        return formatResult(executeCommand(server, command, timeout));
    }

private slots:
    void migrateIsUnknownCommand()
    {
        ScratchServer server;
        QCOMPARE(startServer(server), QString());
        VERIFY_CONTAINS(getResultText(server, {"MIGRATE"}), "unknown command");
    }

    void memoryLimitAppliesAfterRestart()
    {
        ScratchServer server;
        for (int startCount = 0; startCount < 2; ++startCount) {
            QCOMPARE(startServer(server), QString());
            const QString info = getResultText(server, {"INFO", "server"});
            QFile limitsFile("/proc/" + info.section("process_id:", 1).section(u'\r', 0, 0) + "/limits");
            QVERIFY2(limitsFile.open(QIODevice::ReadOnly), qPrintable(limitsFile.fileName()));
            VERIFY_CONTAINS(QString::fromUtf8(limitsFile.readAll().simplified()), "Max data size 536870912");
            server.kill();
        }
    }

    void timeoutKillsServerAndRestartIsEmpty()
    {
        ScratchServer server;
        QCOMPARE(startServer(server), QString());
        QCOMPARE(getResultText(server, {"SET", "key", "value"}), "OK");
        QCOMPARE(getResultText(server, {"EVAL", "while true do end", "0"}, 100ms), "Timeout");
        QCOMPARE(server.isRunning(), false);

        QCOMPARE(startServer(server), QString());
        QCOMPARE(getResultText(server, {"TYPE", "key"}), "none");
    }

    void scriptOfAnotherClientCausesTimeout()
    {
        ScratchServer server({.configuration = {"lua-time-limit 10"}});
        QCOMPARE(startServer(server), QString());
        server.openConnection(&server)->send({"EVAL", "while true do end", "0"}, {}, Connection::noTimeout);
        QString resultText = "PONG";
        while (resultText == "PONG") // Polls until the other client has connected and sent its script.
            resultText = getResultText(server, {"PING"});
        QCOMPARE(resultText, "Timeout");
        QCOMPARE(server.isRunning(), false);
    }

    void repliesThatResembleBusyErrorOrPushAreReturned()
    {
        ScratchServer server;
        QCOMPARE(startServer(server), QString());
        VERIFY_CONTAINS(getResultText(server, {"EVAL", "return {err = 'BUSY lock is held'}", "0"}),
                        "BUSY lock is held");
        const auto replies = executeCommand(server, {"EVAL", "return {'message', 'channel', 'payload'}", "0"});
        QCOMPARE(replies.value_or(Replies()).value(0)[2].bytes, "payload");
    }

    void serverExitIsDistinguishedFromOversizedReply()
    {
        ScratchServer server;
        QCOMPARE(startServer(server), QString());
        QCOMPARE(getResultText(server, {"SHUTDOWN", "NOSAVE"}), "ServerStopped");

        QCOMPARE(startServer(server), QString());
        QCOMPARE(getResultText(server, {"SETRANGE", "key", "70000000", "x"}), QString());
        QCOMPARE(getResultText(server, {"GET", "key"}), "UnreadableReply");
    }

    void killFailsPendingRequests()
    {
        ScratchServer server;
        const auto startResult = awaitCallback<Result<void>>([&](const auto& callback) {
            server.start(callback);
            server.kill();
        });
        VERIFY_CONTAINS(startResult ? QString() : startResult.error().message, "stopped during its startup");

        QCOMPARE(startServer(server), QString());
        const auto replies = awaitCallback<ExecutionResult<Replies>>([&](const auto& callback) {
            server.execute({{"BLPOP", "list", "0"}}, 60s, callback);
            server.kill();
        });
        QCOMPARE(formatResult(replies), "ServerStopped");
    }

    void clusterServesAllSlotsAndRejectsCrossSlotCommands()
    {
        ScratchServer server({.isCluster = true});
        QCOMPARE(startServer(server), QString());
        QCOMPARE(getResultText(server, {"SET", "a", "1"}), "OK");
        VERIFY_CONTAINS(getResultText(server, {"MGET", "a", "b"}), "CROSSSLOT");
    }
};

LOCKSCOPE_TEST(ScratchServerTest)

} // namespace lockscope::test

#include "ScratchServerTest.moc"
