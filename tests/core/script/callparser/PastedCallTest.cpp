#include "core/base/Files.h"
#include "core/script/callparser/ExportFormat.h"
#include "core/script/lint/Lint.h"
#include "core/script/testcase/Expectation.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QProcess>
#include <QRandomGenerator>

namespace lockscope::test {

class PastedCallTest : public QObject {
    Q_OBJECT

    /// Parses `text`. Returns the command in redis-cli syntax, followed by `!id` for the parse error and `?id` for each
    /// warning.
    static QString formatParseResult(const QByteArray& text)
    {
        const ParsedEvalCommand parsed = parseEvalCommand(text);
        QStringList parts{parsed.hasUsableCall() ? formatPromptCommand(parsed.buildCommand()) : QString()};
        if (parsed.error)
            parts.append('!' + parsed.error->getId());
        if (!parsed.missingScriptReason.isEmpty())
            parts.append("?script");
        for (const EvalParseWarning& warning : parsed.warnings)
            parts.append('?' + warning.id);
        return parts.join(u' ').trimmed();
    }

    /// Returns each sample text of pasted-calls.txt with the expected parse result from its header line.
    static QList<std::pair<QByteArray, QString>> readSamples()
    {
        QList<std::pair<QByteArray, QString>> sampleList;
        for (const QString& sampleText :
             QString::fromUtf8(readTextFile(getSourcePath("tests/data/pasted-calls.txt")).value())
                 .split("\n=== ")
                 .mid(1))
            sampleList.append({sampleText.section(u'\n', 1).toUtf8(), sampleText.section(u'\n', 0, 0)});
        return sampleList;
    }

private slots:
    void parsesSourceCodeAndLogs_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expectedResult");
        for (int sampleNumber = 0; const auto& [text, expectedResult] : readSamples())
            QTest::addRow("%d", ++sampleNumber) << text << expectedResult;
    }

    void parsesSourceCodeAndLogs()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expectedResult);
        QCOMPARE(formatParseResult(text), expectedResult);
        QCOMPARE(formatParseResult("\xef\xbb\xbf" + text.replace('\n', "\r\n")), expectedResult);
    }

    void exportFormatsRoundTrip()
    {
        for (const ScriptCall& call :
             {ScriptCall{"-- \"한\" \\\nreturn ARGV[1]\n", {"a b", "k"}, {"", "5", "x,y)"}},
              ScriptCall{"return 1", {}, {QByteArray("\xff\0", 2)}}, ScriptCall{{}, {"k"}, {"v"}, "take"}}) {
            for (const ExportFormat& format : getExportFormats()) {
                const QString text = format.formatCommand({call});
                QVERIFY2(parseEvalCommand(text.toUtf8()).call == call,
                         qPrintable(text + " → " + formatParseResult(text.toUtf8())));
            }
        }
    }

    void parsesRedisCliSlowlogOutput()
    {
        TestServer server({"slowlog-log-slower-than 0", "requirepass ''"});
        const ScriptCall call{"return ARGV[1]", {"order:42"}, {"a b", "7"}};
        server.runCommand(call.buildCommand());
        for (const char* outputOption : {"--no-raw", "--raw"}) {
            QProcess cli;
            cli.start("redis-cli",
                      {"-p", QString::number(server.endpoint().port), outputOption, "SLOWLOG", "GET", "20"});
            QVERIFY(cli.waitForFinished());
            const QByteArray text = cli.readAllStandardOutput();
            QVERIFY2(parseEvalCommand(text).call == call, text);
        }
    }

    void ambiguousCallIsRefusedWithWrite()
    {
        TestServer server;
        const QByteArray source = "r.eval(\"return redis.call('set', KEYS[1], 1)\", 1, name)";
        QCOMPARE(runCli({"explain", "--json"}, source).parseJson().value("findings")[0]["id"], "fill-in");
        QCOMPARE(runCli({"eval", server.getUrl(), "--write"}, source).exitCode, 1);
        QCOMPARE(runCli({"eval", server.getUrl(), "--dry-run"}, source).exitCode, 0);
        const QByteArray pushCommand = R"lua(EVAL "return redis.call('rpush', KEYS[1], unpack(ARGV))" 1 q job)lua";
        for (const QByteArray& commandWithSuffix : QByteArrayList{
                 "2026-01-05 10:00:01 ERROR failed: " + pushCommand + " took 15ms",
                 "• " + pushCommand + ": this one is valid",
                 "redis: 2026/01/05 10:00:01 evalsha " + QByteArray(40, 'a') + " 1 k v: NOSCRIPT No matching script."})
            QVERIFY2(runCli({"eval", server.getUrl(), "--write"}, commandWithSuffix).stderrData.contains("a comment?"),
                     commandWithSuffix);
        QCOMPARE(server.runCommand({"DBSIZE"}).integer, 0);
        QCOMPARE(runCli({"eval", server.getUrl(), "--write"}, "10:00:01 INFO " + pushCommand).stdoutData,
                 "(integer) 1\n");
    }

    void parsesTruncatedAndSplicedInputSafely()
    {
        QRandomGenerator random(15);
        const auto sampleList = readSamples();
        const auto pickFragment = [&] {
            const QByteArray& text = sampleList[random.bounded(sampleList.size())].first;
            return random.bounded(2) == 0 ? text.first(random.bounded(text.size()))
                                          : text.sliced(random.bounded(text.size()));
        };
        for (int iteration = 0; iteration < 1500; ++iteration) {
            const QByteArray text = iteration % 2 == 0 ? pickFragment() : QByteArray(pickFragment() + pickFragment());
            const ParsedEvalCommand parsed = parseEvalCommand(text);
            QVERIFY2(!parsed.error || !parsed.error->reason.isEmpty(), text);
        }
    }

    void callLimitIsReported_data()
    {
        QTest::addColumn<QString>("callTemplate");
        QTest::newRow("source") << "r.eval('return 1', 1, 'k%1')\n";
        QTest::newRow("slowlog") << "1) 1) (integer) %1\n   4) 1) \"eval\"\n      2) \"return 1\"\n      3) \"0\"\n";
        QTest::newRow("Redisson") << "command: (EVAL), params: [return 1, 1, k%1]\n";
        QTest::newRow("quoted") << "line = \"EVAL 'return %1' 0\"\n";
    }

    void callLimitIsReported()
    {
        QFETCH(QString, callTemplate);
        const auto explainCalls = [&](int callCount) {
            QString text;
            for (int i = 0; i < callCount; ++i)
                text += callTemplate.arg(i);
            return runCli({"explain", "--json"}, text.toUtf8()).parseJson().value("error")["message"].toString();
        };
        VERIFY_CONTAINS(explainCalls(200), "The text contains 200 commands");
        VERIFY_CONTAINS(explainCalls(250), "more than 200 calls, and only the first 200 were read");
    }
};

LOCKSCOPE_TEST(PastedCallTest)

} // namespace lockscope::test

#include "PastedCallTest.moc"
