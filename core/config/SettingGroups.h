#pragma once

#include "core/config/ParsedConnection.h"

namespace lockscope {

/// Groups `settings` into connections, and omits the settings of other programs. Settings with the same prefix describe
/// one server, in any order, until a role repeats.\n`isLenient` is for a second pass if nothing was found: Spring
/// settings then need no host, and a `host:port` value needs no recognized name.
QList<ParsedConnection> groupIntoConnections(const SettingList& settings, bool isLenient);

/// Returns whether `settings` contains only addresses.
bool isListOfUrls(const SettingList& settings);

/// Merges `connections` into one unnamed connection.
ParsedConnection mergeConnections(const QList<ParsedConnection>& connections);

} // namespace lockscope
