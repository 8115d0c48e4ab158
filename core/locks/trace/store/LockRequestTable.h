#pragma once

#include "core/locks/trace/store/MisuseDetector.h"
#include "core/locks/trace/store/SubscriptionTracker.h"

#include <QList>
#include <QStringList>

#include <optional>

namespace lockscope::trace {

/// The side effects of one LockTracker call, which the TraceStore must apply.
struct TrackerUpdate {
    QList<LockRequest> endedRequests;
    QList<LockRequest> revokedHolds; ///< Presumed holds that are proven not to exist.
    QList<LockMisuse> misuses;
    QStringList sharedClients; ///< Connections that are proven to carry more than one thread.
    std::optional<LockRequest>
        activeRequest; ///< The request whose owner sent the command. A watchdog's renewal does not set it.
};

/// The age of the trace at an operation, which bounds the history that the trace may have missed.
struct TraceAge {
    Micros elapsed{};
    bool mayPredateTrace = false; ///< The owner has not been seen before, and the trace started recently.
};

/// The inferred status of a lock.
enum class LockStatus {
    Unknown,       ///< SET NX is presumed to succeed.
    Free,          ///< SET NX succeeds.
    HeldByUnknown, ///< An attempt failed, and the holder is not known. SET NX is presumed to fail.
    PresumedHeld,  ///< No hold is proven. SET NX is presumed to fail.
    Held,          ///< SET NX fails.
};

/// The holds and waits of one lock, and the transitions between them. The functions of LockTransitions.h decide which
/// transition an operation causes. A transition invalidates iterators and references to other requests.
class LockRequestTable {
public:
    static constexpr qsizetype maxRequests = 1000; ///< Applies to holds and to waits separately.
    /// The maximum difference between MONITOR's timestamps and the clock that expires keys.
    static constexpr Micros expiryTolerance = 5ms;

    using Iterator = QList<LockRequest>::iterator;

    QList<LockRequest> holds;
    QList<LockRequest> waits;
    MisuseDetector misuseDetector;
    SubscriptionTracker subscriptions;
    TrackerUpdate pendingUpdate; ///< Accumulates until takeUpdate().
    TraceAge traceAge;           ///< At the current operation.
    bool isReadWrite = false;
    bool isHash = false;
    bool isTruncated = false; ///< A request was dropped because of maxRequests.
    Micros activeAt{};        ///< The time of the current operation.
    Micros changedAt{};       ///< When a hold last began or ended.
    Micros renewedAt{};

    LockStatus getStatus() const;
    /// The status while there is no hold: Unknown, Free or HeldByUnknown.
    LockStatus getIdleStatus() const { return m_idleStatus; }
    void setIdleStatus(LockStatus status);

    /// Returns the request of the owner of `operation`, or requests.end(). If other clients may store the same value,
    /// the client must match too.
    Iterator findRequest(QList<LockRequest>& requests, const LockOperation& operation) const;

    /// Records an attempt in a new or a continued wait. The caller then calls refuseRequest() or grantRequest().
    LockRequest& recordAttempt(const LockOperation& operation);
    void refuseRequest(LockRequest& wait);
    /// Converts `wait` into a hold that starts at its latest attempt.
    LockRequest& grantRequest(LockRequest& wait, LockRequest::Certainty certainty);
    /// grantRequest() for a wait whose latest attempt was already counted as refused.
    LockRequest& grantRetroactively(LockRequest& wait, LockRequest::Certainty certainty);
    /// Adds a hold whose acquisition was not seen. `client` is empty if the hold comes from a snapshot.
    LockRequest& addEarlierHold(const QByteArray& owner, const QString& client, LockRequest::Certainty certainty);
    /// Removes a hold that is proven not to exist. If its attempt was presumed to succeed, it becomes a wait again.
    void revokeHold(Iterator hold, Micros time);
    /// Applies the lease and the expiry mode of `operation`.
    void applyLease(LockRequest& hold, const LockOperation& operation) const;

    void endRequest(QList<LockRequest>& requests, Iterator request, LockRequest::EndReason endReason, Micros time);
    /// Ends the waits that are marked with EndReason::Abandoned.
    void endAbandonedWaits();
    /// Ends every hold with EndReason::Invalidated, and sets the status to Unknown.
    void invalidateHolds(Micros time);
    TrackerUpdate takeUpdate();

private:
    Iterator findContinuedWait(const LockOperation& operation);
    void displaceHolds(const LockRequest& holder);

    LockStatus m_idleStatus = LockStatus::Unknown;
};

} // namespace lockscope::trace
