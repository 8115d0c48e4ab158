#include "core/base/Files.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/record/clip/Clip.h"
#include "core/locks/record/read/RecordingReader.h"
#include "tests/core/compatibility/CompatibilityHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"
#include "tests/support/WatchProcess.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <sys/resource.h>

#include <csignal>

namespace lockscope::test {

class RecordCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;

    QString getRecordingPath() const { return m_directory.filePath(QTest::currentTestFunction()); }

    static QByteArray readContents(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QStringList getKeys(const CliResult& run)
    {
        QStringList keys;
        for (const auto& lock : run.parseJson()["locks"].toArray())
            keys += lock.toObject()["key"].toString();
        return keys;
    }

    CliResult runLocks(const QStringList& extraArguments = {}) const
    {
        return runCli(QStringList{"locks", "--json", "--recording", getRecordingPath()} + extraArguments);
    }

private slots:
    void replayOutputMatchesLiveWatch()
    {
        TestServer server;
        runCommands(server, "HSET order:42 $A 2\nSET lock:a tok PX 600000\nSET invoice:lock tok PX 600000\nSET page "
                            "hunter2\nSET lock:doc \"[hunter2]\"");
        WatchProcess watcher({server.getUrl(), "--record", getRecordingPath(), "--mute", "lock:doc"});
        QVERIFY(watcher.waitForOutput("no-expiry"));
        const QString timeBeforeChanges = formatIsoTime(Timestamp::now().epochMs);
        runCommands(server,
                    "HINCRBY order:42 $A 1\nDEL lock:a\nPEXPIRE invoice:lock 900000\nSET lock:brief tok PX 1500");
        QVERIFY(watcher.waitForOutput("changed to 3"));
        QVERIFY(watcher.waitForOutput("Renewed"));
        QVERIFY(watcher.waitForOutput("\"key\":\"lock:brief\",\"message\":\"Probably"));
        server.kill();
        QVERIFY(watcher.waitForOutput("node-down"));
        QCOMPARE(watcher.stopAndWait(), 3);

        const CliResult replayRun = runCli({"watch", "--json", "--recording", getRecordingPath()});
        QCOMPARE(replayRun.stdoutData.split('\n'), watcher.stdoutData.split('\n'));
        QCOMPARE(replayRun.exitCode, 3);

        const CliResult earlierRun = runLocks({"--at", timeBeforeChanges, "--check"});
        QCOMPARE(getKeys(earlierRun), (QStringList{"order:42", "invoice:lock", "lock:a"}));
        QCOMPARE(earlierRun.parseJson()["recorded_at"].toString(), timeBeforeChanges);
        QCOMPARE(earlierRun.exitCode, 1);
        QCOMPARE(getKeys(runLocks({"--at", timeBeforeChanges, "--match", "lock:*"})), QStringList{"lock:a"});
        VERIFY_CONTAINS(getKeys(runLocks({"--possible"})), "lock:doc");
        VERIFY_CONTAINS(runLocks().stdoutData, "\"stale\":true");

        QCOMPARE(QFile::permissions(getRecordingPath()) & 0x0777, QFile::ReadUser | QFile::WriteUser);
        RecordingReader recording(getRecordingPath());
        QVERIFY(recording.refresh());
        QByteArray storedBytes;
        for (qsizetype i = 0; i < recording.blocks().size(); ++i)
            storedBytes += *recording.readBody(i);
        VERIFY_CONTAINS(storedBytes, "order:42");
        VERIFY_NOT_CONTAINS(storedBytes, "hunter2");
        VERIFY_NOT_CONTAINS(storedBytes, server.endpoint().password);
    }

    void recordingResumesInSameFileAfterSigkill()
    {
        TestServer server;
        WatchProcess firstWatcher({server.getUrl(), "--record", getRecordingPath()});
        runCommands(server, "SET lock:early tok PX 600000");
        TRY_COMPARE(getKeys(runLocks()), QStringList{"lock:early"});
        const CliResult concurrentRun = runCli({"watch", server.getUrl(), "--record", getRecordingPath()});
        QCOMPARE_EQ(concurrentRun.exitCode, 2);
        VERIFY_CONTAINS(concurrentRun.stderrData, "Another Lockscope is recording");
        firstWatcher.stopAndWait(true);
        const QString gapTime = formatIsoTime(Timestamp::now().epochMs + 1);

        runCommands(server, "DEL lock:early\nSET lock:late tok PX 600000");
        QCOMPARE(WatchProcess({server.getUrl(), "--record", getRecordingPath()}).stopAndWait(), 0);
        QCOMPARE(getKeys(runLocks()), QStringList{"lock:late"});
        const CliResult gapRun = runLocks({"--at", gapTime});
        QCOMPARE_EQ(gapRun.exitCode, 3);
        VERIFY_CONTAINS(gapRun.stdoutData, "\"stale\":true");
        VERIFY_CONTAINS(gapRun.stderrData, "Nothing was recorded from");
        QCOMPARE(gapRun.parseJson().value("nodes")[0]["state"].toString(), "unrecorded");
        const CliResult replayRun = runCli({"watch", "--json", "--recording", getRecordingPath()});
        QCOMPARE(replayRun.stdoutData.count("\"event\":\"gap\""), 1);
        QCOMPARE(replayRun.stdoutData.count("\"event\":\"ready\""), 2);
        QCOMPARE(replayRun.exitCode, 0);
    }

    void recorderWarnsOnWriteFailureAndResumes()
    {
        TestServer server;
        runCommands(server, "SET lock:before tok PX 600000");
        WatchProcess watcher({server.getUrl(), "--record", getRecordingPath()});
        TRY_COMPARE(getKeys(runLocks()), QStringList{"lock:before"});
        const auto setFileSizeLimit = [&](rlim_t bytes) {
            const rlimit limit{bytes, RLIM_INFINITY};
            return ::prlimit(pid_t(watcher.processId()), RLIMIT_FSIZE, &limit, nullptr) == 0;
        };
        QVERIFY(setFileSizeLimit(QFileInfo(getRecordingPath()).size() + 10));
        QVERIFY(watcher.waitForOutput("File too large"));
        runCommands(server, "SET lock:meanwhile tok PX 600000");
        QCOMPARE(runLocks().exitCode, 0);
        QCOMPARE(getKeys(runLocks()), QStringList{"lock:before"});

        QVERIFY(watcher.waitForOutput("lock:meanwhile"));
        QVERIFY(setFileSizeLimit(RLIM_INFINITY));
        QVERIFY(watcher.waitForOutput("has resumed normally."));
        QCOMPARE(watcher.stopAndWait(), 0);
        QCOMPARE(getKeys(runLocks()), (QStringList{"lock:before", "lock:meanwhile"}));
        QCOMPARE(runCli({"watch", "--json", "--recording", getRecordingPath()}).stdoutData.count("\"event\":\"gap\""),
                 1);
    }

    void invalidInputReportsCauseAndPreservesFile()
    {
        TestServer server;
        for (const auto& [bytes, cause] : {std::pair<QByteArray, QByteArray>("my notes\n", "not a Lockscope recording"),
                                           {"Lockscope recording 3\n…", "newer Lockscope, in version 3"},
                                           {"Lockscope recording 1\r\n…", "copied as text"}}) {
            QVERIFY(writeFile(getRecordingPath(), bytes));
            for (const CliResult& run :
                 {runLocks(), runCli({"watch", server.getUrl(), "--record", getRecordingPath()})})
                QVERIFY2(run.exitCode == 2 && run.stderrData.contains(cause), run.stderrData);
            QCOMPARE(readContents(getRecordingPath()), bytes);
        }
        const QString samplePath = getSourcePath("tests/data/recordings/version-1.lockscope");
        for (const auto& [arguments, cause] :
             {std::pair<QStringList, QByteArray>({"locks", "--recording", samplePath, server.getUrl()}, "either"),
              {{"locks", "--recording", samplePath, "--deep"}, "--deep applies to a server"},
              {{"locks", "--recording", samplePath, "--at", "dawn"}, "not a time"},
              {{"locks", "--recording", m_directory.path()}, "not a regular file"},
              {{"locks", server.getUrl(), "--at", "03:12"}, "requires --recording"},
              {{"watch", server.getUrl(), "--keep-mb", "5"}, "require --record"},
              {{"watch", server.getUrl(), "--record", getRecordingPath(), "--keep-days", "nan"}, "--keep-days takes"},
              {{"watch", server.getUrl(), "--record", getRecordingPath() + "/no/folder"}, "Cannot record"}}) {
            const CliResult run = runCli(arguments);
            QVERIFY2(run.exitCode == 2 && run.stderrData.contains(cause), run.stderrData);
        }
    }

    void locksReportsDamagedRecordingAsIncomplete()
    {
        TestServer server;
        QCOMPARE(WatchProcess({server.getUrl(), "--record", getRecordingPath()}).stopAndWait(), 0);
        QCOMPARE(runLocks().parseJson().value("complete"), QJsonValue(true));
        QVERIFY(writeFile(getRecordingPath(), readContents(getRecordingPath()) + QByteArray(100, 'x')));
        const CliResult run = runLocks();
        QCOMPARE(run.parseJson().value("complete"), QJsonValue(false));
        QCOMPARE(run.exitCode, 3);
    }

    void recordRefusesFileOfAnotherServer()
    {
        TestServer recordedServer;
        TestServer otherServer;
        QCOMPARE(WatchProcess({recordedServer.getUrl(), "--record", getRecordingPath()}).stopAndWait(), 0);
        const QString version1Path = getReleasedPath("recordings/restart.lockscope", lastVersion1Release);
        for (const QByteArray& contents : {readContents(getRecordingPath()), readContents(version1Path)}) {
            QVERIFY(writeFile(getRecordingPath(), contents));
            const CliResult run =
                runCli({"watch", otherServer.getUrl(), "--record", getRecordingPath(), "--for", "0.1"});
            QCOMPARE(run.exitCode, 2);
            VERIFY_CONTAINS(run.stderrData, "another server");
            QCOMPARE(readContents(getRecordingPath()), contents);
        }
    }

    void replayUsesRecordedFormats()
    {
        TestServer server;
        runCommands(server, "HSET billing:7:guard worker billing-2 depth 1");
        const QString formatsPath = getReleasedPath("formats", lastVersion1Release);
        WatchProcess watcher({server.getUrl(), "--formats", formatsPath, "--record", getRecordingPath()});
        QCOMPARE(watcher.stopAndWait(), 0);
        const CliResult run = runLocks();
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(getKeys(run), QStringList{"billing:7:guard"});
        QCOMPARE(run.parseJson().value("locks")[0]["format"].toString(), "billing-run");
        QCOMPARE(runCli({"watch", "--json", "--recording", getRecordingPath()}).stdoutData, watcher.stdoutData);

        RecordingReader recording(getRecordingPath());
        QVERIFY(recording.refresh());
        const LockSnapshot snapshot{{"billing:7:guard", KeyType::Hash, {}, false, {}, {{"worker", "billing-2"}}}};
        QCOMPARE(formatTitle("billing-run"), "Billing run");
        QVERIFY(!recogniseLock(snapshot, {})); // The recorded formats do not apply to a live server.
        for (const bool isMasked : {false, true}) {
            const QString clipPath = getRecordingPath() + ".clip";
            QVERIFY((Clip{recording.getTimeRange(), isMasked}.save(recording, clipPath)));
            const CliResult clipRun = runCli({"locks", "--json", "--recording", clipPath});
            QCOMPARE(clipRun.exitCode, 0);
            QCOMPARE(getKeys(clipRun).size(), 1);
            QCOMPARE(readContents(clipPath).contains("billing:<account>:guard"), !isMasked);
        }
    }

    void replayIsIncompleteForKeysThatWereNotRecorded()
    {
        TestServer server;
        runCommands(server, "SET lock:a:1 tok PX 600000\nHSET order:42 $A 1");
        QCOMPARE(WatchProcess({server.getUrl(), "--match", "lock:*", "--record", getRecordingPath()}).stopAndWait(), 0);
        for (const char* pattern : {"order:*", "*", "*:1"}) {
            const CliResult run = runLocks({"--match", "lock:b", "--match", pattern, "--check"});
            QCOMPARE(run.exitCode, 3);
            QCOMPARE(run.parseJson().value("complete"), QJsonValue(false));
            VERIFY_CONTAINS(run.stderrData, "Only keys that match lock:* were recorded");
            QCOMPARE(runCli({"watch", "--recording", getRecordingPath(), "--match", pattern}).exitCode, 3);
        }
        QCOMPARE(runLocks({"--match", "lock:a:*", "--check"}).exitCode, 0);
        QCOMPARE(runCli({"watch", "--recording", getRecordingPath(), "--match", "lock:a:*"}).exitCode, 0);
    }

    void replayIsIncompleteWhileRecorderWasStopped()
    {
        TestServer server;
        WatchProcess watcher({server.getUrl(), "--record", getRecordingPath()});
        QCOMPARE(::kill(pid_t(watcher.processId()), SIGSTOP), 0);
        QTest::qWait(1500);
        runCommands(server, "SET lock:stuck worker-1");
        const QString stoppedAt = formatIsoTime(Timestamp::now().epochMs);
        QTest::qWait(1500);
        QCOMPARE(::kill(pid_t(watcher.processId()), SIGCONT), 0);
        TRY_COMPARE(runLocks({"--check"}).exitCode, 1);
        const CliResult run = runLocks({"--at", stoppedAt, "--check"});
        QCOMPARE(run.exitCode, 3);
        VERIFY_CONTAINS(run.stderrData, "Nothing was recorded from");
        QCOMPARE(watcher.stopAndWait(), 0);
        VERIFY_CONTAINS(watcher.stdoutData, R"("event":"gap")"); // The live watch reports the same pause.
    }

    void replayReadsEachVersion_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"version-1", "version-2"})
            QTest::newRow(name) << name;
    }

    /// Each recording starts in the middle of a watch, so its keyframe contains locks that already have a history.
    void replayReadsEachVersion()
    {
        QFETCH(QString, name);
        const QString samplePath = getSourcePath("tests/data/recordings/" + name);
        const CliResult replayRun = runCli({"watch", "--json", "--recording", samplePath + ".lockscope"});
        const QByteArrayList expected = readContents(samplePath + ".jsonl").split('\n');
        const QByteArrayList lines = replayRun.stdoutData.split('\n');
        QCOMPARE_GT(expected.size(), 20);
        QCOMPARE_EQ(lines.size(), expected.size());
        for (qsizetype i = 0; i < lines.size(); ++i) {
            const QJsonObject event = QJsonDocument::fromJson(expected[i]).object();
            for (const QString& field : event.keys())
                QVERIFY2(field == "message" || QJsonDocument::fromJson(lines[i])[field] == event[field], lines[i]);
        }
    }
};

LOCKSCOPE_TEST(RecordCommandTest)

} // namespace lockscope::test

#include "RecordCommandTest.moc"
