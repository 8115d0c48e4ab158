#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/store/LockTransitions.h"

#include <algorithm>

namespace lockscope::trace {
namespace {

/// The maximum error of the estimated server time.
constexpr Micros clockTolerance = 200ms;

/// The range of expiry times that is consistent with a snapshot.
struct DeadlineRange {
    std::optional<Micros> earliest; ///< Empty if the key has no TTL.
    Micros width{};
};

enum class AttemptOutcome { Succeeded, Failed, Undecided };

/// Returns whether the attempt of `request` wrote the key, given that other clients may store the same value. Only a
/// successful SET sets the TTL.
AttemptOutcome classifyAttempt(const LockRequest& request, const DeadlineRange& range)
{
    const std::optional<Micros> expectedDeadline =
        request.lease ? std::optional(request.lastAttemptAt + *request.lease) : std::nullopt;
    if (request.heldSince && request.deadline != expectedDeadline)
        return AttemptOutcome::Undecided; // A later command changed the TTL.
    if (!expectedDeadline || !range.earliest)
        return expectedDeadline || range.earliest ? AttemptOutcome::Failed : AttemptOutcome::Undecided;
    if (*expectedDeadline < *range.earliest - clockTolerance
        || *expectedDeadline > *range.earliest + range.width + clockTolerance)
        return AttemptOutcome::Failed;
    // Early in a trace, a SET from just before the trace would give the same TTL.
    return request.traceAgeAtAttempt > range.width + 2 * clockTolerance ? AttemptOutcome::Succeeded
                                                                        : AttemptOutcome::Undecided;
}

/// Returns the hold of `owner`, which is the key's stored value. Returns null if the client that stored it is unknown.
LockRequest* resolveHolder(LockRequestTable& table, const QByteArray& owner, const DeadlineRange& range)
{
    const bool isUnique = table.isHash || isUniqueToken(owner);
    const auto classifyRequest = [&](const LockRequest& request) {
        return isUnique ? AttemptOutcome::Succeeded : classifyAttempt(request, range);
    };
    if (const auto hold = std::ranges::find(table.holds, owner, &LockRequest::owner); hold != table.holds.end()) {
        const AttemptOutcome outcome =
            hold->state == LockRequest::State::PresumedHeld ? classifyRequest(*hold) : AttemptOutcome::Succeeded;
        if (outcome == AttemptOutcome::Succeeded)
            hold->confirmHold();
        if (outcome != AttemptOutcome::Failed)
            return &*hold;
        table.revokeHold(hold, table.activeAt);
    }

    const auto isCandidate = [&](const LockRequest& wait) { return wait.owner == owner && wait.isPresumedRefused(); };
    const auto hasSucceeded = [&](const LockRequest& wait) {
        return isCandidate(wait) && classifyRequest(wait) == AttemptOutcome::Succeeded;
    };
    if (std::ranges::none_of(table.waits, isCandidate))
        return &table.addEarlierHold(owner, {}, LockRequest::Certainty::Proven);
    if (!isUnique && std::ranges::count_if(table.waits, hasSucceeded) != 1) {
        table.setIdleStatus(LockStatus::HeldByUnknown);
        return nullptr;
    }
    LockRequest& hold =
        table.grantRetroactively(*std::ranges::find_if(table.waits, hasSucceeded), LockRequest::Certainty::Proven);
    hold.deadline.reset(); // TTL changes since the attempt were not applied to `hold`, so its deadline is unknown.
    return &hold;
}

} // namespace

void applySnapshot(LockRequestTable& table, const LockState& state, Micros time, Micros latency)
{
    if (table.changedAt > time - 250ms || state.holders.value(0).isNumber())
        return;
    table.activeAt = std::max(table.activeAt, time);
    table.isReadWrite |=
        std::ranges::count(state.holders, Holder::Role::Exclusive, &Holder::role) < state.holders.size();
    table.isTruncated |= state.holders.size() > LockRequestTable::maxRequests;
    for (qsizetype i = table.holds.size(); i-- > 0;) {
        if (!std::ranges::contains(state.holders, table.holds.at(i).owner, &Holder::owner))
            table.revokeHold(table.holds.begin() + i, time);
    }
    table.setIdleStatus(LockStatus::Unknown);
    const DeadlineRange range{state.ttl ? std::optional(time + *state.ttl) : std::nullopt, latency};
    for (const Holder& holder : state.holders.mid(0, LockRequestTable::maxRequests)) {
        if (LockRequest* hold = resolveHolder(table, holder.owner, range); hold && !hold->deadline)
            hold->deadline = range.earliest;
    }

    for (LockRequest& wait : table.waits) {
        if (wait.lastAttemptAt > time - 1s || !state.waiterCount)
            continue;
        if (*state.waiterCount == 0 && wait.waitEvidence != LockRequest::WaitEvidence::None)
            wait.endReason = LockRequest::EndReason::Abandoned;
        else if (*state.waiterCount > 0 && wait.mayBeEarlierWaiter())
            wait.waitEvidence = LockRequest::WaitEvidence::Inferred;
    }
    table.endAbandonedWaits();
}

} // namespace lockscope::trace
