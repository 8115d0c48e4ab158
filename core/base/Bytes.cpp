#include "core/base/Bytes.h"

#include <QJsonObject>
#include <QRegularExpression>
#include <QStringDecoder>

#include <algorithm>
#include <bit>

namespace lockscope {
namespace {

/// Preserves a leading byte order mark, which is part of the key.
QString decodeUtf8(QByteArrayView bytes)
{
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(bytes);
}

/// Returns the byte length of the first character of `bytes`, or 0 if that character is not printable.
qsizetype getPrintableLength(QByteArrayView bytes)
{
    const auto leadByte = static_cast<uchar>(bytes.front());
    if (leadByte < 0x80)
        return leadByte >= ' ' && leadByte <= '~' && leadByte != '\\' ? 1 : 0;

    const QByteArrayView sequence = bytes.first(std::min<qsizetype>(std::countl_one(leadByte), bytes.size()));
    if (!sequence.isValidUtf8())
        return 0;
    const char32_t character = decodeUtf8(sequence).toUcs4().value(0);
    // Whitespace other than U+0020 is escaped, because it is visually indistinguishable from U+0020.
    return QChar::isPrint(character) && !QChar::isSpace(character) ? sequence.size() : 0;
}

QByteArray escapeByte(char byte)
{
    switch (byte) {
    case '\\':
        return R"(\\)";
    case '\n':
        return R"(\n)";
    case '\r':
        return R"(\r)";
    case '\t':
        return R"(\t)";
    default:
        return R"(\x)" + QByteArray(1, byte).toHex();
    }
}

QString addQuotes(QString text)
{
    return u'"' + text.replace(u'"', QLatin1String(R"(\")")) + u'"';
}

QJsonValue toBase64Json(const QByteArray& bytes)
{
    return QJsonObject{{"base64", QString::fromLatin1(bytes.toBase64())}};
}

} // namespace

QString toDisplayText(QByteArrayView bytes)
{
    QString text;
    while (!bytes.isEmpty()) {
        qsizetype printableByteCount = 0;
        while (const qsizetype length =
                   printableByteCount < bytes.size() ? getPrintableLength(bytes.sliced(printableByteCount)) : 0)
            printableByteCount += length;
        text += QString::fromUtf8(printableByteCount > 0 ? bytes.first(printableByteCount)
                                                         : QByteArrayView(escapeByte(bytes.front())));
        bytes = bytes.sliced(std::max<qsizetype>(printableByteCount, 1));
    }
    return text;
}

QString toDisplayText(QByteArrayView bytes, qsizetype length)
{
    constexpr qsizetype maxUtf8SequenceLength = 4;
    QString text = toDisplayText(bytes.first(std::min(bytes.size(), (length + 1) * maxUtf8SequenceLength)));
    if (text.size() <= length)
        return text;
    text.truncate(text.at(length - 1).isLowSurrogate() ? length - 2 : length - 1);
    return text + u'…';
}

QByteArray fromDisplayText(const QString& text)
{
    static const QRegularExpression escapePattern(R"(\\(?:x([[:xdigit:]]{2})|([nrt\\])))");
    QByteArray bytes;
    qsizetype offset = 0;
    for (const QRegularExpressionMatch& match : escapePattern.globalMatch(text)) {
        bytes += text.mid(offset, match.capturedStart() - offset).toUtf8();
        if (match.hasCaptured(1))
            bytes += QByteArray::fromHex(match.captured(1).toLatin1());
        else
            bytes += QByteArrayView("\n\r\t\\").at(QStringView(u"nrt\\").indexOf(match.capturedView(2)));
        offset = match.capturedEnd();
    }
    return bytes + text.mid(offset).toUtf8();
}

QString toQuotedText(QByteArrayView bytes)
{
    return addQuotes(toDisplayText(bytes));
}

QString toQuotedText(QByteArrayView bytes, qsizetype length)
{
    return addQuotes(toDisplayText(bytes, length));
}

QString formatCliArgument(QByteArrayView bytes)
{
    const QString text = toDisplayText(bytes);
    const auto isSpecial = [](QChar character) {
        return character == u' ' || character == u'"' || character == u'\'' || character == u'\\';
    };
    return text.isEmpty() || std::ranges::any_of(text, isSpecial) ? toQuotedText(bytes) : text;
}

QByteArray normalizeUtf8(const QByteArray& bytes)
{
    return bytes.isValidUtf8() ? QString::fromUtf8(bytes).toUtf8() : bytes;
}

QJsonValue bytesToJson(const QByteArray& bytes)
{
    return bytes.isValidUtf8() ? decodeUtf8(bytes) : toBase64Json(bytes);
}

QJsonValue bytesToStoredJson(const QByteArray& bytes)
{
    return bytes.startsWith("\xef\xbb\xbf") ? toBase64Json(bytes) : bytesToJson(bytes);
}

QJsonArray bytesToJson(const QByteArrayList& list)
{
    QJsonArray array;
    for (const QByteArray& bytes : list)
        array.append(bytesToJson(bytes));
    return array;
}

QByteArray bytesFromJson(const QJsonValue& value)
{
    return value.isObject() ? QByteArray::fromBase64(value["base64"].toString().toLatin1()) : value.toString().toUtf8();
}

} // namespace lockscope
