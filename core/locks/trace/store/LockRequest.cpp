#include "core/locks/trace/store/LockRequest.h"

#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope::trace {

void LockRequest::recordAttempt(const LockOperation& operation, Micros time)
{
    Q_ASSERT(!heldSince);
    state = operation.kind == LockOperation::Kind::Attempted ? State::PresumedRefused : State::Refused;
    if (waitEvidence == WaitEvidence::None)
        maxRetryInterval = std::max(maxRetryInterval, time - lastAttemptAt);
    lastAttemptAt = time;
    attemptClient = operation.client();
    lease = operation.lease;
    isInterrupted = false;
    recordCommand(operation.command);
}

void LockRequest::acquire(Certainty certainty)
{
    Q_ASSERT(!heldSince);
    state = certainty == Certainty::Proven ? State::Held : State::PresumedHeld;
    heldSince = lastAttemptAt;
    deadline = lease ? std::optional(lastAttemptAt + *lease) : std::nullopt;
}

void LockRequest::confirmHold()
{
    Q_ASSERT(heldSince);
    state = isAcquisitionSeen() ? State::Held : State::HeldEarlier;
}

void LockRequest::revokeHold()
{
    Q_ASSERT(state == State::PresumedHeld);
    state = State::PresumedRefused;
    heldSince.reset();
    deadline.reset();
    ++refusalCount;
}

bool LockRequest::isWaiting(Micros now) const
{
    if (heldSince)
        return false;
    if (waitEvidence != WaitEvidence::None)
        return waitEvidence == WaitEvidence::Queued || !wakeDeadline || now <= *wakeDeadline + 2s;
    return refusalCount >= 2 && now - lastAttemptAt <= std::max<Micros>(3 * maxRetryInterval, 500ms);
}

bool LockRequest::isWaitInferred() const
{
    const bool hasSlept = lastAttemptAt - startTime >= 1s;
    return hasVaryingOwner() || (waitEvidence == WaitEvidence::Inferred && refusalCount < 2)
           || (sharesSubscription && !hasSlept);
}

bool LockRequest::isActiveAt(Micros now) const
{
    // A thread that does not subscribe either spins or has made a single non-blocking attempt.
    const Micros maxFirstRetryDelay = isThread && !isPresumedRefused() ? 250ms : 2s;
    return isWaiting(now) || now - lastAttemptAt <= maxFirstRetryDelay;
}

void LockRequest::recordCommand(const CapturedCommandPtr& command)
{
    constexpr qsizetype maxClients = 4;
    if (commands.size() == maxCommands)
        commands.removeAt(maxCommands / 4);
    commands += command;
    ++commandCount;
    if (clients.value(0) != command->client) {
        clients.removeOne(command->client);
        clients.prepend(command->client);
        clients.resize(std::min(clients.size(), maxClients));
    }
}

LockRequest createLockRequest(const QByteArray& owner, const QString& client, Micros time)
{
    const QByteArray baseOwner = stripOwnerRole(owner);
    const bool isThread = token::isIdAndThread(unwrapValue(baseOwner));
    return {.owner = owner,
            .actor = isThread || client.isEmpty() ? baseOwner : client.toUtf8(),
            .isThread = isThread,
            .attemptClient = client,
            .startTime = time,
            .lastAttemptAt = time};
}

} // namespace lockscope::trace
