#pragma once

#include "core/locks/record/write/BlockBuilder.h"
#include "core/locks/record/write/ObservationRedactor.h"

namespace lockscope {

/// Forwards observations to a BlockBuilder, omitting key reads that show no change. Of a run of identical reads, only
/// the last is forwarded, as a repeat, just before the lock changes. An idle lock therefore takes no space, and a
/// replay still has the exact times. A read of a key that is only a possible lock is redacted.
class ObservationDeduplicator {
public:
    /// `inspectionState` and `blockBuilder` must outlive this object.
    ObservationDeduplicator(const InspectionState& inspectionState, BlockBuilder& blockBuilder);

    /// Call it after the InspectionState has applied `observation`.
    void processObservation(const Observation& observation);
    /// Removes the locks that the InspectionState no longer tracks.
    void removeUntrackedLocks();

    /// Returns the oldest read time of any readable lock. This is the only information that is stored about the omitted
    /// reads.
    Instant getOldestReadTime() const;

private:
    /// The latest read of a lock on one keyspace.
    struct LatestRead {
        EncodedValue encoded;
        bool isDeferred = false;
    };
    struct TrackedLock {
        RecordPtr record;
        QVarLengthArray<LatestRead, 1> latestReads;
    };

    void processKeyObservation(const Observation& observation, const KeyObservation& keyObservation);
    void processOtherObservation(const Observation& observation);
    void resetTrackedLocks();
    void forwardObservation(const Observation& observation);
    void flushDeferredReads(TrackedLock& trackedLock);

    const InspectionState& m_inspectionState;
    BlockBuilder& m_blockBuilder;
    ObservationRedactor m_redactor;
    QHash<LockId, TrackedLock> m_trackedLocks;
};

} // namespace lockscope
