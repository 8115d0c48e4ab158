#pragma once

#include "tests/core/locks/simulation/GroundTruthLog.h"
#include "tests/core/locks/simulation/KeyLayout.h"
#include "tests/core/locks/simulation/SeededRandom.h"

namespace lockscope::test::simulation {

class TestDeployment;

/// A key of the workload and its layout.
struct WorkloadKey {
    const KeyLayout* layout = nullptr;
    QByteArray key; ///< The key name in printed form. It is unique across databases.
    int database = 0;
    /// An owner that holds the key for the whole run, so that a held lock exists at any machine speed. Empty if there
    /// is none.
    QByteArray permanentOwner;

    QByteArray getStoredKey() const { return layout->encodeText(key); }
};

/// Simulates the application: acquires and releases locks, stores data, and records every transition in the ground
/// truth log.
class SimulatedWorkers {
public:
    static constexpr Millis longLease = 24h;

    /// Creates the permanent owners, the data keys and the initial locks in `deployment`.
    SimulatedWorkers(TestDeployment& deployment, GroundTruthLog& log, SeededRandom random);

    /// The keys whose owners change during the run.
    const QList<WorkloadKey>& activeKeys() const { return m_activeKeys; }
    const QList<WorkloadKey>& workloadKeys() const { return m_workloadKeys; }
    /// Returns the current owners of `workloadKey`, excluding the permanent owner.
    QByteArrayList getTemporaryOwners(const WorkloadKey& workloadKey) const;

    /// Acquires, releases or hands over a random lock.
    void runRandomOperation();
    /// Adds and returns a key that has not been used before. On a Cluster, `database` is ignored.
    WorkloadKey addKey(const KeyLayout& layout, int database = 0);
    /// Atomically replaces `oldOwner` with a new owner. Returns the new owner, which was not added if the key had no
    /// capacity.
    QByteArray transferLock(const WorkloadKey& workloadKey, const QByteArray& oldOwner = {}, Millis lease = longLease);
    void releaseLock(const WorkloadKey& workloadKey, const QByteArray& owner);
    /// Permanently overwrites a string lock with data.
    void overwriteWithData(const WorkloadKey& workloadKey);
    /// Makes the server evict every lock that has a TTL, and replaces the permanent owners. Returns the number of
    /// evicted keys.
    qint64 evictLocks();
    /// Reads every key that has a current owner or data value into the log. Returns the time before the first read.
    SteadyTimePoint auditKeys();

private:
    void applyTransition(const WorkloadKey& workloadKey, const QByteArray& oldOwner, const QByteArray& newOwner,
                         Millis lease = longLease);

    TestDeployment& m_deployment;
    GroundTruthLog& m_log;
    SeededRandom m_random;
    QList<WorkloadKey> m_workloadKeys;
    QList<WorkloadKey> m_activeKeys;
    qint64 m_ownerCount = 0;
    bool m_isAfterEviction = false;
};

} // namespace lockscope::test::simulation
