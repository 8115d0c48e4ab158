#pragma once

#include "core/redis/SettingName.h"

namespace lockscope {

/// Returns whether `line` runs redis-cli or valkey-cli.
bool isCliLine(const QString& line);
/// Returns the address and credentials that the redis-cli command `line` would use.
Result<Endpoint> parseCliLine(const QString& line, IgnoredSettings& ignoredSettings);

/// Expands a leading ~/ in `path` to the home directory, and returns an absolute path.
QString expandShellPath(const QString& path);

} // namespace lockscope
