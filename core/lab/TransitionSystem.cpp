#include "core/lab/TransitionSystem.h"

#include "core/base/KeyValuePairs.h"
#include "core/lab/WriteAttribution.h"

namespace lockscope::lab {
namespace {

using ClientStatus = ClientState::Status;
using Function = ClientState::Function;
using ActionKind = ScheduleAction::Kind;

constexpr std::array functionNames{"", "acquire", "release", "renew"};

void syncReplica(ModelState& state)
{
    if (!state.replicaKeys)
        return;
    state.replicaKeys = state.keys;
    for (ClientState& client : state.clients)
        client.hasUnreplicatedWrite = false;
}

void invalidateWatches(ModelState& state, const QByteArrayList& modifiedKeys)
{
    for (ClientState& client : state.clients) {
        for (const QByteArray& name : modifiedKeys)
            client.isWatchInvalidated |=
                client.programState && client.programState->transaction.watchedKeys.contains(name);
    }
}

bool hasLease(const ModelKey& key)
{
    return key.leaseMs > 0;
}

/// Whether a key with a lease still has a field that `client` wrote.
bool stillHasLease(const ModelState& state, int client)
{
    return std::ranges::any_of(*state.keys, [client](const ModelKey& key) {
        return hasLease(key) && key.writersByField.values().contains(client);
    });
}

/// Whether any key with a lease that `client` wrote has had that lease set again by a call of `renew`.
bool hasRenewedLease(const ModelState& state, int client)
{
    return std::ranges::any_of(*state.keys, [client](const ModelKey& key) {
        return hasLease(key) && key.isRenewed && (key.writerMask & (1U << client)) != 0;
    });
}

Reply createStatusReply(const QByteArray& text)
{
    return {.type = text.startsWith("ERR") ? Reply::Type::Error : Reply::Type::Status, .bytes = text};
}

} // namespace

TransitionSystem::TransitionSystem(BlockingServer& server, const QByteArray& code, Scenario scenario)
    : m_server(server)
    , m_scenario(std::move(scenario))
    , m_interpreter(server, code)
    , m_commandCache(server)
{
}

ModelState TransitionSystem::createInitialState()
{
    const ModelKeyspace* emptyKeyspace = m_commandCache.internKeyspace({});
    return {.keys = emptyKeyspace, .replicaKeys = m_scenario.hasFault(Fault::Failover) ? emptyKeyspace : nullptr};
}

bool TransitionSystem::isEnabled(const ModelState& state, const ScheduleAction& action) const
{
    if (action.kind < ActionKind::Expire && (action.client < 0 || action.client > m_scenario.clientCount))
        return false;
    const ClientState& client = state.clients.at(std::max(action.client, 0));
    const bool isIdleHolder = client.isInCriticalSection && client.runningFunction == Function::None;
    switch (action.kind) {
    case ActionKind::Step:
        return client.status != ClientStatus::Crashed;
    case ActionKind::Reenter:
        return isIdleHolder && m_scenario.allowsReentry && client.holdCount == 1;
    case ActionKind::Renew:
        return isIdleHolder && m_interpreter.hasRenew();
    case ActionKind::TimeOut:
        return m_scenario.hasFault(Fault::Failover) && client.runningFunction != Function::None
               && !client.programState->transaction.queuedCommands
               && client.programState->nextCommand.value(0).compare("WAIT", Qt::CaseInsensitive) == 0;
    case ActionKind::Crash:
        return m_scenario.hasFault(Fault::Crash) && client.status == ClientStatus::Active;
    case ActionKind::Expire:
        return mayExpire(state, action.key.isEmpty() ? findFirstExpirableKey(state) : action.key);
    case ActionKind::Replicate:
    case ActionKind::FailOver:
        break;
    }
    return state.replicaKeys && state.replicaKeys != state.keys;
}

QList<ScheduleAction> TransitionSystem::getEnabledActions(const ModelState& state, bool isBounded) const
{
    QList<ScheduleAction> actions;
    for (const ActionKind kind :
         {ActionKind::Step, ActionKind::Reenter, ActionKind::Renew, ActionKind::TimeOut, ActionKind::Crash}) {
        for (int index = 0; index < m_scenario.clientCount; ++index) {
            const ClientState& client = state.clients.at(index);
            const bool isRepetition = client.status == ClientStatus::Finished
                                      || (kind == ActionKind::Reenter && client.hasReentered)
                                      || (kind == ActionKind::Renew && client.hasRenewed);
            if (!isBounded || !isRepetition)
                actions.append({kind, index});
        }
    }
    for (const QByteArray& name : state.keys->keys())
        actions.append({ActionKind::Expire, noClient, name});
    actions += {{ActionKind::FailOver}, {ActionKind::Replicate}};
    actions.removeIf([&](const ScheduleAction& action) { return !isEnabled(state, action); });
    return actions;
}

ScheduleStep TransitionSystem::applyAction(ModelState& state, const ScheduleAction& action)
{
    ScheduleStep step{action};
    if (action.kind >= ActionKind::Expire)
        step.action.client = noClient;
    if (action.kind == ActionKind::Crash) {
        step.fault = Fault::Crash;
        state.clients.at(action.client) = {ClientStatus::Crashed};
    } else if (action.kind == ActionKind::Expire) {
        expireLease(state, step);
    } else if (action.kind == ActionKind::Replicate) {
        syncReplica(state);
    } else if (action.kind == ActionKind::FailOver) {
        step.fault = Fault::Failover;
        invalidateWatches(state, state.keys->keys() + state.replicaKeys->keys());
        state.keys = std::exchange(state.replicaKeys, nullptr);
        state.hasFailedOver = true;
    } else {
        advanceClient(state, step);
    }
    step.violations.removeIf([this](const ScheduleStep::InvariantViolation& violation) {
        return m_scenario.ignoredViolations.contains(violation.violationKind);
    });
    return step;
}

std::optional<Schedule> TransitionSystem::findStuckProof(ModelState state)
{
    // Several attempts are made, because a failed one may repair the lock, for example by setting a missing TTL.
    constexpr int maxAttempts = 4;
    if (std::ranges::count(state.clients, ClientStatus::Active, &ClientState::status) > 0
        || m_scenario.ignoredViolations.contains(ViolationKind::Stuck))
        return {};
    const int idleClient =
        int(std::find_if(state.clients.begin(), state.clients.begin() + m_scenario.clientCount,
                         [](const ClientState& client) { return client.status == ClientStatus::Idle; })
            - state.clients.begin());
    Schedule stuckSchedule;
    for (int attempt = 0; attempt < maxAttempts; ++attempt) {
        while (!findFirstExpirableKey(state).isEmpty())
            applyAction(state, stuckSchedule.emplaceBack(ScheduleAction{ActionKind::Expire}));
        const ModelKeyspace* previousKeys = state.keys;
        do
            applyAction(state, stuckSchedule.emplaceBack(ScheduleAction{ActionKind::Step, idleClient}));
        while (state.clients.at(idleClient).runningFunction != Function::None && !m_server.hasFailed());
        if (state.clients.at(idleClient).isInCriticalSection)
            return {};
        if (state.keys == previousKeys || m_server.hasFailed())
            break;
    }
    return stuckSchedule;
}

/// Returns the keys that must expire no later than the key `name`: those whose lease was set no later and is no longer.
QByteArrayList TransitionSystem::findKeysExpiringWith(const ModelState& state, const QByteArray& name)
{
    const ModelKey expiringKey = state.keys->value(name);
    QByteArrayList names;
    for (const auto& [otherName, key] : getKeyValuePairs(*state.keys)) {
        if (key.leaseMs > 0 && key.leaseMs <= expiringKey.leaseMs && key.leaseOrder <= expiringKey.leaseOrder)
            names.append(otherName);
    }
    return names;
}

bool TransitionSystem::mayExpire(const ModelState& state, const QByteArray& name) const
{
    const QByteArrayList names = findKeysExpiringWith(state, name);
    for (const QByteArray& keyName : m_scenario.hasFault(Fault::SlowClient) ? QByteArrayList() : names) {
        const ModelKey key = state.keys->value(keyName);
        for (const ClientState* writer : findActiveWriters(key, state)) {
            const bool isRenewedInTime = m_interpreter.hasRenew() && (!writer->hasRenewed || key.isRenewed);
            if (!m_scenario.hasFault(Fault::LongJob) || !writer->isInCriticalSection
                || writer->runningFunction != Function::None || isRenewedInTime)
                return false;
        }
    }
    return !names.isEmpty();
}

QByteArray TransitionSystem::findFirstExpirableKey(const ModelState& state) const
{
    const QByteArrayList names = state.keys->keys();
    const auto it = std::ranges::find_if(names, [&](const QByteArray& name) { return mayExpire(state, name); });
    return it == names.end() ? QByteArray() : *it;
}

void TransitionSystem::expireLease(ModelState& state, ScheduleStep& step)
{
    step.expiredKeys =
        findKeysExpiringWith(state, step.action.key.isEmpty() ? findFirstExpirableKey(state) : step.action.key);
    ModelKeyspace keys = *state.keys;
    ModelKeyspace replicaKeys = state.replicaKeys ? *state.replicaKeys : ModelKeyspace();
    for (const QByteArray& name : std::as_const(step.expiredKeys)) {
        if (!findActiveWriters(keys.take(name), state).isEmpty())
            step.fault = m_scenario.hasFault(Fault::SlowClient) ? Fault::SlowClient : Fault::LongJob;
        if (replicaKeys.value(name).leaseMs > 0)
            replicaKeys.remove(name);
    }
    invalidateWatches(state, step.expiredKeys);
    state.hasLiveLeaseExpired |= step.fault.has_value();
    state.keys = m_commandCache.internKeyspace(keys);
    state.replicaKeys = state.replicaKeys ? m_commandCache.internKeyspace(replicaKeys) : nullptr;
}

void TransitionSystem::advanceClient(ModelState& state, ScheduleStep& step)
{
    ClientState& client = state.clients.at(step.action.client);
    if (client.status != ClientStatus::Active) {
        const auto isInactive = [](const ClientState& otherClient) {
            return otherClient.status == ClientStatus::Idle || otherClient.status == ClientStatus::Finished;
        };
        const bool followsRelease = std::ranges::all_of(state.clients, isInactive)
                                    && std::ranges::any_of(state.clients, &ClientState::hasReleased);
        for (ClientState& otherClient : state.clients)
            otherClient.followsRelease = otherClient.hasReleased = false;
        client = {.status = ClientStatus::Active,
                  .followsRelease = followsRelease,
                  .programState = m_interpreter.getInitialState(step.action.client)};
    }
    if (client.runningFunction == Function::None) {
        if (step.action.kind == ActionKind::Step && client.isInCriticalSection && client.holdCount == 1
            && client.fencingToken && !client.hasWritten)
            return writeToResource(state, step);
        client.hasReentered |= step.action.kind == ActionKind::Reenter;
        client.runningFunction = step.action.kind == ActionKind::Renew                              ? Function::Renew
                                 : step.action.kind == ActionKind::Reenter || client.holdCount == 0 ? Function::Acquire
                                                                                                    : Function::Release;
        client.isInCriticalSection &= client.runningFunction != Function::Release || client.holdCount > 1;
        client.programState =
            m_interpreter.callFunction(client.programState, functionNames.at(size_t(client.runningFunction)));
    }
    step.function = functionNames.at(size_t(client.runningFunction));
    step.command = client.programState->nextCommand;
    step.line = client.programState->line;
    if (!step.command.isEmpty() && !m_server.hasFailed()) {
        step.reply = sendCommand(state, step);
        client.programState = m_interpreter.applyReply(client.programState, step.reply);
        client.isWatchInvalidated &= !client.programState->transaction.watchedKeys.isEmpty();
    }
    if (client.programState->nextCommand.isEmpty() && !m_server.hasFailed())
        finishCall(state, step);
}

/// The guarded resource rejects a fencing token lower than the highest that it has accepted.
void TransitionSystem::writeToResource(ModelState& state, ScheduleStep& step)
{
    ClientState& client = state.clients.at(step.action.client);
    client.hasWritten = true;
    step.outcome = client.fencingToken >= state.maxFencingToken ? ScheduleStep::Outcome::WriteAccepted
                                                                : ScheduleStep::Outcome::WriteRefused;
    state.maxFencingToken = std::max(state.maxFencingToken, client.fencingToken);
}

Reply TransitionSystem::sendCommand(ModelState& state, ScheduleStep& step)
{
    const ClientState& client = state.clients.at(step.action.client);
    const std::optional<QList<Command>>& queuedCommands = client.programState->transaction.queuedCommands;
    const QByteArray name = step.command.first().toUpper();
    if (name == "EXEC" && queuedCommands)
        return client.isWatchInvalidated
                   ? Reply()
                   : Reply{.type = Reply::Type::Array, .elements = executeCommands(state, step, *queuedCommands)};
    if (name == "EXEC" || name == "DISCARD")
        return createStatusReply(queuedCommands ? "OK" : QByteArray("ERR " + name + " without MULTI"));
    if (name == "MULTI" || name == "WATCH")
        return createStatusReply(queuedCommands ? QByteArray("ERR " + name + " inside MULTI is not allowed") : "OK");
    if (queuedCommands || name == "UNWATCH")
        return createStatusReply(queuedCommands ? "QUEUED" : "OK");
    if (name != "WAIT" || step.command.size() != 3)
        return executeCommands(state, step, {step.command}).first();

    if (step.action.kind == ActionKind::TimeOut)
        step.fault = Fault::Failover;
    const bool isAcknowledged =
        !step.fault && !(state.hasFailedOver && client.hasUnreplicatedWrite) && step.command[1].toInt() > 0;
    if (isAcknowledged)
        syncReplica(state);
    return {.type = Reply::Type::Integer, .integer = isAcknowledged ? step.command[1].toInt() : 0};
}

Replies TransitionSystem::executeCommands(ModelState& state, ScheduleStep& step, const QList<Command>& commands)
{
    const CommandResult& commandResult = m_commandCache.executeCommands(state.keys, commands, step.line);
    const AttributedWrite attributedWrite = attributeWrite(commandResult, commands, state, step.action.client);
    step.violations += attributedWrite.violations;
    if (!attributedWrite.modifiedKeys.isEmpty()) {
        state.keys = m_commandCache.internKeyspace(attributedWrite.keys);
        state.clients.at(step.action.client).hasUnreplicatedWrite |= state.replicaKeys != nullptr;
        invalidateWatches(state, attributedWrite.modifiedKeys);
    }
    return commandResult.replies;
}

void TransitionSystem::finishCall(ModelState& state, ScheduleStep& step) const
{
    using enum ScheduleStep::Outcome;
    ClientState& client = state.clients.at(step.action.client);
    const ProgramState::ReturnValue returnValue = client.programState->returnValue;
    const Function finishedFunction = std::exchange(client.runningFunction, Function::None);
    const bool isFaultFree = !state.hasLiveLeaseExpired && !state.hasFailedOver;
    if (finishedFunction == Function::Release) {
        step.outcome = --client.holdCount > 0 ? ReleasedInnerHold : Released;
    } else if (finishedFunction == Function::Renew) {
        client.hasRenewed = true;
        client.isInCriticalSection = returnValue != ProgramState::ReturnValue::False;
        step.outcome = client.isInCriticalSection ? Renewed : LockLost;
        const bool holdsLease = isFaultFree && stillHasLease(state, step.action.client);
        if (holdsLease && !client.isInCriticalSection) {
            step.violations.append({ViolationKind::RenewalRefused});
        } else if (holdsLease && m_scenario.hasFault(Fault::LongJob) && !hasRenewedLease(state, step.action.client)) {
            // The overlap that follows does not reveal this violation, because Fault::SlowClient causes an overlap with
            // a correct renew too.
            step.fault = Fault::LongJob;
            step.violations.append({ViolationKind::NotRenewed});
        }
    } else if (returnValue != ProgramState::ReturnValue::True) {
        step.outcome = client.holdCount > 0 ? ReentryRefused : Refused;
        if (client.holdCount > 0 && isFaultFree)
            step.violations.append({ViolationKind::SelfDeadlock});
        else if (client.followsRelease && isFaultFree
                 && std::ranges::any_of(*state.keys,
                                        hasLease)) // Without a lease, this is ViolationKind::Stuck instead.
            step.violations.append({ViolationKind::NotReleased});
    } else if (++client.holdCount > 1) {
        step.outcome = Reentered;
    } else {
        enterCriticalSection(state, step);
    }
    if (client.holdCount == 0)
        client = {.status = ClientStatus::Finished, .hasReleased = finishedFunction == Function::Release};
}

void TransitionSystem::enterCriticalSection(ModelState& state, ScheduleStep& step) const
{
    ClientState& client = state.clients.at(step.action.client);
    client.fencingToken = client.programState->fencingToken;
    for (int index = 0; const ClientState& otherClient : state.clients) {
        // Either client may have the older token: a client can be paused between acquiring the lock and receiving the
        // reply.
        const bool areTokensOrdered =
            client.fencingToken && otherClient.fencingToken
            && (client.fencingToken > otherClient.fencingToken
                || (client.fencingToken < otherClient.fencingToken && !stillHasLease(state, step.action.client)));
        if (otherClient.isInCriticalSection && !(state.hasLiveLeaseExpired && areTokensOrdered))
            step.violations.append({state.hasLiveLeaseExpired ? ViolationKind::Overlap : ViolationKind::BothHold, index,
                                    !m_scenario.hasFault(Fault::SlowClient)});
        ++index;
    }
    client.isInCriticalSection = true;
    client.followsRelease = false;
    step.outcome = ScheduleStep::Outcome::Acquired;
}

} // namespace lockscope::lab
