#pragma once

#include "core/base/Result.h"

namespace lockscope {

/// Reads the script at `path` and removes a byte order mark, which Lua cannot parse. Line endings are preserved,
/// because they affect the SHA1.
Result<QByteArray> readScriptFile(const QString& path);

} // namespace lockscope
