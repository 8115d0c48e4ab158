#pragma once

#include "core/base/Time.h"
#include "core/locks/record/format/Varint.h"

#include <QVarLengthArray>

/// The tagged encoding of a recording. It is self-describing, so a reader can skip a field without knowing its type.
namespace lockscope {

using TimeValues = QVarLengthArray<qint64, 6>;

/// A value encoded in two parts. Most snapshots of a lock differ from the previous one only in `times`, so `shape` is
/// stored once and then referenced. It never contains the values of a key that is only a possible lock, except in a
/// KeyObservation.
struct EncodedValue {
    QByteArray encodedFields;
    TimeValues timestamps;
};

/// The low three bits of a field's key. The other bits are its tag.
enum class WireType {
    End, ///< Ends a Struct or a List. For a Struct, the tag is the highest in the writer's schema.
    Number,
    Bytes,
    Duration,   ///< This type and the next two have their payload in EncodedValue::times.
    SteadyTime, ///< Stored as the difference from the previous SteadyTime.
    WallTime,   ///< Stored as the change in the wall clock's offset from the previous SteadyTime.
    Struct,     ///< Fields in ascending order of tag, then End.
    List,       ///< Elements with tag 0, then End.
};

/// Writes the fields of one top-level struct, which has an End but no key of its own.
class WireWriter {
public:
    WireWriter() { m_encoded.encodedFields.reserve(200); }

    /// The caller writes the payload, if `type` has one.
    void writeKey(int tag, WireType type)
    {
        appendUnsigned(m_encoded.encodedFields, quint64(tag) << 3 | quint64(type));
    }
    void writeNumber(int tag, qint64 number);
    void writeBytes(int tag, QByteArrayView bytes);
    void writeDuration(int tag, Millis duration);
    void writeSteadyTime(int tag, Instant instant);
    void writeWallTime(int tag, qint64 epochMs);

    EncodedValue takeResult() { return std::move(m_encoded); }

private:
    EncodedValue m_encoded;
    qint64 m_steadyMs = 0;
    qint64 m_wallOffsetMs = 0;
};

/// Reads the output of a WireWriter, with one key of lookahead. After any error, the reader is invalid and its current
/// type is End.
class WireReader {
public:
    /// `shape` and `times` must outlive the reader.
    WireReader(QByteArrayView shape, const TimeValues& times);

    int getTag() const { return m_tag; }
    bool isAtEnd() const { return m_type == WireType::End; }
    bool isValid() const { return m_shape.isValid(); }
    void reject();

    /// Each of these functions consumes the current field, and rejects a field of another WireType.
    qint64 readNumber();
    QByteArrayView readBytes();
    Millis readDuration();
    Instant readSteadyTime();
    qint64 readWallTime();
    void skipField();

    /// `type` is Struct or List.
    void enterContainer(WireType type);
    /// Skips the fields that were not read.
    void leaveContainer();
    /// Leaves the top-level struct. Returns whether the input was valid and has been consumed completely.
    bool finishReading();

private:
    bool expectType(WireType type);
    void readKey();
    qint64 readTime(WireType type);

    VarintReader m_shape;
    const TimeValues& m_times;
    qsizetype m_timeIndex = 0;
    int m_tag = 0;
    WireType m_type = WireType::End;
    int m_depth = 0;
    qint64 m_steadyMs = 0;
    qint64 m_wallOffsetMs = 0;
};

} // namespace lockscope
