#pragma once

#include "core/locks/trace/LockOperation.h"
#include "core/redis/MonitorLine.h"

#include <optional>
#include <string_view>

namespace lockscope::trace {

/// Classifies a command by its effect on a lock.
enum class CommandKind {
    Other,
    Script,
    ScriptLoad,
    Set,
    SetIfAbsent,
    SetIfMatch, ///< SET with IFEQ, IFNE, IFDEQ or IFDNE.
    SetMany,
    Replace, ///< May replace or remove a key, with a value that is not an argument.
    Get,
    Exists,
    GetTtl,
    SetTtl,
    Delete,
    DeleteIfEqual,
    UpdateInPlace,
    HashSet,
    HashSetExpiring,
    HashSetTtl,
    HashIncrement,
    HashExists,
    HashGet,
    HashDelete,
    Flush,
    ListIndex,
    Publish,
    Subscribe,
    Unsubscribe,
    BlockingPop,
    Multi,
    Watch,
    EndTransaction,
    ClientInfo, ///< CLIENT or HELLO, which may set the connection's name.
};

inline bool isHashCommand(CommandKind commandKind)
{
    using enum CommandKind;
    return commandKind == HashSet || commandKind == HashIncrement || commandKind == HashExists || commandKind == HashGet
           || commandKind == HashDelete || commandKind == HashSetExpiring;
}

CommandKind classifyCommand(const MonitorLine& line);

/// Returns the value argument of a Set or SetIfAbsent command.
MonitorArgument getValueArgument(const MonitorLine& line);
/// Returns the lease that a Set, SetIfAbsent or SetTtl command requests, relative to `line.time`, or nullopt.
std::optional<Millis> parseLease(const MonitorLine& line);
/// Returns the lease that an option such as PX sets, among the arguments from `firstIndex` up to `endIndex`, or
/// nullopt.
std::optional<Millis> parseLeaseOption(const MonitorLine& line, qsizetype firstIndex, qsizetype endIndex);
/// For a Set, SetIfMatch, SetTtl or HashSetTtl command. `lease` is the result of parseLease().
ExpiryMode parseExpiryMode(const MonitorLine& line, CommandKind commandKind, std::optional<Millis> lease);
/// Returns the index of the first argument from `firstIndex` that equals `option`, or line.size().
qsizetype findOption(const MonitorLine& line, std::string_view option, qsizetype firstIndex);

} // namespace lockscope::trace
