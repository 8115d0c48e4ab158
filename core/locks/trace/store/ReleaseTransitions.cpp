#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/store/LockTransitions.h"

#include <algorithm>

namespace lockscope::trace {
namespace {

void releaseHold(LockRequestTable& table, LockRequestTable::Iterator hold, const LockOperation& operation)
{
    hold->recordCommand(operation.command);
    table.pendingUpdate.activeRequest = *hold;
    table.endRequest(table.holds, hold, LockRequest::EndReason::Released, table.activeAt);
}

/// Applies a release that names no owner. It ends the hold of its client, or else the oldest matching hold.
void releaseWithoutOwner(LockRequestTable& table, const LockOperation& operation)
{
    const auto isCandidate = [&](const LockRequest& hold) {
        return !operation.isReadWrite || hold.owner == operation.owner;
    };
    auto hold = std::ranges::find_if(table.holds, [&](const LockRequest& candidate) {
        return isCandidate(candidate) && candidate.attemptClient == operation.client();
    });
    if (hold != table.holds.end())
        hold->confirmHold();
    else
        hold = std::ranges::find_if(table.holds, isCandidate);
    table.setIdleStatus(operation.isReadWrite ? LockStatus::Unknown : LockStatus::Free);
    if (hold != table.holds.end())
        releaseHold(table, hold, operation);
}

} // namespace

bool reportMismatch(LockRequestTable& table, const LockOperation& operation)
{
    const bool isWrongKey = !operation.mismatchedKey.isEmpty();
    const auto hold = std::ranges::find_if(table.holds, [&](const LockRequest& candidate) {
        return (isWrongKey && candidate.owner == operation.owner)
               || differInSerialisation(candidate.owner, operation.owner);
    });
    if (hold != table.holds.end())
        table.misuseDetector.reportMismatch(*hold, operation);
    return isWrongKey || hold != table.holds.end();
}

void applyReleased(LockRequestTable& table, const LockOperation& operation)
{
    if (operation.isIdentifiedByClient)
        return releaseWithoutOwner(table, operation);
    table.pendingUpdate.activeRequest = proveHold(table, operation);
    table.endRequest(table.holds, std::ranges::find(table.holds, operation.owner, &LockRequest::owner),
                     LockRequest::EndReason::Released, table.activeAt);
    table.setIdleStatus(table.isReadWrite ? LockStatus::Unknown : LockStatus::Free);
}

/// The command has no visible outcome, so the lock is proven free only if the hold was proven.
void applyReleasedIfOwner(LockRequestTable& table, const LockOperation& operation)
{
    if (const auto ownHold = std::ranges::find(table.holds, operation.owner, &LockRequest::owner);
        ownHold != table.holds.end()) {
        table.setIdleStatus(ownHold->isPresumedHeld() ? LockStatus::Unknown : LockStatus::Free);
        if (!ownHold->isThread && ownHold->isAcquisitionSeen() && ownHold->attemptClient != operation.client())
            table.pendingUpdate.sharedClients += {ownHold->attemptClient, operation.client()};
        return releaseHold(table, ownHold, operation);
    }
    if (reportMismatch(table, operation) || table.misuseDetector.recordOwnerMismatch(operation)
        || table.misuseDetector.hasLostLock(operation.owner))
        return;

    const LockStatus status = table.getStatus();
    const auto wait = table.findRequest(table.waits, operation);
    const bool hasAttempted = wait != table.waits.end();
    if (status == LockStatus::HeldByUnknown && hasAttempted && wait->isPresumedRefused()) {
        table.grantRetroactively(*wait, LockRequest::Certainty::Presumed);
        releaseHold(table, table.holds.end() - 1, operation);
    } else if (status == LockStatus::PresumedHeld && !hasAttempted) {
        table.revokeHold(table.holds.begin(), table.activeAt); // A holder from before the trace has released the lock.
    }
    if (table.holds.isEmpty() && status != LockStatus::Free)
        table.setIdleStatus(LockStatus::Unknown);
}

void applyOwnerMismatched(LockRequestTable& table, const LockOperation& operation)
{
    if (reportMismatch(table, operation))
        return;
    if (const auto ownHold = table.findRequest(table.holds, operation); ownHold != table.holds.end()) {
        if (ownHold->isPresumedHeld()) // Otherwise the holder may only have checked its ownership.
            table.revokeHold(ownHold, table.activeAt);
        return;
    }
    if (table.misuseDetector.recordOwnerMismatch(operation))
        return;
    // After a failed SET NX, some libraries release in case it succeeded.
    if (const auto wait = table.findRequest(table.waits, operation);
        operation.lease && (wait == table.waits.end() || !wait->isPresumedRefused()))
        table.refuseRequest(table.recordAttempt(operation));
}

void applyRemoved(LockRequestTable& table, const LockOperation& operation, FormatTracing::UnlockMethod unlockMode)
{
    using Attribution = MisuseDetector::Attribution;
    const QString& client = operation.client();
    MisuseDetector::Remover remover = table.misuseDetector.identifyRemover(operation, table.holds, table.waits,
                                                                           table.getStatus() == LockStatus::Free);

    // A client that was presumed refused may have acquired the lock after an unobserved lease expired.
    const auto isUnproven = [&](const LockRequest& hold) {
        return hold.isPresumedHeld() && hold.attemptClient != client && remover.precedingRead;
    };
    const auto isLatestAttempt = [&](const LockRequest& wait) {
        return wait.attemptClient == client && wait.isPresumedRefused();
    };
    if (const auto wait = std::find_if(table.waits.rbegin(), table.waits.rend(), isLatestAttempt);
        remover.hasAttempted && wait != table.waits.rend() && table.getIdleStatus() != LockStatus::Free
        && std::ranges::all_of(table.holds, isUnproven))
        table.grantRetroactively(*wait, LockRequest::Certainty::Presumed);

    while (!table.holds.isEmpty()) {
        const auto hold = table.holds.begin();
        const Attribution attribution = table.misuseDetector.classifyRemoval(remover, *hold, operation, unlockMode);
        if (attribution == Attribution::Ambiguous && !hold->isThread)
            table.pendingUpdate.sharedClients += {hold->attemptClient, client};
        if (attribution == Attribution::EarlierHolder)
            table.revokeHold(hold, table.activeAt);
        else if (attribution == Attribution::OtherClient)
            table.endRequest(table.holds, hold, LockRequest::EndReason::Removed, table.activeAt);
        else
            releaseHold(table, hold, operation); // DEL succeeds for any holder, so it proves no hold.
    }
    table.misuseDetector.checkReleaseAtomicity(remover, operation);
    table.setIdleStatus(LockStatus::Free);
}

void applyHolderCountSet(LockRequestTable& table, const LockOperation& operation)
{
    const qint64 holderCount = operation.owner.toLongLong();
    LockOperation holderOperation = operation;
    holderOperation.owner = "1";
    if (holderCount > table.holds.size())
        table.grantRequest(table.recordAttempt(holderOperation), LockRequest::Certainty::Proven);
    else if (holderCount < table.holds.size())
        releaseWithoutOwner(table, holderOperation);
}

} // namespace lockscope::trace
