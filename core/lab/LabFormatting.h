#pragma once

#include "core/lab/ModelChecker.h"

#include <QJsonObject>

/// Formats the lab's results for both the window and the command line.
namespace lockscope::lab {

QString getTitle(ViolationKind violationKind);
/// Returns the instruction for a puzzle whose goal is to cause `violationKind`.
QString getPuzzleGoal(ViolationKind violationKind);
QString getTitle(Fault fault);
QString describeFault(Fault fault);
/// Returns the button label for `action`.
QString getTitle(const ScheduleAction& action);

/// Returns the command of `step` without its script text, or a description of the action if no command was sent.
QString formatStepLabel(const ScheduleStep& step);
/// Describes the outcome of `step` for its client. Empty if the client's function has not returned yet.
QString formatStepOutcome(const ScheduleStep& step);
QString describeKeys(const ModelKeyspace& keys);
/// Explains `violation`, which occurred at `step`.
QString describeViolation(const ScheduleStep& step, const ScheduleStep::InvariantViolation& violation);
QString describeCounterexample(const Counterexample& counterexample);
/// Returns the message of `error`, prefixed with its line number if that is known.
QString describeError(const LabError& error);

/// Describes the client count, the faults and the ignored violations of `scenario`.
QString describeScenario(const Scenario& scenario);
/// Describes which schedules the search covered and which it did not.
QString describeCoverage(const ModelCheckResult& result);
/// Returns the headline for a `result` that has passed. If there are limitations, it states that a failover breaks the
/// lock.
QString describePass(const ModelCheckResult& result);
/// Returns one line that explains why `result` has not passed. Empty if it has passed.
QString describeFailure(const ModelCheckResult& result);

/// Returns the output of `race --json`.
QJsonObject checkResultToJson(const ModelCheckResult& result);

} // namespace lockscope::lab
