#pragma once

#include "core/deployment/Deployment.h"
#include "core/locks/inspect/InspectionState.h"
#include "core/locks/inspect/discovery/NodeWatcher.h"
#include "core/locks/inspect/discovery/WaiterPoller.h"

#include <map>

namespace lockscope {

/// Observes one keyspace across topology changes. It runs a NodeWatcher for each master, polls for awaited locks, and
/// reads the masters' locks on the replicas.
class KeyspaceWatcher : public QObject {
    Q_OBJECT

public:
    /// The referenced objects must outlive the watcher.
    struct Context {
        const SearchSettings& search;
        const InspectionState& inspectionState;
        const QList<LockId>& focusedLocks;
        /// Returns whether the observation contains a lock.
        std::function<bool(const Observation&)> reportObservation;
    };

    KeyspaceWatcher(const Deployment& deployment, int index, Context context);

    /// Call whenever the deployment's topology may have changed.
    void updateTopology();
    void restartSearch();
    void cancelSearch();
    /// Call this periodically. A migrated key may have been missed on both of its nodes, so all masters are searched
    /// once more.
    void rescanIfSlotsMoved();

    /// These three functions forward to NodeWatcher.
    void requestRead(const QByteArray& key);
    void probeKey(const QByteArray& key);
    void rereadTrackedLocks();

    /// Whether the awaited locks have not been read yet, or key tracking has not started yet.
    bool isStarting() const;
    bool isReading() const;
    bool isReadingReplicas() const { return !m_replicaReads.children().isEmpty(); }
    int getCommandsPerSecond() const;

signals:
    void batchRead();
    void connectionChanged();

private:
    NodeWatcher* findWatcher(const QByteArray& key) const;
    bool isTracked(const QByteArray& key) const;
    void addWatcher(Node* master);
    void reportNodeState(const Node* node);
    void onWaitersPolled(const QSet<QByteArray>& keys, const QSet<QByteArray>& changedKeys);
    void reportWaiterPoll();
    void readOnReplicas(const Node* master, const QByteArrayList& locks);

    const Deployment& m_deployment;
    Keyspace& m_keyspace;
    int m_keyspaceIndex;
    Context m_context;
    std::unique_ptr<WaiterPoller> m_waiterPoller;
    QSet<QByteArray> m_deniedProbeKeys;
    std::optional<WaiterPollResult> m_lastPollResult;
    std::map<const Node*, std::unique_ptr<NodeWatcher>> m_watchers;
    /// The context object of each node's signal connections.
    std::map<const Node*, std::unique_ptr<QObject>> m_signalContexts;
    /// The parent object of the replica reads in flight.
    QObject m_replicaReads;
    bool m_mayRescan = true;
};

} // namespace lockscope
