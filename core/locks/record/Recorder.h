#pragma once

#include "core/base/SerialExecutor.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/record/write/ObservationDeduplicator.h"
#include "core/locks/record/write/RecordingWriter.h"

#include <QTimer>

namespace lockscope {

class FormatRegistry;

/// Writes every observation of a LockSource to a recording. After a write failure, it retries and resumes with a
/// keyframe.
class Recorder : public QObject {
    Q_OBJECT

public:
    static constexpr Millis flushInterval = 700ms;

    /// `source` must outlive the recorder. `writer` may already be open.
    Recorder(const LockSource& source, std::shared_ptr<RecordingWriter> writer, const Retention& retention);
    /// Blocks until all pending blocks are written.
    ~Recorder() override;

    void setRetention(const Retention& retention) { m_retention = retention; }

    /// Ends the current block. A timer calls this every `flushInterval`.
    void flush();
    /// Runs the event loop until the pending blocks are written. errorMessage() then reports the result.
    void drain();
    /// Ends the recording, and calls drain().
    void finish();

    bool isWriting() const { return !m_retryAt; }
    /// The reason why the recorder is not writing or exceeds its retention limits. Empty if there is no error.
    const QString& errorMessage() const { return m_errorMessage; }

signals:
    void errorMessageChanged();

private:
    void onObserved(const Observation& observation);
    void detectSuspension(Timestamp currentTime);
    void writeChanges(Timestamp endTime);
    void writeKeyframe(Block::Kind kind, Timestamp timestamp);
    void writeBlock(PendingBlock pendingBlock);
    void onWritten(const Result<RecordingWriter::AppendResult>& appendResult);

    const LockSource& m_source;
    std::shared_ptr<RecordingWriter> m_writer;
    Retention m_retention;
    const FormatRegistry* m_formats; ///< The formats that recognised the entries of the current block.
    RecordingMetadata m_writtenMetadata;
    BlockBuilder m_blockBuilder;
    ObservationDeduplicator m_deduplicator;
    DeploymentSummary m_summary;
    Instant m_blockStart;
    Timestamp m_lastActiveAt;
    Instant m_keyframeAt;
    Instant m_confirmedAt;
    Instant m_nextConfirmation;
    bool m_isSegmentFull = false;
    int m_pendingWriteCount = 0;
    std::optional<Instant> m_retryAt;
    QString m_errorMessage;
    QTimer m_flushTimer;
    SerialExecutor m_executor;
};

} // namespace lockscope
