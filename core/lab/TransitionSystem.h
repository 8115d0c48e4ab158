#pragma once

#include "core/lab/ModelState.h"
#include "core/lab/ScheduleStep.h"

namespace lockscope::lab {

/// The transition rules of the model: the actions that are enabled in a state, and the effect of each.
class TransitionSystem {
public:
    TransitionSystem(BlockingServer& server, const QByteArray& code, Scenario scenario);

    ModelState createInitialState();
    bool isEnabled(const ModelState& state, const ScheduleAction& action) const;
    /// Returns the enabled actions for the scenario's clients. If `isBounded` is true, omits those that could repeat
    /// indefinitely: a second attempt, renewal or re-entry.
    QList<ScheduleAction> getEnabledActions(const ModelState& state, bool isBounded) const;
    /// `action` must be enabled in `state`.
    ScheduleStep applyAction(ModelState& state, const ScheduleAction& action);

    /// If no client is active and none can ever acquire the lock, returns the actions that prove it, and otherwise
    /// nullopt. After a server error, returns the actions up to that error.
    std::optional<Schedule> findStuckProof(ModelState state);

private:
    static QByteArrayList findKeysExpiringWith(const ModelState& state, const QByteArray& name);
    bool mayExpire(const ModelState& state, const QByteArray& name) const;
    QByteArray findFirstExpirableKey(const ModelState& state) const;

    void expireLease(ModelState& state, ScheduleStep& step);
    void advanceClient(ModelState& state, ScheduleStep& step);
    static void writeToResource(ModelState& state, ScheduleStep& step);
    Reply sendCommand(ModelState& state, ScheduleStep& step);
    Replies executeCommands(ModelState& state, ScheduleStep& step, const QList<Command>& commands);
    void finishCall(ModelState& state, ScheduleStep& step) const;
    void enterCriticalSection(ModelState& state, ScheduleStep& step) const;

    BlockingServer& m_server;
    Scenario m_scenario;
    LockInterpreter m_interpreter;
    CommandCache m_commandCache;
};

} // namespace lockscope::lab
