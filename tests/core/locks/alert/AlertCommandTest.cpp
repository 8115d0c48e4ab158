#include "core/base/Files.h"
#include "core/locks/alert/FindingHook.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"
#include "tests/support/WatchProcess.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace lockscope::test {

class AlertCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;

    QByteArray readOutputFile(const QString& name) const
    {
        QFile file(m_directory.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void checkIgnoresMutedFindingsButJsonListsThem()
    {
        TestServer server;
        runCommands(server, "SET lock:leader:1 tok");
        const auto runCheck = [&](const QString& muteRule) {
            return runCli({"locks", server.getUrl(), "--check", "--json", "--mute", muteRule});
        };
        for (const char* muteRule : {"lock:leader:*", "No-Expiry = lock:leader:*"}) {
            const CliResult run = runCheck(muteRule);
            QCOMPARE(run.exitCode, 0);
            VERIFY_CONTAINS(run.stdoutData, R"("id":"no-expiry")");
            VERIFY_CONTAINS(run.stdoutData, R"("muted":true)");
        }
        for (const char* muteRule : {"lock:other:*", "long-held=*"}) {
            const CliResult run = runCheck(muteRule);
            QCOMPARE_EQ(run.exitCode, 1);
            VERIFY_NOT_CONTAINS(run.stdoutData, "muted");
        }
        QCOMPARE(runCheck("no-expiry=").exitCode, 2);
        VERIFY_CONTAINS(runCheck("noexpiry=*").stderrData, "Unknown finding id");

        runCommands(server, "CONFIG SET maxmemory 1gb\nCONFIG SET maxmemory-policy volatile-ttl");
        QCOMPARE(runCheck("*").exitCode, 1);
        runCommands(server, "DEL lock:leader:1");
        QCOMPARE(runCheck("evictable=*").exitCode, 0);
    }

    void onFindingRunsProgramWithoutShellOrPassword()
    {
        const QString programFile = m_directory.filePath("tell me; exit");
        QVERIFY(writeFile(
            programFile, "#!/bin/sh\necho \"noise $# [$REDISCLI_AUTH]\"\ncat >> \"$(dirname \"$0\")/told\"\nexit 7\n"));
        TestServer server;
        VERIFY_CONTAINS(runCli({"watch", server.getUrl(), "--on-finding", programFile}).stderrData,
                        "not a program that can be run");
        QVERIFY(QFile::setPermissions(programFile, QFile::ReadOwner | QFile::ExeOwner));

        runCommands(server, "SET \"lock:$(echo a)\" tok\nSET lock:leader tok");
        qputenv("REDISCLI_AUTH", server.endpoint().password);
        WatchProcess watcher({server.getAddress(), "--on-finding", programFile, "--mute", "lock:leader"});
        qunsetenv("REDISCLI_AUTH");
        QVERIFY(watcher.waitForOutput("noise 0 []"));
        QVERIFY(watcher.waitForOutput("exited with status 7"));
        QVERIFY(watcher.waitForOutput("\"muted\":true"));
        server.kill();
        QVERIFY(watcher.waitForOutput("node-down"));
        watcher.stopAndWait();

        const QByteArrayList receivedEvents = readOutputFile("told").trimmed().split('\n');
        QCOMPARE(receivedEvents.size(), 2);
        QCOMPARE(QJsonDocument::fromJson(receivedEvents.first())["key"].toString(), "lock:$(echo a)");
        QCOMPARE(QJsonDocument::fromJson(receivedEvents.last())["event"].toString(), "node-down");
        VERIFY_NOT_CONTAINS(watcher.stdoutData, "noise");
    }

    void watchFailsWhenHookMissesEvents()
    {
        const QString programFile = m_directory.filePath("blocked-hook");
        QVERIFY(writeFile(programFile, "#!/bin/sh\nuntil [ -e \"$0.resume\" ]; do sleep 0.1; done\n"));
        QVERIFY(QFile::setPermissions(programFile, QFile::ReadOwner | QFile::ExeOwner));
        TestServer server;
        Command command{"MSET"};
        for (int index = 0; index < FindingHook::maxQueuedEvents + 100; ++index)
            command << "lock:" + QByteArray::number(index) << "tok";
        server.runCommand(command);
        WatchProcess watcher({server.getUrl(), "--on-finding", programFile});
        QVERIFY(watcher.waitForOutput("events are dropped"));
        QVERIFY(writeFile(programFile + ".resume", {}));
        QCOMPARE(watcher.stopAndWait(), 3);
    }

    void metricsFileUsesFixedLabelSet()
    {
        TestServer server;
        QCOMPARE(runCli({"watch", server.getUrl(), "--metrics", m_directory.filePath("no/folder")}).exitCode, 2);
        WatchProcess watcher({server.getUrl(), "--metrics", m_directory.filePath("locks.prom")});
        TRY_VERIFY_CONTAINS(readOutputFile("locks.prom"), "\nlockscope_complete 1\n");
        const qsizetype lineCount = readOutputFile("locks.prom").count('\n');
        for (int i = 0; i < 50; ++i)
            server.runCommand({"SET", "lock:secret:" + QByteArray::number(i), "tok"});
        TRY_VERIFY_CONTAINS(readOutputFile("locks.prom"),
                            R"(lockscope_findings{finding="no-expiry",muted="false"} 50)");
        QCOMPARE(watcher.stopAndWait(), 0);

        const QString metricsText = readOutputFile("locks.prom");
        QCOMPARE(metricsText.count(u'\n'), lineCount);
        VERIFY_CONTAINS(metricsText, "\nlockscope_watching 0\n");
        VERIFY_NOT_CONTAINS(metricsText, "secret");
        const QRegularExpression metricLinePattern(
            R"(^(# (HELP|TYPE) lockscope_\w+ .+|lockscope_\w+(\{(\w+="[\w-]+",?)+\})? [\d.]+)$)");
        for (const QString& line : metricsText.trimmed().split(u'\n'))
            QVERIFY2(metricLinePattern.match(line).hasMatch(), qPrintable(line));
    }
};

LOCKSCOPE_TEST(AlertCommandTest)

} // namespace lockscope::test

#include "AlertCommandTest.moc"
