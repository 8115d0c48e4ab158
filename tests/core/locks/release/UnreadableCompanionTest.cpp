#include "core/locks/formats/Formats.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/PlanSet.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

/// Tests the remedies of an ACL user who can read a lock key but not all of its companions.
class UnreadableCompanionTest : public QObject {
    Q_OBJECT

private slots:
    void init() { runCommands(m_server, "FLUSHALL\nACL SETUSER narrow reset on >secret +@all allchannels ~lock:*"); }

    void releaseIsRefusedAndNamesUnreadableKey_data()
    {
        QTest::addColumn<QByteArray>("setupCommands");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("companion");
        const auto addRow = [](QByteArray setupCommands, QByteArray arguments, const char* companion) {
            QTest::newRow(setupCommands.simplified() + ": " + arguments)
                << setupCommands.replace("$ID", machineId) << QString(arguments.replace("$ID", machineId)) << companion;
        };
        addRow(semaphoreSetup, "--key lock:parking --owner 2", "{lock:parking}:timeout");
        addRow(semaphoreSetup, "--key lock:parking --owner 2 --pattern lock:* --format plain",
               "{lock:parking}:timeout");
        addRow(semaphoreSetup, "--key lock:parking --owner 2 --expire 60", "{lock:parking}:timeout");
        addRow(semaphoreSetup, "--key lock:parking --owner 0123456789abcdef", "{lock:parking}:timeout");
        addRow("SET lock:parking 1 EX 600", "--key lock:parking --owner 1", "{lock:parking}:timeout");
        addRow("ACL SETUSER narrow ~pool\nSET pool 0", "--key pool --owner 0123456789abcdef", "{pool}:timeout");
        addRow("ACL SETUSER narrow ~doc\nSADD doc.readers $ID", "--key doc --owner $ID", "doc.readers");
        addRow("ACL SETUSER narrow ~doc ~doc.readers\nSADD doc.readers $ID", "--key doc --owner $ID", "doc.writer");
        addRow("RPUSH redisson_lock_queue:{lock:a} $A", "--key lock:a --remove-waiter --owner " + threadA,
               "redisson_lock_queue:{lock:a}");
        addRow("ACL SETUSER narrow ~redisson_*\nRPUSH redisson_lock_queue:{lock:a} $A", "--key lock:a --wake",
               "{lock:a}");
    }

    void releaseIsRefusedAndNamesUnreadableKey()
    {
        QFETCH(QByteArray, setupCommands);
        QFETCH(QString, arguments);
        QFETCH(QString, companion);
        runCommands(m_server, setupCommands + "\nCONFIG RESETSTAT");
        const CliResult run = runRelease(arguments.split(u' '));
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(run.parseJson().value("outcome"), "refused");
        const QString message = run.parseJson().value("nodes")[0]["message"].toString();
        QVERIFY2(message.contains('~' + companion), qPrintable(message));
        VERIFY_NOT_CONTAINS(runCommands(m_server, "INFO commandstats").bytes, "cmdstat_eval");
    }

    void ordinaryLockIsReleasedThenAbsent_data()
    {
        QTest::addColumn<QByteArray>("setupCommands");
        QTest::addColumn<QString>("owner");
        const auto addRow = [](const QByteArray& setupCommands, const QByteArray& owner) {
            QTest::newRow(setupCommands) << setupCommands << QString(owner);
        };
        addRow("SET lock:a tokA", "tokA");
        addRow("SET lock:a 1767323045", "1767323045");
        addRow("SET lock:a 1767323045678", "1767323045678");
        addRow("HSET lock:a $A 1", threadA);
        addRow("HSET lock:a mode read $A 1", threadA);
    }

    void ordinaryLockIsReleasedThenAbsent()
    {
        QFETCH(QByteArray, setupCommands);
        QFETCH(QString, owner);
        runCommands(m_server, setupCommands);
        QCOMPARE(runRelease({"--key", "lock:a", "--owner", owner}).parseJson().value("outcome"), "released");
        QCOMPARE(runRelease({"--key", "lock:a", "--owner", owner}).parseJson().value("outcome"), "absent");
    }

    void unreadableCompanionCausesNoInference()
    {
        runCommands(m_server, "HSET lock:job $A 1\nHSET lock:doc mode read $A 1 $B 1\n"
                              "ACL SETUSER narrow ~{lock:doc}:$B:*\nSADD lock:rw.readers "
                                  + machineId);
        ReleaseFixture fixture({getRestrictedEndpoint()});
        QVERIFY(!fixture.fetchLock("lock:job").getLeadingNode().lock->waiterCount);
        const QList<Holder> readers = fixture.fetchLock("lock:doc").getHolders();
        QVERIFY(!readers.at(0).hasExpired);
        QVERIFY(readers.at(1).hasExpired);

        const LockState previousState = fixture.fetchLock("lock:rw").nodeLocks.first().lock.value();
        QVERIFY(!previousState.isUnverified);
        QVERIFY(!mayRemainInCompanion(previousState, fixture.fetchLock("lock:other").nodeLocks.first().snapshot));
        runCommands(m_server, "ACL SETUSER narrow resetkeys ~lock:rw");
        QVERIFY(mayRemainInCompanion(previousState, fixture.fetchLock("lock:rw").nodeLocks.first().snapshot));
    }

    void planSetExcludesUnverifiedLock()
    {
        runCommands(m_server, semaphoreSetup + "\nSET lock:a tokA");
        ReleaseFixture fixture({getRestrictedEndpoint()});
        const Lock semaphoreLock = fixture.fetchLock("lock:parking");
        QVERIFY(semaphoreLock.getLeadingNode().lock->isUnverified);
        VERIFY_CONTAINS(buildPlanSet(fixture.deployment(), {semaphoreLock}, {}).error().message,
                        "~{lock:parking}:timeout");
        const PlanSet planSet =
            buildPlanSet(fixture.deployment(), {semaphoreLock, fixture.fetchLock("lock:a")}, {}).value();
        QCOMPARE(planSet.plans.size(), 1);
        VERIFY_CONTAINS(describeSkippedLocks(planSet).first(), "~{lock:parking}:timeout");
    }

    void planFailsForOversizedCompanion()
    {
        Command addPermitsCommand{"ZADD", "{lock:parking}:timeout"};
        for (int i = 0; i <= KeySnapshot::maxMembers; ++i)
            addPermitsCommand += {"922337203685477", QByteArray::number(i).rightJustified(16, '0')};
        m_server.runPipeline({addPermitsCommand, {"SET", "lock:parking", "2"}});
        ReleaseFixture fixture({m_server.endpoint()});
        QVERIFY(!planRemedy(fixture.deployment(), fixture.fetchLock("lock:parking"), {.owner = "2"}));
    }

    void companionIsRecheckedAtWriteTime()
    {
        runCommands(m_server, "ACL SETUSER narrow ~*\nSET lock:parking 2");
        ReleaseFixture fixture({getRestrictedEndpoint()});
        const RemedyPlan plan = fixture.makePlan("lock:parking", {.owner = "2"});

        runCommands(m_server, semaphoreSetup);
        QCOMPARE(fixture.executePlan(plan).getOutcome(), WriteOutcome::OwnerChanged);
        runCommands(m_server, "ACL SETUSER narrow resetkeys ~lock:*");
        const NodeOutcome deniedOutcome = fixture.executePlan(plan).entry.outcomes.first();
        QCOMPARE(deniedOutcome.outcome, WriteOutcome::Refused);
        VERIFY_CONTAINS(deniedOutcome.detail, "~{lock:parking}:timeout");
        runCommands(m_server, "ACL SETUSER narrow -pttl");
        QCOMPARE(fixture.executePlan(plan).getOutcome(), WriteOutcome::Unknown);
        QCOMPARE(runCommands(m_server, "GET lock:parking").bytes, "2");
    }

private:
    static inline const QByteArray machineId = "web_7_" + QByteArray(32, 'a');
    static inline const QByteArray semaphoreSetup =
        "SET lock:parking 2\nZADD {lock:parking}:timeout 922337203685477 0123456789abcdef";

    Endpoint getRestrictedEndpoint() const
    {
        Endpoint endpoint = m_server.endpoint();
        endpoint.user = "narrow";
        endpoint.password = "secret";
        return endpoint;
    }

    CliResult runRelease(const QStringList& arguments) const
    {
        return runCli(
            QStringList{"release", getRestrictedEndpoint().toUrlWithPassword(), "--json", "--yes", "--verify", "0"}
            + arguments);
    }

    TestServer m_server;
};

LOCKSCOPE_TEST(UnreadableCompanionTest)

} // namespace lockscope::test

#include "UnreadableCompanionTest.moc"
