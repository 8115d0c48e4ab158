#pragma once

#include "core/locks/inspect/discovery/ChangeFeed.h"
#include "core/locks/inspect/discovery/ScanScheduler.h"

namespace lockscope {

/// Produces the observations of one master: from scans, from server pushes, and from a throttled poll of all its
/// tracked locks.
class NodeWatcher : public QObject {
    Q_OBJECT

public:
    NodeWatcher(Keyspace& keyspace, int keyspaceIndex, Node& node, DiscoveryContext context);

    /// Starts or restarts the search.
    void startSearch(ScanRate initialRate);
    void cancelSearch() { m_scheduler.cancel(); }
    void requestRead(const QByteArray& key) { m_readQueue.enqueueKey(ReadQueue::Lane::Urgent, key); }
    /// Reads a key that may not exist.
    void probeKey(const QByteArray& key) { m_readQueue.enqueueKey(ReadQueue::Lane::Probe, key); }
    /// Reads every tracked lock again, because changes may have been missed.
    void rereadTrackedLocks();

    NodeState getState() const;
    bool isProbing() const { return !m_readQueue.isDrained(ReadQueue::Lane::Probe); }
    bool isReading() const { return !m_readQueue.isDrained(ReadQueue::Lane::Urgent); }
    bool isSubscribing() const { return m_changeFeed.isConnecting(); }
    int commandsPerSecond() const { return m_commandsPerSecond; }

signals:
    /// Emitted after each batch, with those of its keys that are locks.
    void batchRead(const QByteArrayList& locks);
    /// Emitted before batchRead() for the same batch.
    void keyProbed(const QByteArray& key, bool isDenied);
    void stateChanged();

private:
    void onTick();
    void startSweep();
    void beginRound(ReadQueue::Lane lane, QByteArrayList keys, bool isFull);
    void onConnectionChanged();
    void onBatch(const ObservationBatch& batch);
    void onKeysChanged(const Replies& keys);

    Node& m_node;
    DiscoveryContext m_context;
    ReadQueue m_readQueue;
    ScanScheduler m_scheduler;
    ChangeFeed m_changeFeed;
    QTimer m_tickTimer;
    Instant m_nextRoundAt;
    Instant m_nextFullSweepAt;
    Instant m_nextFullFocusAt;
    qsizetype m_fullSweepCount = 0;
    qsizetype m_partialSweepCount = 0; ///< The sweeps that include only the locks whose changes are not pushed.

    QString m_readErrorMessage;
    NodeState::DeniedFeatures m_deniedFeatures;
    Instant m_rateWindowStart = now();
    qint64 m_commandCount = 0;
    int m_commandsPerSecond = 0;
};

/// Returns the part of the state that does not depend on a search.
NodeState getNodeState(const Node& node);

} // namespace lockscope
