#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

class ReleaseAllCommandTest : public QObject {
    Q_OBJECT

    const QString m_processId = threadA.left(36);

    /// Creates 40 locks that eight threads of `m_processId` hold, a read lock shared with another process, and two
    /// locks of other owners.
    void createLocks(TestServer& server) const
    {
        for (int i = 0; i < 40; ++i)
            runCommands(server,
                        QStringLiteral("HSET order:%1 %2:%3 1").arg(i).arg(m_processId).arg(41 + i % 8).toUtf8());
        runCommands(server, "HSET theirs $B 1\nHSET doc mode read $A 1 $B 1\nSET lock:flag 1");
    }

private slots:
    void allOfMatchesProcessOrOwner()
    {
        TestServer server;
        createLocks(server);
        const auto runRelease = [&](const QString& ownerOrProcess) {
            return runCli({"release", server.getUrl(), "--all-of", ownerOrProcess, "--yes", "--json"});
        };
        QCOMPARE(runRelease(threadA).parseJson()["locks"].toArray().size(), 6);

        const CliResult run = runRelease(u' ' + m_processId.toUpper());
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(run.stderrData.count("Warning: "), 1);
        QCOMPARE(run.parseJson()["locks"].toArray().size(), 35);
        QCOMPARE(QJsonValue(run.parseJson())["locks"][0]["outcome"], "released");
        QCOMPARE(runCommands(server, "DBSIZE").integer, 3);
        QCOMPARE(runCommands(server, "HLEN doc").integer, 2);
        QCOMPARE(runRelease(m_processId).exitCode, 0);
    }

    void unknownOutcomeMakesResultIncomplete()
    {
        TestServer server;
        runCommands(server, "HSET order:1 $A 1\nPEXPIRE order:1 600000");
        TestProxy proxy(server.endpoint());
        proxy.truncateReplyTo("EVAL");
        const CliResult run = runCli({"release", proxy.getUrl(), "--all-of", threadA, "--yes", "--json"});
        QCOMPARE(run.parseJson().value("locks")[0]["outcome"], "unknown");
        QCOMPARE(run.parseJson().value("complete"), false);
        QCOMPARE(run.exitCode, 3);
    }

    void allOfRejectsUnconfirmedOrInvalidArguments()
    {
        TestServer server;
        createLocks(server);
        const auto runRelease = [&](const QStringList& extraArguments) {
            return runCli(QStringList{"release", server.getUrl(), "--all-of"} + extraArguments);
        };
        const CliResult unconfirmedRun = runRelease({m_processId});
        QCOMPARE(unconfirmedRun.exitCode, 1);
        QCOMPARE(unconfirmedRun.stdoutData.count("order:"), 40);
        VERIFY_CONTAINS(runRelease({"127.0.0.1:51122", "--yes"}).stderrData, "a release never matches by it");
        VERIFY_CONTAINS(runRelease({m_processId.left(8), "--yes"}).stderrData,
                        "Give it in full: " + m_processId.toUtf8());
        QCOMPARE(runRelease({"1", "--yes"}).exitCode, 2);
        QCOMPARE(runRelease({"", "--yes"}).exitCode, 2);
        QCOMPARE(runRelease({m_processId, "--key", "theirs", "--yes"}).exitCode, 2);
        QCOMPARE(runCommands(server, "DBSIZE").integer, 43);
    }
};

LOCKSCOPE_TEST(ReleaseAllCommandTest)

} // namespace lockscope::test

#include "ReleaseAllCommandTest.moc"
