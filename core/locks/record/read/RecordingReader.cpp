#include "core/locks/record/read/RecordingReader.h"

#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/locks/formats/FormatRegistry.h"

#include <QFileInfo>

#include <ranges>

namespace lockscope {
namespace {

Millis getWallOffset(const Block& block)
{
    return Millis(block.endTime.epochMs) - block.endTime.monotonic.time_since_epoch();
}

bool containsInstant(const Block& block, qint64 epochMs)
{
    return block.getStartEpochMs() <= epochMs && epochMs <= block.endTime.epochMs;
}

} // namespace

Result<qint64> parseInstant(const QString& text, qint64 endEpochMs, qint64 nowEpochMs)
{
    const QString normalizedText = text.simplified().toUpper();
    if (const QDateTime time = QDateTime::fromString(normalizedText, Qt::ISODateWithMs); time.isValid())
        return time.toMSecsSinceEpoch();
    const QTime timeOfDay = QTime::fromString(
        normalizedText.indexOf(u':') == 1 ? u'0' + normalizedText : normalizedText, Qt::ISODateWithMs);
    if (!timeOfDay.isValid() || !normalizedText.contains(u':'))
        return fail(Tr::tr("\"%1\" is not a time like 2026-12-25T03:12:00Z, 2026-12-25 03:12 or 03:12.").arg(text));
    const auto findLatestOccurrence = [timeOfDay](qint64 epochMs) {
        const QDateTime upperBound = QDateTime::fromMSecsSinceEpoch(epochMs);
        return QDateTime(upperBound.date().addDays(timeOfDay > upperBound.time() ? -1 : 0), timeOfDay)
            .toMSecsSinceEpoch();
    };
    // If the recorder stopped last night, a later time of day must not resolve to the night before.
    return findLatestOccurrence(Millis(nowEpochMs - endEpochMs) < 24h ? std::max(nowEpochMs, endEpochMs) : endEpochMs);
}

RecordingReader::RecordingReader(const QString& path, const std::atomic<bool>* cancelFlag)
    : m_file(path)
    , m_cancelFlag(cancelFlag)
{
}

Result<void> RecordingReader::refresh()
{
    const bool isReplaced =
        QFileInfo::exists(m_file.fileName()) && !platform::isSameFile(m_file.handle(), m_file.fileName());
    if (const Result<void> openResult =
            !m_file.isOpen() || isReplaced || m_file.size() < m_readOffset ? open() : Result<void>();
        !openResult)
        return openResult;
    m_fileSize = m_file.size();
    while (!isCancelled()) {
        std::optional<Frame> frame = findNextFrame(m_file, m_readOffset, m_fileSize);
        if (!frame)
            break;
        Block& block = frame->header.block;
        m_awaitsKeyframe = m_awaitsKeyframe || frame->offset > m_readOffset;
        const bool isOrphan = m_awaitsKeyframe && !block.isKeyframe();
        m_lostBytes += (isOrphan ? frame->endOffset : frame->offset) - std::exchange(m_readOffset, frame->endOffset);
        if (isOrphan)
            continue;
        // Corruption or retention may have removed the blocks whose state a checkpoint repeats.
        if (std::exchange(m_awaitsKeyframe, false)
            || (block.isKeyframe() && block.startTime != m_blocks.last().endTime.monotonic))
            block.kind = Block::Kind::Start;
        addFrame(*frame);
    }
    if (m_blocks.isEmpty())
        return fail(Tr::tr("%1 contains no complete block.").arg(m_file.fileName()));
    return {};
}

void RecordingReader::addFrame(const Frame& frame)
{
    const BlockHeader& header = frame.header;
    if (header.metadata || header.block.isKeyframe()) {
        const RecordingMetadata metadata = header.metadata.value_or(RecordingMetadata());
        const RecordingMetadata previousMetadata = getMetadata(m_blocks.size());
        if (const auto& definitions = metadata.formatDefinitions; definitions != previousMetadata.formatDefinitions)
            m_formats.insert(m_blocks.size(), definitions ? &FormatRegistry::loadRecorded(*definitions) : nullptr);
        if (metadata != previousMetadata)
            m_metadata.insert(m_blocks.size(), metadata);
    }
    m_blocks += header.block;
    m_frames.append({frame.offset, frame.version, int(m_bookmarks.size())});
    m_bookmarks += header.bookmarks;
    trackWallClock();
}

/// If a clock step returns to the offset of an earlier segment, the segments in between had a wrong clock and are
/// corrected.
void RecordingReader::trackWallClock()
{
    const qsizetype index = m_blocks.size() - 1;
    const Block& block = m_blocks.at(index);
    const Millis offset = getWallOffset(block);
    if (index > 0) {
        const Timestamp previousEnd = m_blocks.at(index - 1).endTime;
        m_hasBackwardStep = m_hasBackwardStep || Millis(previousEnd.epochMs - block.getStartEpochMs()) > clockTolerance;
        if (block.startTime < previousEnd.monotonic) // After a reboot, offsets are not comparable.
            m_clockSegments.clear();
    }
    if (m_clockSegments.isEmpty())
        m_clockSegments.append({index, offset});
    if (const Millis step = abs(offset - m_clockSegments.last().wallOffset); step > clockTolerance) {
        const auto isResumed = [&](const ClockSegment& segment) {
            return abs(offset - segment.wallOffset) < step / 10;
        };
        const qsizetype retainedCount =
            m_clockSegments.crend() - std::find_if(m_clockSegments.crbegin(), m_clockSegments.crend(), isResumed);
        if (retainedCount > 0) {
            correctWallClock(m_clockSegments.at(retainedCount).firstBlockIndex,
                             m_clockSegments.at(retainedCount - 1).wallOffset);
            m_clockSegments.resize(retainedCount);
        } else {
            m_clockSegments.append({index, offset});
        }
    }
    m_clockSegments.last().wallOffset = offset;
}

/// Corrects the blocks from `firstBlockIndex`, excluding the last block.
void RecordingReader::correctWallClock(qsizetype firstBlockIndex, Millis wallOffset)
{
    ++m_generation;
    for (qsizetype index = firstBlockIndex; index + 1 < m_blocks.size(); ++index) {
        Timestamp& endTime = m_blocks[index].endTime;
        endTime.epochMs = (endTime.monotonic.time_since_epoch() + wallOffset).count();
        for (int bookmarkIndex = m_frames.at(index).firstBookmarkIndex;
             bookmarkIndex < m_frames.at(index + 1).firstBookmarkIndex; ++bookmarkIndex)
            m_bookmarks[bookmarkIndex].epochMs = endTime.epochMs;
    }
}

Result<void> RecordingReader::open()
{
    ++m_generation;
    m_blocks.clear();
    m_frames.clear();
    m_metadata.clear();
    m_formats.clear();
    m_clockSegments.clear();
    m_hasBackwardStep = false;
    m_bookmarks.clear();
    m_readOffset = getSignatureLine().size();
    m_lostBytes = 0;
    m_awaitsKeyframe = true;
    m_file.close();
    if (const QFileInfo info(m_file.fileName()); info.exists() && !info.isFile())
        return fail(Tr::tr("Could not read %1: %2").arg(m_file.fileName(), Tr::tr("It is not a regular file.")));
    if (!m_file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("Could not read %1: %2").arg(m_file.fileName(), m_file.errorString()));
    const Result<void> versionResult = readRecordingVersion(m_file).transform([](int) { });
    if (!versionResult)
        m_file.close();
    return versionResult;
}

TimeRange RecordingReader::getTimeRange() const
{
    // The wall clock may have been set back.
    const qint64 endEpochMs = m_blocks.last().endTime.epochMs;
    return {std::ranges::min(m_blocks | std::views::transform(&Block::getStartEpochMs)), endEpochMs};
}

std::optional<TimeRange> RecordingReader::findGapBefore(qsizetype index) const
{
    if (index <= 0 || index >= m_blocks.size())
        return std::nullopt;
    const Block& previousBlock = m_blocks.at(index - 1);
    const Block& block = m_blocks.at(index);
    const bool isSteppedForward = Millis(block.getStartEpochMs() - previousBlock.endTime.epochMs) > clockTolerance;
    const bool isContiguous = block.kind == Block::Kind::Start
                                  ? block.endTime == previousBlock.endTime
                                  : block.startTime == previousBlock.endTime.monotonic && !isSteppedForward;
    return isContiguous ? std::nullopt
                        : std::optional(TimeRange{previousBlock.endTime.epochMs,
                                                  std::max(block.getStartEpochMs(), previousBlock.endTime.epochMs)});
}

qsizetype RecordingReader::findBlockIndex(qint64 epochMs) const
{
    const auto findLastBlock = [this](const auto& predicate) {
        return m_blocks.crend() - std::find_if(m_blocks.crbegin(), m_blocks.crend(), predicate) - 1;
    };
    const qsizetype containingIndex =
        m_hasBackwardStep ? findLastBlock([epochMs](const Block& block) { return containsInstant(block, epochMs); })
                          : -1;
    return containingIndex >= 0
               ? containingIndex
               : findLastBlock([epochMs](const Block& block) { return block.getStartEpochMs() <= epochMs; });
}

bool RecordingReader::isAmbiguous(qint64 epochMs) const
{
    const qsizetype index = m_hasBackwardStep ? findBlockIndex(epochMs) : -1;
    return index >= 0 && std::ranges::any_of(m_blocks, [&](const Block& block) {
               return containsInstant(block, epochMs)
                      && abs(getWallOffset(block) - getWallOffset(m_blocks.at(index))) > clockTolerance;
           });
}

RecordingMetadata RecordingReader::getMetadata(qsizetype index) const
{
    const auto nextIt = m_metadata.upperBound(index);
    return nextIt == m_metadata.cbegin() ? RecordingMetadata() : *std::prev(nextIt);
}

const FormatRegistry* RecordingReader::getFormats(qsizetype index) const
{
    const auto nextIt = m_formats.upperBound(index);
    return nextIt == m_formats.cbegin() ? nullptr : *std::prev(nextIt);
}

Result<QByteArray> RecordingReader::readBody(qsizetype index)
{
    const std::optional<Frame> frame =
        isCancelled() ? std::nullopt : readFrameAt(m_file, m_frames.at(index).offset, m_fileSize);
    return frame ? Result<QByteArray>(frame->decodeBody()) : makeCorruptionError(index);
}

QString RecordingReader::formatCorruption() const
{
    // An incomplete last frame may be a write that is in progress, or that was in progress at the last refresh.
    const bool isTruncated =
        m_readOffset < m_fileSize && !platform::isFileLocked(m_file.handle()) && m_file.size() == m_fileSize;
    if (isTruncated || m_awaitsKeyframe)
        return Tr::tr("The recording is damaged or truncated. Nothing after %1 can be read.")
            .arg(formatDateTime(m_blocks.value(m_blocks.size() - 1).endTime.epochMs));
    return m_lostBytes == 0
               ? QString()
               : Tr::tr("The recording is damaged: %1 bytes of it cannot be read, and their time shows as a gap.")
                     .arg(m_lostBytes);
}

std::unexpected<Error> RecordingReader::makeCorruptionError(qsizetype index) const
{
    return fail(
        Tr::tr("%1 is damaged at %2.").arg(m_file.fileName(), formatDateTime(m_blocks.at(index).endTime.epochMs)));
}

} // namespace lockscope
