#pragma once

#include <QString>

namespace lockscope {

enum class EscapeScope {
    All,               ///< Escapes every unprintable character. Used for single-line terminal output.
    ControlCharacters, ///< Escapes only control characters other than tab, CR and LF. Used for text files.
};

/// Returns `text` with the unprintable characters in `scope` escaped as by toDisplayText(). Backslashes are unchanged,
/// so `text` may already contain the output of toDisplayText().
QString escapeUnprintable(const QString& text, EscapeScope scope = EscapeScope::All);

} // namespace lockscope
