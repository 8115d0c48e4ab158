#pragma once

#include <QByteArray>
#include <QJsonArray>
#include <QJsonValue>
#include <QString>

namespace lockscope {

/// Formats `bytes` as one line of text. Printable UTF-8 is unchanged; other bytes and the backslash are escaped as in
/// redis-cli (such as `\t` and `\xff`). Control and bidirectional characters are always escaped, so the result is safe
/// on a terminal.
QString toDisplayText(QByteArrayView bytes);

/// Returns toDisplayText() truncated to at most `length` characters. A truncated result ends with an ellipsis.
QString toDisplayText(QByteArrayView bytes, qsizetype length);

/// The inverse of toDisplayText(). A backslash that starts no escape sequence is kept literally.
QByteArray fromDisplayText(const QString& text);

/// Returns `bytes` escaped and in double quotes, so that the redis-cli prompt parses the result as the same bytes.
QString toQuotedText(QByteArrayView bytes);
/// Quotes `bytes` for a message, with at most `length` characters of toDisplayText() between the quotes.
QString toQuotedText(QByteArrayView bytes, qsizetype length);

/// Formats one redis-cli argument: unquoted if that is safe, otherwise as toQuotedText().
QString formatCliArgument(QByteArrayView bytes);

/// `bytes` after a round trip through Qt's UTF-8 decoder, which drops a leading byte order mark. Invalid UTF-8 is
/// returned unchanged, because a script may contain any byte.
QByteArray normalizeUtf8(const QByteArray& bytes);

/// Returns a JSON string if `bytes` is valid UTF-8, otherwise `{"base64": "…"}`.
QJsonValue bytesToJson(const QByteArray& bytes);
QJsonArray bytesToJson(const QByteArrayList& list);

/// Variant of bytesToJson() for files that Lockscope reads back. Qt's JSON parser drops a leading byte order mark, so
/// such a value is also encoded as base64.
QJsonValue bytesToStoredJson(const QByteArray& bytes);
QByteArray bytesFromJson(const QJsonValue& value);

/// Computes the FNV-1a hash. Unlike qHash(), the value is the same in every build, so it can be stored.
inline size_t computeStableHash(QByteArrayView bytes)
{
    quint64 hash = 0xcbf29ce484222325;
    for (const char byte : bytes)
        hash = (hash ^ uchar(byte)) * 0x100000001b3;
    return hash;
}

} // namespace lockscope
