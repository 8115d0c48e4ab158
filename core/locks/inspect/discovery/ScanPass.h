#pragma once

#include "core/locks/inspect/discovery/DiscoveryContext.h"
#include "core/locks/inspect/discovery/KeyScanner.h"
#include "core/locks/inspect/discovery/KeySelector.h"
#include "core/locks/inspect/discovery/NonLockKeyCache.h"
#include "core/locks/inspect/discovery/ReadQueue.h"
#include "core/locks/inspect/discovery/ScanThrottle.h"

#include <QElapsedTimer>

namespace lockscope {

/// Runs the scan passes over one master, one at a time. It queues the matching keys of each page for reading, and
/// delays between pages.
class ScanPass : public QObject {
    Q_OBJECT

public:
    ScanPass(Keyspace& keyspace, int keyspaceIndex, Node& node, const DiscoveryContext& context, ReadQueue& readQueue);

    /// `isInitial` is true for the passes of a restarted search, which discards the results of earlier passes.
    void start(ScanPassKind passKind, ScanRate rate, bool isInitial);
    void stop();
    bool isRunning() const { return m_isRunning; }

    /// Call this for each key of this master that was read and is not a lock, and then recordBatch() once for its
    /// batch.
    void recordNonLockRead(const KeyReadRequest& key, const KeyReadResult& readResult);
    void recordBatch(const ObservationBatch& batch);
    bool wasClassifiedAsData(const QByteArray& key) const { return m_keyCache.wasNonLock(key); }

    /// The number of keys according to the latest pass.
    qint64 keyCount() const { return m_keyCount; }
    /// Whether this pass classified `key` as a rare token, or the search gives its exact name.
    bool acceptsBareToken(const QByteArray& key) const { return m_bareTokenKeys.contains(key); }

signals:
    void commandsSent(qsizetype count);
    void progressed(const lockscope::PassProgress& progress);
    void ended(const lockscope::PassEnded& result);
    void failed(const lockscope::Error& error);

private:
    bool usesKeyCache() const;
    KeyPrefilter::Method choosePrefilterMethod() const;
    void onKeySelected(const QByteArray& key, bool isRareToken);
    void onKeyDenied(const QByteArray& key, const QByteArray& error);
    void onPage(const Replies& keys);
    void processKey(const QByteArray& key);
    void continueScan();
    void startStep();
    void stopProcessingTimer();
    void finish();

    int m_keyspaceIndex;
    const Node& m_node;
    const DiscoveryContext& m_context;
    ReadQueue& m_readQueue;
    KeyScanner m_scan;
    NonLockKeyCache m_keyCache;
    KeySelector m_selector;
    ScanThrottle m_throttle;
    QTimer m_delayTimer;

    PassEnded m_result;
    ScanRate m_rate = ScanRate::Full;
    bool m_isInitial = true;
    bool m_isRunning = false;
    bool m_usesScan = false;
    QSet<QByteArray> m_bareTokenKeys;
    QByteArray m_singleGlob; ///< Set if the search has exactly one glob with wildcards.
    qint64 m_remainingRereads = 0;
    qint64 m_keyCount = 0;
    Instant m_nextProgressAt;

    Clock::time_point m_stepStartedAt;
    QElapsedTimer m_processingTimer; ///< Runs from the arrival of a reply until the next request.
    Micros m_processingTime{};       ///< The total reply processing time of the current step.
    qint64 m_visitedBeforeStep = 0;
    qint64 m_lookupCount = 0;
    int m_roundTripCount = 0;
};

} // namespace lockscope
