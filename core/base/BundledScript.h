#pragma once

#include <QByteArray>
#include <QString>

namespace lockscope {

/// Returns the source of resources/lua/`name`.lua, where `name` is for example "engine/renew".
QByteArray loadBundledScript(const QString& name);

} // namespace lockscope
