#include "core/locks/trace/store/MisuseDetector.h"

#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/store/LockRequestTable.h"

namespace lockscope::trace {
namespace {

using FindingKind = TraceFinding::Kind;

/// The maximum time between two commands of one logical operation.
constexpr Micros maxCommandGap = 1s;

constexpr Micros minStarvationTime = 20s;
constexpr qint64 minStarvationBypasses = 20;
/// A wait shorter than this many of the longest holds is not starvation.
constexpr int starvationHoldFactor = 5;
constexpr qint64 minSpinAttempts = 100;
constexpr Micros maxSpinInterval = 5ms;

/// Appends `item`, and keeps only the last `maxSize` items.
template <class T>
void appendBounded(QList<T>& list, const T& item, qsizetype maxSize)
{
    if (list.size() == maxSize)
        list.removeFirst();
    list += item;
}

} // namespace

void MisuseDetector::recordAttempt(const LockRequest& request)
{
    m_lostHolds.removeIf([&](const LockRequest& lostHold) { return lostHold.actor == request.actor; });
    if (request.owner == m_previousHolder)
        m_previousHolder.clear();
    if (m_suspectedRemoval && m_suspectedRemoval->victim.actor == request.actor)
        m_suspectedRemoval.reset();
}

void MisuseDetector::recordRefusal(LockRequest& request, Micros changedAt)
{
    if (request.burstStartTime < changedAt || request.burstCount == 0) {
        request.burstStartTime = request.lastAttemptAt;
        request.burstCount = 0;
    }
    if (++request.burstCount < minSpinAttempts)
        return;
    if (const Micros burstDuration = std::max(request.lastAttemptAt - request.burstStartTime, 1us);
        burstDuration < minSpinAttempts * maxSpinInterval)
        m_misuses += LockMisuse{FindingKind::Spinning, request,       {},
                                request.commands,      burstDuration, minSpinAttempts * 1s / burstDuration};
    request.burstCount = 0;
}

void MisuseDetector::recordAcquisition(const LockRequest& hold, QList<LockRequest>& waits, Micros now)
{
    m_latestAcquisition = hold.commands.last();
    m_latestAcquirer = hold.owner;
    // A refused client may have read the holder. That GET is not the owner check for the release of this hold.
    m_recentReads.removeIf([&](const CapturedCommandPtr& read) {
        return read->client == hold.attemptClient && read->time < hold.lastAttemptAt;
    });
    for (LockRequest& wait : waits) {
        if (wait.startTime >= hold.startTime || !wait.conflictsWith(hold) || !wait.isWaiting(now)
            || wait.hasVaryingOwner())
            continue;
        if (wait.bypassCount++ == 0)
            wait.firstBypassAt = now; // Until now it only waited for a holder, which is not starvation.
        if (wait.bypassCount >= minStarvationBypasses
            && now - wait.firstBypassAt >= std::max(minStarvationTime, starvationHoldFactor * m_maxHoldTime))
            m_misuses +=
                LockMisuse{FindingKind::Starving, wait, {}, wait.commands, now - wait.startTime, wait.bypassCount};
    }
}

void MisuseDetector::recordEnd(const LockRequest& request)
{
    if (request.heldSince)
        m_maxHoldTime = std::max(m_maxHoldTime, request.endedAt - *request.heldSince);
    if (request.endReason == LockRequest::EndReason::Expired || request.endReason == LockRequest::EndReason::Removed)
        appendBounded(m_lostHolds, request, 4);
}

void MisuseDetector::recordRead(const CapturedCommandPtr& read)
{
    m_recentReads.removeIf([&](const CapturedCommandPtr& earlierRead) {
        return earlierRead->client == read->client || read->time - earlierRead->time > maxCommandGap;
    });
    appendBounded(m_recentReads, read, 16);
}

void MisuseDetector::recordLease(const LockRequest& hold, const LockOperation& operation)
{
    const bool followsAcquisition = hold.isAcquisitionSeen() && hold.commandCount == hold.refusalCount + 1
                                    && operation.time() - *hold.heldSince < maxCommandGap;
    if (followsAcquisition && !hold.lease && !operation.isAtomic
        && extractHost(hold.attemptClient) == extractHost(operation.client()))
        m_misuses += LockMisuse{.kind = FindingKind::NonAtomicAcquire,
                                .offender = hold,
                                .evidence = {hold.commands.last(), operation.command},
                                .isInferred = hold.isPresumedHeld() && hold.attemptClient != operation.client()};
}

bool MisuseDetector::recordOwnerMismatch(const LockOperation& operation)
{
    if (const auto lostHold = std::ranges::find(m_lostHolds, operation.owner, &LockRequest::owner);
        lostHold != m_lostHolds.end()) {
        recordLateOperation(m_lostHolds.takeAt(lostHold - m_lostHolds.begin()), operation.command);
    } else if (m_suspectedRemoval && m_suspectedRemoval->victim.owner == operation.owner) {
        confirmSuspectedRemoval();
    } else {
        return false;
    }
    m_previousHolder = operation.owner;
    return true;
}

MisuseDetector::Attribution MisuseDetector::classifyOverwrite(const LockRequest& hold, const LockOperation& write)
{
    if (hold.clients.contains(write.client()))
        return Attribution::Holder;
    // The holder may store a result or a status through another pooled connection, but never a second token.
    const bool isCompetingToken =
        !write.owner.isEmpty() && !isConstantToken(write.owner) && !isConstantToken(hold.owner);
    const bool isFromOtherHost =
        !hold.attemptClient.isEmpty() && extractHost(hold.attemptClient) != extractHost(write.client());
    if (!isCompetingToken && !isFromOtherHost) {
        m_suspectedRemoval = std::make_shared<const Removal>(Removal{hold, write.command, true});
        return Attribution::Ambiguous;
    }
    reportOverwrite(createLockRequest(write.owner, write.client(), write.time()), hold, write.command);
    return Attribution::OtherClient;
}

void MisuseDetector::reportOverwrite(const LockRequest& writer, const LockRequest& victim,
                                     const CapturedCommandPtr& write)
{
    reportRemoval(writer, victim, write, victim.isPresumedHeld());
    m_misuses.last().metricValue = TraceFinding::overwriteMarker;
}

void MisuseDetector::reportMismatch(const LockRequest& hold, const LockOperation& release)
{
    LockRequest releaser = createLockRequest(release.owner, release.client(), release.time());
    releaser.recordCommand(release.command);
    m_misuses += LockMisuse{.kind = FindingKind::ReleaseMismatch,
                            .offender = releaser,
                            .victim = hold,
                            .evidence = hold.commands.mid(hold.commands.size() - 1) + QList{release.command},
                            .mismatchedKey = release.mismatchedKey};
}

MisuseDetector::Remover MisuseDetector::identifyRemover(const LockOperation& removal, const QList<LockRequest>& holds,
                                                        const QList<LockRequest>& waits, bool isFree)
{
    const auto usesRemoverClient = [&](const LockRequest& request) {
        return request.clients.contains(removal.client());
    };
    Remover remover{createLockRequest({}, removal.client(), removal.time())};
    if (const auto read = std::ranges::find(m_recentReads, removal.client(), &CapturedCommand::client);
        read != m_recentReads.end()) {
        remover.precedingRead = removal.time() - (*read)->time < maxCommandGap ? *read : nullptr;
        m_recentReads.erase(read);
    }

    const auto lostHold = std::ranges::find_if(m_lostHolds, usesRemoverClient);
    if (lostHold != m_lostHolds.end() && std::ranges::none_of(holds, usesRemoverClient)) {
        remover.request = m_lostHolds.takeAt(lostHold - m_lostHolds.begin());
        remover.hasLostHold = true;
        recordLateOperation(remover.request, removal.command);
    } else if (isFree && m_suspectedRemoval && usesRemoverClient(m_suspectedRemoval->victim)) {
        confirmSuspectedRemoval(); // The holder releases only now, so another client sent the earlier DEL.
    } else if (const auto wait = std::find_if(waits.rbegin(), waits.rend(), usesRemoverClient); wait != waits.rend()) {
        remover.request = *wait;
        remover.hasAttempted = true;
    }
    m_suspectedRemoval.reset();
    return remover;
}

MisuseDetector::Attribution MisuseDetector::classifyRemoval(Remover& remover, const LockRequest& hold,
                                                            const LockOperation& removal,
                                                            FormatTracing::UnlockMethod unlockMode)
{
    const bool alwaysComparesOwner = unlockMode == FormatTracing::UnlockMethod::ComparesOwner;
    if ((hold.clients.contains(removal.client()) && !(alwaysComparesOwner && hold.isThread))
        || unlockMode == FormatTracing::UnlockMethod::ByOtherProcess) {
        remover.request = hold;
        return Attribution::Holder;
    }

    const bool isFromOtherHost =
        !hold.attemptClient.isEmpty() && extractHost(hold.attemptClient) != extractHost(removal.client());
    const bool mayBeEarlierHolder = hold.isPresumedHeld() && !hold.excludesEarlierHolds() && !remover.hasAttempted;
    if (remover.hasLostHold || alwaysComparesOwner
        || (isFromOtherHost && !remover.precedingRead && !mayBeEarlierHolder)) {
        reportRemoval(remover.request, hold, removal.command, hold.isPresumedHeld());
        return Attribution::OtherClient;
    }
    m_suspectedRemoval = std::make_shared<const Removal>(Removal{hold, removal.command});
    return isFromOtherHost && mayBeEarlierHolder ? Attribution::EarlierHolder : Attribution::Ambiguous;
}

void MisuseDetector::checkReleaseAtomicity(const Remover& remover, const LockOperation& removal)
{
    if (!remover.precedingRead || removal.isAtomic || (remover.request.owner.isEmpty() && !m_suspectedRemoval))
        return;
    LockRequest offender = remover.request;
    offender.recordCommand(removal.command);
    m_misuses += LockMisuse{FindingKind::NonAtomicRelease, offender, {}, {remover.precedingRead, removal.command}};
}

bool MisuseDetector::isNearExpiry(Micros now) const
{
    return !m_lostHolds.isEmpty() && now - m_lostHolds.last().endedAt <= LockRequestTable::expiryTolerance;
}

/// The owner of `lostHold` has sent `lateCommand` as if it still held the lock.
void MisuseDetector::recordLateOperation(const LockRequest& lostHold, const CapturedCommandPtr& lateCommand)
{
    if (lostHold.endReason != LockRequest::EndReason::Expired
        || lateCommand->time - lostHold.endedAt < LockRequestTable::expiryTolerance)
        return;
    LockMisuse misuse{
        FindingKind::OutlivedLease, lostHold, {}, lostHold.commands, lateCommand->time - lostHold.endedAt};
    // Unless the owner is unique, another client may have stored the same value.
    misuse.isInferred = lostHold.isPresumedHeld()
                        || (!lostHold.clients.contains(lateCommand->client) && !isUniqueToken(lostHold.owner));
    if (m_latestAcquisition && m_latestAcquisition->time >= lostHold.endedAt) {
        misuse.victim = createLockRequest(m_latestAcquirer, m_latestAcquisition->client, m_latestAcquisition->time);
        misuse.victim.recordCommand(m_latestAcquisition);
        misuse.evidence += m_latestAcquisition;
    }
    misuse.evidence += lateCommand;
    m_misuses += misuse;
}

void MisuseDetector::reportRemoval(LockRequest remover, const LockRequest& victim, const CapturedCommandPtr& removal,
                                   bool isInferred)
{
    const QList<CapturedCommandPtr> evidence =
        remover.commands.mid(0, 1) + victim.commands.mid(victim.commands.size() - 1) + QList{removal};
    remover.recordCommand(removal);
    // A previous holder can renew a value that several clients store, so the remover may be the actual holder.
    isInferred |= !victim.isAcquisitionSeen() && !isUniqueToken(victim.owner);
    m_misuses += LockMisuse{.kind = FindingKind::RemovedOthersLock,
                            .offender = remover,
                            .victim = victim,
                            .evidence = evidence,
                            .isInferred = isInferred};
}

void MisuseDetector::confirmSuspectedRemoval()
{
    const auto suspectedRemoval = std::exchange(m_suspectedRemoval, {});
    const LockRequest remover =
        createLockRequest({}, suspectedRemoval->command->client, suspectedRemoval->command->time);
    if (suspectedRemoval->isOverwrite)
        reportOverwrite(remover, suspectedRemoval->victim, suspectedRemoval->command);
    else
        reportRemoval(remover, suspectedRemoval->victim, suspectedRemoval->command,
                      suspectedRemoval->victim.isPresumedHeld());
}

} // namespace lockscope::trace
