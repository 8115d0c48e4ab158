#pragma once

#include "tests/core/locks/simulation/Faults.h"
#include "tests/core/locks/simulation/SimulatedUser.h"
#include "tests/core/locks/simulation/SimulatedWorkers.h"
#include "tests/core/locks/simulation/TestDeployment.h"

namespace lockscope::test::simulation {

struct SimulationOptions {
    TestDeployment::TopologyKind topology = TestDeployment::TopologyKind::Server;
    quint32 seed = 1;
    int passCount = 1;      ///< Passes through the fault list. Later passes also inject pairs of faults.
    QStringList faultNames; ///< If empty, all faults that the topology supports are used.
};

/// Runs one round for each fault. In a round, the workers use locks while the simulated user reads and releases them
/// concurrently. The seed determines the faults and the steps, but not their interleaving.
class Simulation {
public:
    explicit Simulation(const SimulationOptions& options);

    /// Returns the violations of the first round that had any, or an empty list.
    QStringList run();

    /// Returns the last `count` steps, preceded by the earlier steps that concern a fault or a key named in
    /// `violations`.
    QStringList getRelevantSteps(const QStringList& violations, qsizetype count) const;
    /// Returns the number of validated states of each kind and the number of times each fault took effect. No count
    /// should be 0.
    QMap<QString, int> getCoverageCounts() const;

private:
    QStringList runFaultRound(QList<FaultDefinition> faults);
    QStringList runFaultFreeRound(int passIndex);
    QStringList validateRound();
    void runRandomSteps(int count);
    void raceReleaseWithHandover();
    void releaseInvalidOwners();
    void waitForPendingRequests();

    SimulationOptions m_options;
    SeededRandom m_random;
    TestDeployment m_deployment;
    GroundTruthLog m_log;
    Oracle m_oracle{m_log};
    SimulatedWorkers m_workers;
    SteadyTimePoint m_watchStartTime = Clock::now();
    SimulatedUser m_user;
    QList<FaultDefinition> m_faults;
    QMap<QString, int> m_effectCounts;
};

} // namespace lockscope::test::simulation
