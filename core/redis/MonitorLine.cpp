#include "core/redis/MonitorLine.h"

#include "core/base/Ascii.h"

#include <QtEndian>

#include <bit>
#include <charconv>
#include <ranges>
#include <string_view>

namespace lockscope {
namespace {

constexpr size_t notFound = std::string_view::npos;
constexpr size_t standardPrefixSize = 19;

/// Searches eight bytes at a time, inline: for most arguments, that is faster than the call overhead of memchr.
Q_ALWAYS_INLINE size_t findByte(std::string_view text, char byte, size_t offset = 0)
{
    constexpr quint64 lowBits = 0x0101010101010101;
    for (; offset + 8 <= text.size(); offset += 8) {
        const quint64 differences = qFromLittleEndian<quint64>(text.data() + offset) ^ (lowBits * uchar(byte));
        if (const quint64 matchBits = (differences - lowBits) & ~differences & (lowBits << 7))
            return offset + std::countr_zero(matchBits) / 8;
    }
    for (; offset < text.size(); ++offset) {
        if (text[offset] == byte)
            return offset;
    }
    return notFound;
}

/// Parses the digits that end before `end`, and moves `end` to their start. Returns false if there are none, or more
/// than `maxDigits`.
bool parseDigitsBackward(std::string_view text, size_t& end, size_t maxDigits, qint64& value, qint64& scale)
{
    const size_t limit = end - std::min(end, maxDigits);
    value = 0;
    for (scale = 1; end > limit && ascii::isDigit(text[end - 1]); scale *= 10)
        value += (text[--end] - '0') * scale;
    return scale > 1 && (end == 0 || !ascii::isDigit(text[end - 1]));
}

/// Returns the value of eight ASCII digits, or -1 if a byte is not a digit. Each step combines adjacent pairs from the
/// previous step.
Q_ALWAYS_INLINE qint64 parseEightDigits(quint64 bytes)
{
    constexpr quint64 lowBits = 0x0101010101010101;
    bytes -= lowBits * '0';
    if (((bytes | (bytes + lowBits * 6)) & lowBits * 0xf0) != 0)
        return -1;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
    return qint64((bytes * 10'000 + (bytes >> 32)) & 0xffffffff);
}

/// The fast path for a line that starts with `1700000000.123456 [`, as every line of most captures does.
bool parseStandardTime(std::string_view prefix, Micros& time)
{
    if (prefix.size() <= standardPrefixSize || prefix[10] != '.' || prefix[17] != ' ' || prefix[18] != '[')
        return false;
    const auto loadEightBytes = [prefix](size_t index) { return qFromLittleEndian<quint64>(prefix.data() + index); };
    const qint64 highDigits = parseEightDigits(loadEightBytes(0));
    const qint64 lowDigits = parseEightDigits((loadEightBytes(8) & 0xffff) | loadEightBytes(11) << 16);
    time = Micros(highDigits * 100'000'000 + lowDigits);
    return highDigits >= 0 && lowDigits >= 0;
}

bool parseTime(std::string_view prefix, Micros& time)
{
    size_t end = prefix.size();
    qint64 fraction = 0;
    qint64 seconds = 0;
    qint64 scale = 0;
    if (!parseDigitsBackward(prefix, end, 6, fraction, scale) || end == 0 || prefix[end - 1] != '.')
        return false;
    --end;
    time = Micros(scale == 1'000'000 ? fraction : fraction * (1'000'000 / scale));
    const bool isValid = parseDigitsBackward(prefix, end, 10, seconds, scale);
    time += std::chrono::seconds(seconds);
    return isValid;
}

/// `origin` is the text between the brackets. An IPv6 address contains further brackets.
Q_ALWAYS_INLINE bool parseOrigin(std::string_view origin, MonitorLine& line)
{
    const char* const end = std::to_address(origin.end());
    const auto [space, error] = std::from_chars(std::to_address(origin.begin()), end, line.database);
    if (error != std::errc() || line.database < 0 || end - space < 2 || end - space > 200 || *space != ' ')
        return false;
    line.client = {space + 1, end};
    return findByte({space + 1, end}, ' ') == notFound || line.client.startsWith("unix:");
}

Q_ALWAYS_INLINE bool isEscaped(std::string_view text, size_t index)
{
    return text[index - 1] == '\\' && (index - text.find_last_not_of('\\', index - 1)) % 2 == 0;
}

} // namespace

QByteArray MonitorArgument::unescape() const
{
    constexpr std::string_view escapeLetters = "nrtab\\\"";
    constexpr std::string_view escapedBytes = "\n\r\t\a\b\\\"";
    QByteArray bytes;
    QByteArrayView remainder = escaped;
    for (qsizetype index = remainder.indexOf('\\'); index >= 0; index = remainder.indexOf('\\')) {
        bytes += remainder.first(index);
        remainder = remainder.sliced(index + 1);
        const size_t escapeIndex = remainder.isEmpty() ? notFound : escapeLetters.find(remainder.front());
        if (uchar code = 0;
            remainder.size() >= 3 && remainder.front() == 'x'
            && std::from_chars(remainder.data() + 1, remainder.data() + 3, code, 16).ptr == remainder.data() + 3) {
            bytes += char(code);
            remainder = remainder.sliced(3);
        } else {
            bytes += escapeIndex == notFound ? '\\' : escapedBytes[escapeIndex];
            remainder = remainder.sliced(escapeIndex == notFound ? 0 : 1);
        }
    }
    return bytes.isEmpty() ? remainder.toByteArray() : bytes.append(remainder);
}

QByteArray MonitorArgument::unescapeShallow() const
{
    return escaped.contains('\\') ? unescape() : QByteArray::fromRawData(escaped.data(), escaped.size());
}

Command MonitorLine::toCommand() const
{
    return arguments | std::views::transform(&MonitorArgument::unescape) | std::ranges::to<Command>();
}

bool MonitorLine::hasUnescapedQuote() const
{
    return std::ranges::any_of(arguments, [](const MonitorArgument& argument) {
        for (qsizetype index = 0; index < argument.escaped.size(); index += argument.escaped[index] == '\\' ? 2 : 1) {
            if (argument.escaped[index] == '"')
                return true;
        }
        return false;
    });
}

qsizetype parseMonitorPrefix(QByteArrayView text, MonitorLine& line)
{
    std::string_view firstLine(text.data(), text.size());
    firstLine = firstLine.substr(0, firstLine.find('\n'));
    const size_t timeBegin = firstLine.find_first_not_of(" \t+");
    const size_t timeEnd = firstLine.find_first_not_of("0123456789.", timeBegin);
    if (timeEnd == notFound || !firstLine.substr(timeEnd).starts_with(" ["))
        return 0;
    const size_t originBegin = timeEnd + 2;
    const size_t originEnd = firstLine.find("] ", originBegin);
    const bool isValid = originEnd != notFound && parseTime(firstLine.substr(0, timeEnd), line.time)
                         && parseOrigin(firstLine.substr(originBegin, originEnd - originBegin), line);
    return isValid ? qsizetype(originEnd) + 2 : 0;
}

bool parseMonitorLine(QByteArrayView text, MonitorLine& line)
{
    // Search for the prefix only before the first quote: later text is an argument, even if it resembles a line.
    const std::string_view view(text.data(), text.size());
    const size_t quoteIndex = findByte(view, '"', 0);
    if (quoteIndex == notFound || quoteIndex < 2 || view[quoteIndex - 2] != ']' || view[quoteIndex - 1] != ' ')
        return false;
    const std::string_view prefix = view.substr(0, quoteIndex - 2);
    if (parseStandardTime(prefix, line.time) && parseOrigin(prefix.substr(standardPrefixSize), line))
        return parseMonitorArguments(text.sliced(qsizetype(quoteIndex)), line.arguments);
    for (size_t index = prefix.find('['); index != notFound; index = prefix.find('[', index + 1)) {
        if (index > 0 && prefix[index - 1] == ' ' && parseTime(prefix.substr(0, index - 1), line.time)
            && parseOrigin(prefix.substr(index + 1), line))
            return parseMonitorArguments(text.sliced(qsizetype(quoteIndex)), line.arguments);
    }
    return false;
}

bool parseMonitorArguments(QByteArrayView text, MonitorArguments& arguments)
{
    arguments.clear();
    const std::string_view view(text.data(), text.size());
    if (!view.starts_with('"'))
        return false;
    // Valkey 8.1.1 does not escape quotes, so an argument ends only where the next one begins.
    size_t start = 1;
    for (size_t index = findByte(view, '"', start); index != notFound; index = findByte(view, '"', index + 1)) {
        if (isEscaped(view, index))
            continue;
        const bool isLast = index + 1 == view.size();
        if (isLast || (index + 2 < view.size() && view[index + 1] == ' ' && view[index + 2] == '"')) {
            arguments.push_back({{view.data() + start, view.data() + index}});
            if (isLast)
                return true;
            index += 2;
            start = index + 1;
        } else if (index >= 2 && view.substr(index - 2, 2) == "] ") {
            return false; // A truncated line that is joined to the next one.
        }
    }
    return false;
}

} // namespace lockscope
