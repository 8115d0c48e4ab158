#pragma once

#include "core/config/Setting.h"

namespace lockscope {

constexpr int maxDocuments = 100;
QString getTooManyDocumentsMessage();

/// Returns whether `text` has nested values, as YAML and JSON do.
bool isNested(const QString& text);

/// Returns the flattened settings of each document. All items of a list have the same name.
Result<QList<SettingList>> parseYamlSettings(const QString& text);

} // namespace lockscope
