#pragma once

#include "core/locks/record/format/Serialization.h"
#include "core/locks/record/format/Varint.h"

namespace lockscope {

/// An observation in a recording.
struct RecordingEntry {
    Observation observation;
    bool isRepeat = false; ///< See LockStore::applyUnchangedRead().
};

/// Writes the block bodies from one keyframe to the next. Each distinct shape is stored once and then referenced by
/// index. Times are stored as deltas from those of the previous entry.
class EntryWriter {
public:
    void addEntry(const EncodedValue& observation, bool isRepeat);
    QByteArray takeBody() { return std::exchange(m_body, {}); }

private:
    QByteArray m_body;
    QHash<QByteArray, qint64> m_shapeIndexes;
    TimeValues m_previousTimes;
};

class EntryReader {
public:
    /// An empty function accepts every key.
    using KeyFilter = std::function<bool(const QByteArray&)>;

    explicit EntryReader(KeyFilter keyFilter = {});

    /// `version` is the format version of the frame that contains `body`.
    void setBody(const QByteArray& body, int version);
    /// Returns nullopt at the end of the body, or if the body is corrupt.
    std::optional<RecordingEntry> readNext();
    bool isValid() const { return m_reader.isValid(); }

private:
    struct Shape {
        QByteArray bytes;
        qint64 timeCount = 0;
        bool isIncluded = true;
    };

    KeyFilter m_keyFilter;
    QByteArray m_body;
    int m_version = recordingVersion;
    VarintReader m_reader;
    QList<Shape> m_shapes;
    TimeValues m_previousTimes;
};

} // namespace lockscope
