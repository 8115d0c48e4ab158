#pragma once

#include "core/locks/inspect/LockRecord.h"

#include <array>

namespace lockscope {

/// LockStatistics maintains the Owner and Prefix groups. computeGroups() derives the others.
enum class Grouping { Owner, Prefix, Process, Host };

/// The statistics of the locks of one owner or one key prefix.
struct GroupStatistics {
    OwnerKind ownerKind = OwnerKind::Token;
    int heldCount = 0; ///< The number of locks that are currently held.
    int withFindingsCount = 0;
    std::optional<int> waiterCount; ///< The sum of the known waiter counts.
    qint64 acquisitionCount = 0;    ///< The number of observed acquisitions.
    qint64 endedCount = 0;
    Millis totalHoldTime{}; ///< The sum over the holds that have ended.
    Millis maxHoldTime{};   ///< Includes the holds that are still active.
    Instant lastActiveAt;

    std::optional<Millis> computeMeanHoldTime() const
    {
        return endedCount > 0 ? std::optional(totalHoldTime / endedCount) : std::nullopt;
    }
};

/// Returns the display label of an owner or a prefix.
QString formatGroupLabel(Grouping grouping, const QByteArray& name, const GroupStatistics& group);

/// Lock counts, acquisition counts and hold times for each owner and each key prefix.
class LockStatistics {
public:
    /// Eviction retains this many of the most recently active groups that hold no lock. It runs when there are twice as
    /// many.
    static constexpr qsizetype maxIdleGroups = 2000;

    /// Updates the statistics for the replacement of the record `before` by `after`. Either may be null.
    void update(const LockRecord* before, const LockRecord* after, Instant time);

    const QHash<QByteArray, GroupStatistics>& getGroups(Grouping grouping) const
    {
        return m_tables.at(size_t(grouping)).groups;
    }
    void reserve(qsizetype ownerCount) { m_tables.at(size_t(Grouping::Owner)).groups.reserve(ownerCount); }

private:
    friend struct RecordingSchema;

    struct Table {
        QHash<QByteArray, GroupStatistics> groups;
        qsizetype idleCount = 0; ///< The number of groups that hold no lock.
    };

    template <class Updater>
    void updateGroups(const LockRecord& record, const QList<Holder>& holders, Updater updateGroup);
    void addToCounts(const LockRecord& record, int sign, Instant time);
    static void evictIdleGroups(Table& table);

    std::array<Table, 2> m_tables;
};

} // namespace lockscope
