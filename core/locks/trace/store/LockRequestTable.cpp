#include "core/locks/trace/store/LockRequestTable.h"

#include "core/locks/formats/Formats.h"
#include "core/locks/trace/OwnerTokens.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace lockscope::trace {

LockStatus LockRequestTable::getStatus() const
{
    if (holds.isEmpty())
        return m_idleStatus;
    return std::ranges::all_of(holds, &LockRequest::isPresumedHeld) ? LockStatus::PresumedHeld : LockStatus::Held;
}

void LockRequestTable::setIdleStatus(LockStatus status)
{
    Q_ASSERT(status <= LockStatus::HeldByUnknown);
    m_idleStatus = status;
}

LockRequestTable::Iterator LockRequestTable::findRequest(QList<LockRequest>& requests,
                                                         const LockOperation& operation) const
{
    const auto isSharedValue = [&] {
        return operation.isIdentifiedByClient || isConstantToken(operation.owner)
               || (operation.isAttempt() && !isHash && !isUniqueToken(operation.owner));
    };
    return std::ranges::find_if(requests, [&](const LockRequest& request) {
        return request.owner == operation.owner && (request.attemptClient == operation.client() || !isSharedValue());
    });
}

/// Returns the wait that the attempt `operation` continues, or waits.end().
LockRequestTable::Iterator LockRequestTable::findContinuedWait(const LockOperation& operation)
{
    constexpr Micros maxWakeDelay = 100ms; // The maximum delay from a release to a waiter's retry.
    const Micros now = activeAt;
    auto wait = findRequest(waits, operation);
    if (wait == waits.end() && !isHash) {
        // Some clients generate a new token for each attempt. Two owners that alternate on one connection are not such
        // a client.
        wait = std::ranges::find_if(waits, [&](const LockRequest& request) {
            return request.attemptClient == operation.client() && !request.isThread
                   && request.previousOwner != operation.owner
                   && (request.refusalCount == 1 || !request.previousOwner.isEmpty() || request.isOwnerPending)
                   && request.isActiveAt(now);
        });
        if (wait != waits.end()) {
            wait->previousOwner = wait->isOwnerPending ? QByteArray() : wait->owner;
            wait->owner = operation.owner;
        }
    } else if (wait != waits.end()) {
        wait->previousOwner.clear();
        if (!wait->isThread && (wait->isInterrupted || wait->attemptClient != operation.client()))
            pendingUpdate.sharedClients += {wait->attemptClient, operation.client()};
    }

    if (wait == waits.end() || wait->isActiveAt(now))
        return wait;

    // After an idle period, only a waiter retries exactly at the lease deadline or right after a release.
    const Micros idleTime = now - wait->lastAttemptAt;
    const bool isAtLeaseEnd = wait->wakeDeadline
                                  ? abs(now - *wait->wakeDeadline) < LockRequest::wakeTolerance
                                  : idleTime > LockRequest::maxSleep / 2 && idleTime < LockRequest::maxSleep;
    const bool isWoken =
        holds.isEmpty() && now - changedAt < maxWakeDelay && (wait->refusalCount >= 2 || wait->mayPredateTrace);
    if ((wait->isThread && isAtLeaseEnd) || isWoken) {
        wait->waitEvidence = LockRequest::WaitEvidence::Inferred;
        return wait;
    }
    endRequest(waits, wait, LockRequest::EndReason::Abandoned, wait->lastAttemptAt);
    return waits.end();
}

LockRequest& LockRequestTable::recordAttempt(const LockOperation& operation)
{
    auto wait = findContinuedWait(operation);
    if (wait == waits.end()) {
        if (waits.size() >= maxRequests) {
            isTruncated |= waits.first().isWaiting(activeAt);
            endRequest(waits, waits.begin(), LockRequest::EndReason::Abandoned, waits.first().lastAttemptAt);
        }
        wait = waits.insert(waits.end(), createLockRequest(operation.owner, operation.client(), activeAt));
        wait->isReader = isReadWrite && operation.owner == stripOwnerRole(operation.owner);
        wait->mayPredateTrace = traceAge.mayPredateTrace;
    }
    wait->recordAttempt(operation, activeAt);
    wait->isOwnerPending = operation.ownerForm == LockOperation::OwnerForm::Pending;
    wait->traceAgeAtAttempt = traceAge.elapsed;
    misuseDetector.recordAttempt(*wait);
    pendingUpdate.activeRequest = *wait;
    return *wait;
}

void LockRequestTable::refuseRequest(LockRequest& wait)
{
    ++wait.refusalCount;
    m_idleStatus = LockStatus::HeldByUnknown;
    if (!isHash)
        wait.waitEvidence = LockRequest::WaitEvidence::None; // The client has stopped blocking in order to retry.
    // A refused waiter sleeps until the key would expire.
    wait.wakeDeadline =
        holds.isEmpty() ? std::nullopt : std::ranges::max(holds | std::views::transform(&LockRequest::deadline));
    if (isHash && wait.mayBeEarlierWaiter() && wait.lastAttemptAt - renewedAt < LockRequest::wakeTolerance)
        wait.waitEvidence = LockRequest::WaitEvidence::Inferred;
    if (isHash)
        subscriptions.recordRefusal(wait, waits);
    const auto isSameConnection = [&](const LockRequest& hold) {
        return hold.actor == wait.actor && !hold.isPresumedHeld();
    };
    if (!wait.isThread && std::ranges::any_of(holds, isSameConnection))
        pendingUpdate.sharedClients += wait.attemptClient;
    misuseDetector.recordRefusal(wait, changedAt);
}

LockRequest& LockRequestTable::grantRequest(LockRequest& wait, LockRequest::Certainty certainty)
{
    LockRequest hold = waits.takeAt(&wait - waits.constData());
    hold.acquire(certainty);
    displaceHolds(hold);
    subscriptions.recordAcquisition(hold);
    changedAt = activeAt;
    misuseDetector.recordAcquisition(hold, waits, activeAt);
    return holds.emplaceBack(std::move(hold));
}

LockRequest& LockRequestTable::grantRetroactively(LockRequest& wait, LockRequest::Certainty certainty)
{
    --wait.refusalCount;
    return grantRequest(wait, certainty);
}

LockRequest& LockRequestTable::addEarlierHold(const QByteArray& owner, const QString& client,
                                              LockRequest::Certainty certainty)
{
    LockRequest hold = createLockRequest(owner, client, activeAt);
    hold.state = certainty == LockRequest::Certainty::Proven ? LockRequest::State::HeldEarlier
                                                             : LockRequest::State::PresumedHeldEarlier;
    hold.isReader = isReadWrite && owner == stripOwnerRole(owner);
    hold.heldSince = activeAt;
    displaceHolds(hold);
    misuseDetector.recordAttempt(hold);
    return holds.emplaceBack(std::move(hold));
}

void LockRequestTable::revokeHold(Iterator hold, Micros time)
{
    if (hold->state != LockRequest::State::PresumedHeld)
        return endRequest(holds, hold, LockRequest::EndReason::Invalidated, time);
    pendingUpdate.revokedHolds += *hold;
    waits.emplaceBack(std::move(*hold)).revokeHold();
    holds.erase(hold);
    m_idleStatus = LockStatus::HeldByUnknown;
}

void LockRequestTable::displaceHolds(const LockRequest& holder)
{
    for (qsizetype i = holds.size(); i-- > 0;) {
        const LockRequest& otherHold = holds.at(i);
        const bool isDowngrade = otherHold.actor == holder.actor && otherHold.isReader != holder.isReader;
        isTruncated |= holds.size() == maxRequests;
        if (holds.size() == maxRequests || (otherHold.conflictsWith(holder) && !isDowngrade))
            revokeHold(holds.begin() + i, *holder.heldSince);
    }
}

void LockRequestTable::applyLease(LockRequest& hold, const LockOperation& operation) const
{
    if (operation.expiryMode == ExpiryMode::Persist) {
        hold.lease.reset();
        hold.deadline.reset();
        return;
    }
    if (!operation.lease)
        return;
    const Micros deadline = activeAt + *operation.lease;
    // If the acquisition was not observed, an empty deadline means unknown, not persistent.
    const bool isPersistent = !hold.deadline && hold.isAcquisitionSeen();
    const ExpiryMode mode = operation.expiryMode;
    if (mode == ExpiryMode::Set || (mode == ExpiryMode::IfNoTtl && isPersistent)
        || (mode == ExpiryMode::IfHasTtl && hold.deadline)
        || (mode == ExpiryMode::IfLonger && hold.deadline && deadline > *hold.deadline)
        || (mode == ExpiryMode::IfShorter && (isPersistent || (hold.deadline && deadline < *hold.deadline)))) {
        hold.lease = operation.lease;
        hold.deadline = deadline;
    }
}

void LockRequestTable::endRequest(QList<LockRequest>& requests, Iterator request, LockRequest::EndReason endReason,
                                  Micros time)
{
    request->endReason = endReason;
    request->endedAt = time;
    if (request->heldSince)
        changedAt = std::max(changedAt, time);
    misuseDetector.recordEnd(*request);
    pendingUpdate.endedRequests += std::move(*request);
    requests.erase(request);
}

void LockRequestTable::endAbandonedWaits()
{
    for (qsizetype i = waits.size(); i-- > 0;) {
        if (waits.at(i).endReason == LockRequest::EndReason::Abandoned)
            endRequest(waits, waits.begin() + i, LockRequest::EndReason::Abandoned, activeAt);
    }
}

void LockRequestTable::invalidateHolds(Micros time)
{
    while (!holds.isEmpty())
        endRequest(holds, holds.begin(), LockRequest::EndReason::Invalidated, time);
    m_idleStatus = LockStatus::Unknown;
}

TrackerUpdate LockRequestTable::takeUpdate()
{
    pendingUpdate.misuses = misuseDetector.takeMisuses();
    return std::exchange(pendingUpdate, {});
}

} // namespace lockscope::trace
