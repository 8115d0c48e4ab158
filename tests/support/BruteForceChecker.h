#pragma once

#include "core/lab/TransitionSystem.h"

namespace lockscope::test {

/// Enumerates every schedule of a lock individually, without merging equivalent states.
struct BruteForceChecker {
    QMap<lab::ViolationKind, qsizetype>
        shortestLengths; ///< The action count of the shortest schedule for each violation kind.
    qint64 scheduleCount = 0;
    bool isEverAcquired = false;

    BruteForceChecker(const QByteArray& code, const lab::Scenario& scenario)
    {
        lab::BlockingServer server;
        lab::TransitionSystem system(server, code, scenario);
        visitState(system, system.createInitialState(), 0);
        if (server.error())
            qFatal("%s", qPrintable(server.error()->message));
        if (!isEverAcquired)
            shortestLengths = {{lab::ViolationKind::NeverAcquired, 0}};
    }

private:
    void recordViolation(lab::ViolationKind violationKind, qsizetype actionCount)
    {
        shortestLengths[violationKind] = std::min(shortestLengths.value(violationKind, actionCount), actionCount);
    }

    void visitState(lab::TransitionSystem& system, const lab::ModelState& state, qsizetype actionCount)
    {
        if (shortestLengths.value(lab::ViolationKind::Stuck, actionCount + 1) > actionCount
            && system.findStuckProof(state))
            recordViolation(lab::ViolationKind::Stuck, actionCount);
        for (const lab::ScheduleAction& action : system.getEnabledActions(state, true)) {
            lab::ModelState nextState = state;
            const lab::ScheduleStep step = system.applyAction(nextState, action);
            ++scheduleCount;
            isEverAcquired |= step.outcome == lab::ScheduleStep::Outcome::Acquired;
            for (const lab::ScheduleStep::InvariantViolation& violation : step.violations)
                recordViolation(violation.violationKind, actionCount + 1);
            visitState(system, nextState, actionCount + 1);
        }
    }
};

} // namespace lockscope::test
