#include "core/base/Files.h"
#include "core/deployment/Deployment.h"
#include "core/script/dryrun/DryRun.h"
#include "core/script/project/TestCaseFile.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QXmlStreamReader>

namespace lockscope::test {

class CheckCommandTest : public QObject {
    Q_OBJECT

    static inline const QByteArray unlockScript =
        "if redis.call('get', KEYS[1]) == ARGV[1] then\n  return redis.call('del', KEYS[1])\nend\nreturn 0\n";

    QString createFile(const QString& name, const QByteArray& contents) const
    {
        return writeFile(m_directory->filePath(name), contents) ? m_directory->filePath(name) : QString();
    }
    static QByteArray createCaseFileJson(const QByteArray& cases)
    {
        return R"({"format": 1, "cases": [)" + cases + "]}";
    }
    CliResult runCheck(const QStringList& options = {}) const
    {
        return runCli(QStringList{"check", m_directory->path()} + options);
    }

    /// Dry-runs `call` and appends the result as a test case of the script at `path`, as the workbench does.
    static Result<void> saveTestCase(const TestServer& server, const QString& path, const ScriptCall& call)
    {
        Deployment deployment(Profile{.endpoints = {server.endpoint()}});
        const DryRun run({call}, *deployment.keyspaces().first(), {.timeout = 60s});
        const auto report = awaitCallback<RunReport>(
            [&](const auto& callback) { connect(&run, &DryRun::finished, callback.context(), callback); }, 120s);
        return createTestCase(report).and_then([&](NamedTestCase testCase) {
            testCase.name = "with " + QString::fromUtf8(call.argv.value(0));
            return appendTestCase(getTestFilePath(path), testCase);
        });
    }

    std::optional<QTemporaryDir> m_directory;

private slots:
    void init() { m_directory.emplace(); }

    void bundledScriptsPassAndAllHaveCases()
    {
        const QJsonObject result = runCli({"check", getSourcePath("resources/lua"), "--json"}).parseJson();
        QVERIFY2(result["passed"].toBool(), QJsonDocument(result).toJson());
        for (const QJsonValue file : result["files"].toArray()) {
            const QString path = file["path"].toString();
            const bool isLoadedByOtherScript = path.endsWith("/tracer.lua") || path.endsWith("/debugger.lua");
            QVERIFY2(isLoadedByOtherScript || !file["cases"].toArray().isEmpty(), qPrintable(path));
        }
    }

    void savedCasesFailOnRegression()
    {
        TestServer server;
        server.runCommand({"SET", "lock", "me", "PX", "600000"});
        const QString path = createFile("unlock.lua", unlockScript);
        QVERIFY(saveTestCase(server, path, {unlockScript, {"lock"}, {"me"}}));
        QCOMPARE(runCheck({"--json"}).parseJson().value("files")[0]["unreached_lines"], QJsonArray{4});
        QVERIFY(saveTestCase(server, path, {unlockScript, {"lock"}, {"other"}}));
        QCOMPARE(runCheck().stdoutData, path.toUtf8() + "\n  ok    with me\n  ok    with other\n2 passed, 0 failed.\n");

        createFile("unlock.lua", "return redis.call('del', KEYS[1])");
        const CliResult run = runCheck({"--junit", m_directory->filePath("junit.xml")});
        QCOMPARE(run.exitCode, 1);
        QVERIFY2(run.stdoutData.contains("EVAL returned 1, expected 0.")
                     && run.stdoutData.contains("GET lock returned nil, expected \"me\"."),
                 run.stdoutData);
        QStringList elementNames;
        QXmlStreamReader xml(readTextFile(m_directory->filePath("junit.xml")).value());
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                elementNames.append(xml.name().toString());
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(elementNames.join(u' '), "testsuites testsuite testcase testcase failure");
    }

    void savedCasePassesForAllKeyTypes()
    {
        TestServer server;
        const QByteArray binaryValue("a \"b\"\\\n\xff\0한", 13);
        server.runPipeline({{"SET", binaryValue, binaryValue},
                            {"HSET", "h", binaryValue, "1", "", "2"},
                            {"HSET", "plain", "f", binaryValue},
                            {"RPUSH", "l", "", binaryValue},
                            {"SADD", "s", "1", "x", binaryValue},
                            {"ZADD", "z", "0.1", binaryValue, "-inf", "low"},
                            {"XADD", "x", "1-1", "f", "v"},
                            {"SET", "undeclared", "7"},
                            {"PEXPIRE", "h", "90000"}});
        const QByteArrayList keys{binaryValue, "h", "plain", "l", "s", "z", "x", "none"};
        int scriptCount = 0;
        for (const char* script : {"return {ARGV[1], 2^60, {}, false, {ok = 'FINE'}, redis.call('get', 'undeclared')}",
                                   "redis.call('xadd', KEYS[7], '*', 'a', 1)", "return redis.call('incr', KEYS[2])",
                                   "\nreturn nosuch", "return redis.error_reply('LOCKED by me')",
                                   "return redis.call('smembers', KEYS[5])", "return redis.call('pttl', KEYS[2])"})
            QVERIFY2(saveTestCase(server, createFile(QString::number(++scriptCount) + ".lua", script),
                                  {script, keys, {binaryValue, ""}}),
                     script);
        const CliResult run = runCheck();
        QVERIFY2(run.stdoutData.endsWith("7 passed, 0 failed.\n"), run.stdoutData);
    }

    void unrunnableCaseFails()
    {
        QCOMPARE(runCheck().exitCode, 2);
        const QByteArray caseJson = R"({"name": "n", "arguments": "0", "reply": 1})";
        createFile("gone.test.json", createCaseFileJson(caseJson));
        VERIFY_CONTAINS(runCheck().stdoutData, "gone.lua");
        QCOMPARE(runCheck().exitCode, 1);
        createFile("gone.lua", "return 1");
        createFile("gone.test.json", "\xef\xbb\xbf\r\n" + createCaseFileJson(caseJson) + "\r\n");
        QCOMPARE(runCheck().exitCode, 0);
        for (const auto& [json, expectedMessage] :
             {std::pair(createCaseFileJson(caseJson + ','), "Line 1"),
              {createCaseFileJson(QByteArray(caseJson).replace("reply", "replay")), "replay"},
              {createCaseFileJson(caseJson).replace(": 1,", ": 2,"), "newer Lockscope"},
              {createCaseFileJson(R"({"name": "n", "reply": true})"), "A reply is"},
              {createCaseFileJson(R"({"name": "n", "setup": ["CONFIG SET dir ."]})"), "is not allowed in a test case"},
              {createCaseFileJson(R"({"name": "n", "setup": ["HSET h f"], "reply": 1})"), "HSET h f failed"}}) {
            createFile("gone.test.json", json);
            const CliResult run = runCheck();
            QVERIFY2(run.exitCode == 1 && run.stdoutData.contains(expectedMessage), run.stdoutData);
        }
    }

    void infiniteLoopFailsOnlyItsCase()
    {
        createFile("s.lua", "while ARGV[1] do end return 1");
        createFile("s.test.json",
                   createCaseFileJson(
                       R"({"name": "loops", "arguments": "0 x"}, {"name": "ends", "arguments": "0", "reply": 1})"));
        const CliResult run = runCheck();
        QVERIFY2(run.stdoutData.contains("did not end within") && run.stdoutData.endsWith("1 passed, 1 failed.\n"),
                 run.stdoutData);
    }

    void checksLibraryFunctions()
    {
        if (TestServer().runCommand({"FUNCTION", "LIST"}).isError())
            QSKIP("This server does not support Functions");
        createFile("lib.lua", "#!lua name=lib\nredis.register_function('one', function()\n return "
                              "1\nend)\nredis.register_function('echo', function(_, args)\n return args[1]\nend)");
        createFile("lib.test.json",
                   createCaseFileJson(R"({"name": "n", "function": "echo", "arguments": "0 hi", "reply": "hi"})"));
        const CliResult run = runCheck();
        QVERIFY2(run.exitCode == 0 && run.stdoutData.contains("No case reached line 3."), run.stdoutData);
    }

    void savedStreamCaseIgnoresGeneratedIds()
    {
        TestServer server;
        server.runCommand({"XADD", "s", "1-1", "user", "first"});
        QByteArray script = "redis.call('xadd', KEYS[1], '2-1', 'user', 'second') "
                            "local id = redis.call('xadd', KEYS[1], '*', 'user', ARGV[1], 'item', ARGV[2]) "
                            "redis.call('hset', KEYS[2], 'last', id) return id";
        QVERIFY(saveTestCase(server, createFile("order.lua", script), {script, {"s", "h"}, {"u", "i"}}));
        VERIFY_CONTAINS(runCheck().stdoutData, "1 passed, 0 failed.");

        createFile("order.lua", QByteArray(script).replace("2-1", "3-1"));
        QCOMPARE(runCheck().exitCode, 1);
        createFile("order.lua", script.replace("ARGV[1], 'item', ARGV[2]", "ARGV[2], 'item', ARGV[1]"));
        const CliResult run = runCheck();
        QCOMPARE(run.exitCode, 1);
        VERIFY_CONTAINS(run.stdoutData, R"([any stream id, ["user", "u", "item", "i"]])");
    }

    void keptStreamCaseComparesConsumerGroups_data()
    {
        QTest::addColumn<QByteArray>("call");
        QTest::addColumn<QByteArray>("changedCall");
        const auto addRow = [](const char* name, const QByteArray& call, const QByteArray& changedCall) {
            QTest::newRow(name) << call << changedCall;
        };
        addRow("acknowledged entry", "'xack', KEYS[1], 'g', '1-1'", "'xack', KEYS[1], 'g', '2-1'");
        addRow("claiming consumer", "'xclaim', KEYS[1], 'g', 'bob', 0, '1-1'",
               "'xclaim', KEYS[1], 'g', 'eve', 0, '1-1'");
        addRow("start of a group", "'xgroup', 'create', KEYS[1], 'h', '0'", "'xgroup', 'create', KEYS[1], 'h', '$'");
        addRow("new delivery", "'xreadgroup', 'group', 'g', 'ada', 'streams', KEYS[1], '>'", "'xlen', KEYS[1]");
        addRow("deleted group", "'xlen', KEYS[1]", "'xgroup', 'destroy', KEYS[1], 'g'");
    }

    void keptStreamCaseComparesConsumerGroups()
    {
        QFETCH(QByteArray, call);
        QFETCH(QByteArray, changedCall);
        TestServer server;
        server.runPipeline({{"XADD", "s", "1-1", "f", "a"},
                            {"XADD", "s", "2-1", "f", "b"},
                            {"XADD", "s", "3-1", "f", "c"},
                            {"XGROUP", "CREATE", "s", "g", "0"},
                            {"XREADGROUP", "GROUP", "g", "ada", "COUNT", "2", "STREAMS", "s", ">"}});
        const QByteArray script = "redis.call(" + call + ')';
        QVERIFY(saveTestCase(server, createFile("group.lua", script), {script, {"s"}}));
        VERIFY_CONTAINS(runCheck().stdoutData, "1 passed, 0 failed.");
        createFile("group.lua", "redis.call(" + changedCall + ')');
        VERIFY_CONTAINS(runCheck().stdoutData, "0 passed, 1 failed.");
    }

    void savedCaseComparesFieldTtls()
    {
        TestServer server;
        server.runCommand({"HSET", "h", "a", "1"});
        if (server.runCommand({"HPEXPIRE", "h", "7200000", "FIELDS", "1", "a"}).isError())
            QSKIP("The server has no HPEXPIRE. Select Redis 7.4 or later with LOCKSCOPE_REDIS_SERVER.");
        const QByteArray script = "redis.call('hpersist', KEYS[1], 'fields', 1, 'a')";
        QVERIFY(saveTestCase(server, createFile("persist.lua", script), {script, {"h"}}));
        QCOMPARE(runCheck().exitCode, 0);
        createFile("persist.lua", "return nil");
        VERIFY_CONTAINS(runCheck().stdoutData, "HPTTL h FIELDS 1 a returned");
    }

    void lintAndCheckFollowLinkedDirectories()
    {
        const QTemporaryDir targetDirectory;
        QVERIFY(writeFile(targetDirectory.filePath("unlock.lua"), "return redis.call('del', KEYS[1])"));
        QVERIFY(writeFile(targetDirectory.filePath("unlock.test.json"),
                          createCaseFileJson(R"({"name": "n", "arguments": "1 k", "reply": 1})")));
        QVERIFY(QFile::link(targetDirectory.path(), m_directory->filePath("linked")));
        QVERIFY(QFile::link(targetDirectory.path(), m_directory->filePath("same")));
        QVERIFY(QFile::link(m_directory->path(), targetDirectory.filePath("cycle")));
        const CliResult lintRun = runCli({"lint", m_directory->path()});
        VERIFY_CONTAINS(lintRun.stdoutData, "linked/unlock.lua:1:");
        VERIFY_CONTAINS(lintRun.stderrData, "in 1 script.");
        VERIFY_CONTAINS(runCheck().stdoutData, "0 passed, 1 failed.");
    }

    void lintAndCheckReportDanglingLinks()
    {
        createFile("a.lua", "return 1");
        QVERIFY(QFile::link("missing", m_directory->filePath("a.test.json")));
        QVERIFY(QFile::link("missing", m_directory->filePath("b.lua")));
        VERIFY_CONTAINS(runCli({"lint", m_directory->path()}).stdoutData, "[unreadable]");
        const CliResult run = runCheck();
        QCOMPARE(run.exitCode, 1);
        VERIFY_CONTAINS(run.stdoutData, "The file a.test.json does not exist.");
    }
};

LOCKSCOPE_TEST(CheckCommandTest)

} // namespace lockscope::test

#include "CheckCommandTest.moc"
