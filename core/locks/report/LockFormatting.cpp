#include "core/locks/report/LockFormatting.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/StoredDeadline.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/locks/report/UndecidedLocks.h"

namespace lockscope {

QString formatLockOwners(const LockRecord& record)
{
    const QList<Holder>& holders = record.getState().holders;
    const QList<Client> clients =
        holders.size() == 1 ? record.lock.findClients(holders.first().owner) : QList<Client>();
    if (clients.isEmpty())
        return describeHolders(holders);
    const bool isDisconnected = getPresence(clients) == Client::Presence::Disconnected;
    return (isDisconnected ? Tr::tr("%1 (disconnected)").arg(formatClientLabel(clients)) : formatClientLabel(clients))
           + " · " + describeHolders(holders);
}

QString formatClientDetails(const QList<Client>& clients)
{
    return clients.isEmpty() ? QString() : formatClientOrigin(clients) + ". " + formatPresence(clients);
}

QString formatLockLease(const LockRecord& record, Instant currentTime)
{
    if (record.goneAt)
        return Tr::tr("gone");
    if (record.getState().holders.isEmpty())
        return Tr::tr("free");
    if (isPastStoredDeadline(record.lock.getQuorumExpiryNode()))
        return Tr::tr("past deadline");
    const std::optional<Millis> ttl = record.computeTtlAt(currentTime);
    return ttl ? formatDuration(*ttl) : Tr::tr("never expires");
}

QString formatLockHoldTime(const LockRecord& record)
{
    const std::optional<HoldPeriod>& holdPeriod = record.history.holdPeriod;
    if (!holdPeriod)
        return {};
    const Millis holdDuration = holdPeriod->getDuration();
    return (holdPeriod->isStartObserved ? "" : "≥ ")
           + (holdDuration < 100s ? Tr::tr("%1 s").arg(holdDuration / 1s) : formatDuration(holdDuration));
}

QString formatHoldCount(const LockRecord& record)
{
    const QList<Holder>& holders =
        record.goneAt ? record.getState().holders : record.lock.getLeadingNode().lock->holders;
    return formatTotalCount(holders).value_or(QStringLiteral("–"));
}

QString formatWaiterCount(const LockRecord& record)
{
    if (!record.getState().waiterCount || record.goneAt)
        return QStringLiteral("?");
    return (record.lock.getLeadingNode().isWaiterCountPartial ? "≥" : "")
           + QString::number(*record.getState().waiterCount);
}

QString formatLockStatus(const LockRecord& record)
{
    if (record.getState().isUnverified && !record.goneAt)
        return Tr::tr("format unverified");
    if (!record.findings.isEmpty()) {
        QString title = appendMuteState(record.findings.first()->formatTitleForRecord(record),
                                        record.getMuteState(record.findings.first()));
        if (record.findings.size() > 1)
            title += QStringLiteral(" +%1").arg(record.findings.size() - 1);
        return record.lock.isStale() ? Tr::tr("stale: %1").arg(title) : title;
    }
    if (record.goneAt && record.history.lastHoldEnd) {
        const HoldEnd& holdEnd = *record.history.lastHoldEnd;
        const QString messageTemplate = holdEnd.reason == HoldEnd::released      ? Tr::tr("released after %1")
                                        : holdEnd.reason == HoldEnd::expired     ? Tr::tr("expired after %1")
                                        : holdEnd.reason == HoldEnd::overwritten ? Tr::tr("overwritten after %1")
                                                                                 : Tr::tr("gone after %1");
        return messageTemplate.arg(formatHoldDuration(holdEnd.duration, holdEnd.isLowerBound));
    }
    if (record.goneAt)
        return {};
    if (record.lock.isStale())
        return Tr::tr("stale: it cannot be read");
    if (const FindingExemption exemption = record.lock.getExemption();
        exemption == FindingExemption::RateLimit || exemption == FindingExemption::JobFound)
        return exemption == FindingExemption::RateLimit ? Tr::tr("a rate limit")
                                                        : Tr::tr("its job is queued or running");
    if (hasUnknownAge(record))
        return Tr::tr("age unknown: may be stuck");
    const QuorumCounts quorumCounts = record.lock.countQuorum();
    if (quorumCounts.leadingCount >= quorumCounts.getQuorumSize())
        return {};
    if (!record.hasPendingFinding)
        return Tr::tr("majority unknown");
    return record.history.holdPeriod && record.history.holdPeriod->hadMajority ? Tr::tr("releasing…")
                                                                               : Tr::tr("acquiring…");
}

QString describeHoldHistory(const LockRecord& record)
{
    const std::optional<HoldPeriod>& holdPeriod = record.history.holdPeriod;
    const std::shared_ptr<const HoldEnd>& holdEnd = record.history.lastHoldEnd;
    if (!holdPeriod)
        return holdEnd
                   ? Tr::tr("Was seen held for %1.").arg(formatHoldDuration(holdEnd->duration, holdEnd->isLowerBound))
                   : QString();

    QStringList messages{Tr::tr("Seen held for at least %1.").arg(formatDuration(holdPeriod->getDuration()))};
    if (holdPeriod->renewalCount > 0)
        messages += formatPlural(holdPeriod->renewalCount, Tr::tr("Renewed %1 time."), Tr::tr("Renewed %1 times."));
    if (const auto acquiredEpochMs = record.getState().holders.value(0).acquiredEpochMs) {
        const QString acquiredTime = QDateTime::fromMSecsSinceEpoch(*acquiredEpochMs).toString("yyyy-MM-dd HH:mm:ss t");
        messages += Tr::tr("Its token dates from %1, by the holder's clock.").arg(acquiredTime);
    }
    if (const FindingExemption exemption = record.lock.getExemption();
        exemption == FindingExemption::RateLimit || exemption == FindingExemption::JobFound)
        messages.prepend(describeExemption(exemption));
    return messages.join(u' ');
}

QStringList getLockLibraries(const LockRecord& record)
{
    return record.lock.exists() ? getCandidateLibraries(record.getState(), record.lock.getLeadingNode().snapshot)
                                : QStringList();
}

QString describeLockFormat(const LockRecord& record)
{
    const QString title = formatTitle(record.getState().format);
    const QStringList libraries = getLockLibraries(record);
    const bool isLibraryInTitle =
        libraries.isEmpty() || (libraries.size() == 1 && title.contains(libraries.first().section(u' ', 0, 0)));
    return isLibraryInTitle ? title : title + " (" + libraries.join(Tr::tr(" or ")) + u')';
}

QString formatNodeValue(const NodeLockState& nodeLock, qsizetype maxLength)
{
    if (nodeLock.state == NodeLockState::State::Unknown)
        return nodeLock.errorMessage.isEmpty() ? Tr::tr("not read yet")
                                               : Tr::tr("unknown (%1)").arg(nodeLock.errorMessage);
    if (nodeLock.state == NodeLockState::State::Free)
        return nodeLock.snapshot.mainKey.exists() ? Tr::tr("holds something that is not a lock") : Tr::tr("free");
    return formatStoredValue(nodeLock.snapshot.mainKey, maxLength);
}

} // namespace lockscope
