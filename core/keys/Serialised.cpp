#include "core/keys/Serialised.h"

#include "core/base/Bytes.h"

#include <QtEndian>

namespace lockscope {

QByteArray unwrapKey(const QByteArray& key)
{
    constexpr qsizetype textStart = jdkStringHeader.size() + 2;
    if (key.size() >= textStart && key.startsWith(jdkStringHeader)
        && qFromBigEndian<quint16>(key.constData() + jdkStringHeader.size()) == key.size() - textStart) {
        return key.sliced(textStart);
    }
    if (key.size() > 2 && key.startsWith('"') && key.indexOf('"', 1) == key.size() - 1)
        return key.sliced(1, key.size() - 2);
    return key;
}

QByteArray wrapJdkString(const QByteArray& text)
{
    return jdkStringHeader.toByteArray() + char(text.size() >> 8) + char(text.size()) + text;
}

QByteArray unwrapValue(const QByteArray& value)
{
    if (constexpr QByteArrayView jdkObject("\xac\xed\x00\x05sr\x00", 7); value.startsWith(jdkObject)) {
        const QByteArray classDescriptor = value.mid(jdkObject.size());
        if (classDescriptor.startsWith("\x0ejava.lang.Long"))
            return QByteArray::number(qFromBigEndian<qint64>(value.constEnd() - sizeof(qint64)));
        if (classDescriptor.startsWith("\x11java.lang.Integer"))
            return QByteArray::number(qFromBigEndian<qint32>(value.constEnd() - sizeof(qint32)));
    }
    if (value.startsWith("s:") && value.endsWith("\";")) {
        const QByteArray text = value.chopped(2).mid(value.indexOf('"') + 1);
        if (value == "s:" + QByteArray::number(text.size()) + ":\"" + text + "\";")
            return text;
    }
    return unwrapKey(value);
}

QString formatKey(const QByteArray& key)
{
    return toDisplayText(unwrapKey(key));
}

} // namespace lockscope
