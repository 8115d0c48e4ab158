#pragma once

#include <QByteArrayList>
#include <QString>

/// Code completion and call tips for Lua scripts. `textBeforeCursor` is the script from its start to the cursor.
namespace lockscope::lua {

struct Completions {
    qsizetype typedLength = 0; ///< The number of bytes before the cursor that a candidate replaces.
    QByteArrayList candidates; ///< Locals first, then the most frequently used names. Commands are sorted by name.
    bool isCommand = false;    ///< Whether the cursor is in the command name string of a redis.call.
    bool isMember = false;     ///< Whether the cursor follows a dot.
};

Completions findCompletions(const QByteArray& textBeforeCursor);

/// Returns the syntax of `command`, such as "PEXPIRE key milliseconds". Empty for an unknown command.
QString getCommandSignature(const QByteArray& command);

/// Returns the signature of the function or command whose arguments are being typed. Empty if it is unknown.
QString getCallTip(const QByteArray& textBeforeCursor);

} // namespace lockscope::lua
