#pragma once

#include "core/locks/trace/store/FindingAggregator.h"
#include "core/locks/trace/store/LockOrderGraph.h"

#include <deque>
#include <set>
#include <unordered_map>

namespace lockscope::trace {

/// Tracks all locks of a trace and derives the findings that span them. Like InspectionState, it depends only on its
/// input, with no network access and no clock. Its memory use is bounded for any trace length.
class TraceStore {
public:
    static constexpr qsizetype maxLocks = 20'000;
    static constexpr qsizetype maxPrefixes = 1000;
    static constexpr qsizetype maxGraphEdges = 20'000;
    /// The commands stored for the timeline. The oldest spans are evicted first.
    static constexpr qsizetype maxStoredCommands = 20'000;

    /// `clientRegistry` must outlive the store. `onEvicted` is called for each lock that is evicted at maxLocks.
    TraceStore(ClientRegistry& clientRegistry, std::function<void(const DatabaseKey&)> onEvicted);

    void applyOperation(const LockOperation& operation, Micros traceStartTime);
    /// See LockTracker::processSnapshot().
    void applySnapshot(const DatabaseKey& key, const LockState& state, Micros time, Micros latency);

    /// Returns this store's part of the result at time `now`.
    TraceResult buildResult(Micros now);

private:
    LockTracker& getOrCreateTracker(const DatabaseKey& key);
    void evictLocks();
    void applyUpdate(LockTracker& lock, const TrackerUpdate& update);
    void recordActorActivity(const DatabaseKey& key, const LockRequest& request, bool isAttempt, Micros now);
    void recordActorKey(const QByteArray& actor, const DatabaseKey& key);
    void recordBrokenDeadlock(const LockTracker& lock, const LockRequest& hold);
    bool isMultiSetBlocked(const LockOperation& operation);
    void endDisconnectedWaits(Micros now);
    Contention* getPrefixContention(QHash<QByteArray, Contention>& prefixes, const DatabaseKey& key);
    Contender createContender(const LockRequest& request) const;
    QList<WaitForEdge> buildWaitForGraph(Micros now) const;
    QList<TraceDiagnostic> findDeadlocks(QList<WaitForEdge>& graph, Micros now) const;
    QList<CapturedCommandPtr> collectEvidence(const WaitForEdge& edge) const;

    struct KeyHash {
        size_t operator()(const DatabaseKey& key) const { return qHash(key); }
    };

    ClientRegistry& m_clientRegistry;
    std::function<void(const DatabaseKey&)> m_onEvicted;
    std::unordered_map<DatabaseKey, LockTracker, KeyHash> m_locks;
    QHash<QByteArray, Contention> m_prefixes;
    QHash<QByteArray, QList<DatabaseKey>> m_keysByActor; ///< The latest locks that each actor holds or waits for.
    QSet<QByteArray> m_earlyOwners;                      ///< Owners that sent a command early in the trace.
    LockOrderGraph m_lockOrder;
    FindingAggregator m_findings;
    std::deque<TimelineSpan> m_spans;
    std::set<TraceLimit> m_exceededLimits;
    qsizetype m_storedCommandCount = 0;
    qint64 m_evictedLockCount = 0;
    qint64 m_evictedSpanCount = 0;
};

} // namespace lockscope::trace
