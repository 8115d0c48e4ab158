#pragma once

#include "core/locks/inspect/findings/Finding.h"

#include <span>

namespace lockscope {

/// Returns all finding rules for locks, the most severe first.
std::span<const FindingRule> getFindingRules();
/// Returns null if `id` is unknown.
const FindingRule* findRule(std::string_view id);

/// The time allowed for the EXPIRE that follows a SETNX.
constexpr Millis expireGracePeriod = 1s;

} // namespace lockscope
