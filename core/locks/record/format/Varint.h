#pragma once

#include <QByteArray>

#include <utility>

namespace lockscope {

/// Wraps on overflow, so addWrapping(b, subtractWrapping(a, b)) is always `a`.
inline qint64 subtractWrapping(qint64 a, qint64 b)
{
    return qint64(quint64(a) - quint64(b));
}

inline qint64 addWrapping(qint64 a, qint64 b)
{
    return qint64(quint64(a) + quint64(b));
}

/// Appends `number` as LEB128.
inline void appendUnsigned(QByteArray& bytes, quint64 number)
{
    for (; number >= 0x80; number >>= 7)
        bytes += char(number | 0x80);
    bytes += char(number);
}

/// Appends `number` as zigzag LEB128, in which a small positive or negative value takes one byte.
inline void appendNumber(QByteArray& bytes, qint64 number)
{
    appendUnsigned(bytes, (quint64(number) << 1) ^ quint64(number >> 63));
}

/// Appends the length of `value`, which is -1 for null, and then its bytes.
inline void appendBytes(QByteArray& bytes, const QByteArray& value)
{
    appendNumber(bytes, value.isNull() ? -1 : value.size());
    bytes += value;
}

/// Reads what the append functions wrote. A read past the end returns zero and makes the reader invalid.
class VarintReader {
public:
    explicit VarintReader(QByteArrayView bytes = {})
        : m_remainder(bytes)
    {
    }

    bool isValid() const { return m_isValid; }
    void reject() { m_isValid = false; }
    QByteArrayView remainder() const { return m_remainder; }

    quint64 readUnsigned()
    {
        quint64 encoded = 0;
        for (int shift = 0; shift < 64 && !m_remainder.isEmpty(); shift += 7) {
            const auto byte = uchar(m_remainder.front());
            m_remainder = m_remainder.sliced(1);
            encoded |= quint64(byte & 0x7f) << shift;
            if (byte < 0x80)
                return encoded;
        }
        reject();
        return 0;
    }

    qint64 readNumber()
    {
        const quint64 encoded = readUnsigned();
        return qint64(encoded >> 1) ^ -qint64(encoded & 1);
    }

    QByteArrayView readBytes()
    {
        const qint64 size = readNumber();
        if (size < -1 || size > m_remainder.size())
            reject();
        return size < 0 || !m_isValid ? QByteArrayView()
                                      : std::exchange(m_remainder, m_remainder.sliced(size)).first(size);
    }

private:
    QByteArrayView m_remainder;
    bool m_isValid = true;
};

} // namespace lockscope
