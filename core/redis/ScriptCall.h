#pragma once

#include "core/redis/Reply.h"

namespace lockscope {

enum class ArgumentTable { Keys, Argv };

/// A script with its KEYS and ARGV: the complete input of one EVAL or FCALL.
struct ScriptCall {
    QByteArray script;
    QByteArrayList keys;
    QByteArrayList argv;
    /// The function name of an FCALL, in which case `script` is the library code. Empty for EVAL.
    QByteArray function;

    Command buildCommand() const;
    ScriptCall withScript(const QByteArray& newScript) const { return {newScript, keys, argv, function}; }
    ScriptCall withArguments(const QByteArrayList& newKeys, const QByteArrayList& newArgv) const
    {
        return {script, newKeys, newArgv, function};
    }

    /// Returns the SHA1 of `script` in hexadecimal, as SCRIPT LOAD does.
    QByteArray computeSha() const;

    bool operator==(const ScriptCall&) const = default;
};

} // namespace lockscope
