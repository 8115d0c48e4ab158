#pragma once

#include "core/base/Result.h"

#include <QByteArray>

namespace lockscope {

/// Returns the path of the appearance and layout settings file, which all windows and processes share.
QString getSettingsPath();

/// Returns an empty array if `name` is not set.
QByteArray getSetting(const QString& name);

/// If the file cannot be written, `value` still applies until the process exits.
Result<void> saveSetting(const QString& name, const QByteArray& value);

} // namespace lockscope
