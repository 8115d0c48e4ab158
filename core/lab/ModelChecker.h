#pragma once

#include "core/lab/ScheduleStep.h"

#include <functional>

/// The lab's two operations, executeSchedule() and checkModel(). Each starts a private server and blocks on it, so the
/// UI calls them in a CancellableTask.
namespace lockscope::lab {

/// The result of executing one schedule.
struct ExecutionTrace {
    Schedule schedule; ///< The executed actions, excluding those that were not enabled.
    qsizetype skippedActionCount = 0;
    QList<ScheduleStep> steps;
    QList<ScheduleAction> enabledActions;
    std::optional<LabError> error;

    bool hasViolation() const
    {
        return !std::ranges::all_of(steps, &QList<ScheduleStep::InvariantViolation>::isEmpty,
                                    &ScheduleStep::violations);
    }
    /// Returns the index of the first step that has a violation of `violationKind`, or -1.
    qsizetype findViolationStep(ViolationKind violationKind) const;
};

ExecutionTrace executeSchedule(const Experiment& experiment, const std::stop_token& stopToken = {});

struct Counterexample {
    ViolationKind violationKind = ViolationKind::BothHold;
    /// The shortest trace with this violation. For a stuck lock it continues until a client is refused.
    ExecutionTrace trace;

    QList<Fault> getUsedFaults() const;
};

struct ModelCheckResult {
    Scenario scenario;
    QList<Counterexample> violations; ///< At most one for each ViolationKind.
    /// With Scenario::hasFailoverLimitations, one for each additional ViolationKind that occurs only with a failover.
    QList<Counterexample> limitations;
    bool isExhaustive = false;
    qint64 scheduleCount = 0; ///< The number of schedules run. Each is a shortest path to a state plus one action.
    qint64 stateCount = 0;
    bool hasRenew = false;
    bool hasFencingTokens = false;
    /// If the search was aborted, the error and the schedule that leads to it.
    ExecutionTrace failureTrace;

    bool hasPassed() const { return isExhaustive && violations.isEmpty(); }
};

constexpr qsizetype maxStates = 1'000'000;

/// Explores the states breadth-first, merging equal states. `reportProgress` receives the number of schedules run,
/// about every 100 ms.
ModelCheckResult checkModel(const QByteArray& code, const Scenario& scenario, const std::stop_token& stopToken = {},
                            const std::function<void(qint64)>& reportProgress = {});

} // namespace lockscope::lab
