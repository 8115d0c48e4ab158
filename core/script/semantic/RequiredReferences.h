#pragma once

#include "core/script/semantic/SemanticModel.h"

#include <optional>

namespace lockscope {

/// Returns the references that must be bound, excluding those whose value or table length the script tests.
QList<ArgumentReference> findRequiredReferences(const SemanticModel& model);

/// Returns the numkeys closest to that of `call` that binds every required reference, or nullopt if there is none.
std::optional<qsizetype> findMatchingNumkeys(const SemanticModel& model, const ScriptCall& call);

} // namespace lockscope
