#include "core/locks/release/Journal.h"

#include "tests/support/Assertions.h"
#include "tests/support/JournalEntries.h"
#include "tests/support/Paths.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"

#include <QJsonDocument>
#include <QProcess>

#include <sys/resource.h>

#include <csignal>

namespace lockscope::test {

class JournalTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_server.runCommand({"FLUSHALL"});
        QFile::remove(getJournalPath());
    }

    void entryRestoresReleasedKey_data()
    {
        QTest::addColumn<QByteArray>("setupCommands");
        QTest::newRow("string") << QByteArray(R"(SET "lock:\xff" "\xef\xbb\xbfdata\x00")");
        QTest::newRow("hash") << QByteArray("HSET doc mode write $A:write 2\nPEXPIRE doc 600000");
        QTest::newRow("sorted set") << QByteArray("ZADD semaphore:a 1767323045678 $A_0 5 $A_1");
    }

    void entryRestoresReleasedKey()
    {
        QFETCH(QByteArray, setupCommands);
        runCommands(m_server, setupCommands);
        const QByteArray key = m_server.runCommand({"RANDOMKEY"}).bytes;
        const Lock originalLock = m_fixture.fetchLock(key);
        m_fixture.releaseLock(key, originalLock.getHolders().first().owner);
        QCOMPARE(m_server.runCommand({"DBSIZE"}).integer, 0);
        QVERIFY(!(QFile::permissions(getJournalPath()) & (QFile::ReadGroup | QFile::ReadOther)));

        const JournalEntry entry = readJournalEntries(key)->first();
        QCOMPARE(entry.user, getCurrentUser());
        QCOMPARE(entry.previousStates.first().address, m_server.getAddress());
        QCOMPARE(entry.formatOutcome(), "Released");
        QCOMPARE(m_server.runCommand(buildRestoreCall(entry)->buildCommand()).bytes, "OK");
        const KeySnapshot originalSnapshot = originalLock.nodeLocks.first().snapshot.mainKey;
        const KeySnapshot restoredSnapshot = m_fixture.fetchLock(key).nodeLocks.first().snapshot.mainKey;
        QCOMPARE_EQ(restoredSnapshot.value, originalSnapshot.value);
        QCOMPARE_EQ(restoredSnapshot.members, originalSnapshot.members);
        QCOMPARE_EQ(restoredSnapshot.ttl.has_value(), originalSnapshot.ttl.has_value());
        QVERIFY(m_server.runCommand(buildRestoreCall(entry)->buildCommand()).isError());
    }

    void releaseIsRefusedIfJournalIsUnwritable()
    {
        QVERIFY(QDir().mkpath(getJournalPath()));
        const auto cleanupGuard = qScopeGuard([] { QDir().rmdir(getJournalPath()); });
        runCommands(m_server, "SET lock:a tokA");
        const ReleaseResult result = m_fixture.releaseLock("lock:a", "tokA");
        QCOMPARE(result.getOutcome(), WriteOutcome::Refused);
        VERIFY_CONTAINS(result.journalError, getJournalPath());
        QCOMPARE(runCommands(m_server, "GET lock:a").bytes, "tokA");
    }

    void shortWriteReportsCause()
    {
        runCommands(m_server, "MSET lock:a tokA lock:b tokB");
        m_fixture.releaseLock("lock:a", "tokA");
        const RemedyPlan plan = m_fixture.makePlan("lock:b", {.owner = "tokB"});

        rlimit originalLimit{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &originalLimit), 0);
        const rlimit reducedLimit{rlim_t(QFileInfo(getJournalPath()).size() + 30), originalLimit.rlim_max};
        const auto previousHandler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &reducedLimit);
        const ReleaseResult result = m_fixture.executePlan(plan);
        setrlimit(RLIMIT_FSIZE, &originalLimit);
        std::signal(SIGXFSZ, previousHandler);

        QCOMPARE(result.getOutcome(), WriteOutcome::Refused);
        QVERIFY2(result.journalError.endsWith(qt_error_string(EFBIG)), qPrintable(result.journalError));
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        const JournalContents contents = readJournal().value();
        QCOMPARE(contents.corruptLineCount, 1);
        QCOMPARE(std::ranges::count(contents.entries, "Released", &JournalEntry::formatOutcome), 2);
    }

    void restoreSetsFieldTtlOrWritesNothing()
    {
        const KeySnapshot hash{.key = "job", .type = KeyType::Hash, .members = {{threadA, "2", 10min}}};
        const JournalEntry originalEntry{.remedy = {.owner = threadA}, .previousStates = {{.keys = {hash}}}};
        const JournalEntry entry = intentFromJson(intentToJson(originalEntry)).value();
        QCOMPARE(entry.previousStates.first().keys.first(), hash);
        VERIFY_CONTAINS(describeKeySnapshot(hash, 80), "10 min left");

        const Reply restoreReply = m_server.runCommand(buildRestoreCall(entry)->buildCommand());
        const Reply fieldTtls = m_server.runCommand({"HTTL", "job", "FIELDS", "1", threadA});
        QCOMPARE(restoreReply.isError(),
                 fieldTtls.isError()); // HTTL fails before Redis 7.4, and the restore must then fail too.
        QCOMPARE(m_server.runCommand({"DBSIZE"}).integer, restoreReply.isError() ? 0 : 1);
        QVERIFY(fieldTtls.isError() || fieldTtls[0].integer > 60);
    }

    void entryMatchesOnlyItsDatabaseAndPromotedReplica()
    {
        TestNode master;
        const auto replica = startReplica(master.endpoint());
        ReleaseFixture fixture({approveReplica(master.endpoint(), *replica)});
        TRY_COMPARE(fixture.deployment().getNodes().size(), 2);
        master.runCommand({"SET", "lock:a", "tokA"});
        fixture.releaseLock("lock:a", "tokA");
        const JournalEntry entry = readJournalEntries("lock:a")->first();

        QVERIFY(isEntryForLock(entry, fixture.fetchLock("lock:a")));
        QVERIFY(!isEntryForLock(entry, fixture.fetchLock("lock:b")));
        QVERIFY(!isEntryForLock(entry, m_fixture.fetchLock("lock:a")));
        Endpoint otherDatabase = master.endpoint();
        otherDatabase.database = 3;
        QVERIFY(!isEntryForLock(entry, ReleaseFixture({otherDatabase}).fetchLock("lock:a")));
        replica->runCommand({"REPLICAOF", "NO", "ONE"});
        QVERIFY(isEntryForLock(entry, ReleaseFixture({replica->endpoint()}).fetchLock("lock:a")));
    }

    void parsesEntryWithoutPeersOrFieldTtls()
    {
        const QByteArray line = R"({"version":1,"id":"1","action":"release","key":"job","owner":"w","former":[)"
                                R"({"address":"cache:6379","database":3,"known":true,"keys":[)"
                                R"({"key":"job","type":"hash","ttl_ms":null,"value":[["w","2"]]}]}]})";
        const JournalEntry entry = intentFromJson(QJsonDocument::fromJson(line).object()).value();
        QCOMPARE(entry.formatLock(), "job (database 3)");
        QVERIFY(isEntryForLock(entry, {{"job", 0}, {{.database = 3, .address = "cache:6379"}}}));
        m_server.runCommand(buildRestoreCall(entry)->buildCommand());
        QCOMPARE(runCommands(m_server, "HGET job w").bytes, "2");
    }

    void readSkipsOnlyTruncatedAndNewerLines()
    {
        runCommands(m_server, "MSET lock:a tokA lock:b tokB");
        m_fixture.releaseLock("lock:a", "tokA");
        QFile file(getJournalPath());
        QVERIFY(file.resize(file.size() - 20));
        m_fixture.releaseLock("lock:b", "tokB");
        QVERIFY(file.open(QIODevice::Append));
        file.write(R"({"version":2,"action":"release"})");
        file.close();

        const JournalContents contents = readJournal().value();
        QCOMPARE(contents.corruptLineCount, 1);
        QCOMPARE(contents.newerLineCount, 1);
        QCOMPARE(contents.entries.size(), 2);
        QCOMPARE(contents.entries[0].formatOutcome(), "Outcome unknown");
        QCOMPARE(contents.entries[1].formatOutcome(), "Released");
    }

    void concurrentProcessesAppendWithoutCorruption()
    {
        const QByteArray longOwner(30'000, 'x');
        std::array<QProcess, 8> processes;
        for (size_t i = 0; i < processes.size(); ++i)
            m_server.runCommand({"SET", "lock:" + QByteArray::number(int(i)), longOwner});
        for (int i = 0; QProcess& process : processes) {
            process.start(getProgramPath("lockscope-cli"),
                          {"release", m_server.getUrl(), "--key", QStringLiteral("lock:%1").arg(i++), "--owner",
                           longOwner, "--yes", "--verify", "0"});
        }
        for (const QProcess& process : processes)
            TRY_COMPARE(process.state(), QProcess::NotRunning);

        const JournalContents contents = readJournal().value();
        QCOMPARE(contents.corruptLineCount, 0);
        QCOMPARE(std::ranges::count(contents.entries, "Released", &JournalEntry::formatOutcome), 8);
        VERIFY_NOT_CONTAINS(exportJournalJson(contents.entries), m_server.endpoint().password);
    }

    void csvExportEscapesFormulasAndQuotes()
    {
        const JournalEntry entry{.key = "=cmd()", .note = "said \"go\",\nthen left"};
        const QByteArray csv = exportJournalCsv({entry});
        VERIFY_CONTAINS(csv, "'=cmd()");
        VERIFY_ENDS_WITH(csv, "\"said \"\"go\"\",\nthen left\",\r\n");
    }

private:
    TestServer m_server;
    ReleaseFixture m_fixture{{m_server.endpoint()}};
};

LOCKSCOPE_TEST(JournalTest)

} // namespace lockscope::test

#include "JournalTest.moc"
