#pragma once

#include "core/base/AtomicFile.h"
#include "core/locks/record/format/Frames.h"
#include "core/locks/record/write/RecordedServers.h"

#include <QFile>

namespace lockscope {

/// The single writer of a recording file. It only appends complete frames, and drops the oldest segments by copying the
/// remainder to a new file. A segment is a keyframe and the blocks that follow it. A segment from an earlier run is
/// dropped only by a limit at least as large as the one that it was recorded under.
class RecordingWriter {
public:
    explicit RecordingWriter(const QString& path, RecordedServers servers = {});

    /// Creates the file, or opens it for appending. Fails without modifying any other file, such as a recording of
    /// other servers.
    Result<void> open();
    /// The value is immutable, so any thread can call this.
    const RecordedServers& servers() const { return m_servers; }

    struct AppendResult {
        bool needsKeyframe = false; ///< The last segment is too large relative to the size limit.
        QString warning;            ///< The reason why the file exceeds its limits, or empty.
    };
    /// After a failure the file is unchanged, and the next block must be a Block::Kind::Start.
    Result<AppendResult> appendBlock(const PendingBlock& pendingBlock, const Retention& retention);

private:
    struct Segment {
        qint64 offset = 0;
        qint64 epochMs = 0;
        /// The limits under which an earlier run recorded the segment, or unlimited if the file does not store them.
        /// Empty for a segment of this run.
        std::optional<Retention> inheritedRetention;

        bool isExpired(Millis maxAge, qint64 nowEpochMs) const;
        bool countsTowardsSize(qint64 maxBytes) const;
    };
    struct ByteRange {
        qint64 begin = 0;
        qint64 end = 0;
    };
    struct Compaction {
        Compaction(const QString& path, QList<ByteRange> ranges)
            : newFile(path, AtomicFile::Permissions::OwnerOnly)
            , droppedRanges(std::move(ranges))
        {
        }

        AtomicFile newFile;
        QList<ByteRange> droppedRanges; ///< Sorted by ascending offset.
        qint64 copyOffset = 0;
    };

    Result<void> openAndLock();
    Result<void> appendToFile(const QByteArray& bytes);
    Result<void> writeSignatureLine();
    Result<void> scanFrames();
    qint64 getSegmentSize(qsizetype index) const;
    Result<void> enforceRetention(const Retention& retention, qint64 epochMs);
    Result<void> continueCompaction();
    void removeSegments(const QList<ByteRange>& droppedRanges);
    std::unexpected<Error> closeWithError(const QString& cause);

    QFile m_file;
    const RecordedServers m_servers;
    int m_fileVersion = 0; ///< The version in the signature line. 0 for an empty file.
    /// The time of the first block. Ages are measured from it by the steady clock, so a step of the wall clock drops
    /// nothing.
    std::optional<Timestamp> m_origin;
    QList<Segment> m_segments;
    qint64 m_keyframeSize = 0;
    std::unique_ptr<Compaction> m_compaction;
    Instant m_nextCompactionAt;
    Instant m_graceUntil;        ///< No segment is dropped for its age before this time.
    qint64 m_expiredEpochMs = 0; ///< The start of the first segment that is dropped at m_graceUntil.
    QString m_compactionError;
    std::optional<Error> m_error;
};

} // namespace lockscope
