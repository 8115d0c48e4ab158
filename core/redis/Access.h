#pragma once

#include "core/redis/Reply.h"

namespace lockscope {

enum class Access { ReadOnly, ReadWrite };

/// Returns whether a read-only connection may send `command`. This allowlist alone guarantees that inspection neither
/// writes to nor blocks a server. It excludes KEYS, MONITOR, DEBUG and all scripts, since even EVAL_RO can block a
/// server.
bool isReadOnlyCommand(const Command& command);

} // namespace lockscope
