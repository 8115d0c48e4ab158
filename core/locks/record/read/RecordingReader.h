#pragma once

#include "core/locks/record/format/Frames.h"

#include <atomic>

namespace lockscope {

class FormatRegistry;

/// Parses `text` to epoch milliseconds. An ISO time is local unless it has a zone. A time of day such as "03:12" means
/// its last occurrence before `nowEpochMs`, or before `endEpochMs` if the recording ended over a day ago.
Result<qint64> parseInstant(const QString& text, qint64 endEpochMs, qint64 nowEpochMs);

/// Reads a recording file and indexes the headers of its valid blocks. The file may still be being written.
class RecordingReader {
public:
    /// A larger change in the wall clock's offset from the steady clock counts as a clock step instead of jitter or
    /// drift.
    static constexpr Millis clockTolerance = 250ms;

    /// Once any thread sets `*cancelFlag`, all reads fail promptly.
    explicit RecordingReader(const QString& path, const std::atomic<bool>* cancelFlag = nullptr);

    /// Reopens the file, clears the index, and reads only the signature line.
    Result<void> open();
    /// Opens the file if necessary, and indexes the blocks appended since the last call. On success there is at least
    /// one block.
    Result<void> refresh();
    /// Increases whenever block indexes or times change, such as after the oldest blocks are dropped.
    int generation() const { return m_generation; }

    QString path() const { return m_file.fileName(); }
    /// If the wall clock was stepped and later stepped back, the times of the blocks in between are corrected.
    const QList<Block>& blocks() const { return m_blocks; }
    const QList<Bookmark>& bookmarks() const { return m_bookmarks; }
    TimeRange getTimeRange() const;
    /// Returns the unrecorded interval before the block at `index`, or nullopt if there is none.
    std::optional<TimeRange> findGapBefore(qsizetype index) const;
    /// Returns the index of the last block that contains `epochMs`, or else of the last that starts before it, or -1.
    qsizetype findBlockIndex(qint64 epochMs) const;
    /// Whether the wall clock was set back, so that `epochMs` corresponds to more than one instant.
    bool isAmbiguous(qint64 epochMs) const;
    RecordingMetadata getMetadata(qsizetype index) const;
    /// Returns the formats that the block at `index` was recorded with, or null if the file does not store them.
    const FormatRegistry* getFormats(qsizetype index) const;
    /// Returns the encoding version of readBody(index).
    int getVersion(qsizetype index) const { return m_frames.at(index).version; }
    Result<QByteArray> readBody(qsizetype index);

    /// Returns a message that describes the data lost to corruption, or an empty string if the file is intact.
    QString formatCorruption() const;
    std::unexpected<Error> makeCorruptionError(qsizetype index) const;

private:
    struct FrameEntry {
        qint64 offset = 0;
        int version = 0;
        int firstBookmarkIndex = 0;
    };
    /// Consecutive blocks with no step of the wall clock between them.
    struct ClockSegment {
        qsizetype firstBlockIndex = 0;
        Millis wallOffset{}; ///< The offset at the segment's last block.
    };

    void addFrame(const Frame& frame);
    void trackWallClock();
    void correctWallClock(qsizetype firstBlockIndex, Millis wallOffset);
    bool isCancelled() const { return m_cancelFlag && *m_cancelFlag; }

    QFile m_file;
    const std::atomic<bool>* m_cancelFlag;
    int m_generation = 0;
    QList<Block> m_blocks;
    QList<FrameEntry> m_frames;                       ///< Parallel to m_blocks.
    QMap<qsizetype, RecordingMetadata> m_metadata;    ///< Keyed by the first block index to which it applies.
    QMap<qsizetype, const FormatRegistry*> m_formats; ///< Keyed like m_metadata.
    QList<ClockSegment> m_clockSegments;
    bool m_hasBackwardStep = false;
    QList<Bookmark> m_bookmarks;
    qint64 m_readOffset = 0;
    qint64 m_fileSize = 0;
    qint64 m_lostBytes = 0;
    bool m_awaitsKeyframe = true;
};

} // namespace lockscope
