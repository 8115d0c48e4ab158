#include "core/base/Csv.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <array>

namespace lockscope::test {

class LocksCommandTest : public QObject {
    Q_OBJECT

private slots:
    void locksPrintsDocumentedJson()
    {
        TestServer server;
        const QByteArray owner = "11111111-1111-4111-8111-111111111111:41";
        server.runPipeline(
            {{"HSET", "order:42", owner, "9007199254740993"}, {"SET", "lock:\xff", "tok", "PX", "600000"}});
        const CliResult run = runCli({"locks", server.getUrl(), "--json"});
        QCOMPARE(run.exitCode, 0);
        const QJsonValue json = run.parseJson();
        QCOMPARE(json["complete"], true);
        QCOMPARE(json["nodes"][0]["address"], server.getAddress());
        QCOMPARE(json["nodes"][0]["state"], "ok");
        QCOMPARE(json["nodes"][0]["coverage"], "all");

        const QJsonValue nonExpiringLock = json["locks"][0];
        QCOMPARE(nonExpiringLock["key"], "order:42");
        QCOMPARE(nonExpiringLock["format"], "redisson");
        QCOMPARE(nonExpiringLock["confidence"], "sure");
        QVERIFY(nonExpiringLock["ttl_ms"].isNull());
        QCOMPARE(nonExpiringLock["holders"][0]["owner"], QString(owner));
        VERIFY_CONTAINS(run.stdoutData, "9007199254740993");
        QCOMPARE(nonExpiringLock["waiters"], 0);
        QCOMPARE(nonExpiringLock["nodes"][0]["state"], "held");
        QCOMPARE(nonExpiringLock["findings"][0]["id"], "no-expiry");

        const QJsonValue plainLock = json["locks"][1];
        QCOMPARE(plainLock["key"]["base64"], "bG9jazr/");
        QCOMPARE_GT(plainLock["ttl_ms"].toInteger(), 0);
        QVERIFY(plainLock["holders"][0]["count"].isNull());
        QVERIFY(plainLock["waiters"].isNull());
    }

    void checkOptionExitCodeReflectsFindingsAndCoverage()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "tok", "PX", "600000"});
        QCOMPARE(runCli({"locks", server.getUrl(), "--check"}).exitCode, 0);
        server.runCommand({"PERSIST", "lock:a"});
        QCOMPARE(runCli({"locks", server.getUrl(), "--check"}).exitCode, 1);
        QCOMPARE(runCli({"locks", server.getUrl()}).exitCode, 0);

        const TestServer restrictedServer({"rename-command INFO \"\"", "rename-command CLIENT \"\""});
        QCOMPARE(runCli({"locks", restrictedServer.getUrl(), "--check"}).exitCode, 3);
        QCOMPARE(runCli({"locks", restrictedServer.getUrl() + "/0", "--check"}).exitCode, 0);
    }

    void locksAreListedPerServerUnlessRedlock()
    {
        std::array<TestServer, 3> servers{TestServer(), TestServer(), TestServer()};
        QStringList arguments{"locks", "--json"};
        for (TestServer& server : servers) {
            server.runCommand({"SET", "lock:a", arguments.size() == 2 ? "tokB" : "tokA", "PX", "600000"});
            arguments += server.getUrl();
        }
        QCOMPARE(runCli(arguments).parseJson()["locks"].toArray().size(), 3);

        arguments += "--redlock";
        const QJsonValue redlockJson = runCli(arguments).parseJson();
        QCOMPARE(redlockJson["locks"].toArray().size(), 1);
        QCOMPARE(redlockJson["locks"][0]["holders"][0]["owner"], "tokA");
        QCOMPARE(redlockJson["locks"][0]["findings"][0]["id"], "split-owners");

        servers[0].kill();
        const CliResult partialRun = runCli(arguments);
        const QJsonValue json = partialRun.parseJson();
        QCOMPARE(partialRun.exitCode, 3);
        QCOMPARE(json["complete"], false);
        QCOMPARE(json["nodes"][0]["state"], "unreachable");
        QCOMPARE(json["locks"][0]["nodes"][0]["state"], "unknown");
        QCOMPARE(json["locks"][0]["findings"], QJsonArray());
        VERIFY_CONTAINS(partialRun.stderrData, servers[0].getAddress().toUtf8());
    }

    void tableOutputEscapesControlCharacters()
    {
        TestServer server;
        server.runCommand({"SET", "lock:\x1b[2J", "evil\r\x1b]0;x\a"});
        const CliResult run = runCli({"locks", server.getUrl()});
        VERIFY_NOT_CONTAINS(run.stdoutData, '\x1b');
        VERIFY_NOT_CONTAINS(run.stdoutData, '\r');
        VERIFY_CONTAINS(run.stdoutData, "\"lock:\\x1b[2J\"");
        VERIFY_CONTAINS(run.stdoutData, "never expires");
    }

    void invalidArgumentsExitWithUsageError()
    {
        const TestServer server;
        for (const QStringList& arguments : {QStringList(),
                                             {"frobnicate"},
                                             {"locks"},
                                             {"locks", server.getUrl(), "--fast"},
                                             {"watch", server.getUrl(), "--for", "soon"},
                                             {"watch", server.getUrl(), "--for", "-1"}}) {
            const CliResult run = runCli(arguments);
            QCOMPARE(run.exitCode, 2);
            VERIFY_EMPTY(run.stdoutData);
            QVERIFY(!run.stderrData.isEmpty());
        }
    }

    void watchPrintsOneLinePerEvent()
    {
        TestServer server;
        server.runCommand({"SET", "lock:old", "tok", "PX", "600000"});
        QProcess watchProcess;
        watchProcess.start(getProgramPath("lockscope-cli"), {"watch", server.getUrl(), "--json"});
        const auto readNextEvent = [&] {
            const bool hasLine = waitUntil([&] { return watchProcess.canReadLine(); });
            const QJsonValue event = QJsonDocument::fromJson(hasLine ? watchProcess.readLine() : "").object();
            return (event["event"].toString() + u' ' + event["key"].toString() + u' ' + event["id"].toString())
                .trimmed();
        };
        const auto runAndReadEvent = [&](const QList<Command>& commands) {
            server.runPipeline(QList<Command>{{"MULTI"}} + commands + QList<Command>{{"EXEC"}});
            return readNextEvent();
        };
        const QByteArray owner = "11111111-1111-4111-8111-111111111111:";
        QCOMPARE(readNextEvent(), "present lock:old");
        QCOMPARE(readNextEvent(), "ready");
        QCOMPARE(runAndReadEvent({{"HSET", "lock:a", owner + '1', "1"}, {"PEXPIRE", "lock:a", "100000"}}),
                 "acquired lock:a");
        QCOMPARE(runAndReadEvent({{"PEXPIRE", "lock:a", "200000"}}), "renewed lock:a");
        QCOMPARE(runAndReadEvent({{"HINCRBY", "lock:a", owner + '1', "1"}}), "count-changed lock:a");
        QCOMPARE(runAndReadEvent({{"HSET", "lock:a", owner + '2', "1"}, {"HDEL", "lock:a", owner + '1'}}),
                 "owner-changed lock:a");
        QCOMPARE(runAndReadEvent({{"DEL", "lock:a"}}), "gone lock:a");
        QCOMPARE(runAndReadEvent({{"SET", "lock:b", "tok"}}), "acquired lock:b");
        QCOMPARE(readNextEvent(), "finding lock:b no-expiry");
        server.kill();
        QCOMPARE(readNextEvent(), "node-down");
        server.restart();
        QCOMPARE(readNextEvent(), "node-up");
        watchProcess.terminate();
        QVERIFY(watchProcess.waitForFinished());
        QCOMPARE(watchProcess.exitStatus(), QProcess::NormalExit);
    }

    void watchExitsAfterRequestedDuration()
    {
        const TestServer server;
        const CliResult run = runCli({"watch", server.getUrl(), "--for", "0.2"});
        QCOMPARE(run.exitCode, 0);
        VERIFY_CONTAINS(run.stdoutData, "ready");
    }

    void csvEscapesFormulasAndQuotes()
    {
        QCOMPARE(toCsv({{"=cmd()", "a,\"b\"", "락"}}), "\xef\xbb\xbf'=cmd(),\"a,\"\"b\"\"\",락\r\n");
    }
};

LOCKSCOPE_TEST(LocksCommandTest)

} // namespace lockscope::test

#include "LocksCommandTest.moc"
