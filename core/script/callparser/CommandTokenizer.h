#pragma once

#include "core/base/Result.h"

#include <QByteArrayList>

namespace lockscope {

/// Consumes one command from `text` and splits it as the redis-cli prompt does, except that a quoted argument may span
/// lines. On return, `text` starts at the next line.
Result<QByteArrayList> tokenizePromptCommand(QByteArrayView& text);

struct ShellToken {
    QByteArray bytes;
    /// Whether the token contains a variable or a command substitution, whose value only the shell knows.
    bool hasExpansion = false;
};

/// Consumes one simple command from `text` and splits it as a POSIX shell does. A trailing pipe or redirection is
/// discarded.
Result<QList<ShellToken>> tokenizeShellCommand(QByteArrayView& text);

/// Removes the byte order mark and ANSI colour codes from `text`, and converts line endings to LF.
QByteArray normalizePastedText(QByteArray text);

/// Removes the first line of `text`, with its line feed.
void skipLine(QByteArrayView& text);

} // namespace lockscope
