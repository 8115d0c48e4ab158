#include "core/deployment/Deployment.h"
#include "core/script/dryrun/DryRun.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/run/ScriptRun.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class FunctionsTest : public QObject {
    Q_OBJECT

    static inline const QByteArray library =
        "#!lua name=locks\n"
        "local function take(keys, args)\n"
        "  return redis.call('set', keys[1], args[1], 'nx', 'px', args[2])\n"
        "end\n"
        "redis.register_function('take', take)\n"
        "redis.register_function{function_name = 'peek', flags = {'no-writes'}, callback = function(keys) return "
        "redis.call('get', keys[1]) end}\n"
        "redis.register_function{function_name = 'cheat', flags = {'no-writes'}, callback = take}\n"
        "redis.register_function('lost', function() return KEYS[1] end)\n";

    template <class Job>
    static RunReport waitForReport(Job&& job)
    {
        return awaitCallback<RunReport>(
            [&](const auto& callback) { connect(&job, &std::decay_t<Job>::finished, callback.context(), callback); },
            120s);
    }
    Keyspace& getKeyspace() { return *m_deployment->keyspaces().first(); }
    QList<LoadPreview> fetchLoadPreviews(const QByteArray& code)
    {
        return awaitCallback<Result<QList<LoadPreview>>>(
                   [&](const auto& callback) { previewLoad(getKeyspace(), code, callback); })
            .value();
    }
    Result<void> loadCode(const QByteArray& code, bool shouldReplace)
    {
        return awaitCallback<Result<void>>(
            [&](const auto& callback) { loadLibrary(getKeyspace(), code, shouldReplace, callback); });
    }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Deployment> m_deployment;

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>();
        m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {m_server->endpoint()}});
        if (m_server->runCommand({"FUNCTION", "LIST"}).isError())
            QSKIP("This server does not support Functions");
    }

    void dryRunReplyMatchesServerReply()
    {
        m_server->runCommand({"FUNCTION", "LOAD", library});
        for (const char* commandText :
             {"FCALL take 1 k me 9000", "FCALL TAKE 1 k me soon", "FCALL take 1 k", "FCALL_RO peek 1 k",
              "FCALL_RO take 1 k me 9000", "FCALL cheat 1 k me 9000", "FCALL lost 1 k", "FCALL nosuch 0"}) {
            ParsedEvalCommand parsed = parseEvalCommand(commandText);
            parsed.call.script = library;
            const RunReport dryRunResult = waitForReport(DryRun(parsed, getKeyspace(), {.timeout = 60s}));
            QCOMPARE(formatRedisCliReply(dryRunResult.reply.value()),
                     formatRedisCliReply(m_server->runCommand(parsed.buildCommand())));
        }
    }

    void evalCommandFetchesLibraryFromServer()
    {
        m_server->runCommand({"FUNCTION", "LOAD", library});
        MonitorLog log(*m_server);
        const QJsonObject dryRunResult =
            runCli({"eval", m_server->getUrl(), "--dry-run", "--json"}, "FCALL take 1 k me 9000").parseJson();
        QCOMPARE(dryRunResult["calls"][0]["line"], 3);
        QCOMPARE(dryRunResult["changes"][0]["after"]["value"], "me");
        QVERIFY(std::ranges::all_of(log.takeCommands(), isReadOnlyCommand));
        VERIFY_CONTAINS(runCli({"eval", m_server->getUrl(), "--dry-run"}, "FCALL nosuch 0").stderrData,
                        "no function \"nosuch\"");
        QCOMPARE(runCli({"eval", m_server->getUrl(), "--write"}, "FCALL take 1 k you 9000").exitCode, 0);
        QCOMPARE(m_server->runCommand({"GET", "k"}).bytes, "you");
    }

    void differentLibraryVersionIsNotCalled()
    {
        m_deployment->setAccess(Access::ReadWrite);
        const ScriptCall call{library, {"k"}, {"me", "9000"}, "take"};
        QVERIFY(waitForReport(ScriptRun({call}, getKeyspace())).needsLoad);
        m_server->runCommand({"FUNCTION", "LOAD", QByteArray(library).replace("'nx', ", "")});
        QVERIFY(waitForReport(ScriptRun({call}, getKeyspace())).needsLoad);
        QCOMPARE(m_server->getCallCount("fcall"), 0);
        QVERIFY(loadCode(library, true));
        const RunReport report = waitForReport(ScriptRun({call}, getKeyspace()));
        QCOMPARE(report.reply ? formatBrief(*report.reply) : report.reply.error().message, "OK");
    }

    void previewListsReplacedFunctionsAndLines()
    {
        VERIFY_CONTAINS(fetchLoadPreviews(library).first().formatText(), "is new here");
        QVERIFY(!loadCode(library, false)); // The connection is read-only.
        m_server->runCommand({"FUNCTION", "LOAD", library});
        VERIFY_CONTAINS(fetchLoadPreviews(library).first().formatText(), "already loaded");
        const LoadPreview preview =
            fetchLoadPreviews(QByteArray(library).replace("'nx', ", "").replace("'lost'", "'found'")).first();
        QCOMPARE(preview.removedFunctions, {"lost"});
        QCOMPARE(preview.changedLines.size(), 4);
        QCOMPARE(preview.changedLines[1], "+   3    return redis.call('set', keys[1], args[1], 'px', args[2])");
    }

    void loadReachesEveryClusterMaster()
    {
        TestCluster cluster;
        cluster.getNode(1).runCommand({"FUNCTION", "LOAD", library + "-- old"});
        m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {cluster.endpoint()}});
        m_deployment->setAccess(Access::ReadWrite);
        TRY_COMPARE(getKeyspace().masters().size(), 3);
        QCOMPARE(fetchLoadPreviews(library).size(), 2);
        VERIFY_CONTAINS(loadCode(library, false).error().message, "It was loaded on");
        QVERIFY(loadCode(library, true));
        QCOMPARE(fetchLoadPreviews(library).first().addresses.size(), 3);
    }
};

LOCKSCOPE_TEST(FunctionsTest)

} // namespace lockscope::test

#include "FunctionsTest.moc"
