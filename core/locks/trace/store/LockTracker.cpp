#include "core/locks/trace/store/LockTracker.h"

#include "core/locks/formats/Format.h"
#include "core/locks/trace/store/LockTransitions.h"

#include <algorithm>
#include <utility>

namespace lockscope::trace {

TrackerUpdate LockTracker::expireRequests(Micros now)
{
    for (qsizetype i = holds().size(); i-- > 0;) {
        const LockRequest& hold = holds().at(i);
        const std::optional<Micros> deadline = hold.deadline;
        if (!deadline || *deadline >= now)
            continue;
        // If the hold was only presumed, the real holder may still have the lock. An attempt at the deadline may have
        // succeeded.
        const auto isAtDeadline = [&](const LockRequest& wait) {
            return wait.isPresumedRefused() && *deadline - wait.lastAttemptAt <= LockRequestTable::expiryTolerance;
        };
        const bool isFree = !hold.isPresumedHeld() && !hold.isReader && std::ranges::none_of(waits(), isAtDeadline);
        m_table.endRequest(m_table.holds, m_table.holds.begin() + i, LockRequest::EndReason::Expired, *deadline);
        m_table.setIdleStatus(isFree ? LockStatus::Free : LockStatus::Unknown);
    }
    for (qsizetype i = waits().size(); i-- > 0;) {
        const LockRequest& wait = waits().at(i);
        if (now - wait.lastAttemptAt > 2 * LockRequest::maxSleep && !wait.isWaiting(now))
            m_table.endRequest(m_table.waits, m_table.waits.begin() + i, LockRequest::EndReason::Abandoned,
                               wait.lastAttemptAt);
    }
    return m_table.takeUpdate();
}

TrackerUpdate LockTracker::applyOperation(const LockOperation& operation, TraceAge traceAge)
{
    m_table.traceAge = traceAge;
    if (operation.kind != LockOperation::Kind::Read)
        m_table.activeAt = std::max(m_table.activeAt, operation.time());
    m_table.isHash |= operation.isHash;
    if (operation.isReadWrite && !std::exchange(m_table.isReadWrite, true)) {
        for (LockRequest& hold : m_table.holds)
            hold.isReader = hold.owner == stripOwnerRole(hold.owner);
    }
    dispatchOperation(operation);
    return m_table.takeUpdate();
}

void LockTracker::dispatchOperation(const LockOperation& operation)
{
    using enum LockOperation::Kind;
    switch (operation.kind) {
    case Attempted:
        return applyAttempted(m_table, operation);
    case Acquired:
        return applyAcquired(m_table, operation);
    case Refused:
        return applyRefused(m_table, operation);
    case Blocked:
        return applyBlocked(m_table, operation);
    case Reentered:
    case CountDecremented:
    case Renewed:
        return applyRenewed(m_table, operation);
    case RenewedIfOwner:
        return applyRenewedIfOwner(m_table, operation);
    case LeaseSet:
        return applyLeaseSet(m_table, operation);
    case Overwritten:
        return applyOverwritten(m_table, operation);
    case Released:
        return applyReleased(m_table, operation);
    case ReleasedIfOwner:
        return applyReleasedIfOwner(m_table, operation);
    case OwnerMismatched:
        return applyOwnerMismatched(m_table, operation);
    case HolderCountSet:
        return applyHolderCountSet(m_table, operation);
    case Removed: {
        const Format* lockFormat = findFormat(format);
        const FormatTracing::UnlockMethod unlockMode =
            lockFormat ? lockFormat->traits().unlockMethod : FormatTracing::UnlockMethod::MayDelete;
        return applyRemoved(m_table, operation,
                            m_table.isHash ? FormatTracing::UnlockMethod::ComparesOwner : unlockMode);
    }
    case Read:
        return m_table.misuseDetector.recordRead(operation.command);
    case Invalidated:
    case Flushed:
        return m_table.invalidateHolds(m_table.activeAt);
    case Subscribed:
        return m_table.subscriptions.recordSubscribe(operation, m_table.waits);
    case Unsubscribed:
        m_table.subscriptions.recordUnsubscribe(operation, m_table.waits);
        return m_table.endAbandonedWaits();
    }
}

TrackerUpdate LockTracker::processSnapshot(const LockState& state, Micros time, Micros latency)
{
    applySnapshot(m_table, state, time, latency);
    return m_table.takeUpdate();
}

TrackerUpdate LockTracker::forceRelease(const LockOperation& operation)
{
    if (const auto hold = std::ranges::find(m_table.holds, operation.owner, &LockRequest::owner);
        hold != m_table.holds.end())
        m_table.endRequest(m_table.holds, hold, LockRequest::EndReason::Removed, operation.time());
    m_table.setIdleStatus(LockStatus::Unknown);
    return m_table.takeUpdate();
}

TrackerUpdate LockTracker::interruptWaits(const QByteArray& actor, Micros now)
{
    for (qsizetype i = waits().size(); i-- > 0;) {
        LockRequest& wait = m_table.waits[i];
        if (wait.actor != actor || wait.lastAttemptAt > now)
            continue;
        wait.isInterrupted = true;
        if (wait.isThread)
            m_table.endRequest(m_table.waits, m_table.waits.begin() + i, LockRequest::EndReason::Abandoned,
                               wait.getWaitEndTime(now));
    }
    return m_table.takeUpdate();
}

TrackerUpdate LockTracker::endWaitsIf(const std::function<bool(const LockRequest&)>& predicate, Micros now)
{
    for (qsizetype i = waits().size(); i-- > 0;) {
        if (predicate(waits().at(i)))
            m_table.endRequest(m_table.waits, m_table.waits.begin() + i, LockRequest::EndReason::Abandoned, now);
    }
    return m_table.takeUpdate();
}

TrackerUpdate LockTracker::invalidateHolds(Micros now)
{
    m_table.invalidateHolds(now);
    return m_table.takeUpdate();
}

TrackerUpdate LockTracker::endAllRequests()
{
    m_table.invalidateHolds(m_table.activeAt);
    while (!waits().isEmpty())
        m_table.endRequest(m_table.waits, m_table.waits.begin(), LockRequest::EndReason::Invalidated, m_table.activeAt);
    return m_table.takeUpdate();
}

} // namespace lockscope::trace
