#include "core/locks/inspect/findings/TraceFinding.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"

#include <ranges>

namespace lockscope {
namespace {

using TraceStep = TraceFinding::Step;

QString formatShortKey(const QByteArray& key)
{
    return formatKey(key).left(120);
}

/// Returns one sentence for each of the first `maxStepCount` steps, and the number of remaining steps.
QString describeSteps(const QList<TraceStep>& steps, QString (*describeStep)(const TraceStep&))
{
    constexpr qsizetype maxStepCount = 6;
    auto sentences = steps.mid(0, maxStepCount) | std::views::transform(describeStep) | std::ranges::to<QStringList>();
    if (steps.size() > maxStepCount)
        sentences += Tr::tr("And %1 more.").arg(steps.size() - maxStepCount);
    return sentences.join(u' ');
}

bool isSelfDeadlock(const TraceStep& step)
{
    return stripOwnerRole(step.participant.owner) == step.otherParticipant.owner
           && step.participant.owner != step.otherParticipant.owner;
}

FindingText explainDeadlock(const TraceFinding& finding)
{
    const QString evidence = describeSteps(finding.steps, [](const TraceStep& step) {
        if (isSelfDeadlock(step))
            return Tr::tr("%1 holds the read lock of %2, and waits for its write lock: it waits for itself.")
                .arg(formatLabel(step.participant), formatShortKey(step.key));
        return Tr::tr("%1 waits for %2, which %3 holds.")
            .arg(formatLabel(step.participant), formatShortKey(step.key), formatLabel(step.otherParticipant));
    });
    const QString age = formatDuration(finding.duration);
    if (finding.kind == TraceFinding::Kind::PossibleDeadlock) {
        return {evidence,
                Tr::tr("This is a deadlock only if each connection is one thread. Threads that share a connection pool "
                       "look the same."),
                finding.hasEnded ? Tr::tr("The cycle has ended.")
                                 : Tr::tr("A thread dump of each holder shows whether it waits for another lock.")};
    }
    QString cause =
        finding.hasEnded
            ? Tr::tr("It lasted at least %1, until a lease expired, a lock was removed or a client disconnected.")
                  .arg(age)
            : Tr::tr("It had lasted at least %1, and continues until one of them stops waiting or loses its lock.")
                  .arg(age);
    if (finding.isInferred)
        cause += u' ' + Tr::tr("This is inferred, and may be wrong: not every wait or thread could be seen.");
    const QString recommendation =
        std::ranges::any_of(finding.steps, isSelfDeadlock)
            ? Tr::tr("Release the read lock before acquiring the write lock.")
            : Tr::tr("Acquire the locks in the same order everywhere, such as sorted by name.");
    return {evidence, cause,
            finding.hasEnded ? recommendation : Tr::tr("Release one lock of the cycle.") + u' ' + recommendation};
}

FindingText explainLockOrder(const TraceFinding& finding)
{
    const QString evidence = describeSteps(finding.steps, [](const TraceStep& step) {
        return Tr::tr("%1 tried to acquire %2 while it held %3.")
            .arg(formatLabel(step.participant), formatShortKey(step.key), formatShortKey(step.heldKey));
    });
    QString cause =
        Tr::tr("When both happen at once, that is a deadlock, unless the second acquisition has a timeout.");
    if (finding.isInferred)
        cause += u' ' + Tr::tr("This is inferred: it assumes that each connection is one thread.");
    return {evidence, cause, Tr::tr("Acquire the locks in the same order everywhere, such as sorted by name.")};
}

FindingText explainMismatch(const TraceStep& step)
{
    constexpr qsizetype maxLength = 120;
    const QString client = formatClientLabel(step.participant.clients);
    const QString cause = Tr::tr("The comparison fails every time, so the lock stays until it expires.");
    if (!step.heldKey.isEmpty()) {
        return {Tr::tr("The lock was acquired as %1, but %2 tried to release or renew it as %3.")
                    .arg(toDisplayText(step.key, maxLength), client, toDisplayText(step.heldKey, maxLength)),
                cause, Tr::tr("Apply the same key prefix and key serialiser to both commands.")};
    }
    return {Tr::tr("%1 stores the owner %2, but %3 compared it with %4.")
                .arg(formatShortKey(step.key), toDisplayText(step.otherParticipant.owner, maxLength), client,
                     toDisplayText(step.participant.owner, maxLength)),
            cause, Tr::tr("Apply the same value serialiser to the stored token and to the compared token.")};
}

FindingText explainMisuse(const TraceFinding& finding)
{
    const TraceStep& step = finding.steps.first();
    const QString participantLabel = formatLabel(step.participant);
    const QString key = formatShortKey(step.key);
    const QString duration = formatDuration(finding.duration);
    switch (finding.kind) {
    case TraceFinding::Kind::ReleaseMismatch:
        return explainMismatch(step);
    case TraceFinding::Kind::RemovedOthersLock:
        if (finding.metricValue == TraceFinding::overwriteMarker) {
            return {Tr::tr("%1 overwrote %2 while %3 held it.")
                        .arg(participantLabel, key, formatLabel(step.otherParticipant)),
                    Tr::tr("That broke the lock: the holder continues to work without it."),
                    Tr::tr("Write the key only if it is absent, or after comparing the owner.")};
        }
        return {
            Tr::tr("%1 removed %2 while %3 held it.").arg(participantLabel, key, formatLabel(step.otherParticipant)),
            Tr::tr(
                "It did not compare the owner, so the holder continues to work while any client can acquire the lock."),
            Tr::tr("Unless this was done manually, release with one script that compares the owner and deletes.")};
    case TraceFinding::Kind::OutlivedLease:
        return {
            Tr::tr("%1 accessed %2 again %3 after its lease had expired.").arg(participantLabel, key, duration),
            step.otherParticipant.owner.isEmpty()
                ? Tr::tr("It worked without the lock for that long. No other client was seen to acquire it meanwhile.")
                : Tr::tr("%1 acquired the lock meanwhile, so both ran concurrently.")
                      .arg(formatLabel(step.otherParticipant)),
            Tr::tr("Lengthen the lease or renew it with a watchdog, and check whether the work ran twice.")};
    case TraceFinding::Kind::NonAtomicAcquire:
        return {Tr::tr("%1 acquired %2 with one command, and set its TTL with another.").arg(participantLabel, key),
                Tr::tr("If it dies between the two, the lock never expires."),
                Tr::tr("Use one command: SET with NX and PX.")};
    case TraceFinding::Kind::NonAtomicRelease:
        return {Tr::tr("%1 read %2 with one command, and deleted it with another.").arg(participantLabel, key),
                Tr::tr("If the lease expires between the two, it deletes the next holder's lock."),
                Tr::tr("Compare and delete in one script.")};
    case TraceFinding::Kind::Starving:
        return {Tr::tr("%1 waited %2 for %3, while later clients acquired it %4 times.")
                    .arg(participantLabel, duration, key, QString::number(finding.metricValue)),
                Tr::tr("The lock has no queue, so the first attempt after a release succeeds."),
                Tr::tr("Use a fair lock, or add a delay before a holder acquires it again.")};
    default:
        return {Tr::tr("%1 tried to acquire %2 about %3 times a second while it was held.")
                    .arg(participantLabel, key, QString::number(finding.metricValue)),
                Tr::tr("It retries with almost no delay, which loads the server for all clients."),
                Tr::tr("Add a random backoff between attempts, or use a lock that wakes its waiters.")};
    }
}

void appendUnique(QByteArrayList& list, const QByteArray& item)
{
    if (!item.isEmpty() && !list.contains(item))
        list += item;
}

} // namespace

QByteArrayList TraceFinding::getKeys() const
{
    QByteArrayList keys;
    for (const Step& step : steps) {
        appendUnique(keys, step.key);
        if (kind == Kind::ReleaseMismatch)
            appendUnique(keys, step.heldKey);
    }
    return keys;
}

QByteArrayList TraceFinding::getOwners() const
{
    QByteArrayList owners;
    for (const Step& step : steps) {
        appendUnique(owners, stripOwnerRole(step.participant.owner));
        appendUnique(owners, stripOwnerRole(step.otherParticipant.owner));
    }
    return owners;
}

FindingText TraceFinding::buildText() const
{
    if (kind == Kind::Deadlock || (kind == Kind::PossibleDeadlock && !steps.value(0).participant.owner.isEmpty()))
        return explainDeadlock(*this);
    if (kind == Kind::LockOrder)
        return explainLockOrder(*this);
    if (kind == Kind::PossibleDeadlock) {
        const QString evidence = describeSteps(steps, [](const Step& step) {
            return Tr::tr("%1 holds %2, and an unidentified client waits for it.")
                .arg(formatLabel(step.otherParticipant), formatShortKey(step.key));
        });
        return {evidence,
                Tr::tr("These holders may be waiting for each other, but long jobs look the same: it was not seen "
                       "who waits."),
                Tr::tr("To confirm, take a thread dump of each holder, or run a trace that captures the waiters.")};
    }
    FindingText text = explainMisuse(*this);
    if (isInferred)
        text.evidence += u' ' + Tr::tr("That is inferred: whether its SET NX had succeeded was not seen.");
    if (occurrenceCount > 1)
        text.evidence += u' ' + Tr::tr("Similar cases were seen %1 times.").arg(occurrenceCount);
    return text;
}

} // namespace lockscope
