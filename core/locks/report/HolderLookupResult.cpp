#include "core/locks/report/HolderLookupResult.h"

#include "core/base/Tr.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/trace/Tracer.h"

namespace lockscope {
namespace {

constexpr qsizetype maxListedParticipants = 8;

QString explainHolderInactivity(const LockRecord& record, const trace::TraceSession& session)
{
    const Millis traceDuration = floor<Millis>(session.result()->endTime - session.result()->startTime);
    const QString inactivityMessage =
        Tr::tr("The holder sent nothing about this lock in %1.").arg(formatDuration(traceDuration));
    const std::optional<HoldPeriod>& holdPeriod = record.history.holdPeriod;
    if (!record.lock.getDeadline())
        return inactivityMessage + u' '
               + Tr::tr(
                   "The lock has no expiry, so a live holder has nothing to renew: it looks the same as a dead one.");
    if (holdPeriod
        && (holdPeriod->renewalCount == 0 ? traceDuration < std::min<Millis>(holdPeriod->lease / 3, 10s)
                                          : traceDuration < holdPeriod->renewalPeriod))
        return inactivityMessage + u' ' + Tr::tr("That may be too short to capture a renewal.");
    return inactivityMessage + u' ' + Tr::tr("It has a fixed lease, or it has died or is paused.");
}

} // namespace

HolderLookupResult lookUpHolder(const LockRecord* record, const trace::TraceSession* session)
{
    if (!record || record->goneAt || record->getState().holders.isEmpty())
        return {.headline = Tr::tr("Nobody holds it now.")};

    const trace::UnresolvedParticipants unresolved = trace::UnresolvedParticipants::fromRecord(*record);
    const QList<Holder>& holders = record->getState().holders;
    HolderLookupResult result{.isKnown = unresolved.holderCount == 0};
    const QList<Client> firstHolderClients = record->lock.findClients(holders.first().owner);
    result.isDisconnected = getPresence(firstHolderClients) == Client::Presence::Disconnected;
    result.headline = !result.isKnown ? Tr::tr("The key identifies only: %1.").arg(describeHolders(holders))
                                      : Tr::tr("Held by %1.")
                                            .arg(holders.size() == 1 ? describeClient(firstHolderClients.first())
                                                                     : describeHolders(holders));
    for (const Holder& holder : holders.mid(0, maxListedParticipants)) {
        const QList<Client> clients = record->lock.findClients(holder.owner);
        if (result.isKnown && holders.size() == 1)
            result.details +=
                Tr::tr("It is %1, traced at %2.")
                    .arg(formatLabel(holder), formatTimeOfDay(firstHolderClients.first().discoveredEpochMs))
                + u' ' + formatPresence(firstHolderClients);
        else if (!clients.isEmpty())
            result.details += formatLabel(holder) + ": " + formatClientDetails(clients);
    }
    for (const Participant& waiter : record->lock.participants
                                         ? record->lock.participants->waiters.mid(0, maxListedParticipants)
                                         : QList<Participant>())
        result.details += Tr::tr("Seen waiting: %1, on %2")
                              .arg(formatLabel(Holder{waiter.owner}), formatClientOrigin(waiter.clients));
    if (!session)
        return result;

    if (session->stage() != trace::TraceSession::Stage::Ended) {
        if (result.isKnown && unresolved.waiterCount > 0)
            result.details += Tr::tr("Waiters not seen yet: %1. Each appears when it retries, usually within 30 s.")
                                  .arg(unresolved.waiterCount);
        return result;
    }
    for (const trace::TraceError& error : session->errors())
        result.details += error.formatMessage();
    if (session->hasStarted() && !result.isKnown)
        result.details += explainHolderInactivity(*record, *session);
    if (session->hasStarted() && unresolved.waiterCount > 0)
        result.details += Tr::tr("Waiters that sent no command: %1. A waiter blocks until it is notified, or until the "
                                 "lease would expire.")
                              .arg(unresolved.waiterCount);
    return result;
}

} // namespace lockscope
