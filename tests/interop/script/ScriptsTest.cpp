#include "core/script/callparser/ExportFormat.h"
#include "core/script/lint/Lint.h"
#include "tests/interop/LibraryClient.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

class ScriptsTest : public QObject {
    Q_OBJECT

    /// Returns the program template `host`, with its SNIPPET line repeated for each of `calls` in `exportFormat`.
    static QByteArray buildHostProgram(const QString& host, const ExportFormat& exportFormat,
                                       const QList<ScriptCall>& calls)
    {
        QFile file(getSourcePath("tests/interop/script/hosts/" + host + ".txt"));
        QByteArray program;
        for (file.open(QIODevice::ReadOnly); !file.atEnd();) {
            const QByteArray line = file.readLine();
            for (const ScriptCall& call : line.contains("SNIPPET") ? calls : calls.first(1))
                program += QByteArray(line).replace("SNIPPET", exportFormat.formatCommand({call}).toUtf8());
        }
        return program;
    }

private slots:
    void eachExportFormatSendsIdenticalBytes_data()
    {
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("command");
        const char* javaCommand = "cp program Host.java && java -cp \"$LOCKSCOPE_INTEROP_DIR/spring/lib/*\" Host.java";
        QTest::newRow("prompt") << "plain" << "redis-cli -p $PORT < program";
        QTest::newRow("shell") << "plain"
                               << "printf 'alias redis-cli=\"redis-cli -p %s\"\\n' $PORT | cat - program | sh";
        QTest::newRow("jedis") << "java" << javaCommand;
        QTest::newRow("spring") << "java" << javaCommand;
        QTest::newRow("python") << "python" << "\"$LOCKSCOPE_INTEROP_DIR/python/bin/python\" program";
        QTest::newRow("node") << "node" << "NODE_PATH=\"$LOCKSCOPE_INTEROP_DIR/node/node_modules\" node program";
        QTest::newRow("go") << "go" << "cp program main.go && cp \"$LOCKSCOPE_INTEROP_DIR\"/go/go.* . && go run .";
    }

    void eachExportFormatSendsIdenticalBytes()
    {
        QFETCH(QString, host);
        QFETCH(QString, command);
        QByteArray allByteValues;
        for (int byte = 0; byte < 256; ++byte)
            allByteValues += char(byte);
        const QList<ScriptCall> calls{
            {"return {}"},
            {"-- 한글 %1 \\u0041\nreturn {'a', \"b\"}\n", {"锁 🔑", ""}, {"$HOME `id` ${x} it's \\", "-x", "a\nb"}},
            {"return {'\xff'}\r\n", {allByteValues}, {"\u2028\ufeff", "\t"}},
        };
        const QList<ExportFormat> exportFormats = getExportFormats();
        const QTemporaryDir directory;
        QFile program(directory.filePath("program"));
        QVERIFY(program.open(QIODevice::WriteOnly));
        program.write(buildHostProgram(
            host, *std::ranges::find(exportFormats, QString(QTest::currentDataTag()), &ExportFormat::id), calls));
        program.close();

        TestServer server;
        MonitorLog log(server);
        QProcess process;
        process.setWorkingDirectory(directory.path());
        process.setEnvironment(QProcess::systemEnvironment()
                               << "REDIS_URL=" + server.getUrl() << "REDISCLI_AUTH=" + server.endpoint().password
                               << "PORT=" + QString::number(server.endpoint().port));
        process.start("sh", {"-c", command});
        QVERIFY(process.waitForFinished(400'000));
        QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
        QCOMPARE(log.takeCommands("EVAL"),
                 QList<Command>({calls[0].buildCommand(), calls[1].buildCommand(), calls[2].buildCommand()}));
    }

    void lintAcceptsLibraryLockScripts_data()
    {
        QTest::addColumn<QByteArray>("kinds");
        QTest::newRow("redisson3") << QByteArray("lock fair fenced read write");
        QTest::newRow("redisson4") << QByteArray("lock fair fenced read write");
        QTest::newRow("spring") << QByteArray("spin pub-sub lock4j");
        QTest::newRow("python") << QByteArray("redis-py python-redis-lock pottery");
        QTest::newRow("node") << QByteArray("redlock mutex semaphore multi-semaphore");
        QTest::newRow("go") << QByteArray("redsync");
        QTest::newRow("php") << QByteArray("symfony symfony-read laravel-cache");
    }

    void lintAcceptsLibraryLockScripts()
    {
        QFETCH(QByteArray, kinds);
        TestServer server;
        MonitorLog log(server);
        LibraryClient client(QTest::currentDataTag(), {server.endpoint()});
        for (const QByteArray& kind : kinds.split(' ')) {
            VERIFY_STARTS_WITH(client.sendRequest("lock " + kind + " lock:" + kind), "locked");
            QCOMPARE(client.sendRequest("unlock " + kind + " lock:" + kind), "unlocked");
        }

        const QList<Command> commands = log.takeCommands();
        QHash<QByteArray, QByteArray> scripts;
        for (const Command& command : commands) {
            const ScriptCall sentCall{command.value(command[0] == "SCRIPT" ? 2 : 1)};
            scripts[sentCall.computeSha()] = sentCall.script;
        }
        int checkedCount = 0;
        QStringList findings;
        for (const Command& command : commands) {
            if (!command[0].startsWith("EVAL"))
                continue;
            ++checkedCount;
            const int numkeys = command[2].toInt();
            const ScriptCall call{scripts.value(command[1], command[1]), command.mid(3, numkeys),
                                  command.mid(3 + numkeys)};
            for (const ScriptFinding& finding : analyseScript(call).findings) {
                // These findings apply to the arguments of one call, and are not defects of the script.
                if (!finding.id.startsWith("unused") && finding.id != "cross-slot")
                    findings.append(finding.message + " in " + call.script.mid(finding.span.begin, 120));
            }
        }
        QCOMPARE_GT(checkedCount, 0);
        QVERIFY2(findings.isEmpty(), qPrintable(findings.join(u'\n')));
    }

    void lintHasNoFalsePositivesOnLibraryScripts()
    {
        const QRegularExpression truePositivePattern(QStringList{
            "^arg-as-key (bull|bullmq|redisson-.*Multimap)",   // These scripts build keys from ARGV, and rely on hash
                                                               // tags.
            "^global .*Redisson(List|Set)MultimapValues",      // These scripts use undeclared variables.
            "^nil-compare .*RedissonExecutorService",          // SET NX is compared with nil.
            "^syntax .*RedissonJsonBucket",                    // The source contains "thenredis".
            "^(global|syntax) redisson-4.*RedissonTimeSeries", // Fragments that javac concatenates into complete
                                                               // scripts.
            "^unknown-command .*RedissonGcra",                 // No released server has the GCRA command.
        }
                                                         .join(u'|'));
        const QTemporaryDir directory;
        QCOMPARE(QProcess::execute("python3", {getSourcePath("tests/interop/script/extract.py"),
                                               qEnvironmentVariable("LOCKSCOPE_INTEROP_DIR"), directory.path()}),
                 0);
        const QJsonArray files = runCli({"lint", directory.path(), "--json"}).parseJson().value("files").toArray();
        QStringList findings;
        for (const QJsonValue file : files) {
            for (const QJsonValue finding : file["findings"].toArray())
                findings.append(finding["id"].toString() + u' '
                                + QDir(directory.path()).relativeFilePath(file["path"].toString()));
        }
        qInfo("%lld findings in %lld scripts", findings.size(), files.size());
        QCOMPARE_GT(files.size(), 700);
        findings.removeIf([&](const QString& finding) { return finding.contains(truePositivePattern); });
        QVERIFY2(findings.isEmpty(), qPrintable(findings.join(u'\n')));
    }
};

LOCKSCOPE_TEST(ScriptsTest)

} // namespace lockscope::test

#include "ScriptsTest.moc"
