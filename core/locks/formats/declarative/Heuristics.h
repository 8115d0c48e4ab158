#pragma once

#include "core/locks/formats/LockState.h"
#include "core/locks/formats/RecognitionContext.h"

/// Heuristics for layouts that application data also uses. Each returns the confidence that the key is a lock, or
/// nullopt for data.
namespace lockscope {

std::optional<Confidence> classifyString(const RecognitionContext& context);
/// Classifies a hash that has an owner field.
std::optional<Confidence> classifyRecord(const RecognitionContext& context, const LockState& state);
/// Classifies a hash that maps owners to counts.
std::optional<Confidence> classifyCountHash(const RecognitionContext& context, const LockState& state);

} // namespace lockscope
