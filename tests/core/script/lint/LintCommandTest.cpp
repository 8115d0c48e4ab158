#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

class LintCommandTest : public QObject {
    Q_OBJECT

    QString createFile(const QString& name, const QByteArray& contents) const
    {
        const QString path = m_directory->filePath(name);
        QDir().mkpath(QFileInfo(path).path());
        return writeFile(path, contents) ? path : QString();
    }

    std::optional<QTemporaryDir> m_directory;

private slots:
    void init() { m_directory.emplace(); }

    void lintsEachLibraryFunctionSeparately()
    {
        const auto collectFindingIds = [&](const QString& name, const QByteArray& script) {
            QStringList ids;
            for (const QJsonValue finding : runCli({"lint", createFile(name, script), "--json"})
                                                .parseJson()
                                                .value("files")[0]["findings"]
                                                .toArray())
                ids.append(finding["id"].toString() + u'@' + QString::number(finding["line"].toInt()));
            return ids.join(u' ');
        };
        QCOMPARE(collectFindingIds(
                     "locks.lua",
                     "#!lua name=l\n"
                     "redis.register_function('lock', function(k, a) return redis.call('set', k[1], a[1], 'nx', "
                     "'px', 9) end)\n"
                     "redis.register_function('unlock', function(k) return redis.call('del', k[1]) end)\n"
                     "redis.register_function('reset_stats', function(k) return redis.call('del', k[1]) end)"),
                 "no-owner-check@3");
        QCOMPARE(collectFindingIds("unlock_account.lua", "return redis.call('del', KEYS[1])"), "");
        QCOMPARE(collectFindingIds("releaseLock.lua", "return redis.call('del', KEYS[1])"), "no-owner-check@1");
        QCOMPARE(
            collectFindingIds(
                "lib.lua",
                "#!lua name=l\nlocal call = redis.call\nlocal encode = cjson.encode\nredis.log(redis.LOG_NOTICE, 'x')\n"
                "redis.register_function('a-b', function() end)\nredis.register_function('c', function() "
                "end)\nredis.register_function('c', function() end)"),
            "not-loadable@2 not-loadable@3 not-loadable@5 not-loadable@7");
    }

    void findingHasLocationAndFailsLint()
    {
        const QString invalidScriptPath = createFile("lua/unlock.LUA", "\xef\xbb\xbf-- 해제\r\nlocal 한 = 1");
        createFile("fine.lua", "return redis.call('get', KEYS[7]) or ARGV[3]");
        createFile("node_modules/x/bad.lua", "return (");
        createFile(".git/bad.lua", "return (");
        createFile("notes.txt", "return (");
        const CliResult run = runCli({"lint", m_directory->path()});
        QCOMPARE(run.exitCode, 1);
        QVERIFY2(run.stdoutData.startsWith(invalidScriptPath.toUtf8() + ":2:1: error: ")
                     && run.stdoutData.count('\n') == 1,
                 run.stdoutData);
        QCOMPARE(run.stderrData, "1 finding in 2 scripts.\n");

        createFile("lua/unlock.LUA", "\xef\xbb\xbf-- 해제\r\nlocal a = '한' redis.call('del', KEYS[1])\r\n");
        const QJsonValue file = runCli({"lint", m_directory->path(), "--json"}).parseJson().value("files")[1];
        QCOMPARE(file["path"], invalidScriptPath);
        QCOMPARE(file["findings"][0]["id"], "no-owner-check");
        QCOMPARE(runCli({"lint", m_directory->path(), "--ignore", "no-owner-check"}).exitCode, 0);
        QCOMPARE(file["findings"][0]["severity"], "warning");
        QCOMPARE(file["findings"][0]["line"], 2);
        QCOMPARE(file["findings"][0]["column"], 15);

        createFile("lua/unlock.LUA", "redis.call('del', KEYS[1]) -- lockscope: ignore no-owner-check");
        QCOMPARE(runCli({"lint", m_directory->path()}).exitCode, 0);
    }

    void omittedFindingsAreStated()
    {
        QByteArray script;
        for (int index = 0; index < 50; ++index)
            script += "g" + QByteArray::number(index) + " = 1\n";
        QCOMPARE(runCli({"lint", createFile("globals.lua", script)}).stdoutData.count("not listed"), 0);
        VERIFY_CONTAINS(runCli({"lint", createFile("globals.lua", script + "last = 1")}).stdoutData,
                        "Further findings with this id are not listed: the limit is 50.");
    }

    void writesSarif()
    {
        const CliResult run = runCli({"lint", "--sarif", createFile("a b#.lua", "\nreturn os.time()")});
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(run.parseJson().value("version"), "2.1.0");
        const QJsonValue result = run.parseJson().value("runs")[0]["results"][0];
        QCOMPARE(result["ruleId"], "unknown-function");
        QCOMPARE(result["level"], "error");
        const QJsonValue location = result["locations"][0]["physicalLocation"];
        VERIFY_ENDS_WITH(location["artifactLocation"]["uri"].toString(), "/a%20b%23.lua");
        QCOMPARE(location["region"].toObject(), QJsonObject({{"startLine", 2}, {"startColumn", 8}}));
    }

    void missingOrUnreadableInputFails()
    {
        QCOMPARE(runCli({"lint"}).exitCode, 2);
        VERIFY_CONTAINS(runCli({"lint", m_directory->path()}).stderrData, "no .lua file");
        QCOMPARE(runCli({"lint", createFile("a.lua", "return 1"), m_directory->filePath("gone")}).exitCode, 2);
        const CliResult utf16Run = runCli({"lint", createFile("wide.lua", QByteArray("\xff\xfer\0", 4))});
        QCOMPARE(utf16Run.exitCode, 1);
        VERIFY_CONTAINS(utf16Run.stdoutData, "UTF-16");
    }

    void includedFilesShareDeclarations()
    {
        createFile("includes/count.lua", "local function count(key) return rcall('llen', key) end");
        createFile("main.lua", "local rcall = redis.call\n--- @include \"includes/count\"\nreturn count(KEYS[1])");
        QCOMPARE(runCli({"lint", m_directory->path()}).exitCode, 0);
    }

    void bundledScriptsPass()
    {
        const CliResult run = runCli({"lint", getSourcePath("resources/lua")});
        QVERIFY2(run.exitCode == 0, run.stdoutData);
    }
};

LOCKSCOPE_TEST(LintCommandTest)

} // namespace lockscope::test

#include "LintCommandTest.moc"
