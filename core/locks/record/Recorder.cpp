#include "core/locks/record/Recorder.h"

#include "core/base/Tr.h"
#include "core/locks/formats/FormatRegistry.h"

#include <QCoreApplication>

namespace lockscope {
namespace {

constexpr Millis maxSegmentDuration = 3h;
constexpr int maxPendingWrites = 200;

} // namespace

Recorder::Recorder(const LockSource& source, std::shared_ptr<RecordingWriter> writer, const Retention& retention)
    : m_source(source)
    , m_writer(std::move(writer))
    , m_retention(retention)
    , m_formats(&FormatRegistry::getCurrent())
    , m_blockBuilder(source.inspectionState())
    , m_deduplicator(source.inspectionState(), m_blockBuilder)
    , m_lastActiveAt(source.getCurrentTime())
{
    connect(&source, &LockSource::observed, this, &Recorder::onObserved);
    m_flushTimer.setTimerType(Qt::PreciseTimer);
    m_flushTimer.callOnTimeout(this, [this] {
        if (m_source.getCurrentTime().monotonic > m_blockStart) // A source may have its own clock.
            flush();
    });
    m_flushTimer.start(flushInterval);
    writeKeyframe(Block::Kind::Start, m_lastActiveAt);
}

Recorder::~Recorder()
{
    if (isWriting() && m_flushTimer.isActive())
        writeChanges(m_source.getCurrentTime());
}

void Recorder::flush()
{
    const Timestamp currentTime = m_source.getCurrentTime();
    detectSuspension(currentTime);
    if (m_pendingWriteCount >= maxPendingWrites) {
        m_retryAt = currentTime.monotonic;
        const QString newMessage = Tr::tr("Disk writes are too slow for the recording.");
        if (std::exchange(m_errorMessage, newMessage) != newMessage)
            emit errorMessageChanged();
    }
    if (m_retryAt) {
        m_blockBuilder.discardEntries();
        if (currentTime.monotonic >= *m_retryAt && m_pendingWriteCount == 0) {
            m_retryAt.reset();
            writeKeyframe(Block::Kind::Start, currentTime);
        }
        return;
    }
    writeChanges(currentTime);
    if (m_isSegmentFull || m_blockBuilder.needsKeyframe()
        || currentTime.monotonic - m_keyframeAt >= std::min(maxSegmentDuration, m_retention.maxAge / 8))
        writeKeyframe(Block::Kind::Checkpoint, currentTime);
}

void Recorder::finish()
{
    flush();
    m_flushTimer.stop();
    m_source.disconnect(this);
    drain();
}

void Recorder::drain()
{
    while (m_pendingWriteCount > 0)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void Recorder::onObserved(const Observation& observation)
{
    detectSuspension(m_source.getCurrentTime());
    if (const FormatRegistry* formats = &FormatRegistry::getCurrent(); formats != m_formats) {
        if (isWriting()) // End the block, because all entries of a block are replayed with one set of formats.
            writeChanges(m_lastActiveAt);
        m_formats = formats;
    }
    m_deduplicator.processObservation(observation);
}

void Recorder::detectSuspension(Timestamp currentTime)
{
    const Timestamp lastActiveAt = std::exchange(m_lastActiveAt, currentTime);
    if (currentTime.monotonic - lastActiveAt.monotonic <= LockSource::maxPause || !isWriting())
        return;
    writeChanges(lastActiveAt);
    m_blockStart = currentTime.monotonic;
}

void Recorder::writeChanges(Timestamp endTime)
{
    if (const DeploymentSummary summary = m_source.getSummary(); std::exchange(m_summary, summary) != summary)
        m_blockBuilder.addEntry(encodeValue(Observation{{}, endTime, summary}), false, endTime.epochMs);
    if (endTime.monotonic >= m_nextConfirmation) { // This iterates over all locks, so it is rate-limited.
        m_confirmedAt = m_deduplicator.getOldestReadTime();
        m_nextConfirmation = endTime.monotonic + Millis(m_source.getStore().records().size() / 5);
    }
    writeBlock(m_blockBuilder.takeChanges(std::exchange(m_blockStart, endTime.monotonic), endTime, m_confirmedAt));
}

void Recorder::writeKeyframe(Block::Kind kind, Timestamp timestamp)
{
    m_blockStart = m_keyframeAt = timestamp.monotonic;
    m_isSegmentFull = false;
    m_summary = m_source.getSummary();
    m_deduplicator.removeUntrackedLocks();
    writeBlock(m_blockBuilder.takeKeyframe(kind, timestamp, m_summary));
}

void Recorder::writeBlock(PendingBlock pendingBlock)
{
    const RecordingMetadata metadata{m_writer->servers().listServerNames(m_summary.labels.keys()), m_retention,
                                     m_formats->userDefinitions()};
    if (std::exchange(m_writtenMetadata, metadata) != metadata || pendingBlock.header.block.isKeyframe())
        pendingBlock.header.metadata = metadata;
    ++m_pendingWriteCount;
    m_executor.runTask<Result<RecordingWriter::AppendResult>>(
        [writer = m_writer, pendingBlock, retention = m_retention] {
            return writer->appendBlock(pendingBlock, retention);
        },
        {this, &Recorder::onWritten});
}

void Recorder::onWritten(const Result<RecordingWriter::AppendResult>& appendResult)
{
    --m_pendingWriteCount;
    if (appendResult)
        m_isSegmentFull = appendResult->needsKeyframe;
    else // Each retry builds a keyframe, so the delay grows with the number of locks.
        m_retryAt = m_source.getCurrentTime().monotonic + 1s + Millis(m_source.getStore().records().size() / 10);
    const QString newMessage = appendResult ? appendResult->warning : appendResult.error().message;
    if ((isWriting() || !appendResult) && std::exchange(m_errorMessage, newMessage) != newMessage)
        emit errorMessageChanged();
}

} // namespace lockscope
