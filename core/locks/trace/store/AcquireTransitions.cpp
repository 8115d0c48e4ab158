#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/store/LockTransitions.h"

#include <algorithm>

namespace lockscope::trace {
namespace {

/// Returns the request of the client of `operation` that has no owner yet, or requests.end().
LockRequestTable::Iterator findPendingRequest(QList<LockRequest>& requests, const LockOperation& operation)
{
    return std::ranges::find_if(requests, [&](const LockRequest& request) {
        return request.isOwnerPending && request.attemptClient == operation.client();
    });
}

void assignOwner(LockRequest& request, const LockOperation& operation)
{
    request.owner = operation.owner;
    request.isOwnerPending = false;
    request.recordCommand(operation.command);
}

/// Handles a lock that is attempted by incrementing a counter, after which the winner stores its owner, as in Magento's
/// session lock. Returns false if `operation` does not follow such an attempt.
bool completeAttempt(LockRequestTable& table, const LockOperation& operation)
{
    if (const auto hold = findPendingRequest(table.holds, operation); hold != table.holds.end()) {
        assignOwner(*hold, operation);
        hold->confirmHold();
        table.applyLease(*hold, operation);
        return true;
    }
    const auto wait = findPendingRequest(table.waits, operation);
    if (wait == table.waits.end() || !operation.isFormatTransition)
        return false;

    assignOwner(*wait, operation);
    if (table.getStatus() == LockStatus::Held) {
        table.misuseDetector.reportOverwrite(*wait, table.holds.first(), operation.command);
        table.endRequest(table.holds, table.holds.begin(), LockRequest::EndReason::Removed, table.activeAt);
        wait->lastAttemptAt = table.activeAt;
    } else if (wait->isPresumedRefused()) {
        --wait->refusalCount;
    }
    table.grantRequest(*wait, LockRequest::Certainty::Proven);
    return true;
}

/// Returns false if `operation`, a refusal without an owner, does not follow an attempt with an unknown outcome.
bool confirmRefusal(LockRequestTable& table, const LockOperation& operation)
{
    if (const auto hold = findPendingRequest(table.holds, operation); hold != table.holds.end()) {
        if (!hold->isPresumedHeld())
            return false;
        table.revokeHold(hold, table.activeAt);
    }
    const auto wait = findPendingRequest(table.waits, operation);
    if (wait == table.waits.end() || !wait->isPresumedRefused())
        return false;
    wait->state = LockRequest::State::Refused;
    wait->recordCommand(operation.command);
    return true;
}

} // namespace

void applyAttempted(LockRequestTable& table, const LockOperation& operation)
{
    if (const auto ownHold = table.findRequest(table.holds, operation); ownHold != table.holds.end()) {
        if (ownHold->isPresumedHeld())
            table.revokeHold(ownHold, table.activeAt); // Only a client whose attempt failed retries.
        else if (!operation.isIdentifiedByClient && !isConstantToken(operation.owner))
            return;
    }
    // If the key stores several locks, only the requested one counts.
    const bool isHeld = operation.isReadWrite ? std::ranges::contains(table.holds, operation.owner, &LockRequest::owner)
                                              : table.getStatus() >= LockStatus::HeldByUnknown;
    const bool isProven = table.getIdleStatus() == LockStatus::Free
                          && !table.misuseDetector.isNearExpiry(table.activeAt) && operation.multiSetKeys.isEmpty();
    LockRequest& wait = table.recordAttempt(operation);
    if (isHeld)
        table.refuseRequest(wait);
    else
        table.grantRequest(wait, isProven ? LockRequest::Certainty::Proven : LockRequest::Certainty::Presumed);
}

void applyAcquired(LockRequestTable& table, const LockOperation& operation)
{
    if (completeAttempt(table, operation))
        return;
    if (const auto ownHold = table.findRequest(table.holds, operation);
        ownHold != table.holds.end() && !operation.isIdentifiedByClient) {
        // A reader's second hold is indistinguishable from its first, and so is a renewal that compares and calls SET.
        const bool isRenewal = !table.isHash && !operation.isFormatTransition && isUniqueToken(operation.owner);
        if (ownHold->isReader || isRenewal) {
            ownHold->reentryCount += ownHold->isReader ? 1 : 0;
            return table.applyLease(proveHold(table, operation), operation);
        }
    } else {
        expireByTimestamp(table);
    }
    table.grantRequest(table.recordAttempt(operation), LockRequest::Certainty::Proven);
}

void applyRefused(LockRequestTable& table, const LockOperation& operation)
{
    if (!operation.isFormatTransition || !confirmRefusal(table, operation))
        table.refuseRequest(table.recordAttempt(operation));
}

/// A client blocks only after a refusal, so its presumed hold is revoked.
void applyBlocked(LockRequestTable& table, const LockOperation& operation)
{
    const auto isSameClient = [&](const LockRequest& request) { return request.attemptClient == operation.client(); };
    if (const auto hold = std::ranges::find_if(table.holds, isSameClient);
        hold != table.holds.end() && hold->isPresumedHeld())
        table.revokeHold(hold, table.activeAt);
    if (const auto wait = std::ranges::find_if(table.waits.rbegin(), table.waits.rend(), isSameClient);
        wait != table.waits.rend()) {
        wait->waitEvidence = LockRequest::WaitEvidence::Subscribed;
        wait->wakeDeadline = operation.lease ? std::optional(table.activeAt + *operation.lease) : std::nullopt;
        wait->recordCommand(operation.command);
    }
}

} // namespace lockscope::trace
