#pragma once

#include "core/lab/Scenario.h"
#include "core/script/semantic/SemanticModel.h"

/// Returns an error if the lock code in `model` is unsupported or nondeterministic, and nullopt otherwise.
namespace lockscope::lab {

std::optional<LabError> findValidationError(const SemanticModel& model);
/// The same check for a `command` that the code sends on `line`, including its script if it has one.
std::optional<LabError> findValidationError(const Command& command, int line);

LabError createNondeterminismError(const QString& cause, int line);

} // namespace lockscope::lab
