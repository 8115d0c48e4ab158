#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/SmallDisk.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

#include <csignal>

namespace lockscope::test {

/// Checks that with default options no command damages a server or a file, or loses its result.
class GuardsCommandTest : public QObject {
    Q_OBJECT

    static bool waitForExit(const QProcess& process)
    {
        return waitUntil([&] { return process.state() == QProcess::NotRunning; });
    }

    QTemporaryDir m_directory;

private slots:
    void init() { QFile::remove(ProfileStore::openSaved().path()); }

    void safetyFlagsApplyToEveryAliasOfServer()
    {
        TestServer server;
        runCommands(server, "SET lock:a tok");
        QVERIFY(ProfileStore::openSaved().save(
            {.name = "payments", .endpoints = {server.endpoint()}, .isProduction = true, .isTraceForbidden = true}));
        const QByteArray port = QByteArray::number(server.endpoint().port);
        const QString configurationPath = m_directory.filePath("application.yml");
        QVERIFY(writeFile(configurationPath, "spring:\n  data:\n    redis:\n      host: localhost\n      port: " + port
                                                 + "\n      password: '" + server.endpoint().password + '\''));

        for (const QString& target :
             {server.getUrl(), QString("redis://LOCALHOST:" + port + "/3"), configurationPath}) {
            VERIFY_CONTAINS(runCli({"eval", target, "--write"}, "EVAL \"redis.call('flushall')\" 0").stderrData,
                            "\"payments\" is marked as production");
            QCOMPARE_NE(runCli({"trace", target, "--for", "1"}).exitCode, 0);
        }
        const QStringList releaseArguments{"release", configurationPath, "--key", "lock:a", "--owner", "tok", "--yes"};
        QCOMPARE(runCli(releaseArguments).exitCode, 1);
        QCOMPARE(runCli({"release", configurationPath, "--all-of", "tok", "--yes"}).exitCode, 1);
        QCOMPARE(server.runCommand({"DBSIZE"}).integer, 1);
        QCOMPARE(server.getCallCount("monitor"), 0);
        QCOMPARE(runCli(releaseArguments + QStringList{"--confirm", "payments"}).exitCode, 0);
        QCOMPARE(server.runCommand({"DBSIZE"}).integer, 0);

        Session session;
        session.open({.endpoints = {{.host = "localhost", .port = server.endpoint().port, .database = 3}}});
        QVERIFY(waitUntil([&] { return session.profile().isProduction && session.profile().isTraceForbidden; }));

        const TestServer otherServer;
        QCOMPARE(runCli({"eval", otherServer.getUrl(), "--write"}, "EVAL \"return 1\" 0").exitCode, 0);
    }

    void writeIsRefusedIfSafetyFlagIsUnconfirmedOrUnreadable()
    {
        const TestServer server;
        const QByteArray call = "EVAL \"return 1\" 0";
        const ProfileStore store = ProfileStore::openSaved();
        QVERIFY(store.save({.name = "payments", .endpoints = {server.endpoint()}, .isProduction = true}));
        QVERIFY(store.save({.name = "plain", .endpoints = {server.endpoint()}}));
        VERIFY_CONTAINS(runCli({"eval", "--profile", "plain", "--write"}, call).stderrData, "\"payments\" is marked");

        QVERIFY(writeFile(store.path(), "{"));
        const CliResult run = runCli({"eval", server.getUrl(), "--write"}, call);
        VERIFY_CONTAINS(run.stderrData, "is damaged");
        QCOMPARE(run.exitCode, 2);
    }

    void safetyFlagAppliesToEveryClusterNode()
    {
        TestCluster cluster(3);
        QVERIFY(ProfileStore::openSaved().save(
            {.name = "payments", .endpoints = {cluster.getNode(0).endpoint()}, .isProduction = true}));
        VERIFY_CONTAINS(runCli({"eval", cluster.getNode(2).getUrl(), "--write"}, "EVAL \"return 1\" 0").stderrData,
                        "\"payments\" is marked as production");
    }

    void outputOptionOverwritesOnlyFileOfSameFormat()
    {
        const TestServer server;
        const QString scriptPath = m_directory.filePath("first.lua");
        const QByteArray contents = "return '<testsuite # HELP lockscope_'";
        QVERIFY(writeFile(scriptPath, contents));
        for (const QStringList& command : {QStringList{"check", getSourcePath("resources/lua/engine"), "--junit"},
                                           {"watch", server.getUrl(), "--for", "0.1", "--metrics"}}) {
            const CliResult refusedRun = runCli(command + QStringList{scriptPath});
            VERIFY_CONTAINS(refusedRun.stderrData, "was not replaced");
            QCOMPARE(refusedRun.exitCode, 2);
            QCOMPARE(readFile(scriptPath), contents);
            for (int iteration = 0; iteration < 2; ++iteration)
                QCOMPARE(runCli(command + QStringList{m_directory.filePath(command.first())}).exitCode, 0);
        }
    }

    void watchUnderNohupIgnoresSighup()
    {
        TestServer server;
        QProcess watchProcess;
        platform::killOnParentExit(watchProcess);
        watchProcess.start("nohup", {getProgramPath("lockscope-cli"), "watch", server.getUrl()});
        QByteArray output;
        TRY_VERIFY_CONTAINS((output += watchProcess.readAll()), "ready");
        ::kill(pid_t(watchProcess.processId()), SIGHUP);
        runCommands(server, "SET lock:later tok PX 600000");
        QVERIFY2(waitUntil([&] { return (output += watchProcess.readAll()).contains("lock:later"); }), output);
        watchProcess.terminate();
        QVERIFY(waitForExit(watchProcess));
    }

    void watchContinuesWhileOutputIsNotRead()
    {
        TestServer server;
        QList<Command> commands;
        for (int index = 0; index < 300;
             ++index) // The events of these locks exceed the capacity of the pipe and the output queue.
            commands.append({"SET", "lock:" + QByteArray::number(index), QByteArray(200, 'o'), "PX", "600000"});
        for (Command& command : commands)
            command[1] += QByteArray(40'000, '-');
        server.runPipeline(commands);
        const QString metricsPath = m_directory.filePath("blocked.prom");
        QProcess reader; // This process is never started, so nothing reads the pipe.
        QProcess watchProcess;
        platform::killOnParentExit(watchProcess);
        watchProcess.setStandardOutputProcess(&reader);
        watchProcess.start(getProgramPath("lockscope-cli"),
                           {"watch", server.getUrl(), "--json", "--metrics", metricsPath});
        QVERIFY(waitUntil([&] { return readFile(metricsPath).contains("{format=\"plain\"} 300\n"); }, 2min));
        runCommands(server, "SET lock:later tok PX 600000");
        QVERIFY(waitUntil([&] { return readFile(metricsPath).contains("{format=\"plain\"} 301\n"); }, 2min));
        watchProcess.terminate();
        QVERIFY(waitForExit(watchProcess));
        VERIFY_CONTAINS(watchProcess.readAllStandardError(), "events were dropped");
        QCOMPARE(watchProcess.exitCode(), 3);
    }

    void interruptedReleasePrintsPartialResult()
    {
        constexpr int lockCount = 200;
        TestServer server;
        for (int index = 0; index < lockCount; ++index)
            runCommands(server, "SET lock:" + QByteArray::number(index) + " worker-1 PX 600000");
        TestProxy proxy(server.endpoint());
        proxy.delayReplies(50ms);
        QProcess releaseProcess;
        releaseProcess.start(getProgramPath("lockscope-cli"),
                             {"release", proxy.getUrl(), "--all-of", "worker-1", "--yes", "--json"});
        QVERIFY(waitUntil([&] { return server.runCommand({"DBSIZE"}).integer < lockCount; }));
        ::kill(pid_t(releaseProcess.processId()), SIGINT);
        QVERIFY(waitForExit(releaseProcess));

        const QJsonObject result = QJsonDocument::fromJson(releaseProcess.readAllStandardOutput()).object();
        qint64 releasedCount = 0;
        for (const QJsonValue lock : result["locks"].toArray())
            releasedCount += lock["outcome"] == "released" ? 1 : 0;
        QCOMPARE(releasedCount, lockCount - server.runCommand({"DBSIZE"}).integer);
        QCOMPARE_LT(releasedCount, lockCount);
        QCOMPARE(result["complete"], false);
        QCOMPARE(releaseProcess.exitCode(), 3);
    }
};

LOCKSCOPE_TEST(GuardsCommandTest)

} // namespace lockscope::test

#include "GuardsCommandTest.moc"
