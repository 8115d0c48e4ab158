#pragma once

#include "core/locks/formats/LockState.h"
#include "core/locks/trace/store/Contention.h"
#include "core/locks/trace/store/LockRequestTable.h"

#include <functional>

namespace lockscope::trace {

/// Tracks the holders and waiters of one lock on one server, as inferred from its operations.
class LockTracker {
public:
    DatabaseKey key;
    QByteArray format;
    Contention contention; ///< Covers only the requests that have ended.

    const QList<LockRequest>& holds() const { return m_table.holds; }
    const QList<LockRequest>& waits() const { return m_table.waits; }
    LockStatus getStatus() const { return m_table.getStatus(); }
    /// Whether an attempt was refused while the holder is unknown.
    bool hasUnknownHolder() const { return getStatus() == LockStatus::HeldByUnknown; }
    bool isTruncated() const { return m_table.isTruncated; }
    Micros activeAt() const { return m_table.activeAt; }

    /// Ends the holds whose lease expired before `now`, and the waits that have timed out.
    TrackerUpdate expireRequests(Micros now);
    /// Call expireRequests() first.
    TrackerUpdate applyOperation(const LockOperation& operation, TraceAge traceAge);
    /// Applies `state`, which was read between `time` and `time + latency` and reveals idle holders. It is ignored if
    /// the lock has changed since.
    TrackerUpdate processSnapshot(const LockState& state, Micros time, Micros latency);
    /// `operation` is a release that Lockscope sent with the holder's token.
    TrackerUpdate forceRelease(const LockOperation& operation);
    /// Records that `actor` operated on another lock at `now`, so it no longer waits for this one.
    TrackerUpdate interruptWaits(const QByteArray& actor, Micros now);
    /// Ends the waits that satisfy `predicate`.
    TrackerUpdate endWaitsIf(const std::function<bool(const LockRequest&)>& predicate, Micros now);
    /// Ends every hold, because a command unrelated to locking deleted or replaced the key.
    TrackerUpdate invalidateHolds(Micros now);
    /// Ends every request, for a lock that is no longer tracked.
    TrackerUpdate endAllRequests();

private:
    void dispatchOperation(const LockOperation& operation);

    LockRequestTable m_table;
};

} // namespace lockscope::trace
