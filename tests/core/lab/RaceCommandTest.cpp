#include "core/base/Files.h"
#include "core/lab/Examples.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace lockscope::test {

class RaceCommandTest : public QObject {
    Q_OBJECT

    static CliResult runRace(const QString& name, const QStringList& options)
    {
        return runCli(QStringList{"race", getSourcePath("resources/locks/" + name + ".lua")} + options);
    }

private slots:
    void raceReportsShortestScheduleOfEachViolation()
    {
        const CliResult run = runRace("setnx-then-expire", {"--faults", " Crash ", "--json"});
        const QJsonObject json = run.parseJson();
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(json["exhaustive"], true);
        QCOMPARE(json["violations"].toArray().size(), 1);
        const QJsonValue stuckViolation = json["violations"][0];
        QCOMPARE(stuckViolation["id"], "stuck");
        QCOMPARE(stuckViolation["faults"], QJsonArray{"crash"});
        QCOMPARE(stuckViolation["steps"][0]["command"], QJsonArray({"SETNX", "lock", "1"}));
        QCOMPARE(stuckViolation["steps"][0]["line"], 2);
        QCOMPARE(stuckViolation["steps"][1]["move"], "crash");
        QCOMPARE(stuckViolation["steps"][2]["reply"], 0);
    }

    void raceReportsCoverageWithoutClaimingCorrectness()
    {
        const CliResult run = runRace("standard", {"--clients", "3", "--tolerate", "overlap"});
        QCOMPARE(run.exitCode, 0);
        QVERIFY2(run.stdoutData.contains(
                     "3 clients try once each. Faults: crash, slow client, long job, failover. Not checked: overlap.")
                     && !run.stdoutData.contains("correct"),
                 run.stdoutData);
        QCOMPARE(runRace("standard", {"--faults", "none"}).exitCode, 0);
        QCOMPARE(runRace("standard", {"--faults", "none", "--twice"}).exitCode, 1);
    }

    void invalidInputExitsWithErrorCode()
    {
        VERIFY_CONTAINS(runRace("standard", {"--faults", "crash,pause"}).stderrData, "\"pause\" is none of");
        QCOMPARE(runRace("standard", {"--clients", "4"}).exitCode, 2);
        QCOMPARE(runRace("missing", {}).exitCode, 2);
        const QTemporaryDir directory;
        const QString path = directory.filePath("lock.lua");
        const QByteArray code = "\xef\xbb\xbf"
                                "function acquire(key)\r\n  return redis.call('GET', key):len()\r\nend\r\n";
        QVERIFY(writeFile(path, code));
        QCOMPARE(runCli({"race", path}).exitCode, 2);
        QVERIFY(writeFile(path, code + "function release() end"));
        const CliResult failedRun = runCli({"race", path, "--json"});
        QCOMPARE(failedRun.exitCode, 3);
        QCOMPARE(failedRun.parseJson().value("exhaustive"), false);
        QCOMPARE(failedRun.parseJson().value("error")["line"], 2);
    }

    void defaultFaultsListFailoverViolationsAsLimitations()
    {
        const CliResult run = runRace("fenced", {"--json"});
        const QJsonObject json = run.parseJson();
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(json["faults"], QJsonArray({"crash", "slow", "long", "failover"}));
        QCOMPARE(json["violations"], QJsonArray());
        QCOMPARE(json["limitations"][0]["id"], "both-hold");
        QCOMPARE(json["limitations"][0]["faults"], QJsonArray{"failover"});
        VERIFY_CONTAINS(runRace("fenced", {}).stdoutData, "Only a failover breaks this lock.");

        const CliResult explicitRun = runRace("fenced", {"--faults", "all", "--json"});
        QCOMPARE(explicitRun.exitCode, 1);
        QCOMPARE(explicitRun.parseJson().value("violations")[0]["id"], "both-hold");
        QCOMPARE(explicitRun.parseJson().value("limitations"), QJsonArray());
    }

    void violationWithoutFailoverIsNotListedAsLimitation()
    {
        const QJsonObject json = runRace("get-then-del", {"--tolerate", "overlap,both-hold", "--json"}).parseJson();
        QCOMPARE(json["violations"][0]["id"], "removed-others-lock");
        QCOMPARE(json["violations"][0]["faults"], QJsonArray{"slow"});
        QCOMPARE(json["limitations"], QJsonArray());
    }

    void watchdogThatNeverRenewsFailsByDefault()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("lock.lua");
        QVERIFY(writeFile(path, readTextFile(getSourcePath("resources/locks/fenced.lua")).value()
                                    + "function renew(key, me) return redis.call('GET', key) == me end"));
        const CliResult run = runCli({"race", path, "--tolerate", "overlap", "--json"});
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(run.parseJson().value("violations")[0]["id"], "not-renewed");
        QCOMPARE(run.parseJson().value("violations")[0]["faults"], QJsonArray{"long"});
        for (const char* name : {"renewing", "engine-plain"}) {
            QVERIFY(writeFile(path, lab::LockExample{name}.loadCode()));
            QCOMPARE(runCli({"race", path, "--tolerate", "overlap"}).exitCode, 0);
        }
    }
};

LOCKSCOPE_TEST(RaceCommandTest)

} // namespace lockscope::test

#include "RaceCommandTest.moc"
