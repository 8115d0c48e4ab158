#pragma once

#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/discovery/JobQueueScanner.h"
#include "core/locks/inspect/discovery/KeyReader.h"
#include "core/locks/inspect/observation/Observation.h"

#include <map>

namespace lockscope {

/// `keyspace` is the index of the keyspace that contains `node`.
ObservationSource makeObservationSource(int keyspace, const Node& node);

struct ObservationBatch {
    QList<KeyReadRequest> keys;
    QList<Observation> observations; ///< Parallel to `keys`.
    NodeState::DeniedFeatures deniedFeatures;
    NodeState::DeniedFeatures allowedFeatures; ///< The optional features that the server permitted in this batch.
    qsizetype commandCount = 0;
    int roundTripCount = 0;
};

/// Produces an observation for each key: reads the keys, and then the companions and channels that their formats
/// require. Deletes itself.
class ObservationReader : public QObject {
    Q_OBJECT

public:
    /// Caches HSCAN results and job-queue scans across batches.
    struct ReadCache {
        /// The result of a slow HSCAN. Until `dueAt`, only the lock fields that it found are read.
        struct HashScanResult {
            QByteArrayList fields;
            Instant dueAt;
        };

        QHash<QByteArray, HashScanResult> hashes;
        std::map<const JobQueueKeys*, JobQueueScanner> jobScanners;
    };

    struct Target {
        Keyspace* keyspace;
        int keyspaceIndex;
        Node* replica = nullptr; ///< If set, keys are read from this replica instead of the masters.
        std::shared_ptr<ReadCache> cache = std::make_shared<ReadCache>();
    };

    ObservationReader(const Target& target, QList<KeyReadRequest> keys, LockRules rules,
                      Callback<ObservationBatch> callback, QObject* parent);

private:
    const Node& getNodeForKey(const QByteArray& key) const;
    KeyObservation& getKeyObservation(qsizetype index)
    {
        return std::get<KeyObservation>(m_batch.observations[index].payload);
    }
    CommandSender makeCommandSender();
    void assignFieldSelector(KeyReadRequest& request) const;
    void cacheHashScan(const KeyReadResponse& response);
    void readKeys(const QList<KeyReadRequest>& keys, void (ObservationReader::*handler)(const QList<KeyReadResponse>&));
    void onKeys(const QList<KeyReadResponse>& responses);
    void onCompanions(const QList<KeyReadResponse>& responses);
    void scanJobQueues();
    void requestSubscriberCounts();
    void onSubscribers(const QList<Result<Replies>>& responses);
    void finish();

    QPointer<Keyspace> m_keyspace;
    int m_keyspaceIndex;
    QPointer<Node> m_replica;
    std::shared_ptr<ReadCache> m_cache;
    Instant m_startedAt = now();
    QSet<const JobQueueKeys*> m_scannedJobQueues;
    LockRules m_rules;
    Callback<ObservationBatch> m_callback;
    ObservationBatch m_batch;
    QList<Companions> m_companions; ///< Parallel to m_batch.keys.
};

/// Sends the commands from `buildCommands` to each node of `keyspace`, because a client may subscribe on any node and
/// each node reports only its own subscribers. `callback` receives a result for every node, including one that is down
/// or is removed meanwhile.
void queryAllNodes(const Keyspace& keyspace, const std::function<QList<Command>(const ServerInfo&)>& buildCommands,
                   const Callback<QList<Result<Replies>>>& callback);

} // namespace lockscope
