#pragma once

#include "core/locks/trace/store/LockRequest.h"

namespace lockscope::trace {

/// Tracks which waiters of a lock have subscribed to it. A SUBSCRIBE names no owner, uses a separate connection, and
/// serves all threads of its process. It is therefore attributed to the request that was refused just before it, or
/// that retries just after it.
class SubscriptionTracker {
public:
    void recordSubscribe(const LockOperation& operation, QList<LockRequest>& waits);
    /// `request` has just been refused.
    void recordRefusal(LockRequest& request, QList<LockRequest>& waits);
    void recordAcquisition(const LockRequest& request);
    /// Marks the `waits` that end with this UNSUBSCRIBE as EndReason::Abandoned.
    void recordUnsubscribe(const LockOperation& operation, QList<LockRequest>& waits);

private:
    struct Subscription {
        QString client;
        QByteArray ownerOrProcess; ///< A process id, or the owner for a fair lock's per-waiter channel.
        Micros subscribedAt{};
        bool isConfirmed = false;
    };

    QList<Subscription> m_subscriptions;
    Micros m_lastAcquiredAt{}; ///< When a waiter last acquired the lock, after which it unsubscribes.
    QByteArray m_lastAcquirer;
};

} // namespace lockscope::trace
