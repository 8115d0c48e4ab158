#pragma once

#include "core/config/Setting.h"

namespace lockscope {

/// Parses flat `text` line by line: URLs, redis-cli command lines, and the named values of a properties file, a .env
/// file or a provider's console.
Result<QList<SettingList>> parseLineSettings(const QString& text);

} // namespace lockscope
