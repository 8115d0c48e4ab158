#include "core/locks/record/format/Wire.h"

#include <limits>
#include <utility>

namespace lockscope {

void WireWriter::writeNumber(int tag, qint64 number)
{
    writeKey(tag, WireType::Number);
    appendNumber(m_encoded.encodedFields, number);
}

void WireWriter::writeBytes(int tag, QByteArrayView bytes)
{
    writeKey(tag, WireType::Bytes);
    appendNumber(m_encoded.encodedFields, bytes.isNull() ? -1 : bytes.size());
    m_encoded.encodedFields.append(bytes);
}

void WireWriter::writeDuration(int tag, Millis duration)
{
    writeKey(tag, WireType::Duration);
    m_encoded.timestamps.append(duration.count());
}

void WireWriter::writeSteadyTime(int tag, Instant instant)
{
    writeKey(tag, WireType::SteadyTime);
    const qint64 steadyMs = instant.time_since_epoch().count();
    m_encoded.timestamps.append(subtractWrapping(steadyMs, std::exchange(m_steadyMs, steadyMs)));
}

void WireWriter::writeWallTime(int tag, qint64 epochMs)
{
    writeKey(tag, WireType::WallTime);
    const qint64 offsetMs = subtractWrapping(epochMs, m_steadyMs);
    m_encoded.timestamps.append(subtractWrapping(offsetMs, std::exchange(m_wallOffsetMs, offsetMs)));
}

WireReader::WireReader(QByteArrayView shape, const TimeValues& times)
    : m_shape(shape)
    , m_times(times)
{
    readKey();
}

void WireReader::reject()
{
    m_shape.reject();
    m_tag = 0;
    m_type = WireType::End;
}

qint64 WireReader::readNumber()
{
    const qint64 number = expectType(WireType::Number) ? m_shape.readNumber() : 0;
    readKey();
    return number;
}

QByteArrayView WireReader::readBytes()
{
    const QByteArrayView bytes = expectType(WireType::Bytes) ? m_shape.readBytes() : QByteArrayView();
    readKey();
    return bytes;
}

Millis WireReader::readDuration()
{
    return Millis(readTime(WireType::Duration));
}

Instant WireReader::readSteadyTime()
{
    m_steadyMs = addWrapping(m_steadyMs, readTime(WireType::SteadyTime));
    return Instant(Millis(m_steadyMs));
}

qint64 WireReader::readWallTime()
{
    m_wallOffsetMs = addWrapping(m_wallOffsetMs, readTime(WireType::WallTime));
    return addWrapping(m_steadyMs, m_wallOffsetMs);
}

/// Times are decoded and discarded, because each later time is stored relative to them.
void WireReader::skipField()
{
    switch (m_type) {
    case WireType::End:
        break;
    case WireType::Number:
        readNumber();
        break;
    case WireType::Bytes:
        readBytes();
        break;
    case WireType::Duration:
        readDuration();
        break;
    case WireType::SteadyTime:
        readSteadyTime();
        break;
    case WireType::WallTime:
        readWallTime();
        break;
    case WireType::Struct:
    case WireType::List:
        enterContainer(m_type);
        leaveContainer();
        break;
    }
}

void WireReader::enterContainer(WireType type)
{
    constexpr int maxDepth = 100;
    if (++m_depth > maxDepth)
        reject();
    expectType(type);
    readKey();
}

void WireReader::leaveContainer()
{
    while (!isAtEnd())
        skipField();
    --m_depth;
    readKey();
}

bool WireReader::finishReading()
{
    while (!isAtEnd())
        skipField();
    return isValid() && m_shape.remainder().isEmpty() && m_timeIndex == m_times.size();
}

bool WireReader::expectType(WireType type)
{
    if (m_type != type)
        reject();
    return isValid();
}

void WireReader::readKey()
{
    const quint64 key = m_shape.readUnsigned();
    if (!isValid() || key > std::numeric_limits<int>::max())
        return reject();
    m_tag = int(key >> 3);
    m_type = WireType(key & 7);
}

qint64 WireReader::readTime(WireType type)
{
    expectType(type);
    readKey();
    return m_times.value(m_timeIndex++);
}

} // namespace lockscope
