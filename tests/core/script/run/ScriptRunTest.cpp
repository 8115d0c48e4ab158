#include "core/base/Bytes.h"
#include "core/deployment/Deployment.h"
#include "core/script/dryrun/ScriptTracer.h"
#include "core/script/model/ScriptRunner.h"
#include "core/script/run/FieldChanges.h"
#include "core/script/run/ReplyFormatting.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QSignalSpy>

namespace lockscope::test {

class ScriptRunTest : public QObject {
    Q_OBJECT

    template <class Job>
    static RunReport waitForReport(Job&& job)
    {
        return awaitCallback<RunReport>(
            [&](const auto& callback) { connect(&job, &std::decay_t<Job>::finished, callback.context(), callback); },
            120s);
    }

    RunReport executeDryRun(const ScriptCall& call, DryRunOptions options = {.timeout = 60s})
    {
        return waitForReport(DryRun({call}, getKeyspace(), options));
    }
    Keyspace& getKeyspace() { return *m_deployment->keyspaces().first(); }
    static QString formatNotes(const RunReport& report) { return (explainReply(report) + report.warnings).join(u' '); }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Deployment> m_deployment;

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>(QByteArrayList{"lua-time-limit 50"});
        m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {m_server->endpoint()}});
    }

    void dryRunSendsOnlyReadCommands()
    {
        m_server->runPipeline({{"SET", "k", "v"}, {"SET", "kept", "1", "PX", "600000"}});
        MonitorLog log(*m_server);
        const CliResult run = runCli({"eval", m_server->getUrl(), "--dry-run", "--json"},
                                     "EVAL \"return redis.call('del', KEYS[1])\" 2 k kept");
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(
            run.stdoutData.trimmed(),
            "{\"calls\":[{\"args\":[\"del\",\"k\"],\"line\":1,\"reply\":1}],\"changes\":[{\"after\":null,\"before\":{"
            "\"ttl_ms\":null,"
            "\"type\":\"string\",\"value\":\"v\"},\"key\":\"k\"}],\"lua_value\":\"1\",\"reply\":1,\"warnings\":[]}");
        QVERIFY(std::ranges::all_of(log.takeCommands(), isReadOnlyCommand));
        QCOMPARE(m_server->runCommand({"GET", "k"}).bytes, "v");
    }

    void dryRunSucceedsAtMaxmemory()
    {
        m_server->runPipeline({{"SET", "k", "v"}, {"CONFIG", "SET", "maxmemory", "1"}});
        QCOMPARE(executeDryRun({"return redis.call('get', KEYS[1])", {"k"}}).reply.value_or(Reply()).bytes, "v");
    }

    void evalRequiresWriteOption()
    {
        const QByteArray commandText = "EVAL \"return {redis.call('incr', KEYS[1]), 2^62}\" 1 n";
        QCOMPARE(runCli({"eval", m_server->getUrl()}, commandText).exitCode, 2);
        VERIFY_CONTAINS(runCli({"eval", m_server->getUrl(), "--write", "--json"}, commandText).stdoutData,
                        "\"reply\":[1,4611686018427387904]");
        const CliResult missingScriptRun =
            runCli({"eval", m_server->getUrl(), "--write"}, "EVALSHA " + QByteArray(40, 'a') + " 0");
        QCOMPARE(missingScriptRun.exitCode, 1);
        VERIFY_CONTAINS(missingScriptRun.stderrData, "SCRIPT LOAD");
        QCOMPARE(waitForReport(ScriptRun({{"return redis.call('flushdb')"}}, getKeyspace())).reply.error().kind,
                 Error::Kind::Rejected);
        QCOMPARE(m_server->runCommand({"GET", "n"}).bytes, "1");
    }

    void dryRunReplyMatchesServerReply()
    {
        for (const char* script :
             {"return {1, 'a', {ok='X'}, false, 2.5}", "local c = redis.call\nreturn c('get', nil)",
              "return redis.call'ping'", "\nreturn (pcall(redis.call, 'nosuch'))",
              "#!lua flags=no-writes\nreturn redis.call('set', KEYS[1], 1)", "return +"}) {
            const ScriptCall call{script, {"k"}};
            QCOMPARE(formatRedisCliReply(executeDryRun(call).reply.value()),
                     formatRedisCliReply(m_server->runCommand(call.buildCommand())));
        }
    }

    void tracerRejectsUnescapedMonitorOutput()
    {
        ScriptTracer tracer;
        tracer.processMonitorLine("1.5 [0 lua] \"set\" \"k\" \"a\"b\"");
        RunReport report;
        tracer.fillReport(report);
        VERIFY_EMPTY(report.calls);
        VERIFY_CONTAINS(report.warnings.join(u' '), "does not escape quotes");
    }

    void dryRunExplainsConversionsAndAppliedWrites()
    {
        const RunReport lossyReport =
            executeDryRun({"local t = {0.75, false, 2^53 + 1, nil, 5} t.owner = 'a' return t"});
        for (const char* expectedNote :
             {"0.75 loses", "false becomes nil", "exceeds 2^53", "nil at index 4", "dropped: owner"})
            QVERIFY2(formatNotes(lossyReport).contains(expectedNote), expectedNote);
        const RunReport failedReport =
            executeDryRun({"redis.call('hset',KEYS[1],'o',1)\nreturn redis.call('pexpire',KEYS[1],ARGV[1])",
                           {"lock:h"},
                           {"\"30000\""}});
        QCOMPARE(parseErrorLine(*failedReport.reply), 2);
        QCOMPARE(failedReport.calls.last().arguments.last(), "\"30000\"");
        VERIFY_CONTAINS(formatNotes(failedReport), "The HSET on line 1 stays applied");
        QVERIFY(!failedReport.keyChanges.first().after->ttl);
    }

    void dryRunFetchesUndeclaredKeysOrWarns()
    {
        m_server->runPipeline(
            {{"SET", "a", "b \xff"}, {"SET", "b \xff", "found"}, {"SET", "big", QByteArray(2 << 20, 'x')}});
        const RunReport indirectKeyReport =
            executeDryRun({"redis.call('scan', 0) return redis.call('get', redis.call('get', 'a'))"});
        QCOMPARE(indirectKeyReport.reply->bytes, "found");
        VERIFY_CONTAINS(formatNotes(indirectKeyReport), "not in KEYS");
        VERIFY_CONTAINS(formatNotes(indirectKeyReport), "SCAN accessed only");
        const ScriptCall largeKeyCall{"return redis.call('strlen', KEYS[1])", {"big"}};
        QVERIFY(executeDryRun(largeKeyCall).needsLargeKeys);
        QCOMPARE(executeDryRun(largeKeyCall, {true, 60s}).reply->integer, 2 << 20);
        VERIFY_CONTAINS(formatNotes(executeDryRun({"for i = 1, 10050 do redis.call('incr', KEYS[1]) end", {"n"}})),
                        "first 10,000");
    }

    void dryRunFetchesChainOfUndeclaredKeys()
    {
        for (int i = 0; i < 30; ++i)
            m_server->runCommand({"SET", QByteArray::number(i), QByteArray::number(i + 1)});
        const ScriptCall chainCall{
            "local k = '0' while redis.call('exists', k) == 1 do k = redis.call('get', k) end return k"};
        QCOMPARE(executeDryRun(chainCall).reply.value().bytes, "30");
    }

    void dryRunWarnsOfNondeterministicOrder()
    {
        m_server->runPipeline({{"HSET", "small", "a", "1", "b", "2"},
                               {"HSET", "wide", "a", QByteArray(100, 'x'), "b", "2"},
                               {"SADD", "set", "a", "b"}});
        VERIFY_EMPTY(formatNotes(executeDryRun({"return redis.call('hkeys', KEYS[1])", {"small"}})));
        VERIFY_CONTAINS(formatNotes(executeDryRun({"return redis.call('hkeys', KEYS[1])", {"wide"}})),
                        "HKEYS replies in no fixed order");
        VERIFY_CONTAINS(formatNotes(executeDryRun({"return redis.call('smembers', KEYS[1])", {"set"}})),
                        "no fixed order");
    }

    void dryRunReportsExceededLimit()
    {
        ScriptCall manyKeysCall{"return #KEYS"};
        for (int i = 0; i < 8; ++i)
            m_server->runCommand(
                {"SET", manyKeysCall.keys.emplaceBack(QByteArray::number(i)), QByteArray(700'000, 'x')});
        VERIFY_CONTAINS(executeDryRun(manyKeysCall).reply.error().message, "more than 4 MiB");
        QCOMPARE(executeDryRun(manyKeysCall, {true, 60s}).reply.value().integer, 8);

        const RunReport outOfMemoryReport = executeDryRun({"local s = 'x' while true do s = s .. s end"});
        VERIFY_CONTAINS(
            (outOfMemoryReport.reply ? formatNotes(outOfMemoryReport) : outOfMemoryReport.reply.error().message),
            "512 MiB");
        VERIFY_CONTAINS(executeDryRun({"local t = {} for i = 1, 2e6 do t[i] = i end return t"}).reply.error().message,
                        " elements");
        VERIFY_CONTAINS(formatNotes(executeDryRun({"local a = 1"})), "returned nothing");
    }

    void dryRunCopiesByTypeWhenDumpIsDenied()
    {
        m_server->runPipeline({{"ZADD", "z", "1.5", "a", "2", "b"},
                               {"PEXPIRE", "z", "600000"},
                               {"XADD", "x", "1-1", "f", "v"},
                               {"ACL", "SETUSER", "default", "-dump", "-multi"}});
        const RunReport report =
            executeDryRun({"return {redis.call('zscore', KEYS[1], 'a'), redis.call('xlen', KEYS[2])}", {"z", "x"}});
        QCOMPARE(formatBrief(report.reply.value()), "[\"1.5\", 1]");
        QVERIFY(report.keyChanges.first().after->ttl);
        VERIFY_CONTAINS(formatNotes(report), "consumer groups");
    }

    void dryRunReportsInfiniteLoopAndCrash()
    {
        VERIFY_CONTAINS(executeDryRun({"while true do end"}, {.timeout = 300ms}).reply.error().message,
                        "infinite loop");
        const RunReport report =
            executeDryRun({"error({})"}); // This script crashes Redis 7.0. Other versions reply with an error.
        QVERIFY(report.reply ? report.reply->isError() : report.reply.error().message.contains("crashed"));
    }

    void killStopsScriptOnlyBeforeFirstWrite()
    {
        m_deployment->setAccess(Access::ReadWrite);
        for (const bool hasWrite : {false, true}) {
            ScriptRun run({{QByteArray(hasWrite ? "redis.call('set', 'k', 1) " : "") + "while true do end"}},
                          getKeyspace());
            std::optional<RunReport> report;
            connect(&run, &ScriptRun::finished, [&](const RunReport& finalReport) { report = finalReport; });
            QVERIFY(waitUntil([&] { return m_server->runCommand({"PING"}).isError("BUSY"); }));
            const auto killReply =
                awaitCallback<Result<Reply>>([&](const auto& callback) { run.killScript(callback); });
            QVERIFY(hasWrite ? formatNotes({.reply = killReply}).contains("already written")
                             : waitUntil([&] { return report && formatNotes(*report).contains("was stopped"); }));
        }
    }

    void evalIsRoutedToSlotOwner()
    {
        TestCluster cluster;
        for (int masterIndex = 0; masterIndex < 3; ++masterIndex) {
            const QByteArray key = cluster.makeKeyOnMaster(masterIndex);
            const QByteArray commandText = "EVAL \"return redis.call('incr', KEYS[1])\" 1 " + key;
            QCOMPARE(runCli({"eval", cluster.getUrl(), "--write"}, commandText).stdoutData, "(integer) 1\n");
            QCOMPARE(runCli({"eval", cluster.getUrl(), "--dry-run", "--json"}, commandText).parseJson()["reply"], 2);
            QCOMPARE(cluster.runCommand(key, {"GET", key}).bytes, "1");
        }
    }

    void dryRunStatesUnlistedChanges()
    {
        const QByteArray commandText = "EVAL \"for i = 1, 1501 do redis.call('hset', KEYS[1], i, 1) end\" 1 h";
        VERIFY_CONTAINS(runCli({"eval", m_server->getUrl(), "--dry-run"}, commandText).stdoutData,
                        "501 more changes are not listed.");
        const QJsonObject json = runCli({"eval", m_server->getUrl(), "--dry-run", "--json"}, commandText).parseJson();
        QCOMPARE(json["changes"][0]["after"]["value"].toArray().size(), 2 * 1501);
    }

    void dryRunShowsFieldTtlChanges()
    {
        m_server->runCommand({"HSET", "h", "a", "1", "b", "2"});
        if (m_server->runCommand({"HPEXPIRE", "h", "7200000", "FIELDS", "1", "b"}).isError())
            QSKIP("The server has no HPEXPIRE. Select Redis 7.4 or later with LOCKSCOPE_REDIS_SERVER.");
        const auto runOnHash = [&](const QByteArray& script) { return executeDryRun({script, {"h"}}); };
        QCOMPARE(runOnHash("return redis.call('hget', KEYS[1], 'b')").keyChanges.first().isChanged, false);

        const RunReport expireReport = runOnHash("return redis.call('hpexpire', KEYS[1], 600000, 'fields', 1, 'a')");
        const QList<FieldChange> changes = computeFieldChanges(expireReport.keyChanges.first()).changes;
        QCOMPARE(changes.size(), 1);
        QCOMPARE(changes.first().before.value_or(""), "\"1\", no TTL");
        VERIFY_CONTAINS(changes.first().after.value_or(""), "\"1\", TTL ");
        const QJsonValue fieldTtl = reportToJson(expireReport).value("changes")[0]["after"]["field_ttls"][0];
        QCOMPARE(fieldTtl["field"], "a");
        QCOMPARE_GT(fieldTtl["ttl_ms"].toInt(), 0);
        QCOMPARE_LE(fieldTtl["ttl_ms"].toInt(), 600'000);

        const RunReport persistReport = runOnHash("return redis.call('hpersist', KEYS[1], 'fields', 1, 'b')");
        QCOMPARE(persistReport.keyChanges.first().isChanged, true);
        QCOMPARE(computeFieldChanges(persistReport.keyChanges.first()).changes.value(0).after.value_or(""),
                 "\"2\", no TTL");
    }

    void dryRunReportsReleaseMismatch_data()
    {
        QTest::addColumn<QByteArrayList>("storedLock");
        QTest::addColumn<QByteArrayList>("requestedLock");
        QTest::addColumn<QString>("expectedDifference");
        const auto addRow = [](const char* name, const QByteArrayList& storedLock, const QByteArrayList& requestedLock,
                               const char* expectedDifference) {
            QTest::newRow(name) << storedLock << requestedLock << expectedDifference;
        };
        const QByteArray jdkHeader = QByteArray::fromHex("aced00057400");
        const QByteArrayList plainLock{"job:1", "tok"};
        addRow("given key has a prefix", plainLock, {"shop:job:1", "tok"}, "a prefix");
        addRow("held key has a prefix", {"shop:job:1", "tok"}, plainLock, "a prefix");
        addRow("held key is JDK", {jdkHeader + "\x05job:1", "tok"}, plainLock, "serialisation");
        addRow("given key is JSON", plainLock, {"\"job:1\"", "tok"}, "JSON quotes");
        addRow("held token is JSON", {"job:1", "\"tok\""}, plainLock, "JSON quotes");
        addRow("given token is JSON", plainLock, {"job:1", "\"tok\""}, "JSON quotes");
        addRow("held token has a prefix", {"job:1", "web-1:tok"}, plainLock, "a prefix");
        addRow("igbinary", {"job:1", QByteArray::fromHex("000000021103") + "tok"}, plainLock, "serialisation");
        addRow("PHP", {"job:1", "s:3:\"tok\";"}, plainLock, "serialisation");
        addRow("key and token are JDK", {jdkHeader + "\x05job:1", jdkHeader + "\x03tok"}, plainLock, "serialisation");
        addRow("same lock", plainLock, plainLock, "");
        addRow("another owner", {"job:1", "stok"}, plainLock, "");
        addRow("another lock", {"shop:job:1", "other"}, plainLock, "");
        addRow("longer key", {"job:12", "tok"}, plainLock, "");
    }

    void dryRunReportsReleaseMismatch()
    {
        QFETCH(QByteArrayList, storedLock);
        QFETCH(QByteArrayList, requestedLock);
        QFETCH(QString, expectedDifference);
        m_server->runCommand({"SET", storedLock[0], storedLock[1], "PX", "600000"});
        const QString warnings =
            executeDryRun(
                {"if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0",
                 {requestedLock[0]},
                 {requestedLock[1]}})
                .warnings.join(u' ');
        if (expectedDifference.isEmpty()) {
            QCOMPARE(warnings, QString());
            return;
        }
        VERIFY_CONTAINS(warnings, "They differ only by " + expectedDifference);
        for (const qsizetype i : {0, 1}) {
            if (storedLock[i] == requestedLock[i])
                continue;
            VERIFY_CONTAINS(warnings, toQuotedText(storedLock[i]));
            VERIFY_CONTAINS(warnings, toQuotedText(requestedLock[i]));
        }
    }

    void dryRunStatesIncompleteMismatchSearch()
    {
        m_server->runCommand({"ACL", "SETUSER", "default", "-scan"});
        VERIFY_CONTAINS(formatNotes(executeDryRun({"return redis.call('del', KEYS[1])", {"lock:1"}})),
                        "was incomplete");
    }
};

LOCKSCOPE_TEST(ScriptRunTest)

} // namespace lockscope::test

#include "ScriptRunTest.moc"
