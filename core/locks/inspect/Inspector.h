#pragma once

#include "core/deployment/Deployment.h"
#include "core/locks/inspect/LockSource.h"

#include <map>

namespace lockscope {

class KeyspaceWatcher;

/// Finds and tracks the locks of a deployment. It runs a KeyspaceWatcher for each keyspace, and applies their
/// observations to an InspectionState. It never writes to Redis.
class Inspector : public LockSource {
    Q_OBJECT

public:
    /// `deployment` must outlive the inspector. The initial rules and thresholds come from the deployment's profile.
    explicit Inspector(Deployment& deployment, const SearchSettings& search = {}, QObject* parent = nullptr);
    ~Inspector() override;

    Deployment& deployment() const { return m_deployment; }
    bool isLive() const override { return true; }
    Timestamp getCurrentTime() const override { return Timestamp::now(); }
    DeploymentSummary getSummary() const override;
    bool isInitialScanDone() const override;
    void setFocus(const QList<LockId>& ids) override { m_focusedLocks = ids; }
    const Node* findNode(const QString& address) const override;
    /// Each of these three functions restarts the search. Known locks are retained.
    void restartSearch();
    void setSearch(const SearchSettings& requestedSearch);
    void setRules(const LockRules& rules);
    void setThresholds(const Thresholds& thresholds);
    /// Stops the search. The locks already found are still tracked, and the coverage is reported as partial.
    void cancelSearch();

    /// Reads `key` on every keyspace immediately, whether or not a scan has found it.
    void lookUpKey(const QByteArray& key);
    /// Adds a write by Lockscope to the timeline of the lock `id`, and reads the lock again.
    void recordWrite(const LockId& id, const QString& summary);
    /// Records the clients that hold or wait for the lock `id`.
    void recordParticipants(const LockId& id, const LockParticipants& participants);

    int getCommandsPerSecond() const;

signals:
    /// Emitted once, when isInitialScanDone() first holds and the pending findings that need only a short confirmation
    /// are resolved.
    void ready();

private:
    bool applyObservation(const Observation& observation);
    void applySettings(const InspectorSettings& settings);
    void updateWatchers();
    void requestRead(const LockId& id, std::optional<int> excludedKeyspace = {});
    void onBatchRead();
    std::optional<NodeStatus> findNodeWithPendingDatabases() const;
    void detectSuspension();
    void onTick();
    void checkReady();

    Deployment& m_deployment;
    std::vector<std::unique_ptr<KeyspaceWatcher>> m_watchers; ///< Parallel to the keyspaces of the deployment.
    QList<LockId> m_focusedLocks;
    QSet<std::pair<int, int>> m_addedDatabases; ///< Pairs of keyspace index and database number.
    QTimer m_tickTimer;
    Instant m_lastActiveAt = now();
    std::optional<Instant> m_initialScanEndedAt;
    bool m_isCancelled = false;
    bool m_hasNewLockReads = false; ///< Whether a lock was read since the last InitialScanProgress.
};

} // namespace lockscope
