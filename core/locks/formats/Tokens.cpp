#include "core/locks/formats/Tokens.h"

#include "core/base/Ascii.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"

#include <algorithm>

namespace lockscope::token {

namespace {

constexpr qsizetype uuidSize = 36;
constexpr qsizetype hexSize = 32;

QString abbreviateId(QByteArrayView id, qsizetype length = 8)
{
    return toDisplayText(id.first(length)) + u'…';
}

/// Returns the digits after the id, or an empty view.
QByteArrayView extractThreadId(QByteArrayView text)
{
    const qsizetype idSize = startsWithUuid(text) ? uuidSize : hexSize;
    if (text.size() <= idSize || (idSize == hexSize && !isHex32(text.first(hexSize))))
        return {};
    QByteArrayView thread = text.sliced(idSize);
    if (thread.startsWith(':') || thread.startsWith('-'))
        thread = thread.sliced(1);
    else if (thread.size() > 6)
        return {}; // A longer suffix without a separator is more likely the end of a digest.
    return isNumber(thread) ? thread : QByteArrayView();
}

qint64 parseUuid1EpochMs(QByteArrayView hex)
{
    constexpr qint64 msFrom1582To1970 = 12'219'292'800'000;
    const QByteArray ticks = hex.sliced(13, 3).toByteArray().append(hex.sliced(8, 4)).append(hex.first(8));
    return ticks.toLongLong(nullptr, 16) / 10'000 - msFrom1582To1970;
}

/// Returns an empty array if the node field is random (its multicast bit is set).
QByteArray extractMacAddress(const QByteArray& uuid1)
{
    const QByteArray node = QByteArray::fromHex(uuid1.last(12));
    return (node.front() & 1) != 0 ? QByteArray() : node.toHex(':');
}

QString formatUuid1Label(const QByteArray& text)
{
    const QByteArray mac = extractMacAddress(text);
    return mac.isEmpty() ? abbreviateId(text, 12) : Tr::tr("%1 on MAC %2").arg(abbreviateId(text), toDisplayText(mac));
}

std::optional<qint64> parseShedLockEpochMs(const QByteArray& text)
{
    const QByteArray time = text.first(text.indexOf('@')).sliced(qstrlen("ADDED:"));
    const auto addedAt = QDateTime::fromString(QString::fromLatin1(time), Qt::ISODateWithMs);
    return addedAt.isValid() ? std::optional(addedAt.toMSecsSinceEpoch()) : std::nullopt;
}

QByteArray extractShedLockHost(const QByteArray& text)
{
    QByteArray host = text.sliced(text.indexOf('@') + 1);
    if (host.size() > uuidSize && isUuid(host.last(uuidSize)))
        host.chop(uuidSize + 1);
    return host;
}

/// Normalises `host|pid` (PHP session locks) and `[pid 7] host:/uri` (Moodle) to `host|pid`. Returns an empty array for
/// other text.
QByteArray extractPhpProcess(const QByteArray& text)
{
    if (const qsizetype pipeIndex = text.indexOf('|');
        pipeIndex > 0 && pipeIndex < 256 && isNumber(text.sliced(pipeIndex + 1)))
        return text;
    const qsizetype end = text.startsWith("[pid ") ? text.indexOf("] ") : -1;
    if (end < 0 || !isNumber(text.first(end).sliced(5)))
        return {};
    return text.sliced(end + 2).split(':').first() + '|' + text.first(end).sliced(5);
}

} // namespace

bool isNumber(QByteArrayView text)
{
    const QByteArrayView digits = text.sliced(text.startsWith('-') ? 1 : 0);
    return !digits.isEmpty() && digits.size() <= 19 && std::ranges::all_of(digits, ascii::isDigit);
}

bool isHex32(QByteArrayView text)
{
    return text.size() == hexSize && std::ranges::all_of(text, ascii::isHexDigit);
}

bool isUuid(QByteArrayView text)
{
    return text.size() == uuidSize && startsWithUuid(text);
}

bool startsWithUuid(QByteArrayView text)
{
    if (text.size() < uuidSize)
        return false;
    const char* bytes = text.data();
    for (int i = 0; i < uuidSize; ++i) {
        if (i == 8 || i == 13 || i == 18 || i == 23 ? bytes[i] != '-' : !ascii::isHexDigit(bytes[i]))
            return false;
    }
    return true;
}

bool isBase64(QByteArrayView text, qsizetype digitCount, QByteArrayView padding)
{
    return text.size() == digitCount + padding.size() && text.endsWith(padding)
           && std::ranges::all_of(text.first(digitCount),
                                  [](char byte) { return ascii::isAlphanumeric(byte) || byte == '+' || byte == '/'; });
}

bool isUuidAndThread(QByteArrayView text)
{
    return text.size() > uuidSize && text[uuidSize] == ':' && startsWithUuid(text)
           && isNumber(text.sliced(uuidSize + 1));
}

bool isIdAndThread(QByteArrayView text)
{
    return !extractThreadId(text).isEmpty();
}

bool isMachineAndPid(QByteArrayView text)
{
    if (text.size() < hexSize + 4 || text[text.size() - hexSize - 1] != '_' || !isHex32(text.last(hexSize)))
        return false;
    const QByteArrayView process = text.chopped(hexSize + 1);
    const qsizetype separator = process.lastIndexOf('_');
    return separator > 0 && isNumber(process.sliced(separator + 1));
}

bool isShedLock(QByteArrayView text)
{
    return text.startsWith("ADDED:2") && text.contains("Z@");
}

bool isRecentUuid1(QByteArrayView text)
{
    constexpr qint64 year2014 = 1'388'534'400'000;
    constexpr qint64 year2050 = 2'524'608'000'000;
    if (!isHex32(text) || text[12] != '1' || !QByteArrayView("89ab").contains(text[16]))
        return false;
    const qint64 time = parseUuid1EpochMs(text);
    return time > year2014 && time < year2050;
}

bool isUuid4(QByteArrayView text)
{
    return isHex32(text) && text[12] == '4' && QByteArrayView("89ab").contains(text[16]);
}

bool isConstant(QByteArrayView text)
{
    static const QByteArrayList constants{"",      "0",       "1",          "x",         "y",    "true", "yes",
                                          "on",    "ok",      "lock",       "locked",    "busy", "held", "value",
                                          "taken", "running", "processing", "exclusive", "b:1;"};
    return text.size() <= 10 && constants.contains(text.toByteArray().toLower());
}

bool isRandomToken(QByteArrayView text)
{
    return text.size() >= 16 && !isIdAndThread(text)
           && (startsWithUuid(text) || std::ranges::all_of(text, ascii::isHexDigit)
               || (std::ranges::count_if(text, ascii::isUpper) >= 3 && std::ranges::count_if(text, ascii::isLower) >= 3
                   && !text.contains(':') && !text.contains(' ')));
}

std::optional<qint64> toInteger(const QByteArray& text)
{
    const bool isPadded = text.startsWith("-0") || (text.startsWith('0') && text.size() > 1);
    bool isValid = false;
    const qint64 number = isNumber(text) && !isPadded ? text.toLongLong(&isValid) : 0;
    return isValid ? std::optional(number) : std::nullopt;
}

std::optional<qint64> toEpochMs(QByteArrayView text)
{
    constexpr double year2001 = 1e9;
    constexpr double year2286 = 1e10;
    const double number = !text.isEmpty() && text.size() < 32 && ascii::isDigit(text.front()) ? text.toDouble() : 0;
    const double seconds = number >= year2286 ? number / 1000 : number;
    return seconds >= year2001 && seconds < year2286 ? std::optional(qRound64(seconds * 1000)) : std::nullopt;
}

Holder decodeHolder(const QByteArray& owner)
{
    const QByteArray text = unwrapValue(owner);
    Holder holder{.owner = owner};
    if (isRecentUuid1(text))
        holder.acquiredEpochMs = parseUuid1EpochMs(text);
    else if (isShedLock(text))
        holder.acquiredEpochMs = parseShedLockEpochMs(text);
    return holder;
}

Origin parseOrigin(const QByteArray& owner)
{
    const QByteArray text = unwrapValue(owner);
    if (isIdAndThread(text))
        return {.process = text.first(startsWithUuid(text) ? uuidSize : hexSize)};
    if (isMachineAndPid(text)) {
        const QByteArray process = text.chopped(hexSize + 1);
        return {process, process.first(process.lastIndexOf('_'))};
    }
    if (const QByteArray process = extractPhpProcess(text); !process.isEmpty())
        return {process, process.first(process.indexOf('|'))};
    return {.host = isShedLock(text)      ? extractShedLockHost(text)
                    : isRecentUuid1(text) ? extractMacAddress(text)
                                          : QByteArray()};
}

QString formatProcessLabel(const QByteArray& process)
{
    if (isUuid(process) || isHex32(process))
        return abbreviateId(process);
    const qsizetype separator = std::max(process.lastIndexOf('_'), process.lastIndexOf('|'));
    return Tr::tr("%1 pid %2")
        .arg(toDisplayText(process.left(separator), 40), toDisplayText(process.mid(separator + 1)));
}

QString formatOwnerLabel(const QByteArray& owner)
{
    const QByteArray text = unwrapValue(owner);
    if (const QByteArrayView thread = extractThreadId(text); !thread.isEmpty())
        return Tr::tr("%1 thread %2").arg(abbreviateId(text), toDisplayText(thread));
    if (isRecentUuid1(text))
        return formatUuid1Label(text);
    if (isShedLock(text))
        return toDisplayText(extractShedLockHost(text), 48);
    if (isMachineAndPid(text) || !extractPhpProcess(text).isEmpty())
        return formatProcessLabel(parseOrigin(text).process);
    if (isPickle(text)) // Never unpickle the value: that executes code.
        return Tr::tr("a pickled value");
    if (startsWithUuid(text))
        return abbreviateId(text) + toDisplayText(text.sliced(uuidSize), 32);
    if (text.size() > 20 && std::ranges::all_of(text, ascii::isHexDigit))
        return abbreviateId(text, 12);
    return text.isEmpty() ? Tr::tr("(empty)") : toDisplayText(text, 48);
}

} // namespace lockscope::token
