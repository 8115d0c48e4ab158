#pragma once

#include <QByteArray>
#include <QString>

/// The wrappers that client-side serialisers add to keys and values. Classify and display the unwrapped bytes; compare
/// the stored bytes.
namespace lockscope {

/// The header is followed by a two-byte length and the text.
constexpr QByteArrayView jdkStringHeader("\xac\xed\x00\x05\x74", 5);

/// Returns `key` without the wrapper of RedisTemplate's JDK serialiser or the quotes of its JSON serialiser.
QByteArray unwrapKey(const QByteArray& key);

/// Encodes `text` as RedisTemplate's JDK serialiser stores it.
QByteArray wrapJdkString(const QByteArray& text);

/// Like unwrapKey(), and also unwraps a boxed Java number or a PHP-serialised string.
QByteArray unwrapValue(const QByteArray& value);

/// Whether `value` uses pickle protocol 4 (the default since Python 3.8) or 5.
inline bool isPickle(QByteArrayView value)
{
    return value.startsWith("\x80\x04") || value.startsWith("\x80\x05");
}

/// Returns the unwrapped `key`, escaped for display.
QString formatKey(const QByteArray& key);

} // namespace lockscope
