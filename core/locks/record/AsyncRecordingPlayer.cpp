#include "core/locks/record/AsyncRecordingPlayer.h"

#include "core/locks/record/read/RecordingPlayer.h"

namespace lockscope {

struct AsyncRecordingPlayer::WorkerState {
    WorkerState(const QString& path, const std::atomic<bool>* isCancelled)
        : recording(path, isCancelled)
    {
    }

    RecordingReader recording;
    std::optional<RecordingPlayer> player;
};

struct AsyncRecordingPlayer::Snapshot {
    InspectionState::Snapshot inspectionState;
    mutable Timeline timeline; ///< Moved into the InspectionState.
    DeploymentSummary summary;
    Timestamp clock;
    QString gapMessage;
};

AsyncRecordingPlayer::AsyncRecordingPlayer(const QString& path)
    : LockSource(1, {})
    , m_path(path)
{
    m_seekExecutor.start([this] { m_workerState = std::make_unique<WorkerState>(m_path, &m_isCancelled); });
    m_refreshTimer.callOnTimeout(this, &AsyncRecordingPlayer::refreshHistogram);
    m_refreshTimer.start(1s);
    m_playTimer.callOnTimeout(this, &AsyncRecordingPlayer::advancePlayback);
    refreshHistogram();
}

AsyncRecordingPlayer::~AsyncRecordingPlayer()
{
    m_isCancelled = true;
    m_seekExecutor.start([this] { m_workerState.reset(); });
}

void AsyncRecordingPlayer::seek(qint64 epochMs)
{
    m_pendingEpochMs = m_positionEpochMs = epochMs;
    if (!m_isSeeking)
        startPendingSeek();
    emit changed();
}

qint64 AsyncRecordingPlayer::getPosition() const
{
    return std::max(m_histogram.timeRange.fromEpochMs, std::min(m_positionEpochMs, m_histogram.timeRange.toEpochMs));
}

void AsyncRecordingPlayer::setSpeed(int speed)
{
    if (m_speed == 0 && speed > 0 && getPosition() == m_histogram.timeRange.toEpochMs)
        seek(m_histogram.timeRange.fromEpochMs);
    m_speed = speed;
    m_advancedAt = now();
    speed > 0 ? m_playTimer.start(100ms) : m_playTimer.stop();
    emit changed();
}

void AsyncRecordingPlayer::findKeys(const QString& text, const Callback<Result<KeyHistory>>& callback)
{
    const auto findTask = [this, text] {
        RecordingReader recording(m_path, &m_isCancelled);
        return recording.refresh().and_then([&] { return KeyHistory::findEvents(recording, text); });
    };
    m_taskExecutor.runTask(findTask, callback);
}

void AsyncRecordingPlayer::saveClip(const Clip& clip, const QString& path, const Callback<Result<void>>& callback)
{
    const auto saveTask = [this, clip, path] {
        RecordingReader recording(m_path); // Not cancellable: the clip must be saved even if the player is closed.
        return recording.refresh().and_then([&] { return clip.save(recording, path); });
    };
    m_taskExecutor.runTask(saveTask, callback);
}

void AsyncRecordingPlayer::refreshHistogram()
{
    if (std::exchange(m_isRefreshing, true))
        return;
    const auto readHistogram = [this] {
        return m_workerState->recording.refresh().transform(
            [this] { return RecordingHistogram::fromRecording(m_workerState->recording); });
    };
    m_seekExecutor.runTask<Result<RecordingHistogram>>(
        readHistogram, {this, [this](const Result<RecordingHistogram>& histogram) {
                            m_isRefreshing = false;
                            if (m_histogram.buckets.isEmpty())
                                m_errorMessage = histogram ? QString() : histogram.error().message;
                            m_histogram = histogram.value_or(m_histogram);
                            emit changed();
                        }});
}

void AsyncRecordingPlayer::startPendingSeek()
{
    using SeekResult = Result<std::shared_ptr<const Snapshot>>;
    m_isSeeking = true;
    const auto findTask = [this, targetEpochMs = *std::exchange(m_pendingEpochMs, {})]() -> SeekResult {
        auto& [recording, player] = *m_workerState;
        if (const Result<void> refreshResult = recording.refresh(); !refreshResult)
            return fail(refreshResult.error());
        if (!player)
            player.emplace(recording);
        const TimeRange timeRange = recording.getTimeRange();
        if (const Result<void> seekResult =
                player->seek(std::clamp(targetEpochMs, timeRange.fromEpochMs, timeRange.toEpochMs));
            !seekResult)
            return fail(seekResult.error());
        return std::make_shared<const Snapshot>(Snapshot{player->inspectionState().takeSnapshot(),
                                                         player->getStore().timeline(), player->getSummary(),
                                                         player->getCurrentTime(), player->gapMessage()});
    };
    m_seekExecutor.runTask<SeekResult>(findTask, {this, &AsyncRecordingPlayer::applySnapshot});
}

void AsyncRecordingPlayer::applySnapshot(const Result<std::shared_ptr<const Snapshot>>& seekResult)
{
    m_isSeeking = false;
    m_errorMessage = seekResult ? QString() : seekResult.error().message;
    if (seekResult) {
        const Snapshot& snapshot = **seekResult;
        m_clock = snapshot.clock;
        m_gapMessage = snapshot.gapMessage;
        m_positionEpochMs = m_pendingEpochMs.value_or(m_clock.epochMs);
        m_histogram.timeRange.toEpochMs = std::max(m_histogram.timeRange.toEpochMs, m_clock.epochMs);
        const bool hasTopologyChanged = std::exchange(m_summary, snapshot.summary) != snapshot.summary;
        auto events = std::make_shared<Timeline>(editInspectionState().locks().takeTimeline());
        editInspectionState().restore(snapshot.inspectionState, std::move(snapshot.timeline));
        // Free the old locks and events on the worker thread, since that could stall the UI thread.
        m_seekExecutor.start([oldSnapshot = std::exchange(m_previousSnapshot, std::exchange(m_snapshot, *seekResult)),
                              events = std::move(events)] { });
        if (hasTopologyChanged)
            emit topologyChanged();
        emit seekFinished();
    }
    if (m_pendingEpochMs)
        startPendingSeek();
    emit changed();
}

void AsyncRecordingPlayer::advancePlayback()
{
    if (m_isSeeking)
        return;
    qint64 nextEpochMs = getPosition() + m_speed * (now() - std::exchange(m_advancedAt, now())).count();
    for (const TimeRange& gap : std::as_const(m_histogram.gaps))
        nextEpochMs = nextEpochMs > gap.fromEpochMs && nextEpochMs < gap.toEpochMs ? gap.toEpochMs : nextEpochMs;
    seek(nextEpochMs);
    if (nextEpochMs >= m_histogram.timeRange.toEpochMs)
        setSpeed(0);
}

} // namespace lockscope
