#pragma once

#include "core/locks/trace/LockOperation.h"
#include "core/locks/trace/capture/CommandKind.h"
#include "core/locks/trace/capture/LockKeyFilter.h"

#include <QList>

/// The commands that compare a value, write several keys or act on hash fields. They have the same effect whether a
/// client or a script sends them.
namespace lockscope::trace {

/// The effect of one command on one key or hash field.
struct CommandEffect {
    LockOperation operation;    ///< Its `command` is not set.
    MonitorArguments arguments; ///< The command, without other keys, digests and data.
};

/// Whether decodeEffects() can return anything for `commandKind`.
inline bool hasDecodedEffects(CommandKind commandKind, const LockKeyFilter& keyFilter)
{
    using enum CommandKind;
    return commandKind == SetIfMatch || commandKind == SetMany || commandKind == Replace || commandKind == DeleteIfEqual
           || commandKind == HashSetExpiring
           || (keyFilter.hasFieldKeys()
               && (commandKind == HashSet || commandKind == HashGet || commandKind == HashDelete
                   || commandKind == HashSetTtl));
}

/// Effects that cannot identify a new lock are returned only for the keys that `keyFilter` tracks.
QList<CommandEffect> decodeEffects(const MonitorLine& line, CommandKind commandKind, const LockKeyFilter& keyFilter,
                                   int keyspace);

} // namespace lockscope::trace
