#pragma once

#include "core/locks/record/format/Entries.h"
#include "core/locks/record/format/Frames.h"

namespace lockscope {

/// Collects entries into blocks, whose headers summarise an InspectionState during the block.
class BlockBuilder : public QObject {
public:
    /// `inspectionState` must outlive the builder, and must apply each observation before addEntry() is called for it.
    explicit BlockBuilder(const InspectionState& inspectionState);

    void addEntry(const EncodedValue& observation, bool isRepeat, qint64 epochMs);
    PendingBlock takeChanges(Instant startTime, Timestamp endTime, Instant confirmedAt);
    /// Discards the pending entries. The next block must be a keyframe.
    void discardEntries();
    /// Also calls discardEntries().
    PendingBlock takeKeyframe(Block::Kind kind, Timestamp timestamp, const DeploymentSummary& summary);

    /// Whether there have been so many entries since the last keyframe that seeking would be slow.
    bool needsKeyframe() const;

private:
    void recordEvent(const Event& event);
    void updatePeakCounts();
    BlockHeader takeHeader(Instant startTime, Timestamp endTime);

    const InspectionState& m_inspectionState;
    EntryWriter m_entryWriter;
    BlockHeader m_header;
    qint64 m_latestEpochMs = 0; ///< The latest time of an entry in the current block.
    qint64 m_entriesSinceKeyframe = 0;
};

} // namespace lockscope
