#pragma once

#include "core/locks/inspect/NodeStatus.h"

#include <QHash>
#include <QSet>

namespace lockscope {

/// The interval during which the server pushed the changes of a key.
struct TrackingInterval {
    Instant since;
    std::optional<Instant> until; ///< nullopt while changes are still pushed.
};

/// Stores the state and the search progress of each node. It uses neither the network nor the clock.
class NodeStore {
public:
    void applyObservation(const Observation& observation);
    /// Records that the lock in `observation` was dropped because of the lock limit.
    void recordDroppedLock(const Observation& observation);
    /// Adds `key` to NodeStatus::oversizedKeys. Call it after applyObservation(), which removes the key.
    void recordOversizedKey(const Observation& observation, const QByteArray& key);

    /// Returns null for a node that no observation has named. The fields that depend on other nodes are not set: see
    /// getStatuses().
    const NodeStatus* findStatus(int keyspace, const QString& address) const;
    /// In the order of the deployment's nodes.
    QList<NodeStatus> getStatuses() const;
    TopologyObservation getTopology(int index) const { return m_keyspaces.value(index).topology; }
    std::optional<TrackingInterval> findTrackingInterval(const ObservationSource& source, const QByteArray& key) const;
    /// Returns the send time of the latest request that the node replied to.
    Instant getLastResponseTime(const ObservationSource& source) const;

    /// Whether the last read of `key` may have been denied.
    bool wasDenied(const ObservationSource& source, const QByteArray& key) const;
    /// Whether `key` is in NodeStatus::oversizedKeys.
    bool isOversized(const ObservationSource& source, const QByteArray& key) const;

    /// Whether the search of every master has finished or failed.
    bool isInitialScanDone() const;
    /// Returns the combined verdict of all masters.
    SearchVerdict getVerdict(bool needsEveryDatabase) const;
    bool isOverflowing() const;

private:
    friend struct RecordingSchema;

    struct KeyspaceEntry {
        TopologyObservation topology;
        std::optional<WaiterPollResult> waiterPoll;
    };

    struct NodeEntry {
        NodeStatus status;
        QMap<QByteArray, TrackingInterval> trackingIntervals; ///< By key prefix.
        Instant lastResponseAt;
        Instant lastDeniedAt;
        QSet<size_t> deniedKeyHashes;
        Instant lastDroppedAt;
    };

    NodeEntry& getOrCreateEntry(const ObservationSource& source);

    void applyPayload(const Observation& observation, const KeyObservation& payload);
    void applyPayload(const Observation& observation, const NodeState& state);
    void applyPayload(const Observation& observation, const TopologyObservation& payload);
    void applyPayload(const Observation& observation, const WaiterPollResult& pollResult);
    void applyPayload(const Observation& observation, const SearchStarted& searchStarted);
    void applyPayload(const Observation& observation, const PassProgress& progress);
    void applyPayload(const Observation& observation, const PassEnded& pass);
    void applyPayload(const Observation& observation, const SearchEnded& searchEnded);
    void applyPayload(const Observation& observation, const NodeResponded& response);
    void applyPayload(const Observation& observation, const Suspended& suspended);

    QMap<int, KeyspaceEntry> m_keyspaces;
    QHash<std::pair<int, QString>, NodeEntry> m_entries;
};

} // namespace lockscope
