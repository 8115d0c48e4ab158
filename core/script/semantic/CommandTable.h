#pragma once

#include <QByteArrayList>

namespace lockscope {

/// The metadata that COMMAND reports for one command. Where Redis 6.2 to 8 and Valkey 9 differ, the most permissive
/// values are used.
struct CommandSpec {
    enum class Effect {
        Reads,
        Writes,
        Forbidden, ///< The command is not allowed in a script.
    };

    Effect effect = Effect::Reads;
    int arity = -1;        ///< The argument count, including the command name. A negative value -N means at least N.
    int firstKeyIndex = 0; ///< 0 if the command has no keys, or if their positions depend on other arguments.
    int lastKeyIndex = 0;  ///< A negative index counts from the last argument.
    int keyStep = 0;

    bool acceptsArgumentCount(qsizetype argumentCount) const
    {
        return arity < 0 ? argumentCount >= -arity : argumentCount == arity;
    }
    bool hasKeyAt(qsizetype index, qsizetype argumentCount) const;
};

/// `name` must be upper case. Returns null if no supported server has the command.
const CommandSpec* findCommandSpec(const QByteArray& name);

bool isWriteCommand(const QByteArray& name);

/// Returns the sorted names of the commands that a script may call.
QByteArrayList getScriptCommandNames();
/// Returns the sorted names of all known commands.
QByteArrayList getCommandNames();

} // namespace lockscope
