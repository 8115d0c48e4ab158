#pragma once

#include "core/locks/formats/declarative/FormatDefinition.h"

namespace lockscope {

/// Returns nullopt if the trace's default interpretation applies.
std::optional<LockTransition> parseVariantTransition(const FormatVariant& variant, const TracedKeyAccess& keyAccess);

} // namespace lockscope
