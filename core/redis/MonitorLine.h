#pragma once

#include "core/base/Ascii.h"
#include "core/base/Time.h"
#include "core/redis/Reply.h"

#include <QByteArray>

#include <algorithm>
#include <string_view>
#include <vector>

namespace lockscope {

/// One argument as MONITOR escaped it, without the quotes. It points into the line's buffer.
struct MonitorArgument {
    QByteArrayView escaped;

    QByteArray unescape() const;
    /// Like unescape(), but without a copy if there is no escape sequence. The result must not outlive the line.
    QByteArray unescapeShallow() const;
    /// Compares case-insensitively. `keyword` must be in lower case.
    bool equalsKeyword(std::string_view keyword) const
    {
        return std::ranges::equal(escaped, keyword, {},
                                  [](char byte) { return ascii::isUpper(byte) ? char(byte | 0x20) : byte; });
    }
};

using MonitorArguments = std::vector<MonitorArgument>;

/// A parsed line such as `1700000000.123456 [0 10.0.3.7:51122] "SET" "lock:a" "1"`. It copies no text, since nearly
/// every line is discarded.
struct MonitorLine {
    Micros time{}; ///< The server's Unix time.
    int database = 0;
    QByteArrayView client;
    MonitorArguments arguments;

    bool isFromScript() const { return std::string_view(client.data(), client.size()) == "lua"; }
    qsizetype size() const { return std::ssize(arguments); }
    /// Returns an empty argument if `index` is out of range.
    MonitorArgument operator[](qsizetype index) const
    {
        return index >= 0 && index < size() ? arguments[index] : MonitorArgument();
    }
    /// Returns the arguments as an unescaped Command.
    Command toCommand() const;
    /// Whether an argument contains an unescaped quote, as Valkey 8.1.1 writes it. Argument boundaries are then
    /// ambiguous.
    bool hasUnescapedQuote() const;
};

/// Parses `text` into `line`, and returns whether it is one complete line. Text before the timestamp, such as a log
/// prefix, is ignored.
bool parseMonitorLine(QByteArrayView text, MonitorLine& line);
/// Parses only the arguments, such as `"SET" "lock:a" "1"`.
bool parseMonitorArguments(QByteArrayView text, MonitorArguments& arguments);
/// Parses `1700000000.123456 [0 10.0.3.7:51122] ` into `line`, leaving its arguments unchanged. Only spaces and RESP's
/// `+` may precede this prefix in `text`. Returns the offset of the command in `text`, or 0 if there is no such prefix.
qsizetype parseMonitorPrefix(QByteArrayView text, MonitorLine& line);

} // namespace lockscope
