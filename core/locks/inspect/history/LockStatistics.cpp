#include "core/locks/inspect/history/LockStatistics.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/locks/inspect/discovery/Prefixes.h"

namespace lockscope {
namespace {

std::optional<Instant> getHoldStart(const LockRecord* record)
{
    return record && record->history.holdPeriod ? std::optional(record->history.holdPeriod->startedAt) : std::nullopt;
}

} // namespace

QString formatGroupLabel(Grouping grouping, const QByteArray& name, const GroupStatistics& group)
{
    return grouping == Grouping::Prefix ? toDisplayText(name, 200)
                                        : formatLabel(Holder{.owner = name, .ownerKind = group.ownerKind});
}

template <class Updater>
void LockStatistics::updateGroups(const LockRecord& record, const QList<Holder>& holders, Updater updateGroup)
{
    const auto updateNamedGroup = [&](Grouping grouping, const QByteArray& name) -> GroupStatistics& {
        Table& table = m_tables.at(size_t(grouping));
        const qsizetype size = table.groups.size();
        GroupStatistics& group = table.groups[name];
        table.idleCount -= table.groups.size() == size && group.heldCount == 0 ? 1 : 0;
        updateGroup(group);
        table.idleCount += group.heldCount == 0 ? 1 : 0;
        return group;
    };
    for (const Holder& holder : holders) {
        if (!holder.mayBeData)
            updateNamedGroup(Grouping::Owner, holder.owner).ownerKind = holder.ownerKind;
    }
    updateNamedGroup(Grouping::Prefix, getGroupPrefix(record.lock.id.key));
}

void LockStatistics::update(const LockRecord* before, const LockRecord* after, Instant time)
{
    if (before && before->isCertain())
        addToCounts(*before, -1, time);
    if (after && after->isCertain())
        addToCounts(*after, +1, time);

    if (after && after->isCertain() && getHoldStart(before) != getHoldStart(after)) {
        const History& history = after->history;
        if (getHoldStart(before) && history.lastHoldEnd) {
            updateGroups(*after, history.lastHoldEnd->holders, [&](GroupStatistics& group) {
                ++group.endedCount;
                group.totalHoldTime += history.lastHoldEnd->duration;
                group.maxHoldTime = std::max(group.maxHoldTime, history.lastHoldEnd->duration);
            });
        }
        if (history.holdPeriod && history.holdPeriod->isStartObserved)
            updateGroups(*after, after->getState().holders, [](GroupStatistics& group) { ++group.acquisitionCount; });
    }
    for (Table& table : m_tables)
        evictIdleGroups(table);
}

void LockStatistics::addToCounts(const LockRecord& record, int sign, Instant time)
{
    if (record.goneAt)
        return;
    updateGroups(record, record.getState().holders, [&](GroupStatistics& group) {
        group.heldCount += sign;
        group.withFindingsCount += record.getActiveFindings().empty() ? 0 : sign;
        group.lastActiveAt = std::max(group.lastActiveAt, time);
        if (record.getState().waiterCount)
            group.waiterCount = group.waiterCount.value_or(0) + sign * int(*record.getState().waiterCount);
        if (record.history.holdPeriod)
            group.maxHoldTime = std::max(group.maxHoldTime, record.history.holdPeriod->getDuration());
    });
}

/// Each single-use token creates an owner group that is never updated again, so idle groups must be evicted.
void LockStatistics::evictIdleGroups(Table& table)
{
    if (table.idleCount <= 2 * maxIdleGroups)
        return;
    std::vector<std::pair<Instant, QByteArray>> idleGroups;
    for (const auto& [name, group] : getKeyValuePairs(std::as_const(table.groups))) {
        if (group.heldCount == 0)
            idleGroups.emplace_back(group.lastActiveAt, name);
    }
    const auto firstRetained = idleGroups.end() - maxIdleGroups;
    std::ranges::nth_element(idleGroups, firstRetained);
    for (auto it = idleGroups.begin(); it != firstRetained; ++it)
        table.groups.remove(it->second);
    table.idleCount = maxIdleGroups;
}

} // namespace lockscope
