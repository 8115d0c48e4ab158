#include "core/locks/inspect/history/History.h"

#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/inspect/StoredDeadline.h"

#include <algorithm>

namespace lockscope {
namespace {

/// The tolerated difference between the deadlines of one lease on two nodes of a Redlock set.
constexpr Millis deadlineJitter = 50ms;
/// A stored deadline is corrected for clock drift or lower latency only if the correction exceeds this.
constexpr Millis clockDrift = 10ms;
/// A lock that was last seen within this time of its deadline is classified as expired.
constexpr Millis expiryTolerance = 150ms;

QByteArrayList getSortedOwners(const QList<Holder>& holders)
{
    QByteArrayList owners;
    for (const Holder& holder : holders)
        owners.append(holder.getIdentity());
    std::ranges::sort(owners);
    return owners;
}

QList<Holder> getLeadingHolders(const Lock& lock)
{
    return lock.exists() ? lock.getLeadingNode().lock->holders : QList<Holder>();
}

/// Whether `nodeLock` gives a sufficiently more precise deadline for the same lease, or the server's clock has drifted
/// enough, to replace the deadline of `holdPeriod`.
bool isBetterDeadline(const HoldPeriod& holdPeriod, const NodeLockState& nodeLock)
{
    return nodeLock.maxLatency <= holdPeriod.maxLatency
           && (holdPeriod.maxLatency - nodeLock.maxLatency > clockDrift
               || abs(*nodeLock.getDeadline() - *holdPeriod.deadline) > holdPeriod.maxLatency + clockDrift);
}

/// Updates a history for one transition between two states of a lock.
class HistoryUpdater {
public:
    HistoryUpdater(History& history, const Lock& before, const Lock& after, const ReadContext& readContext)
        : m_history(history)
        , m_before(before)
        , m_after(after)
        , m_readContext(readContext)
        , m_previousHolders(getLeadingHolders(before))
        , m_holders(getLeadingHolders(after))
    {
    }

    QList<Event> applyUpdate()
    {
        const QByteArrayList owners = getSortedOwners(m_holders);
        const QByteArrayList continuousOwners =
            m_history.holdPeriod ? getSortedOwners(m_history.holdPeriod->holders) : QByteArrayList();
        const auto isNew = [&](const Holder& holder) {
            return !std::ranges::binary_search(continuousOwners, holder.getIdentity());
        };
        QList<Holder> remainingHolders =
            m_holders; // Remains implicitly shared with the lock's list unless a holder was added.
        if (std::ranges::any_of(m_holders, isNew))
            remainingHolders.removeIf(isNew);

        if (!remainingHolders.isEmpty()) {
            m_history.holdPeriod->holders = remainingHolders;
            continueHold(owners == getSortedOwners(m_previousHolders));
        } else {
            handleOwnerChange(owners);
        }
        if (m_history.holdPeriod) {
            const QuorumCounts quorumCounts = m_after.countQuorum();
            m_history.holdPeriod->hadMajority =
                m_history.holdPeriod->hadMajority || quorumCounts.leadingCount >= quorumCounts.getQuorumSize();
        }
        return m_events;
    }

private:
    Event& addEvent(Event::Kind kind)
    {
        Event event{
            .kind = kind, .time = m_readContext.requestedAt, .epochMs = m_readContext.epochMs, .lock = m_after.id};
        if (event.hasLeaseInfo()) {
            if (const auto deadline = m_after.getDeadline())
                event.ttl = std::max(*deadline - m_readContext.requestedAt, 0ms);
            event.holders = m_holders;
        }
        return m_events.emplaceBack(event);
    }

    void handleOwnerChange(const QByteArrayList& owners)
    {
        const std::optional<HoldPeriod> previous = std::exchange(m_history.holdPeriod, std::nullopt);
        if (m_history.getIncidents().replicaLag)
            m_history.editIncidents().replicaLag.reset();
        if (previous)
            endHold(*previous);
        if (!owners.isEmpty())
            beginHold(owners, previous);
        if (!previous)
            return;
        Event& event = addEvent(owners.isEmpty() ? Event::Kind::Gone : Event::Kind::OwnerChanged);
        event.code = m_history.lastHoldEnd->reason.data();
        event.duration = m_history.lastHoldEnd->duration;
        event.isLowerBound = m_history.lastHoldEnd->isLowerBound;
    }

    void endHold(const HoldPeriod& holdPeriod)
    {
        const bool wasObserved =
            !m_before.isStale() && !m_readContext.isOtherServer && m_readContext.newMaster.isEmpty();
        const bool isPushed = wasObserved && m_readContext.trackedUntil >= m_readContext.requestedAt;
        const bool isEarly =
            !holdPeriod.deadline || m_readContext.requestedAt + m_readContext.maxLatency < *holdPeriod.deadline;
        const Instant heldUntil =
            isPushed ? std::min(m_readContext.requestedAt, holdPeriod.deadline.value_or(Instant::max()))
                     : holdPeriod.lastSeenAt;

        HoldEnd holdEnd{.endedAt = m_readContext.requestedAt,
                        .duration = std::max(heldUntil, holdPeriod.lastSeenAt) - holdPeriod.startedAt,
                        .lease = holdPeriod.lease,
                        .holders = m_previousHolders,
                        .wasFullLease = holdPeriod.hadMajority && !holdPeriod.wasLeaseShortened};
        const auto isPreviousHolder = [owners = getSortedOwners(holdPeriod.holders)](const Holder& holder) {
            return std::ranges::binary_search(owners, holder.getIdentity());
        };
        // A plain integer is recognised as a semaphore or a latch only while a client waits.
        const bool isUndetectable = m_previousHolders.value(0).ownerKind >= OwnerKind::FreePermits
                                    && m_after.nodeLocks.first().snapshot.mainKey.exists();
        // In a Redlock set, another owner may only have become the leading one.
        if (isUndetectable || std::ranges::any_of(m_after.getHolders(), isPreviousHolder))
            holdEnd.reason = HoldEnd::unknown;
        else if (isOverwritten(isEarly))
            holdEnd.reason = HoldEnd::overwritten;
        else if (isEarly)
            holdEnd.reason = wasObserved && !m_readContext.mayEvict ? HoldEnd::released : HoldEnd::beforeExpiry;
        else if (*holdPeriod.deadline - heldUntil <= expiryTolerance)
            holdEnd.reason = HoldEnd::expired;
        holdEnd.isLowerBound = !holdPeriod.isStartObserved || (!isPushed && holdEnd.reason != HoldEnd::expired);
        if (isEarly && !m_readContext.newMaster.isEmpty()) {
            m_history.editIncidents().failoverLoss = {
                .occurredAt = holdEnd.endedAt, .holders = m_previousHolders, .newMaster = m_readContext.newMaster};
        }
        m_history.lastHoldEnd = std::make_shared<HoldEnd>(holdEnd);
    }

    /// Whether the holder was replaced by application data instead of another holder.
    bool isOverwritten(bool isEarly) const
    {
        const auto holdsData = [](const NodeLockState& nodeLock) {
            return nodeLock.state == NodeLockState::State::Free && nodeLock.snapshot.mainKey.exists();
        };
        if (m_holders.isEmpty() || !isEarly)
            return std::ranges::all_of(m_after.nodeLocks, holdsData);
        const NodeLockState& nextHolderNode = m_after.getQuorumExpiryNode();
        // A lock that is acquired with SETNX also has no TTL at first, but it has a token.
        return nextHolderNode.snapshot.mainKey.type == KeyType::String && !token::isRandomToken(m_holders.first().owner)
               && (nextHolderNode.lock->confidence < m_before.getLeadingNode().lock->confidence
                   || (hadTtlOn(nextHolderNode) && !nextHolderNode.getDeadline()));
    }

    void beginHold(const QByteArrayList& owners, const std::optional<HoldPeriod>& previous)
    {
        const NodeLockState& expiryNode = m_after.getQuorumExpiryNode();
        const bool hasLostTtl = previous && hadTtlOn(expiryNode) && !expiryNode.getDeadline()
                                && m_history.lastHoldEnd->reason != HoldEnd::expired;
        m_history.holdPeriod = HoldPeriod{.holders = m_holders,
                                          .startedAt = m_readContext.requestedAt,
                                          .lastSeenAt = m_readContext.requestedAt,
                                          .deadline = expiryNode.getDeadline(),
                                          .maxLatency = expiryNode.maxLatency,
                                          .lease = expiryNode.lock->ttl.value_or(0ms),
                                          .isStartObserved = !m_readContext.mayBeDetectedLate,
                                          .hasLostTtl = hasLostTtl,
                                          .wasOverwritten = hasLostTtl};
        if (!previous)
            addEvent(m_readContext.mayBeDetectedLate ? Event::Kind::Present : Event::Kind::Acquired);

        // Another owner acquired the lock soon after it expired, so the two critical sections may have overlapped.
        const HoldEnd* lastEnd = m_history.lastHoldEnd.get();
        if (lastEnd && lastEnd->reason == HoldEnd::expired && lastEnd->wasFullLease
            && getSortedOwners(lastEnd->holders) != owners && m_after.getExemption() != FindingExemption::RateLimit
            && m_readContext.requestedAt - lastEnd->endedAt <= std::max<Millis>(lastEnd->lease, 5s)) {
            m_history.editIncidents().leaseOverrun = {m_readContext.requestedAt, lastEnd->holders, lastEnd->lease,
                                                      m_holders};
        }
    }

    bool hadTtlOn(const NodeLockState& node) const
    {
        return std::ranges::any_of(m_before.nodeLocks, [&](const NodeLockState& nodeLock) {
            return nodeLock.keyspace == node.keyspace && nodeLock.getDeadline() && !hasStoredDeadline(nodeLock);
        });
    }

    void continueHold(bool hasSameOwners)
    {
        HoldPeriod& holdPeriod = *m_history.holdPeriod;
        holdPeriod.lastSeenAt = std::max(holdPeriod.lastSeenAt, m_after.getLeadingNode().readAt);
        const bool hasSameCount = computeTotalCount(m_holders) == computeTotalCount(m_previousHolders);
        if (!hasSameOwners || !hasSameCount) {
            addEvent(hasSameOwners ? Event::Kind::CountChanged : Event::Kind::OwnerChanged);
            updateCountTrend(holdPeriod, hasSameOwners);
        }
        // A reentrant acquisition also resets the lease, and does not indicate a watchdog. If no owner is stored, the
        // next holder's lease is indistinguishable from a renewal.
        updateLease(holdPeriod, hasSameOwners && hasSameCount && !m_holders.first().isAnonymous());
    }

    void updateCountTrend(HoldPeriod& holdPeriod, bool hasSameOwners) const
    {
        const qint64 previousCount = computeTotalCount(m_previousHolders).value_or(0);
        const qint64 count = computeTotalCount(m_holders).value_or(0);
        CountTrend countTrend = holdPeriod.countTrend ? *holdPeriod.countTrend : CountTrend{.peakCount = previousCount};
        if (hasSameOwners)
            countTrend.peakCount = std::max(countTrend.peakCount, count);
        if (!hasSameOwners || count < previousCount) {
            countTrend.increaseCount = 0;
        } else {
            if (countTrend.increaseCount++ == 0) {
                countTrend.firstIncreaseAt = m_readContext.requestedAt;
                countTrend.baselineCount = previousCount;
            }
            countTrend.lastIncreaseAt = m_readContext.requestedAt;
        }
        holdPeriod.countTrend = std::make_shared<CountTrend>(countTrend);
    }

    void updateLease(HoldPeriod& holdPeriod, bool isOnlyChange)
    {
        const NodeLockState& expiryNode = m_after.getQuorumExpiryNode();
        if (isPastStoredDeadline(expiryNode) && !hadTtlOn(expiryNode)) // Only time has passed: the lease is unchanged.
            return;
        // A client that set a TTL relies on it, so a time in the value does not replace a TTL that was removed.
        const bool hasLostKeyTtl = hasStoredDeadline(expiryNode) && (hadTtlOn(expiryNode) || holdPeriod.hasLostTtl);
        const std::optional<Instant> deadline = hasLostKeyTtl ? std::nullopt : expiryNode.getDeadline();
        if (deadline.has_value() != holdPeriod.deadline.has_value()) {
            holdPeriod.hasLostTtl = !deadline && hadTtlOn(expiryNode);
            addEvent(Event::Kind::LeaseChanged);
        } else if (deadline && *deadline > *holdPeriod.deadline + holdPeriod.maxLatency + deadlineJitter) {
            if (isOnlyChange) {
                const Millis extension = *deadline - *holdPeriod.deadline;
                holdPeriod.renewalPeriod = std::max(extension, std::exchange(holdPeriod.lastExtension, extension));
                ++holdPeriod.renewalCount;
                addEvent(Event::Kind::Renewed);
            }
        } else if (deadline && *deadline + expiryNode.maxLatency + deadlineJitter < *holdPeriod.deadline) {
            // In a Redlock set, an earlier deadline only means that another node now determines the quorum expiry.
            if (isOnlyChange && m_after.nodeLocks.size() == 1) {
                holdPeriod.wasLeaseShortened = true;
                addEvent(Event::Kind::LeaseChanged);
            }
        } else if (!deadline || !isBetterDeadline(holdPeriod, expiryNode)) {
            return;
        }
        holdPeriod.deadline = deadline;
        holdPeriod.maxLatency = expiryNode.maxLatency;
        holdPeriod.lease = std::max(holdPeriod.lease, expiryNode.lock->ttl.value_or(0ms));
    }

    History& m_history;
    const Lock& m_before;
    const Lock& m_after;
    const ReadContext& m_readContext;
    const QList<Holder> m_previousHolders;
    const QList<Holder> m_holders;
    QList<Event> m_events;
};

} // namespace

const RecentIncidents& History::getIncidents() const
{
    static const RecentIncidents noIncidents;
    return m_incidents ? *m_incidents : noIncidents;
}

RecentIncidents& History::editIncidents()
{
    m_incidents = std::make_shared<RecentIncidents>(getIncidents());
    return *m_incidents;
}

size_t computeStateHash(const Lock& lock)
{
    size_t seed = 0;
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        seed = qHashMulti(seed, int(nodeLock.state));
        if (nodeLock.state != NodeLockState::State::Held)
            continue;
        for (const Holder& holder : nodeLock.lock->holders) {
            if (holder.role == Holder::Role::Exclusive || holder.hasExpired || holder.hasInvalidCount)
                seed = qHashMulti(seed, holder.owner, holder.hasInvalidCount);
        }
        if (!nodeLock.lock->queue.isEmpty())
            seed =
                qHashMulti(seed, nodeLock.lock->queue.first().owner, nodeLock.lock->queue.first().isListening == false);
    }
    return seed;
}

QList<Event> updateHistory(History& history, const Lock& before, const Lock& after, const ReadContext& readContext)
{
    if (const size_t stateHash = computeStateHash(after); std::exchange(history.stateHash, stateHash) != stateHash)
        history.stableSince = readContext.requestedAt;
    if (!after.isStale())
        return HistoryUpdater(history, before, after, readContext).applyUpdate();

    // The lock was held at least until tracking stopped, because a release would have been pushed.
    if (std::optional<HoldPeriod>& holdPeriod = history.holdPeriod;
        holdPeriod && readContext.trackedUntil && !before.isStale()) {
        const Instant heldUntil = std::min(*readContext.trackedUntil, holdPeriod->deadline.value_or(Instant::max()));
        holdPeriod->lastSeenAt = std::max(holdPeriod->lastSeenAt, heldUntil);
    }
    return {};
}

void updateReplicaLag(History& history, const NodeLockState& master, const NodeLockState& replica)
{
    const std::optional<ReplicaLag> lag = history.getIncidents().replicaLag;
    const bool isLaggingReplica = lag && lag->address == replica.address;
    if (replica.state == NodeLockState::State::Unknown || replica.hasSameOwnerAs(master)) {
        if (isLaggingReplica)
            history.editIncidents().replicaLag.reset();
    } else if (isLaggingReplica) {
        history.editIncidents().replicaLag->confirmedAt = replica.readAt;
    } else if (!lag && history.holdPeriod && replica.readAt >= history.holdPeriod->startedAt) {
        history.editIncidents().replicaLag = {replica.address, replica.readAt, replica.readAt};
    }
}

} // namespace lockscope
