#pragma once

#include "core/locks/alert/Metrics.h"
#include "tests/core/locks/simulation/Oracle.h"
#include "tests/core/locks/simulation/SimulatedWorkers.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/ReleaseFixture.h"

namespace lockscope::test::simulation {

class TestDeployment;

/// Simulates a Lockscope user and passes every state that Lockscope reports to the oracle. All requests are
/// asynchronous.
class SimulatedUser : public QObject {
public:
    /// Starts the inspector and returns after its initial scan.
    SimulatedUser(const TestDeployment& deployment, const SimulatedWorkers& workers, GroundTruthLog& log,
                  Oracle& oracle);

    /// Returns whether all requests have completed.
    bool isIdle() const { return m_pendingRequestCount == 0; }
    /// Returns whether the inspector lists `workloadKey` as held in its database.
    bool isListedAsHeld(const WorkloadKey& workloadKey);
    bool isCoverageComplete();
    /// Returns the inspector's metric values, keyed by metric name and labels.
    QHash<QByteArray, double> readMetrics() const;

    void restartSearch() { m_inspector->restartSearch(); }
    void listLocksWithCli();
    /// Both CLI release functions pass the key and `owner` in printed form, and do not specify a database.
    void releaseWithCli(const WorkloadKey& workloadKey, const QByteArray& owner);
    void releaseAllWithCli(const WorkloadKey& workloadKey, const QByteArray& owner);
    void requestRead(const WorkloadKey& workloadKey);
    /// Releases `owner` through the same API calls as the window.
    void releaseWithApi(const WorkloadKey& workloadKey, const QByteArray& owner);
    /// Passes the inspector's lock list and metrics to the oracle, as reported states of the locks held continuously
    /// from `since` until now.
    void reportInspectorState(SteadyTimePoint since);

private:
    using StatusRule = QList<int> (*)(const QJsonObject& json);

    void runCommand(const QStringList& arguments, StatusRule getAllowedStatuses,
                    const std::function<void(const QJsonObject& json, int exitCode, TimeInterval)>& callback);
    void checkMetrics(TimeInterval interval);
    void readLock(const WorkloadKey& workloadKey, const std::function<void(const Lock&)>& callback);
    void onOutcome(ReportedState state, const QString& outcome);
    void onEvent(const Event& event);

    const SimulatedWorkers& m_workers;
    GroundTruthLog& m_log;
    Oracle& m_oracle;
    QStringList m_connectionArguments;
    ReleaseFixture m_fixture;
    InspectorFixture m_inspector;
    Metrics m_metrics{m_inspector.inspector()};
    int m_pendingRequestCount = 0;
};

} // namespace lockscope::test::simulation
