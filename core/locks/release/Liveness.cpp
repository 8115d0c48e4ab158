#include "core/locks/release/Liveness.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/release/RemedyPlan.h"

namespace lockscope {
namespace {

std::optional<Instant> findLastRenewal(const LockRecord& record, const Timeline& timeline)
{
    std::optional<Instant> lastRenewal;
    for (const Event& event : timeline.getLockEvents(record.lock.id)) {
        if (event.kind == Event::Kind::Renewed && event.time >= record.history.holdPeriod->startedAt)
            lastRenewal = event.time;
    }
    return lastRenewal;
}

bool hasFinding(const LockRecord& record, QByteArrayView findingId)
{
    return std::ranges::any_of(record.findings, [findingId](const FindingRule* rule) { return rule->id == findingId; });
}

Liveness makeAliveEstimate(const LockRecord& record, const QString& evidence)
{
    return {Liveness::Estimate::Alive, Tr::tr("The holder seems alive: %1.").arg(evidence),
            hasFinding(record, "deadlock")
                ? Tr::tr("It is in a deadlock, so it will wait indefinitely. Releasing this lock breaks the cycle, and "
                         "the holder then continues without it.")
                : Tr::tr("A live process can still have leaked the lock. If it is working, stop it first.")};
}

Liveness makeUnknownEstimate(const QString& reason, const QString& qualifier = {})
{
    return {Liveness::Estimate::Unknown, Tr::tr("Whether the holder is alive is not known: %1.").arg(reason),
            qualifier};
}

} // namespace

Liveness estimateLiveness(const RemedyPlan& plan, const LockStore& store, Instant currentTime)
{
    const RecordPtr record = store.findRecord(plan.lock.id);
    if (!record || record->lock.isStale())
        return makeUnknownEstimate(Tr::tr("the lock is not being read"));
    const QList<Holder> holders = record->goneAt ? QList<Holder>() : record->lock.getHolders();
    if (std::ranges::count(holders, plan.remedy.owner, &Holder::owner) == 0 || !record->history.holdPeriod)
        return {Liveness::Estimate::NoLongerHolds, Tr::tr("This owner no longer holds the lock.")};

    // If there are several holders, a renewal cannot be attributed to one of them.
    const HoldPeriod& holdPeriod = *record->history.holdPeriod;
    const std::optional<Instant> lastRenewal =
        holders.size() == 1 ? findLastRenewal(*record, store.timeline()) : std::nullopt;
    const Millis timeSinceRenewal = currentTime - lastRenewal.value_or(holdPeriod.startedAt);
    if (lastRenewal && hasFinding(*record, "renewal-overdue"))
        return {Liveness::Estimate::Dead,
                Tr::tr("The holder may be dead: it last renewed %1 ago, and is overdue.")
                    .arg(formatDuration(timeSinceRenewal)),
                Tr::tr("A paused process looks the same.")};
    if (lastRenewal && holdPeriod.deadline && timeSinceRenewal <= std::max<Millis>(2 * holdPeriod.renewalPeriod, 2s))
        return makeAliveEstimate(*record, Tr::tr("renewed %1 ago").arg(formatDuration(timeSinceRenewal)));

    const QList<Client> clients = record->lock.findClients(plan.remedy.owner);
    if (!clients.isEmpty() && !clients.first().isInferred && getPresence(clients) == Client::Presence::Connected)
        return makeAliveEstimate(*record,
                                 Tr::tr("%1 was still connected at the last check").arg(formatClientLabel(clients)));
    if (holders.size() > 1)
        return makeUnknownEstimate(Tr::tr("it shares the lock, and a renewal does not identify its holder"));
    return makeUnknownEstimate((lastRenewal ? Tr::tr("it last renewed %1 ago") : Tr::tr("no renewal was seen in %1"))
                                   .arg(formatDuration(timeSinceRenewal)),
                               Tr::tr("A live holder with a fixed lease, or with none, does not renew either."));
}

} // namespace lockscope
