#include "core/locks/inspect/findings/FindingRules.h"

#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/inspect/StoredDeadline.h"

#include <array>

namespace lockscope {
namespace {

/// How long a past incident remains a finding.
constexpr Millis incidentRetention = 10min;

bool isHeldWithoutTtl(const NodeLockState& nodeLock)
{
    return nodeLock.state == NodeLockState::State::Held && !nodeLock.lock->ttl && !isPastStoredDeadline(nodeLock);
}

bool isRecent(const std::optional<Incident>& incident, const RuleContext& context)
{
    return incident && context.record.getOldestReadTime() - incident->occurredAt < incidentRetention;
}

/// Returns the quorum counts if the lock is currently held in a Redlock set.
std::optional<QuorumCounts> getQuorumCounts(const RuleContext& context)
{
    return context.holdPeriod && context.record.lock.nodeLocks.size() > 1
               ? std::optional(context.record.lock.countQuorum())
               : std::nullopt;
}

QString formatQuorumCounts(const QuorumCounts& quorumCounts)
{
    return Tr::tr("The leading owner has %1 of %2 nodes; a majority is %3.")
        .arg(quorumCounts.leadingCount)
        .arg(quorumCounts.getNodeCount())
        .arg(quorumCounts.getQuorumSize());
}

/// A minority lock expires by itself unless it is renewed. If it is renewed, replaces the cause and the action of
/// `text`.
FindingText explainMinority(const LockRecord& record, FindingText text)
{
    if (record.history.holdPeriod->renewalCount > 0) {
        text.cause = Tr::tr("It is being renewed, so waiting will not help: a client is probably configured with only "
                            "part of the set.");
        text.action = Tr::tr("Configure every client with the same nodes, and release any owner that has no majority.");
    }
    return text;
}

constexpr FindingRule noExpiry{
    "no-expiry", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "No expiry"),
    [](RuleContext& context) {
        if (!context.holdPeriod || std::ranges::none_of(context.record.lock.nodeLocks, isHeldWithoutTtl))
            return false;
        if (const Format* format = findFormat(context.record.getState().format);
            format && format->isPersistentByDesign()) {
            // The initial search reads the lock again after `expireGracePeriod`, by which time a short hold has ended.
            if (!context.holdPeriod->isStartObserved)
                context.checkPersistsUntil(context.holdPeriod->startedAt + expireGracePeriod);
            return context.holdPeriod->getDuration() >= context.thresholds.longHeld;
        }
        const FindingExemption exemption = context.record.lock.getExemption();
        if (exemption == FindingExemption::JobSearchPending)
            return context.checkPersistsUntil(context.record.getOldestReadTime() + expireGracePeriod);
        return exemption != FindingExemption::JobFound
               && context.checkPersistsUntil(context.holdPeriod->startedAt + expireGracePeriod);
    },
    [](const LockRecord& record) -> FindingText {
        const auto noTtlNodeCount = std::ranges::count_if(record.lock.nodeLocks, isHeldWithoutTtl);
        const Format* format = findFormat(record.getState().format);
        const bool canExpire =
            !format
            || format->buildRemedyScript(record.lock.getLeadingNode().snapshot, {Remedy::Kind::SetExpiry},
                                         [](const QByteArray&) { return true; });
        const QString cause =
            canExpire && record.lock.getExemption() == FindingExemption::None
                ? Tr::tr("If its holder has died, as between SETNX and EXPIRE, all other clients wait indefinitely.")
                : Tr::tr("If its holder has died, it keeps blocking other clients.");
        return {record.lock.getDeadline() ? Tr::tr("This lock has no TTL on %1 of %2 nodes.")
                                                .arg(noTtlNodeCount)
                                                .arg(record.lock.nodeLocks.size())
                                          : Tr::tr("This lock has no TTL, so it never expires."),
                (describeExemption(record.lock.getExemption()) + u' ' + cause).trimmed(),
                canExpire ? Tr::tr("Set a TTL, or release it once you know that the holder is dead.")
                          : Tr::tr("Release it once you know that the holder is dead.")};
    }};

constexpr FindingRule pastDeadline{
    "past-deadline", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Past its deadline"),
    [](RuleContext& context) {
        return context.holdPeriod && std::ranges::any_of(context.record.lock.nodeLocks, isPastStoredDeadline)
               && context.checkPersistsUntil(context.holdPeriod->startedAt + expireGracePeriod);
    },
    [](const LockRecord& record) -> FindingText {
        const NodeLockState& nodeLock = *std::ranges::find_if(record.lock.nodeLocks, isPastStoredDeadline);
        QString evidence = Tr::tr("This lock has no TTL, and is past its deadline: the time in its value.");
        if (const std::optional<qint64> deadline = token::toEpochMs(unwrapValue(nodeLock.snapshot.mainKey.value));
            deadline && *deadline <= nodeLock.snapshot.epochMs)
            evidence +=
                u' ' + Tr::tr("That was %1 ago.").arg(formatDuration(Millis(nodeLock.snapshot.epochMs - *deadline)));
        return {evidence,
                Tr::tr("With SETNX and GETSET, the next client takes it over. If the value is the acquisition time "
                       "instead, it blocks every other client."),
                Tr::tr("Release it once you know that the holder is gone.")};
    }};

constexpr FindingRule ttlLost{
    "ttl-lost", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Lost its TTL"),
    [](RuleContext& context) {
        return context.holdPeriod && context.holdPeriod->hasLostTtl
               && context.checkPersistsUntil(context.holdPeriod->startedAt + expireGracePeriod);
    },
    [](const LockRecord& record) -> FindingText {
        if (!record.history.holdPeriod->wasOverwritten) {
            return {Tr::tr("This lock had a TTL, and has none now."),
                    Tr::tr("A PERSIST, or a SET of the same value without an expiry, removed it."),
                    Tr::tr("Set a TTL again, and find the code that writes the key.")};
        }
        return {Tr::tr("This lock had a TTL; then its value changed and the TTL was gone."),
                Tr::tr("A plain SET overwrote it: the application may keep data under the key that it locks."),
                Tr::tr("Check the value first, because releasing it may destroy data.")};
    }};

constexpr FindingRule brokenCount{
    "broken-count", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Broken count"),
    [](RuleContext& context) {
        // A non-atomic unlock() sets the count to 0 shortly before it deletes the key.
        return context.holdPeriod && std::ranges::any_of(context.record.getState().holders, &Holder::hasInvalidCount)
               && context.checkStableFor(context.thresholds.settleTimeout);
    },
    [](const LockRecord& record) -> FindingText {
        const Holder& holder = *std::ranges::find_if(record.getState().holders, &Holder::hasInvalidCount);
        return {
            Tr::tr("The count of %1 is not a number above 0, but the key exists and blocks all other clients.")
                .arg(formatLabel(holder)),
            Tr::tr("An unlock() probably decremented the count without deleting the key, or it was edited manually."),
            Tr::tr("Release it.")};
    }};

constexpr FindingRule lostInFailover{
    "lost-in-failover", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Lost in a failover"),
    [](RuleContext& context) { return isRecent(context.record.history.getIncidents().failoverLoss, context); },
    [](const LockRecord& record) -> FindingText {
        const Incident& loss = *record.history.getIncidents().failoverLoss;
        return {
            Tr::tr("%1 held this lock before the failover. The new master, %2, did not have it, though the lease "
                   "had not ended.")
                .arg(describeHolders(loss.holders), loss.newMaster),
            Tr::tr(
                "Unless it was released just then, it had not been replicated, and its holder is unaware of the loss."),
            Tr::tr("Check whether the work ran twice. A fencing token guards against this.")};
    }};

constexpr FindingRule splitOwners{
    "split-owners", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Split owners"),
    [](RuleContext& context) {
        const auto quorumCounts = getQuorumCounts(context);
        return quorumCounts && quorumCounts->competingCount > 0
               && context.checkStableFor(context.thresholds.settleTimeout);
    },
    [](const LockRecord& record) -> FindingText {
        return explainMinority(
            record, {Tr::tr("The nodes disagree on who holds this lock.") + u' '
                         + formatQuorumCounts(record.lock.countQuorum()),
                     Tr::tr("A client that lost the race did not clean up, or a node restarted and granted the lock to "
                            "another client."),
                     Tr::tr("Release each owner that has no majority, or wait for its lease to end.")});
    }};

constexpr FindingRule noMajority{
    "no-majority", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "No majority"),
    [](RuleContext& context) {
        const auto quorumCounts = getQuorumCounts(context);
        return quorumCounts && quorumCounts->leadingCount + quorumCounts->unknownCount < quorumCounts->getQuorumSize()
               && context.checkStableFor(context.thresholds.settleTimeout);
    },
    [](const LockRecord& record) -> FindingText {
        return explainMinority(
            record,
            {Tr::tr("Nobody holds this lock.") + u' ' + formatQuorumCounts(record.lock.countQuorum()),
             Tr::tr("These keys remain from a failed attempt or a partial release, and they block other clients."),
             Tr::tr("Release them, or wait for their lease to end.")});
    }};

constexpr FindingRule stalledQueue{
    "stalled-queue", Severity::Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Stalled queue"),
    [](RuleContext& context) {
        const LockRecord& record = context.record;
        if (record.goneAt || !record.getState().holders.isEmpty() || record.getState().queue.isEmpty())
            return false;
        if (record.getState().queue.first().isListening == false)
            return context.checkStableFor(context.thresholds.settleTimeout);
        return context.checkReadAfter(record.history.stableSince + context.thresholds.stalledQueue);
    },
    [](const LockRecord& record) -> FindingText {
        const Waiter& queueHead = record.getState().queue.first();
        const QString evidence = formatPlural(record.getState().queue.size(),
                                              Tr::tr("Nobody holds this fair lock, yet %1 client is queued for it."),
                                              Tr::tr("Nobody holds this fair lock, yet %1 clients are queued for it."));
        if (queueHead.isListening == false) {
            return {evidence,
                    Tr::tr("The first waiter, %1, is not subscribed: it has probably died, and blocks the queue until "
                           "its deadline.")
                        .arg(formatLabel(queueHead)),
                    Tr::tr("Remove it from the head of the queue.")};
        }
        return {evidence,
                Tr::tr("The first waiter, %1, was probably never notified that the lock is free.")
                    .arg(formatLabel(queueHead)),
                Tr::tr("Wake the waiters.")};
    }};

constexpr FindingRule deadReader{
    "dead-reader", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Dead reader"),
    [](RuleContext& context) {
        return context.holdPeriod && std::ranges::any_of(context.record.getState().holders, &Holder::hasExpired)
               && std::ranges::none_of(context.record.lock.nodeLocks, hasStoredDeadline)
               && context.checkStableFor(context.thresholds.settleTimeout);
    },
    [](const LockRecord& record) -> FindingText {
        const Holder& reader = *std::ranges::find_if(record.getState().holders, &Holder::hasExpired);
        return {Tr::tr("%1 is still listed as a reader, though its own lease has expired.").arg(formatLabel(reader)),
                Tr::tr("It has probably died. While other readers keep the key alive, it blocks every writer."),
                Tr::tr("Release that one reader.")};
    }};

std::optional<qint64> getLeadingHoldCount(const LockRecord& record)
{
    return computeTotalCount(record.lock.getLeadingNode().lock->holders);
}

constexpr FindingRule countRising{
    "count-rising", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Count only rises"),
    [](RuleContext& context) {
        // Nested calls also increase a count, but only a few times and within a short interval.
        const CountTrend* trend = context.holdPeriod ? context.holdPeriod->countTrend.get() : nullptr;
        if (!trend || trend->increaseCount < 2
            || trend->lastIncreaseAt - trend->firstIncreaseAt < context.thresholds.settleTimeout)
            return false;
        return trend->increaseCount >= 5
               || context.checkReadAfter(trend->firstIncreaseAt + context.thresholds.countRising);
    },
    [](const LockRecord& record) -> FindingText {
        const HoldPeriod& holdPeriod = *record.history.holdPeriod;
        return {Tr::tr("The count rose from %1 to %2 and has not fallen for %3.")
                    .arg(holdPeriod.countTrend->baselineCount)
                    .arg(getLeadingHoldCount(record).value_or(0))
                    .arg(formatDuration(holdPeriod.lastSeenAt - holdPeriod.countTrend->firstIncreaseAt)),
                Tr::tr("A lock() probably lacks its unlock(), or an acquisition is being sent again after a timeout."),
                Tr::tr("Release it, or drop the surplus holds, and look for the missing unlock().")};
    }};

constexpr FindingRule renewalOverdue{
    "renewal-overdue", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Renewal overdue"),
    [](RuleContext& context) {
        const HoldPeriod* holdPeriod = context.holdPeriod;
        if (!holdPeriod || !holdPeriod->deadline || holdPeriod->wasLeaseShortened || holdPeriod->renewalCount == 0)
            return false;
        const Millis ttlAtRenewal = holdPeriod->lease - holdPeriod->renewalPeriod;
        Millis gracePeriod = std::max(std::min(holdPeriod->renewalPeriod, ttlAtRenewal) / 2, 100ms);
        // A thread that reacquires the lock resembles a renewal, but only once or in quick succession. A watchdog, if
        // there is one, renews by the middle of the lease.
        if (holdPeriod->renewalCount == 1 || holdPeriod->renewalPeriod < holdPeriod->lease / 10)
            gracePeriod = std::max(gracePeriod, ttlAtRenewal - holdPeriod->lease / 2);
        return ttlAtRenewal > gracePeriod
               && context.checkReadAfter(*holdPeriod->deadline + holdPeriod->maxLatency - ttlAtRenewal + gracePeriod);
    },
    [](const LockRecord& record) -> FindingText {
        return {Tr::tr("This lock was renewed about every %1, and the next renewal is overdue.")
                    .arg(formatDuration(record.history.holdPeriod->renewalPeriod)),
                Tr::tr("The holder has probably died, or is paused."),
                Tr::tr("Wait: it expires in %1.")
                    .arg(formatDuration(record.computeTtlAt(record.getOldestReadTime()).value_or(0ms)))};
    }};

constexpr FindingRule longHeld{
    "long-held", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Renewed for %1"),
    [](RuleContext& context) {
        const HoldPeriod* holdPeriod = context.holdPeriod;
        return holdPeriod && holdPeriod->hadMajority && holdPeriod->renewalCount >= 2
               && holdPeriod->getDuration() >= context.thresholds.longHeld
               && context.record.lock.getExemption() != FindingExemption::RateLimit;
    },
    [](const LockRecord& record) -> FindingText {
        const HoldPeriod& holdPeriod = *record.history.holdPeriod;
        const QString age = formatDuration(holdPeriod.getDuration());
        return {Tr::tr("The same owner has been seen holding this lock for at least %1, and has renewed it %2 times.")
                    .arg(age)
                    .arg(holdPeriod.renewalCount),
                holdPeriod.countTrend && getLeadingHoldCount(record)
                        && holdPeriod.countTrend->peakCount > getLeadingHoldCount(record)
                    ? Tr::tr("Its count went up to %1 and back to %2, never to 0: an acquisition probably has no "
                             "matching unlock().")
                          .arg(holdPeriod.countTrend->peakCount)
                          .arg(*getLeadingHoldCount(record))
                    : Tr::tr("It will not expire while its process lives. That is a leak if the work has ended, but a "
                             "long job looks the same."),
                Tr::tr("Find out whether the holder is still working. If not, release it.")};
    }};

constexpr FindingRule leaseTooShort{
    "lease-too-short", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Lease too short"),
    [](RuleContext& context) { return isRecent(context.record.history.getIncidents().leaseOverrun, context); },
    [](const LockRecord& record) -> FindingText {
        const Incident& overrun = *record.history.getIncidents().leaseOverrun;
        return {Tr::tr("A lease of about %1 expired while %2 held this lock, and then %3 acquired it.")
                    .arg(formatDuration(overrun.lease), describeHolders(overrun.holders),
                         describeHolders(overrun.nextHolders)),
                Tr::tr("Unless the first holder had died, both were doing the work at once."),
                Tr::tr("Lengthen the lease or renew it with a watchdog, and check whether the work ran twice.")};
    }};

constexpr FindingRule notReplicated{
    "not-replicated", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Not replicated"),
    [](RuleContext& context) {
        const std::optional<ReplicaLag>& lag = context.record.history.getIncidents().replicaLag;
        if (!context.holdPeriod || !lag)
            return false;
        // Replicas are read after their master, so this waits for one additional read.
        const Instant dueTime = lag->since + context.thresholds.replicaLag;
        return lag->confirmedAt >= dueTime
               || context.checkPersistsUntil(std::max(dueTime, context.record.getOldestReadTime() + 100ms));
    },
    [](const LockRecord& record) -> FindingText {
        const ReplicaLag& lag = *record.history.getIncidents().replicaLag;
        return {Tr::tr("The replica %1 has lacked this lock for at least %2.")
                    .arg(lag.address, formatDuration(lag.confirmedAt - lag.since)),
                Tr::tr("Replication is broken or lagging: a failover now would lose the lock."),
                Tr::tr("Repair replication before any failover.")};
    }};

constexpr FindingRule noMargin{
    "no-margin", Severity::Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "No margin"),
    [](RuleContext& context) {
        const auto quorumCounts = getQuorumCounts(context);
        return quorumCounts && quorumCounts->leadingCount == quorumCounts->getQuorumSize()
               && quorumCounts->unknownCount == 0 && quorumCounts->leadingCount < quorumCounts->getNodeCount()
               && context.checkStableFor(context.thresholds.settleTimeout);
    },
    [](const LockRecord& record) -> FindingText {
        return {formatQuorumCounts(record.lock.countQuorum()),
                Tr::tr("If one of its nodes restarts empty, a second client can acquire the lock."),
                Tr::tr("Keep a restarted node out of the set for longer than the longest lease.")};
    }};

template <TraceFinding::Kind kind>
const TraceFinding* findTraceFinding(const LockRecord& record)
{
    if (!record.lock.participants)
        return nullptr;
    const QList<TraceFinding>& findings = record.lock.participants->findings;
    const auto it = std::ranges::find(findings, kind, &TraceFinding::kind);
    return it == findings.end() ? nullptr : &*it;
}

/// A rule that reports a trace finding on each lock that the finding refers to.
template <TraceFinding::Kind kind>
constexpr FindingRule traceRule{
    getTraceFindingInfo(kind).id, getTraceFindingInfo(kind).severity, getTraceFindingInfo(kind).title,
    [](RuleContext& context) { return findTraceFinding<kind>(context.record) != nullptr; },
    [](const LockRecord& record) {
        const TraceFinding& finding = *findTraceFinding<kind>(record);
        FindingText text = finding.buildText();
        text.evidence = Tr::tr("As of %1:").arg(formatTimeOfDay(finding.epochMs)) + u' ' + text.evidence;
        return text;
    }};

} // namespace

std::span<const FindingRule> getFindingRules()
{
    using enum TraceFinding::Kind;
    // clang-format off
    static constexpr std::array rules{
        traceRule<Deadlock>, ttlLost, noExpiry, brokenCount, lostInFailover, splitOwners, noMajority, stalledQueue,
        traceRule<RemovedOthersLock>, traceRule<OutlivedLease>, traceRule<ReleaseMismatch>, traceRule<PossibleDeadlock>,
        deadReader, countRising, pastDeadline, renewalOverdue, longHeld, leaseTooShort, notReplicated, noMargin,
        traceRule<LockOrder>, traceRule<NonAtomicAcquire>,
        traceRule<NonAtomicRelease>, traceRule<Starving>, traceRule<Spinning>};
    // clang-format on
    return rules;
}

const FindingRule* findRule(std::string_view id)
{
    const auto rule = std::ranges::find(getFindingRules(), id, &FindingRule::id);
    return rule == getFindingRules().end() ? nullptr : &*rule;
}

} // namespace lockscope
