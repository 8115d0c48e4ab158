#pragma once

#include "core/locks/inspect/history/Event.h"

#include <memory>

namespace lockscope {

/// The recent changes of a reentrancy count.
struct CountTrend {
    qint64 peakCount = 0;
    qint64 baselineCount = 0;
    int increaseCount = 0; ///< The number of increases since the last decrease.
    Instant firstIncreaseAt;
    Instant lastIncreaseAt;
};

/// The observed part of one continuous hold of a lock.
struct HoldPeriod {
    QList<Holder> holders; ///< The holders that have held the lock for the whole period.
    Instant startedAt;
    Instant lastSeenAt; ///< The time of the latest read that showed the lock held.

    std::optional<Instant> deadline; ///< The lease ends between `deadline` and `deadline` + `maxLatency`.
    Millis maxLatency{};
    Millis lease{}; ///< The largest observed TTL.
    Millis lastExtension{};
    Millis renewalPeriod{};                       ///< The longer of the last two lease extensions.
    std::shared_ptr<const CountTrend> countTrend; ///< Null until the reentrancy count changes.
    int renewalCount = 0;

    bool isStartObserved = false;
    bool hadMajority = false;
    bool wasLeaseShortened = false;
    bool hasLostTtl = false;
    bool wasOverwritten = false; ///< The value changed at the same time as the TTL was removed.

    Millis getDuration() const { return lastSeenAt - startedAt; }
};

/// How a hold period ended.
struct HoldEnd {
    static constexpr const char* released = "released";
    static constexpr const char* expired = "expired";
    /// The lock disappeared before its deadline on a node that evicts keys, was unreachable or was replaced. The holder
    /// may not have released it.
    static constexpr const char* beforeExpiry = "before-expiry";
    /// The key still exists, and contains application data.
    static constexpr const char* overwritten = "overwritten";
    static constexpr const char* unknown = "unknown";

    std::string_view reason = unknown;
    Instant endedAt;
    Millis duration{};
    Millis lease{};
    QList<Holder> holders;
    bool isLowerBound = false; ///< The start or the end was not observed directly, so `duration` is a lower bound.
    bool wasFullLease = false; ///< The lease was not shortened, and the owner had a majority.
};

/// A past event that is reported as a finding for a limited time.
struct Incident {
    Instant occurredAt;
    QList<Holder> holders;
    Millis lease{};
    QList<Holder> nextHolders;
    QString newMaster;
};

struct ReplicaLag {
    QString address;
    Instant since;
    Instant confirmedAt;
};

struct RecentIncidents {
    std::optional<Incident> leaseOverrun; ///< A lease expired, and another owner acquired the lock.
    std::optional<Incident> failoverLoss;
    std::optional<ReplicaLag> replicaLag;
};

/// The history of a lock that the finding rules need, in constant space. Rarely used data is allocated separately.
class History {
public:
    std::optional<HoldPeriod> holdPeriod;       ///< nullopt while the lock is not held.
    std::shared_ptr<const HoldEnd> lastHoldEnd; ///< The end of the last hold period, until the next one begins.

    /// The holders on each node and the head of the queue have been unchanged since this time.
    Instant stableSince;
    size_t stateHash = 0;

    const RecentIncidents& getIncidents() const;
    /// Copies on write, so other copies of this history are unaffected.
    RecentIncidents& editIncidents();

private:
    friend struct RecordingSchema;

    std::shared_ptr<RecentIncidents> m_incidents;
};

/// The metadata of a read, apart from the lock state that it returned.
struct ReadContext {
    Instant requestedAt; ///< When the request was sent.
    qint64 epochMs = 0;
    Millis maxLatency{};
    bool mayBeDetectedLate = false; ///< A newly detected holder may have acquired the lock much earlier.
    /// The server would have pushed any change between the previous read and this time.
    std::optional<Instant> trackedUntil;
    bool mayEvict = false;
    /// The server differs from that of the previous read: it restarted, or the key's slot moved.
    bool isOtherServer = false;
    QString newMaster; ///< Set if this is the first read after a failover.
};

/// Hashes the state of each node, its exclusive or invalid holders and its queue head. See History::stateHash.
size_t computeStateHash(const Lock& lock);

/// Updates `history` for the change from `before` to `after`, and returns the resulting events.
QList<Event> updateHistory(History& history, const Lock& before, const Lock& after, const ReadContext& readContext);

/// Updates the replica lag in `history` by comparing the lock state on `replica` with that on `master`.
void updateReplicaLag(History& history, const NodeLockState& master, const NodeLockState& replica);

} // namespace lockscope
