#include "core/locks/record/write/RecordingWriter.h"

#include "core/base/Bytes.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/locks/record/format/Serialization.h"

#include <QFileInfo>
#include <QStorageInfo>

#include <algorithm>
#include <limits>
#include <ranges>

namespace lockscope {
namespace {

constexpr QFile::Permissions ownerOnlyPermissions = QFile::ReadOwner | QFile::WriteOwner;
constexpr Retention unlimitedRetention{std::numeric_limits<qint64>::max(), Millis::max()};

} // namespace

bool RecordingWriter::Segment::isExpired(Millis maxAge, qint64 nowEpochMs) const
{
    return Millis(nowEpochMs - epochMs) > std::max(maxAge, inheritedRetention ? inheritedRetention->maxAge : 0ms);
}

bool RecordingWriter::Segment::countsTowardsSize(qint64 maxBytes) const
{
    return !inheritedRetention || inheritedRetention->maxBytes <= maxBytes;
}

RecordingWriter::RecordingWriter(const QString& path, RecordedServers servers)
    : m_file(path)
    , m_servers(std::move(servers))
{
}

Result<void> RecordingWriter::open()
{
    if (const Result<void> scanResult = openAndLock().and_then([this] { return scanFrames(); }); !scanResult)
        return scanResult;
    if (!m_file.setPermissions(ownerOnlyPermissions))
        return closeWithError(m_file.errorString());
    return {};
}

Result<void> RecordingWriter::openAndLock()
{
    m_file.close();
    m_compaction.reset();
    m_error.reset();
    if (const QFileInfo info(m_file.fileName()); info.exists() && !info.isFile())
        return closeWithError(Tr::tr("It is not a regular file."));
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered, ownerOnlyPermissions))
        return closeWithError(m_file.errorString());
    if (!platform::tryLockFile(m_file.handle()))
        return closeWithError(Tr::tr("Another Lockscope is recording to it."));
    const Result<int> version = m_file.size() > 0 ? readRecordingVersion(m_file) : 0;
    if (!version)
        return closeWithError(version.error().message);
    m_fileVersion = *version;
    return {};
}

Result<RecordingWriter::AppendResult> RecordingWriter::appendBlock(const PendingBlock& pendingBlock,
                                                                   const Retention& retention)
{
    const Block& block = pendingBlock.header.block;
    if (m_file.isOpen() && !platform::isSameFile(m_file.handle(), m_file.fileName()))
        std::ignore = closeWithError(Tr::tr("It was moved or deleted."));
    if (!m_file.isOpen() && (block.kind != Block::Kind::Start || !open()))
        return fail(m_error.value_or(Error()));

    const QByteArray frame = encodeFrame(pendingBlock);
    if (const Result<void> writeResult = writeSignatureLine().and_then([&] { return appendToFile(frame); });
        !writeResult)
        return fail(writeResult.error());
    m_origin = m_origin.value_or(block.endTime);
    const qint64 nowEpochMs = m_origin->withInstant(block.endTime.monotonic).epochMs;
    if (block.isKeyframe()) {
        // When an old file is reopened, the user may want its expired segments, so allow a grace period.
        const auto isExpired = [&](const Segment& segment) { return segment.isExpired(retention.maxAge, nowEpochMs); };
        if (const auto expiredSegment = std::ranges::find_if(m_segments, isExpired);
            m_keyframeSize == 0 && expiredSegment != m_segments.end()) {
            m_graceUntil = block.endTime.monotonic + 1min;
            m_expiredEpochMs = expiredSegment->epochMs;
        }
        m_segments.append({m_file.size() - frame.size(), nowEpochMs});
        m_keyframeSize = frame.size();
    }
    const bool isInGracePeriod = block.endTime.monotonic < m_graceUntil;

    if (now() >= m_nextCompactionAt) {
        const Result<void> retentionResult =
            enforceRetention({retention.maxBytes, isInGracePeriod ? Millis::max() : retention.maxAge}, nowEpochMs);
        m_compactionError = retentionResult ? QString() : retentionResult.error().message;
        m_nextCompactionAt = retentionResult ? Instant() : now() + 30s;
    }
    if (m_error)
        return fail(*m_error);
    const qint64 segmentSize = m_file.size() - m_segments.value(m_segments.size() - 1).offset;
    // Corruption loses the remainder of a segment, so segments are short when keyframes are small.
    const qint64 nextKeyframeSize = std::max(m_keyframeSize, qint64(block.peakHeldCount) * 80);
    const qint64 targetSegmentSize = std::max<qint64>(nextKeyframeSize * 10, 30'000);
    AppendResult appendResult{
        segmentSize > std::clamp(retention.maxBytes / 8, m_keyframeSize * 3 / 2, targetSegmentSize), m_compactionError};
    if (isInGracePeriod) {
        appendResult.warning =
            Tr::tr("%1 begins at %2, which is older than the retention period. That part is dropped in "
                   "a minute: copy the file to keep it.")
                .arg(m_file.fileName(), formatDateTime(m_expiredEpochMs));
    }
    if (m_keyframeSize * 2 > retention.maxBytes)
        appendResult.warning =
            Tr::tr("%1 exceeds its size limit: one snapshot of the locks takes over half of the limit.")
                .arg(m_file.fileName());
    return appendResult;
}

Result<void> RecordingWriter::appendToFile(const QByteArray& bytes)
{
    const qint64 fileSize = m_file.size();
    if (m_file.seek(fileSize) && m_file.write(bytes) == bytes.size())
        return {};
    const QString cause = qt_error_string(); // After a partial write, QFile reports no error.
    m_file.resize(fileSize);
    return closeWithError(cause);
}

/// Each frame stores its own version, so rewriting this line is enough to upgrade an older file.
Result<void> RecordingWriter::writeSignatureLine()
{
    const QByteArray line = getSignatureLine();
    const int previousVersion = std::exchange(m_fileVersion, recordingVersion);
    if (previousVersion == 0)
        return appendToFile(line);
    if (previousVersion == recordingVersion || (m_file.seek(0) && m_file.write(line) == line.size()))
        return {};
    return closeWithError(qt_error_string());
}

Result<void> RecordingWriter::scanFrames()
{
    m_segments.clear();
    QStringList serverNames;
    bool matchesFirstKeyframe = true;
    QFile bufferedFile(m_file.fileName());
    const qint64 fileSize = bufferedFile.open(QIODevice::ReadOnly) ? bufferedFile.size() : 0;
    for (auto frame = findNextFrame(bufferedFile, 0, fileSize); frame;
         frame = findNextFrame(bufferedFile, frame->endOffset, fileSize)) {
        const BlockHeader& header = frame->header;
        if (header.block.isKeyframe()) {
            if (m_segments.isEmpty())
                matchesFirstKeyframe = m_servers.matchesKeyframe(*frame);
            const std::optional<Retention> retention = header.metadata ? header.metadata->retention : std::nullopt;
            m_segments.append({frame->offset, header.block.endTime.epochMs, retention.value_or(unlimitedRetention)});
        }
        if (header.metadata) {
            serverNames += header.metadata->serverNames;
            serverNames.removeDuplicates();
        }
    }
    if (!matchesFirstKeyframe && !m_servers.matchesNames(serverNames))
        return closeWithError(Tr::tr("It is a recording of another server than %1. Record to another file.")
                                  .arg(toDisplayText(m_servers.title().toUtf8())));
    return {};
}

qint64 RecordingWriter::getSegmentSize(qsizetype index) const
{
    return (index + 1 < m_segments.size() ? m_segments.at(index + 1).offset : m_file.size())
           - m_segments.at(index).offset;
}

Result<void> RecordingWriter::enforceRetention(const Retention& retention, qint64 epochMs)
{
    if (m_compaction)
        return continueCompaction();
    qint64 countedSize = 0;
    bool hasExpired = false;
    for (qsizetype index = 0; const Segment& segment : std::as_const(m_segments)) {
        countedSize += segment.countsTowardsSize(retention.maxBytes) ? getSegmentSize(index) : 0;
        hasExpired = hasExpired || segment.isExpired(retention.maxAge, epochMs);
        ++index;
    }
    // Compact from 90% of the limit down to 75%: the file grows during the copy, and a copy for each small segment
    // would wear the disk.
    const bool isFull = countedSize > retention.maxBytes / 10 * 9;
    if (!isFull && !hasExpired)
        return {};

    qint64 retainedSize = m_file.size();
    const QStorageInfo storageInfo(m_file.fileName());
    const qint64 availableBytes = storageInfo.isReady() ? storageInfo.bytesAvailable() / 10 * 9 : retainedSize;
    QList<ByteRange> droppedRanges;
    for (qsizetype index = 0; index + 1 < m_segments.size(); ++index) {
        const Segment& segment = m_segments.at(index);
        const bool isCounted = segment.countsTowardsSize(retention.maxBytes);
        const bool isOverSize =
            isFull && isCounted && (countedSize > retention.maxBytes / 4 * 3 || retainedSize > availableBytes);
        if (!isOverSize && !segment.isExpired(retention.maxAge, epochMs))
            continue;
        // Any corrupt bytes before the first segment are dropped with it.
        const ByteRange range{index == 0 ? getSignatureLine().size() : segment.offset, m_segments.at(index + 1).offset};
        countedSize -= isCounted ? getSegmentSize(index) : 0;
        retainedSize -= range.end - range.begin;
        if (!droppedRanges.isEmpty() && droppedRanges.last().end == range.begin)
            droppedRanges.last().end = range.end;
        else
            droppedRanges += range;
    }
    if (droppedRanges.isEmpty())
        return {};
    if (retainedSize > availableBytes)
        return fail(Tr::tr("The oldest part of %1 cannot be dropped: %2")
                        .arg(m_file.fileName(), Tr::tr("There is not enough disk space to copy the remainder.")));
    m_compaction = std::make_unique<Compaction>(m_file.fileName(), droppedRanges);
    return continueCompaction();
}

/// Copies at most 32 MB per call, so that pending blocks are not delayed.
Result<void> RecordingWriter::continueCompaction()
{
    std::unique_ptr<Compaction> compaction = std::move(m_compaction);
    const qint64 fileSize = m_file.size();
    Result<void> copyResult;
    for (qint64 remainingBytes = 32 * Retention::megabyte;
         copyResult && remainingBytes > 0 && compaction->copyOffset < fileSize;) {
        const auto nextDroppedRange =
            std::ranges::lower_bound(compaction->droppedRanges, compaction->copyOffset, {}, &ByteRange::begin);
        const qint64 retainedEnd =
            nextDroppedRange == compaction->droppedRanges.end() ? fileSize : nextDroppedRange->begin;
        if (retainedEnd == compaction->copyOffset) {
            compaction->copyOffset = nextDroppedRange->end;
            continue;
        }
        const QByteArray chunk = m_file.seek(compaction->copyOffset)
                                     ? m_file.read(std::min(remainingBytes, retainedEnd - compaction->copyOffset))
                                     : QByteArray();
        compaction->newFile.write(chunk);
        compaction->copyOffset += chunk.size();
        remainingBytes -= chunk.size();
        copyResult = chunk.isEmpty() ? fail(m_file.errorString()) : compaction->newFile.getStatus();
    }
    if (copyResult && compaction->copyOffset < fileSize) {
        m_compaction = std::move(compaction);
        return {};
    }
    if (copyResult = copyResult.and_then([&] { return compaction->newFile.commit(); }); !copyResult)
        return fail(
            Tr::tr("The oldest part of %1 cannot be dropped: %2").arg(m_file.fileName(), copyResult.error().message));
    removeSegments(compaction->droppedRanges);
    return openAndLock();
}

void RecordingWriter::removeSegments(const QList<ByteRange>& droppedRanges)
{
    for (const ByteRange& range : droppedRanges | std::views::reverse) {
        m_segments.removeIf(
            [&](const Segment& segment) { return segment.offset >= range.begin && segment.offset < range.end; });
        for (Segment& segment : m_segments)
            segment.offset -= segment.offset >= range.end ? range.end - range.begin : 0;
    }
}

std::unexpected<Error> RecordingWriter::closeWithError(const QString& cause)
{
    m_error = Error{.message = Tr::tr("Cannot record to %1: %2").arg(m_file.fileName(), cause)};
    m_file.close();
    return fail(*m_error);
}

} // namespace lockscope
