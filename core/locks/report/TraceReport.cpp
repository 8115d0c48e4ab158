#include "core/locks/report/TraceReport.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/inspect/history/Event.h"
#include "core/locks/release/LockName.h"
#include "core/locks/trace/TraceAnalyzer.h"
#include "core/locks/trace/live/LiveTraceSession.h"

#include <utility>

namespace lockscope {
namespace {

QString formatExceededLimit(trace::TraceLimit limit)
{
    using trace::TraceStore;
    switch (limit) {
    case trace::TraceLimit::RequestsPerLock:
        return Tr::tr("A lock had more than %1 holders or waiters. The others are not listed.")
            .arg(trace::LockRequestTable::maxRequests);
    case trace::TraceLimit::GraphEdges:
        return Tr::tr("Only %1 waits were searched for deadlocks.").arg(TraceStore::maxGraphEdges);
    case trace::TraceLimit::Prefixes:
        return Tr::tr("Only the first %1 key prefixes are listed.").arg(TraceStore::maxPrefixes);
    case trace::TraceLimit::Scripts:
        return Tr::tr("Only the first %1 scripts are listed.").arg(trace::TraceAnalyzer::maxScripts);
    case trace::TraceLimit::ClientsPerLock:
        return Tr::tr("Only the first %1 clients of a lock are counted separately.").arg(trace::Contention::maxClients);
    case trace::TraceLimit::KeysPerFinding:
        return Tr::tr("A finding that was seen on many keys names only the first %1.")
            .arg(trace::FindingAggregator::maxKeysPerFinding);
    }
    std::unreachable();
}

} // namespace

QString formatTraceSummary(const trace::TraceSession& session)
{
    const trace::TraceResult& result = *session.result();
    const QString findingsText =
        result.diagnostics.isEmpty() && !session.getVerdict().isComplete()
            ? Tr::tr("no finding, but the trace is not complete")
            : formatPlural(result.diagnostics.size(), Tr::tr("%1 finding"), Tr::tr("%1 findings"));
    return QStringList{formatDuration(floor<Millis>(result.endTime - result.startTime)),
                       formatPlural(result.lineCount, Tr::tr("%1 command"), Tr::tr("%1 commands")),
                       formatPlural(result.locks.size(), Tr::tr("%1 lock"), Tr::tr("%1 locks")), findingsText}
        .join(", ");
}

QStringList listTraceWarnings(const trace::TraceSession& session)
{
    const trace::TraceResult& result = *session.result();
    QStringList warnings;
    for (const trace::TraceError& error : session.errors())
        warnings += error.formatMessage();
    if (warnings.isEmpty() && !session.hasStarted() && session.stage() == trace::TraceSession::Stage::Ended)
        warnings += Tr::tr("Not started: the trace was stopped before MONITOR began.");
    if (!session.hasStarted() || (result.lineCount == 0 && !warnings.isEmpty()))
        return warnings;

    if (result.skippedLineCount > 0) {
        warnings +=
            formatPlural(result.skippedLineCount,
                         Tr::tr("%1 line was skipped: it is truncated or malformed, or is not MONITOR output."),
                         Tr::tr("%1 lines were skipped: they are truncated or malformed, or are not MONITOR output."));
    }
    if (const auto* liveSession = qobject_cast<const trace::LiveTraceSession*>(&session);
        liveSession && liveSession->isClientListDenied())
        warnings += trace::ClientList{.isDenied = true}.formatSummary();
    qint64 unseenWaiterCount = 0;
    for (const trace::LockResult& lock : result.locks)
        unseenWaiterCount += lock.unseenWaiterCount;
    if (unseenWaiterCount > 0)
        warnings += Tr::tr("Waiters that sent no command: %1. A waiter blocks until it is notified, or until the lease "
                           "would expire.")
                        .arg(unseenWaiterCount);
    if (result.hasSharedConnections)
        warnings += Tr::tr("Several processes share a connection, as behind a proxy: the addresses are not their own.");
    if (result.evictedLockCount > 0) {
        warnings += Tr::tr("There were more than 20,000 locks. %1 idle locks are counted only in their key prefixes.")
                        .arg(result.evictedLockCount);
    }
    if (result.droppedDiagnosticCount > 0)
        warnings += Tr::tr("Only the first 100 findings of each kind are listed.");
    for (const trace::TraceLimit limit : result.exceededLimits)
        warnings += formatExceededLimit(limit);
    if (session.stage() == trace::TraceSession::Stage::Ended
        && result.endTime - result.startTime < trace::LockRequest::maxSleep)
        warnings +=
            Tr::tr("In under 31 s, a trace can miss a holder or a waiter: both are idle between renewals and retries.");
    return warnings;
}

QString formatLockName(const trace::DatabaseKey& key)
{
    const QString name = formatLockName(key.name, {key.database}, 200);
    return key.field.isEmpty() ? name : Tr::tr("%1, field %2").arg(name, toDisplayText(key.field, 200));
}

QString formatPercentiles(const trace::DurationHistogram& durations)
{
    if (durations.isEmpty())
        return QStringLiteral("–");
    return formatDuration(durations.getPercentile(0.5)) + " / " + formatDuration(durations.getPercentile(0.99)) + " / "
           + formatDuration(durations.maxDuration());
}

QString formatTopClient(const trace::Contention& contention, const trace::TraceResult& result)
{
    // Groups by client name, because one process has a pool of connections with the same name.
    QMap<QString, Micros> holdTimeByClient;
    for (const trace::Contention::ClientStatistics& clientStatistics : contention.byClient)
        holdTimeByClient[formatClientLabel({result.getClient(clientStatistics.client)})] +=
            clientStatistics.totalHoldTime;
    const auto topClient = std::max_element(holdTimeByClient.cbegin(), holdTimeByClient.cend());
    if (topClient == holdTimeByClient.cend() || contention.totalHoldTime <= 0us)
        return {};
    return QStringLiteral("%1 (%2%)")
        .arg(topClient.key(), QString::number(*topClient * 100 / contention.totalHoldTime));
}

QString formatTraceHolders(const trace::LockResult& lock)
{
    if (lock.holders.isEmpty())
        return lock.hasUnknownHolder ? Tr::tr("a client that sent no command") : QString();
    const QString firstLabel = formatContenderLabel(lock.holders.first());
    return lock.holders.size() == 1
               ? firstLabel
               : Tr::tr("%1 and %2 more").arg(firstLabel, QString::number(lock.holders.size() - 1));
}

QString formatContenderLabel(const trace::Contender& contender)
{
    return contender.isInferred ? Tr::tr("probably %1").arg(formatLabel(contender.participant))
                                : formatLabel(contender.participant);
}

QString formatDeadlockVictims(const trace::TraceDiagnostic& diagnostic)
{
    constexpr qsizetype maxListedVictims = 6;
    QStringList victimDescriptions;
    for (const trace::HeldLock& heldLock : diagnostic.deadlockVictims.mid(0, maxListedVictims))
        victimDescriptions += Tr::tr("%1, held by %2").arg(formatLockName(heldLock.key), formatLabel(heldLock.holder));
    if (diagnostic.deadlockVictims.size() > maxListedVictims)
        victimDescriptions.last() =
            Tr::tr("%1 and %2 more")
                .arg(victimDescriptions.last(), QString::number(diagnostic.deadlockVictims.size() - maxListedVictims));
    return victimDescriptions.isEmpty()
               ? QString()
               : Tr::tr("The smallest release that breaks it: %1.").arg(victimDescriptions.join("; "));
}

QString describeTimelineSpan(const trace::TimelineSpan& span, const trace::TraceResult& result)
{
    const trace::LockRequest& request = span.request;
    const QString participantLabel = formatLabel(
        Participant{request.owner, request.attemptClient.isEmpty() ? QList<Client>()
                                                                   : QList{result.getClient(request.attemptClient)}});
    QStringList messages{Tr::tr("%1 on %2.").arg(participantLabel, formatLockName(span.key))};
    if (request.refusalCount > 0) {
        messages += Tr::tr("Waited %1, with failed attempts: %2.")
                        .arg(formatDuration(floor<Millis>(span.waitEndTime - request.startTime)),
                             QString::number(request.refusalCount));
    }
    if (request.heldSince) {
        const bool isDurationExact =
            request.isAcquisitionSeen() && request.endReason != trace::LockRequest::EndReason::None;
        messages += (request.isPresumedHeld() ? Tr::tr("Probably held it for %1.") : Tr::tr("Held it for %1."))
                        .arg(formatHoldDuration(floor<Millis>(span.endTime - span.waitEndTime), !isDurationExact));
    }
    const QStringList endMessages{{},
                                  Tr::tr("Released it."),
                                  Tr::tr("Its lease expired."),
                                  Tr::tr("Another client removed it."),
                                  Tr::tr("Its end was not seen."),
                                  Tr::tr("Stopped waiting, or sent no more commands.")};
    messages += endMessages.at(int(request.endReason));
    if (request.commandCount > request.commands.size())
        messages += Tr::tr("Of its %1 commands, the first and the latest are kept.").arg(request.commandCount);
    messages.removeAll(QString());
    return messages.join(u' ');
}

QString formatScriptRole(const trace::ScriptUsage& script)
{
    using enum trace::LockOperation::Kind;
    switch (script.role) {
    case Attempted:
    case Acquired:
    case Refused:
    case Reentered:
        return Tr::tr("Takes");
    case Renewed:
    case RenewedIfOwner:
    case LeaseSet:
        return Tr::tr("Renews");
    case CountDecremented:
    case Released:
    case ReleasedIfOwner:
        return Tr::tr("Unlocks");
    case Removed:
        return Tr::tr("Deletes");
    case Overwritten:
    case Invalidated:
        return Tr::tr("Overwrites");
    default:
        return Tr::tr("Compares");
    }
}

} // namespace lockscope
