#include "core/keys/Serialised.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/store/LockTransitions.h"

#include <algorithm>

namespace lockscope::trace {
namespace {

/// Returns the time that `owner` encodes, as in a SETNX and GETSET lock, or nullopt.
std::optional<Micros> parseTimestamp(const QByteArray& owner)
{
    const std::optional<qint64> epochMs = token::toEpochMs(unwrapValue(owner));
    return epochMs ? std::optional<Micros>(Millis(*epochMs)) : std::nullopt;
}

/// Returns the wait whose latest attempt may have stored the owner of `operation`, or waits.end().
LockRequestTable::Iterator findUnresolvedAttempt(LockRequestTable& table, const LockOperation& operation)
{
    return std::ranges::find_if(table.waits, [&](const LockRequest& wait) {
        return wait.owner == operation.owner && wait.isPresumedRefused()
               && (wait.attemptClient == operation.client() || isUniqueToken(wait.owner));
    });
}

/// Whether the write `operation` comes from the holder of `hold`, although it stores another value.
bool isFromHolder(const LockRequest& hold, const LockOperation& operation)
{
    if (hold.clients.contains(operation.client()))
        return true;
    const token::Origin holderOrigin = token::parseOrigin(hold.owner);
    const token::Origin writerOrigin = token::parseOrigin(operation.owner);
    // ShedLock extends a lock with XX and a new timestamp.
    return operation.requiresKey && !holderOrigin.host.isEmpty() && holderOrigin.host == writerOrigin.host
           && holderOrigin.process == writerOrigin.process;
}

} // namespace

LockRequest& proveHold(LockRequestTable& table, const LockOperation& operation)
{
    LockRequest* hold = nullptr;
    if (const auto knownHold = std::ranges::find(table.holds, operation.owner, &LockRequest::owner);
        knownHold != table.holds.end()) {
        hold = &*knownHold;
        // If another client sent the command, a value that both may store does not prove which attempt succeeded.
        if (hold->attemptClient == operation.client() || table.isHash || isUniqueToken(hold->owner))
            hold->confirmHold();
    } else if (const auto wait = findUnresolvedAttempt(table, operation); wait != table.waits.end()) {
        hold = &table.grantRetroactively(*wait, LockRequest::Certainty::Proven);
    } else {
        hold = &table.addEarlierHold(operation.owner, operation.client(), LockRequest::Certainty::Proven);
    }

    // A watchdog runs on its own thread, so its connection implies nothing about the holder's.
    if (!hold->isThread && hold->isAcquisitionSeen() && operation.kind != LockOperation::Kind::Renewed
        && hold->attemptClient != operation.client())
        table.pendingUpdate.sharedClients += {hold->attemptClient, operation.client()};
    hold->attemptClient = hold->attemptClient.isEmpty() ? operation.client() : hold->attemptClient;
    hold->recordCommand(operation.command);
    return *hold;
}

void applyRenewed(LockRequestTable& table, const LockOperation& operation)
{
    LockRequest& hold = proveHold(table, operation);
    hold.reentryCount += operation.kind == LockOperation::Kind::Reentered ? 1 : 0;
    table.applyLease(hold, operation);
    if (operation.kind != LockOperation::Kind::Renewed) {
        table.pendingUpdate.activeRequest = hold;
        return;
    }

    // A waiter that subscribed before the trace appears only when it wakes at the last lease deadline that it saw,
    // which coincides with the watchdog's renewal.
    table.renewedAt = table.activeAt;
    for (LockRequest& wait : table.waits) {
        if (table.isHash && wait.mayBeEarlierWaiter()
            && table.activeAt - wait.lastAttemptAt < LockRequest::wakeTolerance)
            wait.waitEvidence = LockRequest::WaitEvidence::Inferred;
        if (!wait.wakeDeadline && table.isHash && wait.waitEvidence != LockRequest::WaitEvidence::None)
            wait.wakeDeadline = hold.deadline;
    }
}

/// The command has no visible outcome, so it never proves a hold.
void applyRenewedIfOwner(LockRequestTable& table, const LockOperation& operation)
{
    LockRequest* hold = nullptr;
    if (const auto ownHold = std::ranges::find(table.holds, operation.owner, &LockRequest::owner);
        ownHold != table.holds.end()) {
        hold = &*ownHold;
    } else {
        if (reportMismatch(table, operation))
            return;
        const bool hasLostLock =
            table.misuseDetector.recordOwnerMismatch(operation) || table.misuseDetector.hasLostLock(operation.owner);
        const LockStatus status = table.getStatus();
        if (hasLostLock || status == LockStatus::Free || status == LockStatus::Held)
            return;
        const auto wait = findUnresolvedAttempt(table, operation);
        hold = wait != table.waits.end()
                   ? &table.grantRetroactively(*wait, LockRequest::Certainty::Presumed)
                   : &table.addEarlierHold(operation.owner, operation.client(), LockRequest::Certainty::Presumed);
    }
    hold->attemptClient = hold->attemptClient.isEmpty() ? operation.client() : hold->attemptClient;
    hold->owner = operation.newOwner.isEmpty() ? hold->owner : operation.newOwner;
    hold->recordCommand(operation.command);
    table.applyLease(*hold, operation);
}

void applyLeaseSet(LockRequestTable& table, const LockOperation& operation)
{
    if (table.holds.isEmpty())
        return;
    LockRequest& hold = table.holds.first();
    if (operation.lease)
        table.misuseDetector.recordLease(hold, operation);
    if (hold.clients.contains(operation.client()))
        hold.recordCommand(operation.command);
    table.applyLease(hold, operation);
}

void expireByTimestamp(LockRequestTable& table)
{
    if (table.holds.size() != 1 || table.getStatus() != LockStatus::Held)
        return;
    const LockRequest& hold = table.holds.first();
    const std::optional<Micros> timestamp = parseTimestamp(hold.owner);
    if (!timestamp || *timestamp > table.activeAt)
        return;
    // A timestamp from before the hold is its acquisition time, not its deadline.
    const Micros endTime = *timestamp > *hold.heldSince ? *timestamp : table.activeAt;
    table.endRequest(table.holds, table.holds.begin(), LockRequest::EndReason::Expired, endTime);
}

void applyOverwritten(LockRequestTable& table, const LockOperation& operation)
{
    const bool storesOwner = !operation.owner.isEmpty() && operation.owner != "0" && !table.isHash;
    auto ownHold = table.findRequest(table.holds, operation);
    if (ownHold == table.holds.end() && storesOwner)
        ownHold =
            std::ranges::find_if(table.holds, [&](const LockRequest& hold) { return isFromHolder(hold, operation); });
    if (ownHold != table.holds.end()) {
        ownHold->owner = operation.owner;
        ownHold->recordCommand(operation.command);
        return table.applyLease(*ownHold, operation);
    }
    if (operation.requiresKey && table.getStatus() == LockStatus::Free)
        return;

    // A client that writes after WATCH, or that replaces one timestamp with another, has compared the old value.
    const bool isTimestamp = parseTimestamp(operation.owner).has_value();
    if (isTimestamp)
        expireByTimestamp(table);
    const bool hasCompared = operation.isAtomic || isTimestamp;
    const bool mayHaveFailed = operation.requiresKey && table.getStatus() != LockStatus::Held;
    while (!hasCompared && !table.holds.isEmpty()
           && table.misuseDetector.classifyOverwrite(table.holds.first(), operation)
                  == MisuseDetector::Attribution::OtherClient)
        table.endRequest(table.holds, table.holds.begin(), LockRequest::EndReason::Removed, table.activeAt);
    const std::optional<Micros> oldDeadline = table.holds.isEmpty() ? std::nullopt : table.holds.first().deadline;
    table.invalidateHolds(table.activeAt);
    if (!storesOwner)
        return;

    // With KEEPTTL, the deadline comes from a previous write that may not have been observed.
    const bool keepsTtl = !operation.lease && operation.expiryMode != ExpiryMode::Persist;
    const bool isProven = !isTimestamp && !mayHaveFailed && !keepsTtl && !isConstantToken(operation.owner);
    LockRequest& hold = table.grantRequest(table.recordAttempt(operation), isProven ? LockRequest::Certainty::Proven
                                                                                    : LockRequest::Certainty::Presumed);
    hold.deadline = keepsTtl ? oldDeadline : hold.deadline;
}

} // namespace lockscope::trace
