#pragma once

#include "core/config/Setting.h"

namespace lockscope {

/// User-supplied placeholder values, keyed by placeholder name.
using PlaceholderValues = QMap<QString, QString>;

/// Replaces each placeholder with the first available of: its entry in `placeholderValues`, the setting of that name in
/// `settings`, its default. Otherwise it remains as `${NAME}`. Values are never read from this process's environment,
/// because a configuration text must not be able to extract secrets from it. A placeholder is unresolved if its
/// environment variable differs from the value in the text.
Result<SettingList> resolvePlaceholders(const SettingList& settings, const PlaceholderValues& placeholderValues);

} // namespace lockscope
