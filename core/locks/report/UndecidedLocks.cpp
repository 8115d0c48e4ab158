#include "core/locks/report/UndecidedLocks.h"

#include "core/locks/formats/Format.h"
#include "core/locks/inspect/findings/FindingRules.h"

#include <algorithm>

namespace lockscope {
namespace {

/// The held locks of `source` that satisfy `predicate` and whose `no-expiry` finding is not muted, sorted by key.
QList<RecordPtr> findUnmutedLocks(const LockSource& source, bool (*predicate)(const LockRecord&))
{
    QList<RecordPtr> records;
    for (const RecordPtr& record : source.store().records()) {
        const auto isMuting = [&](const Mute& mute) {
            return (mute.finding.isEmpty() || mute.finding == "no-expiry")
                   && namesKey(mute.pattern, record->lock.id.key);
        };
        if (!record->goneAt && predicate(*record) && std::ranges::none_of(source.store().thresholds().mutes, isMuting))
            records += record;
    }
    std::ranges::sort(records, [](const RecordPtr& first, const RecordPtr& second) {
        return first->lock.id.key < second->lock.id.key;
    });
    return records;
}

bool isUnclassified(const LockRecord& record)
{
    return !record.isSure() && !record.state().ttl;
}

} // namespace

QList<RecordPtr> findUnclassifiedLocks(const LockSource& source)
{
    return findUnmutedLocks(source, isUnclassified);
}

bool hasUnknownAge(const LockRecord& record)
{
    const LockState& state = record.state();
    // A semaphore or a latch is first recognised when a client waits for it, which may be long after it was taken.
    if (state.ttl || !record.history.tenure || (record.history.tenure->sawStart && !state.holders.value(0).isNumber()))
        return false;
    const Format* format = findFormat(state.format);
    return format && format->isEndlessByDesign() && !record.findings.contains(findRule("no-expiry"));
}

QList<RecordPtr> findLocksOfUnknownAge(const LockSource& source)
{
    return findUnmutedLocks(source, hasUnknownAge);
}

qsizetype countUndecidedLocks(const LockSource& source)
{
    const auto isUndecided = [](const LockRecord& record) { return isUnclassified(record) || hasUnknownAge(record); };
    return findUnmutedLocks(source, isUndecided).size();
}

} // namespace lockscope
