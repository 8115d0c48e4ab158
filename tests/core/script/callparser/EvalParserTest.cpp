#include "core/base/Bytes.h"
#include "core/script/callparser/CommandTokenizer.h"
#include "core/script/callparser/ExportFormat.h"
#include "core/script/store/WorkbenchStore.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace lockscope::test {

class EvalParserTest : public QObject {
    Q_OBJECT

    static QByteArray generateRandomText(QRandomGenerator& random, const QByteArrayList& fragments,
                                         int maxFragmentCount)
    {
        QByteArray text;
        for (int count = random.bounded(maxFragmentCount + 1); count > 0; --count)
            text += fragments[random.bounded(fragments.size())];
        return text;
    }

private slots:
    void parserSkipsLogPrefix()
    {
        const ParsedEvalCommand parsed =
            parseEvalCommand("2026-12-25 03:00:01 ERROR [job-1] failed: EVAL \"return 1\" 1 k v\n(error) ERR no");
        QCOMPARE(parsed.call, (ScriptCall{"return 1", {"k"}, {"v"}}));
        for (const char* text :
             {"03:00:01 ERROR couldn't lock: EVAL \"return 1\" 1 k v", "[WARN] [main] failed: eval 'return 1' 1 k v",
              "\x1b[1;32mEVAL\x1b[0m \"return 1\" 1 k v\x1b[0m\n"})
            QCOMPARE(parseEvalCommand(text).call, parsed.call);
        const ParsedEvalCommand unquotedCommand =
            parseEvalCommand("Timeout! Command: (EVAL), params: [return redis.call('get', KEYS[1]), 1, k]");
        VERIFY_CONTAINS(unquotedCommand.warnings.value(0).message, "without quotes");
        QCOMPARE(parseEvalCommand("SET k eval \"x\" 0").error->getId(), "not-eval");
    }

    void commandForOtherDatabaseReportsMismatch()
    {
        for (const char* text : {"redis-cli -n 3 EVAL 'return 1' 0", "127.0.0.1:7001[3]> EVAL 'return 1' 0",
                                 "1700000000.1 [3 127.0.0.1:5] \"EVAL\" \"return 1\" \"0\""}) {
            QVERIFY2(parseEvalCommand(text).describeDatabaseMismatch(0).contains("database 3"), text);
            QVERIFY2(parseEvalCommand(text).describeDatabaseMismatch(3).isEmpty(), text);
        }
    }

    void parsesRecordedCommands()
    {
        QFile file(getSourcePath("tests/data/eval-lines.jsonl"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        TestServer server;
        for (const QByteArray& row : file.readAll().trimmed().split('\n')) {
            const QJsonObject expected = QJsonDocument::fromJson(row).object();
            const QByteArray text = expected["line"].toString().toUtf8();
            const ParsedEvalCommand parsed = parseEvalCommand(text);
            QVERIFY2((parsed.error ? parsed.error->getId() : QString()) == expected["error"].toString(), row);
            if (!parsed.error) {
                QCOMPARE(bytesToJson(parsed.call.keys), expected["keys"].toArray());
                QCOMPARE(bytesToJson(parsed.call.argv), expected["argv"].toArray());
            } else if (QByteArrayView remainder = text; parsed.error->kind != EvalParseError::Kind::Quoting) {
                QCOMPARE(parsed.error->redisError, server.runCommand(*tokenizePromptCommand(remainder)).bytes);
            }
        }
    }

    void tokenizerMatchesRedisCli()
    {
        const QByteArrayList fragments{" ",   " ", " ", "\t", "\v", "\"", "\"",   "'", "'", "\\",
                                       "\\x", "4", "f", "n",  "a",  "한", "\xff", "#", ",", "\u00a0"};
        QRandomGenerator random(6);
        QByteArray input;
        QList<Command> expected;
        for (int i = 0; i < 3000; ++i) {
            const QByteArray text = "EVAL \"return 1\" 0 " + generateRandomText(random, fragments, 10) + '\n';
            input += text;
            if (const ParsedEvalCommand parsed = parseEvalCommand(text); !parsed.error)
                expected.append(parsed.buildCommand());
        }
        QCOMPARE_GT(expected.size(), 1000);
        QCOMPARE_LT(expected.size(), 2800);

        TestServer server;
        MonitorLog log(server);
        QProcess cli;
        cli.setEnvironment(QProcess::systemEnvironment() << "REDISCLI_AUTH=" + server.endpoint().password);
        cli.start("redis-cli", {"-p", QString::number(server.endpoint().port)});
        cli.write(input);
        cli.closeWriteChannel();
        QVERIFY(waitUntil([&] { return cli.state() == QProcess::NotRunning; }, 300s));
        QCOMPARE(log.takeCommands("EVAL"), expected);
    }

    void parsesPastedCommandFormats()
    {
        const ScriptCall call{"return\n1", {"k"}, {"a b"}};
        for (const char* text : {
                 "\xef\xbb\xbf# note\r\n\r\n  eval \"return\r\n1\" 1 k 'a b'\r\n\r\n",
                 "# note\reval \"return\r1\" 1 k 'a b'\r",
                 "127.0.0.1:6379[2]> EVAL \"return\\n1\" 1 k \"a b\"\n(integer) 1\n127.0.0.1:6379> ",
                 "$ docker exec r redis-cli -h \"$H\" -a secret --tls \\\n EVAL 'return\n1' 1 k a\\ b | cat",
                 "OK\n1700.5 [0 [::1]:5] \"EVAL\" \"return\\n1\" \"1\" \"k\" \"a b\"\n1700.6 [0 lua] \"get\" \"k\"",
             }) {
            QVERIFY2(parseEvalCommand(text)
                         == (ParsedEvalCommand{.call = call, .database = parseEvalCommand(text).database}),
                     text);
        }
        QVERIFY(parseEvalCommand("eval_ro x 0").isReadOnly);
        QCOMPARE(parseEvalCommand("EVALSHA abc 1 k").buildCommand(), Command({"EVALSHA", "abc", "1", "k"}));
        QCOMPARE(parseEvalCommand("redis-cli EVAL \"$(cat s.lua)\" 0").scriptFile, "s.lua");
        QCOMPARE(parseEvalCommand("redis-cli --eval s.lua k , a ,").call, ScriptCall({"", {"k"}, {"a", ","}}));
        QCOMPARE(parseEvalCommand("redis-cli EVAL x 1 $KEY").error->getId(), "quoting");
        QCOMPARE(parseEvalCommand("EVAL a 0\nEVAL b 0").error->getId(), "several-commands");
        QCOMPARE(parseEvalCommand("EVAL " + QByteArray(maxScriptSize + 1, 'x') + " 0").error->getId(), "too-large");
    }

    void parseErrorSuggestsFix()
    {
        const ParsedEvalCommand numkeysTooLarge = parseEvalCommand("EVAL \"return ARGV[1]\" 3 lock:a tok");
        VERIFY_CONTAINS(numkeysTooLarge.error->reason, "only 2 arguments");
        QCOMPARE(numkeysTooLarge.error->fixLabel, "Set numkeys to 1");
        const ParsedEvalCommand numkeysOmitted = parseEvalCommand("EVAL \"return 1\" lock:a tok");
        VERIFY_STARTS_WITH(numkeysOmitted.error->reason, "Expected numkeys, but found \"lock:a\"");
        QCOMPARE(numkeysOmitted.call, ScriptCall({"return 1", {"lock:a"}, {"tok"}}));
        const ParsedEvalCommand curlyQuoted = parseEvalCommand("EVAL “return 1” 0");
        VERIFY_CONTAINS(curlyQuoted.error->reason, "curly quotes");
        QCOMPARE(curlyQuoted.call.script, "return 1");
    }

    void randomInputParsesAndExportRoundTrips()
    {
        const QByteArrayList fragments{"EVAL ", "redis-cli ", "--eval ", "--quoted-input ",
                                       "-a ",   "1 ",         " ",       "\n",
                                       "\r",    "\"",         "'",       "\\",
                                       "\\x",   "$",          "$'",      "`",
                                       "; ",    "|",          "#",       "> ",
                                       ", ",    "“",          "\xff",    "k",
                                       "%1",    "1.5 [0 x] "};
        QRandomGenerator random(7);
        for (int i = 0; i < 3000; ++i) {
            const ParsedEvalCommand parsedRandomText = parseEvalCommand(generateRandomText(random, fragments, 14));
            QVERIFY(!parsedRandomText.error || !parsedRandomText.error->reason.isEmpty());
            const ParsedEvalCommand parsed{{generateRandomText(random, fragments, 5),
                                            {generateRandomText(random, fragments, 3)},
                                            {generateRandomText(random, fragments + QByteArrayList{{"\0", 1}}, 3)}}};
            for (const ExportFormat& format : getExportFormats().first(2))
                QVERIFY2(parseEvalCommand(format.formatCommand(parsed).toUtf8()) == parsed,
                         qPrintable(format.formatCommand(parsed)));
        }
    }

    void explainCommandReportsKeysAndErrors()
    {
        const CliResult validRun = runCli({"explain", "--json"}, "EVAL \"return ARGV[1]\" 2 lock:a tok\n");
        QCOMPARE(validRun.exitCode, 0);
        QCOMPARE(validRun.parseJson()["keys"].toArray(), QJsonArray({"lock:a", "tok"}));
        QCOMPARE(validRun.parseJson()["findings"].toArray().first()[u"id"], "unbound-arg");
        const CliResult invalidRun = runCli({"explain", "--json"}, "EVAL x -1");
        QCOMPARE(invalidRun.exitCode, 1);
        QCOMPARE(invalidRun.parseJson()["error"].toObject()["kind"], "numkeys-negative");
        VERIFY_CONTAINS(runCli({"explain"}, "redis-cli --eval s.lua 1 lock:a tok").stdoutData, "lock:a , tok");
    }

    void storeRoundTripsBytesAndPreservesCorruptFile()
    {
        const QTemporaryDir directory;
        const ScriptCall call{"return '\xff'", {""}, {QByteArray("\0\n", 2)}};
        WorkbenchStore(directory.path()).setTabStates({{"a", "/a.lua", call, true}});
        QCOMPARE(WorkbenchStore(directory.path()).tabStates().first().call, call);
        QCOMPARE(WorkbenchStore(directory.path()).bindSavedArguments("/a.lua", call.script), call);

        QFile file(directory.filePath("window-1.json"));
        QVERIFY(file.resize(10));
        WorkbenchStore(directory.path()).setTabStates({});
        VERIFY_CONTAINS(WorkbenchStore(directory.path()).errorMessage(), "damaged");
        QCOMPARE(file.size(), 10);
    }

    void historyFileContainsNoReply()
    {
        const QTemporaryDir directory;
        const ScriptCall call{"return redis.call('get', KEYS[1])", {"token"}};
        WorkbenchStore(directory.path()).recordRun({QDateTime::currentDateTimeUtc(), call, "\"s3cret\"", false, true});
        QCOMPARE(readTextFile(directory.filePath("window-1.json"))->count("s3cret"), 0);
        const RunHistoryEntry restoredEntry = WorkbenchStore(directory.path()).history().value(0);
        QCOMPARE(restoredEntry.call, call);
        QCOMPARE(restoredEntry.isDryRun, true);
    }
};

LOCKSCOPE_TEST(EvalParserTest)

} // namespace lockscope::test

#include "EvalParserTest.moc"
