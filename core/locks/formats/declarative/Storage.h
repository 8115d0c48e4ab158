#pragma once

#include "core/locks/formats/declarative/FormatDefinition.h"

/// Implements each FormatVariant::Storage: decoding the holders, and removing one.
namespace lockscope::storage {

/// Whether the key's type and contents match the patterns of `variant`.
bool matchesContent(const FormatVariant& variant, const RecognitionContext& context);
/// Returns nullopt if the key has another layout, and a state without holders if the lock is free.
std::optional<LockState> decodeLock(const FormatVariant& variant, const RecognitionContext& context);
/// Builds the fragment that compares the owner and writes. Returns nullopt if `variant` does not support `remedy`.
std::optional<ScriptFragment> buildMutation(const FormatVariant& variant, const KeySnapshot& mainKey,
                                            const Remedy& remedy);
/// Returns the fields to read from a hash that embeds the lock in application data.
HashFieldSelector getFieldSelector(const FormatVariant& variant);

} // namespace lockscope::storage
