#include "core/locks/trace/live/PossibleDeadlock.h"

#include "core/locks/formats/Formats.h"

namespace lockscope::trace {
namespace {

bool isContended(const Lock& lock)
{
    return lock.exists() && !lock.isStale() && lock.getLeadingNode().lock->waiterCount > 0
           && !lock.getHolders().isEmpty();
}

QByteArrayList getHolderOwners(const Lock& lock)
{
    QByteArrayList owners;
    for (const Holder& holder : lock.getHolders())
        owners += stripOwnerRole(holder.owner);
    return owners;
}

} // namespace

QList<TraceDiagnostic> findPossibleDeadlocks(const QList<Lock>& earlierLocks, const QList<Lock>& laterLocks)
{
    QList<Lock> stalledLocks = laterLocks;
    stalledLocks.removeIf([&earlierLocks](const Lock& lock) {
        const auto earlierLock = std::ranges::find(earlierLocks, lock.id, &Lock::id);
        return earlierLock == earlierLocks.end() || !isContended(*earlierLock) || !isContended(lock)
               || getHolderOwners(*earlierLock) != getHolderOwners(lock);
    });
    // A fair lock's queue names its waiters. If none of them holds a lock, that fair lock is in no cycle.
    QSet<QByteArray> owners;
    const auto isOutsideCycle = [&owners](const Lock& lock) {
        const QList<Waiter>& queue = lock.getLeadingNode().lock->queue;
        return !queue.isEmpty()
               && std::ranges::none_of(queue, [&](const Waiter& waiter) { return owners.contains(waiter.owner); });
    };
    do {
        owners.clear();
        for (const Lock& lock : std::as_const(stalledLocks))
            std::ranges::for_each(getHolderOwners(lock), [&owners](const QByteArray& owner) { owners += owner; });
    } while (stalledLocks.removeIf(isOutsideCycle) > 0);
    if (stalledLocks.size() < 2 || owners.size() < 2)
        return {};

    std::ranges::sort(stalledLocks, {}, [](const Lock& lock) { return lock.id.key; });
    TraceDiagnostic diagnostic{{.kind = TraceFinding::Kind::PossibleDeadlock,
                                .epochMs = QDateTime::currentMSecsSinceEpoch(),
                                .isInferred = true}};
    for (const Lock& lock : std::as_const(stalledLocks)) {
        diagnostic.finding.steps +=
            TraceFinding::Step{.key = lock.id.key, .otherParticipant = {lock.getHolders().first().owner}};
        diagnostic.keys += DatabaseKey{lock.id.key, lock.getDatabase(), lock.id.keyspace};
    }
    return {diagnostic};
}

} // namespace lockscope::trace
