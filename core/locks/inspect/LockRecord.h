#pragma once

#include "core/locks/inspect/history/History.h"

#include <memory>
#include <span>

namespace lockscope {

struct FindingRule;

/// Whether the user has acknowledged or muted a finding: see Mute.
enum class MuteState { None, Acknowledged, Muted };

/// The inspector's immutable record of a lock. Each read creates a new record.
struct LockRecord {
    Lock lock;
    /// Set only if getState() differs from the state of the single node. This avoids duplicate data in up to 100,000
    /// records.
    std::shared_ptr<const LockState> mergedState;
    History history;
    /// Sorted by MuteState, and then by descending severity. See buildFindings().
    QList<const FindingRule*> findings;
    quint8 acknowledgedCount = 0;
    quint8 mutedCount = 0;
    bool hasPendingFinding = false; ///< The lock will get a finding if its state persists for the confirmation time.
    std::optional<Instant> goneAt;
    /// The final record of the last hold period that had findings or at least three renewals. Incident reports are
    /// often written after the hold has ended.
    std::shared_ptr<const LockRecord> lastUnhealthyRecord;

    /// Returns the leading node's state with the holders of all nodes or, once the lock is gone, its last state.
    const LockState& getState() const { return mergedState ? *mergedState : *lock.nodeLocks.first().lock; }
    bool isCertain() const { return getState().confidence == Confidence::Certain; }
    /// Returns the findings that are neither muted nor acknowledged.
    std::span<const FindingRule* const> getActiveFindings() const
    {
        return {findings.constData(), size_t(findings.size() - acknowledgedCount - mutedCount)};
    }
    /// `rule` must be in `findings`.
    MuteState getMuteState(const FindingRule* rule) const;

    /// Includes a lock that was overwritten with data, although it is then no longer recognised with certainty.
    bool needsAttention() const
    {
        return !getActiveFindings().empty()
               && (isCertain() || (history.holdPeriod && history.holdPeriod->wasOverwritten));
    }
    /// Returns the time of the oldest read that this record is based on.
    Instant getOldestReadTime() const;
    /// Returns the remaining lease at `time`, or at the last read if the lock is stale. nullopt if it never expires.
    std::optional<Millis> computeTtlAt(Instant time) const;
};

using RecordPtr = std::shared_ptr<const LockRecord>;

} // namespace lockscope
