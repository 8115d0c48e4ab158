#pragma once

#include "core/locks/inspect/LockSource.h"
#include "core/locks/record/format/Entries.h"
#include "core/locks/record/read/RecordingReader.h"

namespace lockscope {

/// Replays a recording into its own InspectionState. Every call reads the file synchronously.
class RecordingPlayer : public LockSource {
    Q_OBJECT

public:
    /// `recording` must have been refreshed, and must outlive the player. If `keyFilter` is set, only the keys that it
    /// accepts are loaded.
    explicit RecordingPlayer(RecordingReader& recording, EntryReader::KeyFilter keyFilter = {});

    Timestamp getCurrentTime() const override { return m_clock; }
    DeploymentSummary getSummary() const override;

    /// `patterns` are the globs that the user requests. If the recorded search excluded any of them, the result is
    /// incomplete.
    void setRequestedPatterns(const QByteArrayList& patterns) { m_requestedPatterns = patterns; }

    /// Moves to `epochMs`, replaying as few blocks as possible. If nothing was recorded at that time, the last known
    /// locks are marked stale. If the recording does not cover all locks, the result is incomplete, and the warnings of
    /// the summary give the reason.
    Result<void> seek(qint64 epochMs);
    /// Plays every entry up to `epochMs`. Without a previous seek(), it starts at the beginning.
    Result<void> playTo(qint64 epochMs);
    /// Afterwards the result is incomplete if any played block did not cover all locks.
    Result<void> playToEnd();

    /// The reason why there is no data at the requested position. Empty if there is data.
    const QString& gapMessage() const { return m_gapMessage; }
    /// Returns the metadata of the current block.
    const RecordingMetadata& metadata() const { return m_metadata; }
    /// Fails if no loaded format recognises one of the replayed locks.
    Result<void> checkFormats() const;

signals:
    /// Emitted when the state has been restored from a keyframe, after any gap event.
    void keyframeRestored();
    /// Unlike observed(), this is also emitted for repeats and deployment summaries.
    void entryPlayed(const lockscope::RecordingEntry& entry);
    void blockPlayed(const lockscope::Block& block);

private:
    qsizetype findStartKeyframe(qsizetype index) const;
    Result<void> beginBlock();
    Result<void> restoreKeyframe(qsizetype index);
    void playEntry(const RecordingEntry& entry);
    Timestamp getTimelineTimestamp(const Observation& observation) const;
    void applyObservation(const Observation& observation);
    QStringList describeUnrecordedPatterns() const;
    std::optional<TimeRange> findPauseSinceSearch(qsizetype index) const;
    void revokeCoverage(QStringList causes);
    void addGapEvent(Millis duration);
    void markUnrecorded(const QString& message);

    RecordingReader& m_recording;
    EntryReader::KeyFilter m_keyFilter;
    EntryReader m_entryReader;
    std::optional<RecordingEntry> m_nextEntry; ///< Already decoded, but later than m_clock.
    qsizetype m_blockIndex = 0;                ///< The block that is being played, or else the next one.
    bool m_isInBlock = false;
    bool m_needsRestore = true;
    int m_generation = 0;
    Timestamp m_clock;
    Instant m_confirmedAt;
    DeploymentSummary m_summary;
    QString m_gapMessage;
    RecordingMetadata m_metadata;
    QByteArrayList m_requestedPatterns;
    QStringList m_unrecordedPatternCauses; ///< Accumulated over all played blocks.
    bool m_hasUnrecognisedLock = false;    ///< Since the keyframe at which playback started.
    QStringList m_incompleteCauses;
};

} // namespace lockscope
