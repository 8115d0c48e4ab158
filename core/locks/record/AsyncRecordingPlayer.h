#pragma once

#include "core/base/SerialExecutor.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/record/clip/Clip.h"
#include "core/locks/record/read/KeyHistory.h"
#include "core/locks/record/read/RecordingHistogram.h"

#include <QTimer>

namespace lockscope {

/// Plays a recording for the window. All file reads run on worker threads, and the locks change when a seek completes.
class AsyncRecordingPlayer : public LockSource {
    Q_OBJECT

public:
    explicit AsyncRecordingPlayer(const QString& path);
    ~AsyncRecordingPlayer() override;

    const QString& path() const { return m_path; }
    Timestamp getCurrentTime() const override { return m_clock; }
    DeploymentSummary getSummary() const override { return m_summary; }

    /// Refreshed every second as the file grows.
    const RecordingHistogram& histogram() const { return m_histogram; }
    /// The reason why the file, or the requested position, cannot be read. Empty if there is no error.
    const QString& errorMessage() const { return m_errorMessage; }
    /// See RecordingPlayer::gapMessage().
    const QString& gapMessage() const { return m_gapMessage; }

    /// `epochMs` is clamped to the recording. While a seek is running, only the latest further request is kept.
    void seek(qint64 epochMs);
    void seekEnd() { seek(std::numeric_limits<qint64>::max()); }
    /// Returns the current position or the pending seek target, in epoch milliseconds.
    qint64 getPosition() const;
    bool isSeeking() const { return m_isSeeking; }

    /// `speed` is a multiple of real time, and 0 pauses. Playback skips gaps and stops at the end.
    void setSpeed(int speed);
    int speed() const { return m_speed; }

    void findKeys(const QString& text, const Callback<Result<KeyHistory>>& callback);
    void saveClip(const Clip& clip, const QString& path, const Callback<Result<void>>& callback);

signals:
    /// Emitted when the locks have been replaced with those at a new position.
    void seekFinished();
    /// Emitted when the histogram, the position, the speed or the error message has changed.
    void changed();

private:
    struct WorkerState;
    struct Snapshot;

    void refreshHistogram();
    void startPendingSeek();
    void applySnapshot(const Result<std::shared_ptr<const Snapshot>>& seekResult);
    void advancePlayback();

    QString m_path;
    RecordingHistogram m_histogram;
    Timestamp m_clock;
    DeploymentSummary m_summary;
    QString m_errorMessage;
    QString m_gapMessage;
    qint64 m_positionEpochMs = 0;
    std::optional<qint64> m_pendingEpochMs;
    bool m_isSeeking = false;
    bool m_isRefreshing = false;
    int m_speed = 0;
    Instant m_advancedAt;
    QTimer m_refreshTimer;
    QTimer m_playTimer;
    std::atomic<bool> m_isCancelled = false;
    std::shared_ptr<const Snapshot> m_snapshot; ///< The snapshot that is displayed.
    /// Retained so that the table, which updates incrementally, frees no record.
    std::shared_ptr<const Snapshot> m_previousSnapshot;
    std::unique_ptr<WorkerState> m_workerState; ///< Accessed only on `m_seekExecutor`.
    SerialExecutor m_seekExecutor;
    SerialExecutor m_taskExecutor; ///< For long tasks, which must not delay seeking.
};

} // namespace lockscope
