#include "core/locks/formats/FormatFiles.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Files.h"
#include "core/locks/formats/declarative/FormatGenerator.h"
#include "core/locks/inspect/FormatPreview.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lockscope::test {

class FormatFilesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_server.runCommand({"FLUSHALL"}); }

    /// The files in tests/data/formats use format version 1, and the manual quotes billing-run.json in full.
    void documentedFormatSupportsListReleaseAndWake()
    {
        const QString directory = getSourcePath("tests/data/formats");
        const QByteArray manual = readTextFile(getSourcePath("docs/own-formats.md")).value();
        VERIFY_CONTAINS(manual, readTextFile(directory + "/billing-run.json").value());

        runCommands(m_server, "HSET billing:7:guard worker web-1|88 depth 2 started 1767323045\nSET billing:7:note x\n"
                              "HSET billing:8:guard note 1");
        QCOMPARE(runCli({"locks", m_server.getUrl(), "--possible", "--json"}).parseJson()["locks"].toArray().size(), 0);
        ChannelListener waiter(m_server.endpoint(), "billing:7:free");
        const QJsonArray locks =
            runCli({"locks", m_server.getUrl(), "--formats", directory, "--json"}).parseJson()["locks"].toArray();
        QCOMPARE(locks.size(), 1);
        QCOMPARE(locks.first()["format"].toString(), "billing-run");
        QCOMPARE(locks.first()["holders"][0]["owner"].toString(), "web-1|88");
        QCOMPARE(locks.first()["holders"][0]["count"].toInt(), 2);
        QCOMPARE(locks.first()["waiters"].toInt(), 1);

        qputenv("LOCKSCOPE_FORMATS", directory.toUtf8());
        const CliResult run =
            runCli({"release", m_server.getUrl(), "--key", "billing:7:guard", "--owner", "web-1|88", "--yes"});
        qunsetenv("LOCKSCOPE_FORMATS");
        QVERIFY2(run.exitCode == 0, run.stderrData);
        QCOMPARE(waiter.collectMessages(), QByteArrayList{"7"});
        QCOMPARE(m_server.runCommand({"DBSIZE"}).integer, 2);
    }

    void releaseDeletesOnlyDeclaredKeysAndJournalsThem()
    {
        const QTemporaryDir directory;
        QVERIFY(writeFile(directory.filePath("a.json"),
                          R"({"version": 1, "id": "a", "key": "a:*", "litter": [{"key": "lease:<owner>"}]})"));
        QVERIFY(writeFile(directory.filePath("b.json"),
                          R"({"version": 1, "id": "b", "key": "b:<n>", "wake": {"list": "jobs:<n>"}})"));
        runCommands(m_server, "MSET a:1 w1 b:1 w1 lease: kept lease:w1 litter\nRPUSH jobs:1 first second");
        const auto runRelease = [&](const char* key, const char* flag = "--yes") {
            return runCli(
                {"release", m_server.getUrl(), "--formats", directory.path(), "--key", key, "--owner", "w1", flag});
        };
        const CliResult planRun = runRelease("a:1", "--json");
        QVERIFY2(planRun.stderrData.contains("may also delete these keys: lease:w1."), planRun.stderrData);
        QCOMPARE(runRelease("a:1").exitCode, 0);
        VERIFY_CONTAINS(readTextFile(getDataPath("journal.jsonl")).value(), R"("value":"litter")");
        QCOMPARE(runRelease("b:1").exitCode, 0);
        QCOMPARE(m_server.runCommand({"EXISTS", "a:1", "b:1", "lease:w1"}).integer, 0);
        QCOMPARE(m_server.runCommand({"GET", "lease:"}).bytes, "kept");
        QCOMPARE(m_server.runCommand({"LLEN", "jobs:1"}).integer, 2);
    }

    void formatsOptionReadsSingleFile()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("mine.json");
        QVERIFY(writeFile(path, R"({"version": 1, "id": "mine", "key": "mine:*"})"));
        m_server.runCommand({"SET", "mine:1", "w1"});
        for (const QStringList& options :
             {QStringList{"--formats", path}, QStringList{"--formats", path, "--formats", directory.path()}}) {
            const CliResult run = runCli(QStringList{"locks", m_server.getUrl(), "--json"} + options);
            QCOMPARE(run.parseJson().value("locks")[0]["format"], "mine");
        }
    }

    void danglingLinkInFormatDirectoryIsRefused()
    {
        const QTemporaryDir directory;
        QVERIFY(QFile::link("missing", directory.filePath("team.json")));
        const CliResult run = runCli({"locks", m_server.getUrl(), "--formats", directory.path()});
        QCOMPARE(run.exitCode, 2);
        VERIFY_CONTAINS(run.stderrData, "The file team.json does not exist.");
    }

    void controlCharactersInFormatTextsAreEscaped()
    {
        const QTemporaryDir directory;
        QVERIFY(writeFile(directory.filePath("a.json"),
                          R"({"version": 1, "id": "a", "key": "a:*", "title": "T\u001bc",)"
                          R"( "clue": "\u001bM", "aftermath": "\u001bM", "libraries": ["\u001bM"]})"));
        m_server.runCommand({"SET", "a:1", "w1"});
        QByteArray output;
        for (const QStringList& arguments :
             {QStringList{"locks"}, QStringList{"locks", "--csv"}, QStringList{"report", "--key", "a:1"},
              QStringList{"release", "--key", "a:1", "--owner", "w1"}}) {
            const CliResult run = runCli(arguments + QStringList{m_server.getUrl(), "--formats", directory.path()});
            output += run.stdoutData + run.stderrData;
        }
        VERIFY_CONTAINS(output, R"(T\x1bc)");
        QCOMPARE(output.count('\x1b'), 0);
    }

    void generatedFormatKeepsLockSuffix() { QCOMPARE(generateFormatDraft({"cart:a1b2_LOCK"})["key"], "cart:*_LOCK"); }

    void validationErrorNamesFileAndField_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("message");
        const auto addRow = [](const QByteArray& fields, const char* message) {
            QTest::newRow(message) << R"({"version": 1, "id": "a", )" + fields + '}' << QString(message);
        };
        addRow(R"("keys": "a:*")", "keys: ");
        addRow(R"("key": "*")", "key: The pattern would match every key");
        addRow(R"("key": 7)", "key: The value must be a non-empty string");
        addRow(R"("key": "a:<uuuid>")", "key: <uuuid> is not a known shape");
        addRow(R"("key": "a:<hex")", "key: A < is not closed");
        addRow(R"("key": "a:*", "release": "return 1")", "release: The value must be one of: string, count");
        addRow(R"("key": "a:*", "script": "return 1")", "script: Unknown field");
        addRow(R"("key": "a:*", "release": "record")",
               "owner_field: The field is required when \"release\" is \"record\"");
        addRow(R"("key": "a:*", "owner_field": "by")", "owner_field: The field is not allowed when");
        addRow(R"("key": "a:*", "wake": {"channel": "c:<name>"})", "wake: The key has no part <name>");
        addRow(R"("variants": [{"key": "a:*"}, {"key": "b:*", "certainty": "very"}])", "variants[2].certainty: ");
        addRow("\"key\": \"a:*\"\n\"value\": \"1\"", "Line 2: ");
        QTest::newRow("newer") << QByteArray(R"({"version": 2, "what": 1})") << "version: The file requires a newer";
        QTest::newRow("ours") << QByteArray(R"({"version": 1, "id": "huey", "key": "a:*"})") << "id: The format id";
        QTest::newRow("list") << QByteArray("[]") << "The value must be a JSON object";
    }

    void validationErrorNamesFileAndField()
    {
        QFETCH(QByteArray, json);
        QFETCH(QString, message);
        const QTemporaryDir directory;
        QVERIFY(writeFile(directory.filePath("a.json"), json));
        const CliResult run = runCli({"locks", m_server.getUrl(), "--formats", directory.path()});
        QCOMPARE(run.exitCode, 2);
        QVERIFY2(run.stderrData.contains((directory.filePath("a.json") + ": " + message).toUtf8()), run.stderrData);
    }

    void parserAcceptsBomCrlfAndMixedCase()
    {
        const QTemporaryDir directory;
        QVERIFY(writeFile(directory.filePath("A.JSON"), "\xef\xbb\xbf\r\n{\"version\": 1,\r\n \"id\": \"Ours\", "
                                                        "\"release\": \"String\", \"key\": \"a:<UUID>\"} \r\n\r\n"));
        const FormatFiles files = readFormatFiles({directory.path(), directory.filePath("missing")});
        QCOMPARE(files.definitions.value(0).id, "ours");
        QCOMPARE(files.errors, QStringList{directory.filePath("missing") + " is not a readable directory."});
    }

    void patternMatchAvoidsExponentialBacktracking()
    {
        const Pattern pattern = Pattern::parse("*a*a*a*a*a*<hex:3>b*").value();
        QVERIFY(!pattern.matches(QByteArray(300, 'a')));
        QVERIFY(pattern.matches(QByteArray(300, 'a') + 'b'));
    }

    void generatedFormatMatchesExampleKey_data()
    {
        QTest::addColumn<QByteArray>("command");
        QTest::addColumn<QString>("release");
        QTest::addColumn<QString>("holder");
        const auto addRow = [](const char* command, const char* release, const char* holder) {
            QTest::newRow(command) << QByteArray(command) << QString(release) << QString(holder);
        };
        addRow("SET job:42:guard web-1", "string", "web-1");
        addRow("SET a*b<c>?[:7 11111111-1111-4111-8111-111111111111", "string", "11111111…");
        addRow(R"(SET "작업\\\xff:7" web-1)", "string", "web-1");
        addRow(R"(SET "\xac\xed\x00\x05t\x00\x05job:7" web-1)", "string", "web-1");
        addRow("HSET job:42 lockedAt 1767323045 lockedBy web-1 depth 2", "record", "web-1");
        addRow("HSET job:42 web-1 2", "hash", "web-1");
        addRow("HSET job:42 web-1 1767323045", "field", "web-1");
    }

    void generatedFormatMatchesExampleKey()
    {
        QFETCH(QByteArray, command);
        runCommands(m_server, command);
        std::optional<KeyReadResult> example;
        readExampleKey(m_fixture.deployment(), m_server.runCommand({"RANDOMKEY"}).bytes, this,
                       [&](const KeyReadResult& readResult) { example = readResult; });
        QVERIFY(waitUntil([&] { return example.has_value(); }));
        const QJsonObject generatedFormat = generateFormatDraft(*example->getSnapshot());
        QTEST(generatedFormat["release"].toString(), "release");

        const FormatPreview preview(m_fixture.deployment(),
                                    parseFormatDefinition(QJsonDocument(generatedFormat).toJson()).value());
        QVERIFY(waitUntil([&] { return preview.isFinished(); }));
        QCOMPARE(preview.rows().size(), 1);
        QCOMPARE(preview.rows().first().status, FormatPreview::Row::MatchStatus::Held);
        QTEST(preview.rows().first().detail, "holder");
    }

    void generatorDoesNotGuessOwnerFieldOfDataHash()
    {
        const QJsonObject generatedFormat =
            generateFormatDraft({.key = "user:1", .type = KeyType::Hash, .members = {{"name", "A"}, {"age", "7"}}});
        VERIFY_STARTS_WITH(parseFormatDefinition(QJsonDocument(generatedFormat).toJson()).error().message,
                           "owner_field: ");
    }

    void formatDoesNotMatchPartiallyReadHash()
    {
        runCommands(m_server, "HSET sess_1 data cart lock 1 pid web-1|88");
        const FormatDefinition recordFormat =
            parseFormatDefinition(
                R"({"version": 1, "id": "a", "key": "sess_*", "release": "record", "owner_field": "pid"})")
                .value();
        const FormatPreview preview(m_fixture.deployment(), recordFormat);
        QVERIFY(waitUntil([&] { return preview.isFinished(); }));
        QCOMPARE(preview.rows().first().status, FormatPreview::Row::MatchStatus::Mismatch);
    }

    void previewReportsReachingKeyLimit()
    {
        m_server.populateKeys(20'000);
        for (int i = 0; i < 300; ++i)
            m_server.runCommand({"SET", "job:" + QByteArray::number(i), i % 2 == 0 ? "0" : "1"});
        const FormatPreview preview(
            m_fixture.deployment(),
            parseFormatDefinition(R"({"version": 1, "id": "a", "key": "job:*", "release": "count"})").value());
        VERIFY_CONTAINS(preview.formatSummary(), "Still searching");
        QVERIFY(waitUntil([&] { return preview.isFinished(); }));
        QCOMPARE(preview.rows().size(), FormatPreview::maxKeyCount);
        QCOMPARE(preview.rows().last().status, FormatPreview::Row::MatchStatus::Free);
        VERIFY_CONTAINS(preview.formatSummary(), "stopped at its key limit");
    }

private:
    TestServer m_server;
    ReleaseFixture m_fixture{{m_server.endpoint()}};
};

LOCKSCOPE_TEST(FormatFilesTest)

} // namespace lockscope::test

#include "FormatFilesTest.moc"
