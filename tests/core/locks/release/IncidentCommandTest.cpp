#include "core/locks/release/Journal.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace lockscope::test {

/// Tests the `report` and `journal` commands and the CSV output.
class IncidentCommandTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QFile::remove(getJournalPath()); }

    void reportIncludesJournalAfterRelease()
    {
        TestServer server;
        runCommands(server, "HSET order[1]* $A 2\nHSET order1x $B 1");
        const CliResult heldRun = runCli({"report", server.getUrl(), "--key", "order[1]*"});
        QCOMPARE(heldRun.exitCode, 0);
        QVERIFY2(heldRun.stdoutData.startsWith(R"(# Lock report: order\[1\]\*)") && heldRun.stdoutData.contains(threadA)
                     && heldRun.stdoutData.contains("no-expiry") && !heldRun.stdoutData.contains(threadB),
                 heldRun.stdoutData);
        VERIFY_NOT_CONTAINS(heldRun.stdoutData, server.endpoint().password);

        QCOMPARE(runCli({"release", server.getUrl(), "--key", "order[1]*", "--owner", threadA, "--yes", "--note",
                         "pod died"})
                     .exitCode,
                 0);
        const CliResult releasedRun = runCli({"report", server.getUrl(), "--key", "order[1]*"});
        QCOMPARE(releasedRun.exitCode, 0);
        QVERIFY2(releasedRun.stdoutData.contains("No lock was found under this key")
                     && releasedRun.stdoutData.contains("Note: pod died"),
                 releasedRun.stdoutData);
    }

    void reportOmitsDataAndStatesUnknownStatus()
    {
        TestServer server;
        runCommands(server, "HSET user:1 name secret city Seoul");
        const CliResult dataKeyRun = runCli({"report", server.getUrl(), "--key", "user:1"});
        QVERIFY2(dataKeyRun.stdoutData.contains("not a lock") && !dataKeyRun.stdoutData.contains("secret"),
                 dataKeyRun.stdoutData);
        QCOMPARE(runCli({"report", server.getUrl()}).exitCode, 2);

        server.kill();
        const CliResult serverDownRun = runCli({"report", server.getUrl(), "--key", "user:1"});
        QCOMPARE(serverDownRun.exitCode, 3);
        QVERIFY2(serverDownRun.stdoutData.contains("is not known") && !serverDownRun.stdoutData.contains("No lock"),
                 serverDownRun.stdoutData);
    }

    void reportAndCsvReadRecording()
    {
        TestServer server;
        const QTemporaryDir directory;
        const QString recordingPath = directory.filePath("night.lockscope");
        runCommands(server, "HSET order:1 $A 1");
        QCOMPARE(runCli({"watch", server.getUrl(), "--for", "1", "--record", recordingPath}).exitCode, 0);
        server.kill();
        const CliResult run = runCli({"report", "--recording", recordingPath, "--key", "order:1"});
        QVERIFY2(run.stdoutData.contains("From a recording") && run.stdoutData.contains(threadA),
                 run.stdoutData + run.stderrData);
        QCOMPARE(runCli({"report", "--recording", recordingPath, "--key", "order:2"}).exitCode, 3);
        VERIFY_CONTAINS(runCli({"report", recordingPath, "--key", "order:1"}).stderrData, "is a recording");
        QCOMPARE(runCli({"locks", "--recording", recordingPath, "--csv"}).stdoutData.count('\n'), 2);
    }

    void journalCommandListsEntries()
    {
        QCOMPARE(runCli({"journal", "--json"}).parseJson(), QJsonObject({{"entries", QJsonArray()}}));
        TestServer server;
        runCommands(server, "SET =lock:a tokA");
        const QByteArray csv = runCli({"locks", server.getUrl(), "--csv"}).stdoutData;
        QVERIFY2(csv.contains("'=lock:a") && csv.count('\n') == 2, csv);
        QCOMPARE(runCli({"locks", server.getUrl(), "--csv", "--json"}).exitCode, 2);
        runCli({"release", server.getUrl(), "--key", "=lock:a", "--owner", "tokA", "--yes", "--note", "\x1b[2Jwhy"});

        const QJsonValue entry = runCli({"journal", "--json"}).parseJson().value("entries")[0];
        QCOMPARE(entry["key"], "=lock:a");
        QCOMPARE(entry["owner"], "tokA");
        QCOMPARE(entry["outcome"], "released");
        QCOMPARE(entry["note"], "\x1b[2Jwhy");
        VERIFY_CONTAINS(runCli({"journal", "--csv"}).stdoutData, "'=lock:a");

        QFile file(getJournalPath());
        QVERIFY(file.open(QIODevice::Append));
        QCOMPARE_EQ(file.write("{\n"), 2);
        QVERIFY(file.flush());
        const CliResult damagedJournalRun = runCli({"journal"});
        QCOMPARE(damagedJournalRun.exitCode, 3);
        QVERIFY2(damagedJournalRun.stdoutData.contains("Released") && !damagedJournalRun.stdoutData.contains('\x1b'),
                 damagedJournalRun.stdoutData);
    }
};

LOCKSCOPE_TEST(IncidentCommandTest)

} // namespace lockscope::test

#include "IncidentCommandTest.moc"
