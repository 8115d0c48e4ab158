#pragma once

#include "core/redis/ScriptCall.h"
#include "core/redis/ServerInfo.h"
#include "core/script/dryrun/KeyCopy.h"

namespace lockscope {

/// Returns one warning for each way in which the run on the private server may differ from a run on the server that
/// `sourceInfo` describes.
QStringList collectDryRunWarnings(const ScriptCall& call, const QList<Command>& executedCommands,
                                  const QByteArrayList& undeclaredKeys, const ServerInfo& sourceInfo,
                                  const ServerInfo& privateInfo);

/// Returns a warning for each command in `calls` whose reply is in hash table order, which differs between servers.
QStringList collectOrderWarnings(const QList<TracedCall>& calls, const QList<KeyCopy>& copies);

} // namespace lockscope
