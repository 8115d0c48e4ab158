#include "core/lab/Examples.h"
#include "core/lab/ModelChecker.h"
#include "tests/bench/Measurement.h"
#include "tests/support/BruteForceChecker.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Measures the lab's values in docs/performance.md.
class LabBenchmarks : public QObject {
    Q_OBJECT

    static lab::Scenario enableAllFaults(lab::Scenario scenario, int clientCount)
    {
        scenario.clientCount = clientCount;
        scenario.faults = lab::parseFaults({"all"}).value();
        return scenario;
    }

private slots:
    void measureModelCheckTime()
    {
        for (const auto& [clientCount, targetSeconds] : {std::pair(2, 1.0), {3, 10.0}}) {
            std::tuple<Seconds, QString, qint64> slowestCheck;
            for (const lab::LockExample& example : lab::getLockExamples()) {
                const Clock::time_point startTime = Clock::now();
                const lab::ModelCheckResult result =
                    lab::checkModel(example.loadCode(), enableAllFaults(example.scenario, clientCount));
                QVERIFY(result.isExhaustive);
                slowestCheck = std::max(slowestCheck, {Clock::now() - startTime, example.name, result.scheduleCount});
            }
            const auto& [duration, name, scheduleCount] = slowestCheck;
            reportAtMost(QStringLiteral("%1 clients, the slowest lock: %2, %3 schedules")
                             .arg(clientCount)
                             .arg(name)
                             .arg(scheduleCount),
                         duration.count(), targetSeconds, "s");
        }
    }

    void measureStateMerging()
    {
        for (const auto& [name, clientCount] : {std::pair("standard", 2), {"get-then-del", 2}, {"standard", 3}}) {
            const QByteArray code = lab::LockExample{name}.loadCode();
            const qint64 mergedCount = lab::checkModel(code, enableAllFaults({}, clientCount)).scheduleCount;
            const qint64 bruteForceCount = BruteForceChecker(code, enableAllFaults({}, clientCount)).scheduleCount;
            reportMeasurement(QStringLiteral("%1, %2 clients: %3 schedules against %4")
                                  .arg(name)
                                  .arg(clientCount)
                                  .arg(mergedCount)
                                  .arg(bruteForceCount),
                              double(bruteForceCount) / double(mergedCount), "times fewer");
        }
    }
};

LOCKSCOPE_TEST(LabBenchmarks)

} // namespace lockscope::test

#include "LabBenchmarks.moc"
