#pragma once

#include "core/redis/Connection.h"

namespace lockscope {

/// Repeats `command` until its reply contains `expectedText`. Fails after 20 s, and stops early if the context of
/// `callback` is destroyed.
void pollUntil(Connection& connection, const Command& command, const QByteArray& expectedText,
               const Callback<Result<void>>& callback);

} // namespace lockscope
