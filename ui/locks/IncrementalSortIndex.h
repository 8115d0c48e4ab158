#pragma once

#include "core/locks/inspect/LockRecord.h"

#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>

namespace lockscope {

/// A filtered and sorted list of records that is updated in time slices of a few milliseconds, so that neither 1,000
/// changes per second nor re-sorting 100,000 rows blocks the GUI thread.
class IncrementalSortIndex {
public:
    struct SortKey {
        qint64 number = 0;
        QString text;

        bool operator==(const SortKey&) const = default;
    };

    struct Entry {
        const LockId* id = nullptr; ///< Points to this entry's key in `m_entries`.
        RecordPtr record;           ///< The latest record of the lock. Never null.
        SortKey key;                ///< The sort key that determined the entry's current row.
        int generation = 0;         ///< The value of `m_generation` when `key` and `isListed` were computed.
        bool isListed = false;
        bool isQueued = false;
        bool isRemoved = false;
    };

    /// Returns an entry's sort key, or nullopt to exclude the entry.
    using SortKeyFunction = std::function<std::optional<SortKey>(const Entry&)>;

    explicit IncrementalSortIndex(SortKeyFunction sortKeyFunction);

    /// A null `record` removes the lock.
    void update(const LockId& id, RecordPtr record);
    void invalidate(const LockId& id);
    /// Schedules all entries for re-sorting. Call it when the filter or the sort criteria change.
    void invalidateAll(Qt::SortOrder order);

    /// Returns whether rows() has changed.
    bool processPending(Millis timeBudget);
    bool isIdle() const { return m_pendingEntries.empty() && !m_rebuildCursor; }
    /// Frees the removed entries. Until then, pointers from an earlier rows() stay valid. Must not be called while a
    /// re-sort from invalidateAll() is in progress.
    void purgeRemoved();

    const std::vector<const Entry*>& rows() const { return m_rows; }
    const Entry* find(const LockId& id) const;
    /// Returns the ids of all entries, including unlisted ones.
    QList<LockId> getIds() const;
    /// Returns -1 if `entry` is not listed.
    int findRow(const Entry& entry) const;

private:
    struct Hash {
        size_t operator()(const LockId& id) const noexcept { return qHash(id, QHashSeed::globalSeed()); }
    };

    bool isLessThan(const Entry* a, const Entry* b) const;
    void enqueue(Entry& entry);
    Entry* dequeue();
    void removeRows(const std::vector<int>& rows);
    void insertRows(std::vector<const Entry*> insertedEntries);

    SortKeyFunction m_sortKeyFunction;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    int m_generation = 0;
    std::unordered_map<LockId, Entry, Hash> m_entries;
    /// The position at which a re-sort resumes. Even iterating over 100,000 entries exceeds one time slice.
    std::optional<decltype(m_entries)::iterator> m_rebuildCursor;
    std::deque<Entry*> m_pendingEntries;
    QList<LockId> m_removedIds;
    std::vector<const Entry*> m_rows;
};

} // namespace lockscope
