#pragma once

#include "core/deployment/Thresholds.h"
#include "core/locks/inspect/DeadlineQueue.h"
#include "core/locks/inspect/clients/ClientCache.h"
#include "core/locks/inspect/history/LockStatistics.h"
#include "core/locks/inspect/history/Timeline.h"

#include <QObject>

namespace lockscope {

struct LockCounts {
    qsizetype certainCount = 0;
    qsizetype needsAttentionCount = 0; ///< Certain locks that need attention, including those that are gone.
    qsizetype contendedCount = 0;      ///< Certain locks that have waiters.
    qsizetype waiterCount = 0;         ///< The known waiters of the certain locks.
    qsizetype possibleCount = 0;
    qsizetype goneCount = 0;
    qsizetype pendingFindingCount = 0;
    /// Locks that are stale or unverified, so that their current holders are unknown.
    qsizetype unverifiedCount = 0;
    qsizetype partiallyReadCount = 0; ///< Locks found on one node of a Redlock set, and not yet read on all nodes.
    QHash<QString, qsizetype> countsByNode; ///< The number of certain locks, by master address.
};

/// Stores the locks of a deployment. It derives records, events and the next read times from NodeLockState inputs.
class LockStore : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype maxGoneCount = 5000;
    static constexpr Millis goneRetention = 15min;
    /// The maximum number of locks that retain a LockRecord::lastUnhealthyRecord.
    static constexpr qsizetype maxUnhealthyCount = 1000;

    /// A copy of the whole store except the timeline. The records are shared, so copying is cheap.
    struct Snapshot {
        int setSize = 1;
        QHash<LockId, RecordPtr> records;
        DeadlineQueue::Entries goneLocks;
        DeadlineQueue::Entries unhealthyLocks;
        LockStatistics statistics;
        ClientCache::Entries clients;
        LockCounts counts;
        Millis maxLease{};
    };

    /// `setSize` is the number of members of a Redlock set, or 1.
    LockStore(int setSize, Thresholds thresholds, QObject* parent = nullptr);

    int setSize() const { return m_setSize; }
    LockId makeLockId(const QByteArray& key, int keyspace) const
    {
        return {key, keyspace < 0 ? keyspace : keyspace - keyspace % m_setSize};
    }

    /// Applies a read from a master. Returns false if the limit of tracked locks is reached, so that this lock was
    /// dropped or a healthier one was evicted for it.
    bool applyRead(const NodeLockState& nodeLock, const ReadContext& readContext);
    void applyReplicaRead(const NodeLockState& nodeLock, Timestamp time);
    void applyParticipants(const LockId& id, const LockParticipants& participants, Timestamp time);
    void addEvent(const Event& event);
    /// Applies a read that is known to change only the time of the last read.
    void applyUnchangedRead(const NodeLockState& nodeLock);
    /// Stores `record`, which may be null, and `events` without evaluating them.
    void applyRecord(const RecordPtr& record, const QList<Event>& events, Instant time);
    /// Records that every readable lock was read unchanged at `time` or later.
    void confirmUnchanged(Instant time);

    const Thresholds& thresholds() const { return m_thresholds; }
    /// Mutes take effect immediately; the other thresholds take effect at each lock's next read.
    void setThresholds(const Thresholds& thresholds, qint64 epochMs);

    Timeline takeTimeline() { return std::exchange(m_timeline, {}); }
    Snapshot takeSnapshot() const;
    void restore(const Snapshot& snapshot, const Thresholds& thresholds, Timeline timeline);
    /// Once a table has 5,000 entries, reserves its maximum capacity, one table per call. That costs more in total than
    /// incremental growth, but avoids the last rehashes, which would stall the GUI thread.
    void reserveCapacity();
    /// Removes the lock `id` without adding an event.
    void removeLock(const LockId& id);
    void removeLocksIf(const std::function<bool(const LockRecord&)>& shouldRemove);
    void purgeGoneLocks(Instant time);

    /// Removes and returns the locks that are due for a read by `time`, because of a deadline or a finding.
    QList<LockId> takeDueLocks(Instant time);
    Instant getNextDueTime() const { return m_dueQueue.getEarliestDeadline(); }

    /// Includes the locks that are gone, for up to `goneRetention`.
    const QHash<LockId, RecordPtr>& records() const { return m_records; }
    RecordPtr findRecord(const LockId& id) const { return m_records.value(id); }
    bool isTracked(const LockId& id) const;
    /// Returns the keys of the tracked locks that satisfy `shouldInclude`. With a `sweepIndex`, it examines one
    /// partition that is small enough not to stall the GUI thread; consecutive indexes cover all locks.
    QByteArrayList getTrackedKeys(const std::function<bool(const LockId&)>& shouldInclude,
                                  std::optional<qsizetype> sweepIndex) const;
    const LockCounts& counts() const { return m_counts; }
    const Timeline& timeline() const { return m_timeline; }
    const LockStatistics& statistics() const { return m_statistics; }
    const ClientCache& clientCache() const { return m_clientCache; }
    Millis maxLease() const { return m_maxLease; }

signals:
    /// The record of `id` was replaced or removed.
    void recordChanged(const lockscope::LockId& id);
    /// Any record may have been replaced or removed.
    void restored();
    /// Emitted after the lock's record is updated.
    void eventAdded(const lockscope::Event& event);

private:
    enum Table { Records, DueQueue, Owners };

    Lock mergeNodeLock(const RecordPtr& existing, const LockId& id, const NodeLockState& nodeLock) const;
    void commitRecord(const RecordPtr& existing, std::shared_ptr<LockRecord> record, QList<Event> events,
                      Timestamp time);
    void endDeadlockCycles(const LockId& id, const LockParticipants& participants, Timestamp time);
    void publishRecord(const RecordPtr& existing, std::shared_ptr<LockRecord> record, const QList<Event>& events,
                       Instant time);
    void replaceRecord(const RecordPtr& existing, std::shared_ptr<LockRecord> record, Instant time);
    void refreshRecord(const RecordPtr& existing, Lock lock);
    void retainUnhealthyRecord(const LockRecord& unhealthyRecord, Instant time);
    bool evictHealthyLock();
    void updateCounts(const LockRecord& record, int sign);

    int m_setSize;
    Thresholds m_thresholds;
    QHash<LockId, RecordPtr> m_records;
    DeadlineQueue m_dueQueue;
    DeadlineQueue m_goneQueue;
    DeadlineQueue m_unhealthyQueue;
    Timeline m_timeline;
    LockStatistics m_statistics;
    ClientCache m_clientCache;
    LockCounts m_counts;
    Millis m_maxLease{};
    std::array<bool, 3> m_isReserved{}; ///< Indexed by Table.
    QList<LockId> m_evictionCandidates; ///< Locks that were healthy at the last search for eviction candidates.
    qsizetype m_callsUntilRescan = 0;
};

} // namespace lockscope
