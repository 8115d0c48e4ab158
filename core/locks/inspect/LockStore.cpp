#include "core/locks/inspect/LockStore.h"

#include "core/deployment/SearchSettings.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/inspect/findings/MuteState.h"

#include <ranges>

namespace lockscope {
namespace {

/// Every lock is read again well within this time, so later reads need not be scheduled yet.
constexpr Millis schedulingHorizon = 20min;

/// The server does not push expiries promptly, so a lock is read just after its deadline. It is also read just before
/// the deadline, to distinguish an expiry from a release.
std::optional<Instant> computeExpiryReadTime(const Lock& lock)
{
    constexpr Millis leadTime = 80ms;
    constexpr Millis lagTime = 10ms;
    std::optional<Instant> nextReadTime;
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        if (nodeLock.state != NodeLockState::State::Held || !nodeLock.lock->ttl)
            continue;
        // A persistent TTL of zero comes from a deadline stored in the value, which a later read detects as passed.
        const Millis ttl = *nodeLock.lock->ttl;
        const Instant readTime = nodeLock.readAt
                                 + (ttl > leadTime + lagTime ? ttl - leadTime
                                    : ttl > 0ms              ? ttl + lagTime
                                                             : 500ms);
        nextReadTime = std::min(readTime, nextReadTime.value_or(readTime));
    }
    return nextReadTime;
}

/// Shares the storage of equal values, because the timeline and the statistics still reference `existing`.
template <class T>
void shareIfEqual(T& newValue, const T& existing)
{
    if (newValue == existing)
        newValue = existing;
}

bool hasUnhealthyHoldEnded(const LockRecord& before, const LockRecord& after)
{
    const std::optional<HoldPeriod>& previous = before.history.holdPeriod;
    const bool hasEnded =
        previous && (!after.history.holdPeriod || after.history.holdPeriod->startedAt != previous->startedAt);
    return hasEnded && (!before.findings.isEmpty() || previous->renewalCount >= 3);
}

/// Whether a single read suggests that the lock will get a finding, or that it blocks a waiter.
bool isLikelyUnhealthy(const LockState& state)
{
    const auto isInvalidHolder = [](const Holder& holder) { return holder.hasExpired || holder.hasInvalidCount; };
    return state.confidence == Confidence::Certain
           && (!state.ttl || state.waiterCount > 0 || std::ranges::any_of(state.holders, isInvalidHolder));
}

std::shared_ptr<const LockState> computeMergedState(const LockRecord& record, const LockRecord* existing)
{
    if (record.goneAt)
        return std::make_shared<LockState>(existing->getState());
    if (record.lock.nodeLocks.size() == 1)
        return nullptr;
    auto state = std::make_shared<LockState>(*record.lock.getLeadingNode().lock);
    state->holders = record.lock.getHolders();
    return state;
}

/// Moves the read time of `nodeLock` to `time`, and reduces the TTLs so that the deadlines stay the same.
void advanceReadTime(NodeLockState& nodeLock, Instant time)
{
    const Millis delay = time - std::exchange(nodeLock.readAt, time);
    const auto reduceTtl = [delay](std::optional<Millis>& ttl) {
        ttl = ttl ? std::optional(std::max(*ttl - delay, 0ms)) : ttl;
    };
    if (!nodeLock.lock)
        return;
    reduceTtl(nodeLock.lock->ttl);
    for (Holder& holder : nodeLock.lock->holders)
        reduceTtl(holder.ttl);
}

bool isEvictable(const LockRecord& record)
{
    return !record.goneAt && !record.needsAttention() && !isLikelyUnhealthy(record.getState());
}

} // namespace

LockStore::LockStore(int setSize, Thresholds thresholds, QObject* parent)
    : QObject(parent)
    , m_setSize(setSize)
    , m_thresholds(std::move(thresholds))
{
}

bool LockStore::applyRead(const NodeLockState& nodeLock, const ReadContext& readContext)
{
    const LockId id = makeLockId(nodeLock.snapshot.mainKey.key, nodeLock.keyspace);
    const RecordPtr existing = findRecord(id);
    const bool isNew = !existing || existing->goneAt;
    if (isNew && !nodeLock.lock)
        return true;
    const bool isFull = isNew && m_counts.certainCount + m_counts.possibleCount >= SearchSettings::maxLocks;
    if (isFull && !(isLikelyUnhealthy(*nodeLock.lock) && evictHealthyLock()))
        return false;

    auto record = existing ? std::make_shared<LockRecord>(*existing) : std::make_shared<LockRecord>();
    record->lock = mergeNodeLock(existing, id, nodeLock);
    const QList<Event> events =
        updateHistory(record->history, existing ? existing->lock : Lock(), record->lock, readContext);
    record->goneAt = record->lock.exists() ? std::nullopt : std::optional(readContext.requestedAt);
    record->mergedState = computeMergedState(*record, existing.get());
    if (record->isCertain() && record->history.holdPeriod)
        m_maxLease = std::max(m_maxLease, record->history.holdPeriod->lease);
    const bool hasUnhealthyEnded = existing && hasUnhealthyHoldEnded(*existing, *record);
    if (hasUnhealthyEnded) {
        auto unhealthyRecord = std::make_shared<LockRecord>(*existing);
        unhealthyRecord->lastUnhealthyRecord.reset();
        record->lastUnhealthyRecord = std::move(unhealthyRecord);
    }
    commitRecord(existing, std::move(record), events, {readContext.requestedAt, readContext.epochMs});
    if (hasUnhealthyEnded)
        retainUnhealthyRecord(*existing, readContext.requestedAt);
    return !isFull;
}

void LockStore::applyReplicaRead(const NodeLockState& nodeLock, Timestamp time)
{
    const RecordPtr existing = findRecord(makeLockId(nodeLock.snapshot.mainKey.key, nodeLock.keyspace));
    if (!existing)
        return;
    const NodeLockState& master = existing->lock.nodeLocks.at(nodeLock.keyspace % m_setSize);
    if (master.state != NodeLockState::State::Held || master.lock->holders.isEmpty()
        || (nodeLock.hasSameOwnerAs(master) && !existing->history.getIncidents().replicaLag))
        return;
    auto record = std::make_shared<LockRecord>(*existing);
    updateReplicaLag(record->history, master, nodeLock);
    commitRecord(existing, std::move(record), {}, time);
}

void LockStore::applyParticipants(const LockId& id, const LockParticipants& participants, Timestamp time)
{
    m_clientCache.addParticipants(id.key, participants);
    const RecordPtr existing = findRecord(id);
    if (!existing)
        return;
    auto record = std::make_shared<LockRecord>(*existing);
    record->lock.participants = std::make_shared<const LockParticipants>(participants);
    commitRecord(existing, std::move(record), {}, time);
}

void LockStore::addEvent(const Event& event)
{
    m_timeline.addEvent(event);
    emit eventAdded(event);
}

void LockStore::applyUnchangedRead(const NodeLockState& nodeLock)
{
    const LockId id = makeLockId(nodeLock.snapshot.mainKey.key, nodeLock.keyspace);
    if (const RecordPtr existing = findRecord(id);
        existing && !existing->goneAt && nodeLock.state != NodeLockState::State::Unknown)
        refreshRecord(existing, mergeNodeLock(existing, id, nodeLock));
}

void LockStore::applyRecord(const RecordPtr& record, const QList<Event>& events, Instant time)
{
    publishRecord(record ? findRecord(record->lock.id) : nullptr,
                  record ? std::make_shared<LockRecord>(*record) : nullptr, events, time);
}

void LockStore::confirmUnchanged(Instant time)
{
    const auto isOlder = [time](const NodeLockState& nodeLock) {
        return nodeLock.state != NodeLockState::State::Unknown && nodeLock.readAt < time;
    };
    for (const RecordPtr& existing : m_records.values()) {
        if (existing->goneAt || existing->lock.isStale() || std::ranges::none_of(existing->lock.nodeLocks, isOlder))
            continue;
        Lock lock = existing->lock;
        for (NodeLockState& nodeLock : lock.nodeLocks | std::views::filter(isOlder))
            advanceReadTime(nodeLock, time);
        refreshRecord(existing, std::move(lock));
    }
}

void LockStore::refreshRecord(const RecordPtr& existing, Lock lock)
{
    if (!lock.exists())
        return;
    auto record = std::make_shared<LockRecord>(*existing);
    record->lock = std::move(lock);
    record->mergedState = computeMergedState(*record, existing.get());
    const Instant readAt = record->lock.getLeadingNode().readAt;
    if (std::optional<HoldPeriod>& holdPeriod = record->history.holdPeriod; holdPeriod && !record->lock.isStale())
        holdPeriod->lastSeenAt = std::max(holdPeriod->lastSeenAt, readAt);
    replaceRecord(existing, std::move(record), readAt);
}

void LockStore::setThresholds(const Thresholds& thresholds, qint64 epochMs)
{
    if (std::exchange(m_thresholds, thresholds).mutes == thresholds.mutes)
        return;
    for (const RecordPtr& existing : m_records.values()) {
        if (existing->findings.isEmpty())
            continue;
        auto record = std::make_shared<LockRecord>(*existing);
        applyMutes(*record, thresholds.mutes, epochMs);
        replaceRecord(existing, std::move(record), existing->getOldestReadTime());
    }
}

LockStore::Snapshot LockStore::takeSnapshot() const
{
    return {m_setSize,
            m_records,
            m_goneQueue.getEntries(),
            m_unhealthyQueue.getEntries(),
            m_statistics,
            m_clientCache.getEntries(),
            m_counts,
            m_maxLease};
}

void LockStore::restore(const Snapshot& snapshot, const Thresholds& thresholds, Timeline timeline)
{
    m_records = snapshot.records;
    m_setSize = snapshot.setSize;
    m_thresholds = thresholds;
    m_dueQueue.assign({});
    m_goneQueue.assign(snapshot.goneLocks);
    m_unhealthyQueue.assign(snapshot.unhealthyLocks);
    m_timeline = std::move(timeline);
    m_statistics = snapshot.statistics;
    m_clientCache.assign(snapshot.clients);
    m_counts = snapshot.counts;
    m_maxLease = snapshot.maxLease;
    emit restored();
}

void LockStore::reserveCapacity()
{
    constexpr qsizetype reserveThreshold = 5000;
    const auto shouldReserve = [this](qsizetype size, Table table) {
        return size >= reserveThreshold && !std::exchange(m_isReserved.at(table), true);
    };
    if (shouldReserve(m_records.size(), Records))
        m_records.reserve(SearchSettings::maxLocks + maxGoneCount);
    else if (shouldReserve(m_dueQueue.size(), DueQueue))
        m_dueQueue.reserve(SearchSettings::maxLocks);
    else if (shouldReserve(m_statistics.getGroups(Grouping::Owner).size(), Owners))
        m_statistics.reserve(SearchSettings::maxLocks + 2 * LockStatistics::maxIdleGroups);
}

void LockStore::removeLock(const LockId& id)
{
    const RecordPtr existing = m_records.take(id);
    if (!existing)
        return;
    updateCounts(*existing, -1);
    m_statistics.update(existing.get(), nullptr, {});
    m_dueQueue.setDeadline(id, std::nullopt);
    m_goneQueue.setDeadline(id, std::nullopt);
    m_unhealthyQueue.setDeadline(id, std::nullopt);
    emit recordChanged(id);
}

void LockStore::removeLocksIf(const std::function<bool(const LockRecord&)>& shouldRemove)
{
    for (const RecordPtr& record : m_records.values()) {
        if (shouldRemove(*record))
            removeLock(record->lock.id);
    }
}

void LockStore::purgeGoneLocks(Instant time)
{
    while (m_goneQueue.getEarliestDeadline() < time - goneRetention)
        removeLock(m_goneQueue.takeEarliest());
}

void LockStore::retainUnhealthyRecord(const LockRecord& unhealthyRecord, Instant time)
{
    // Add 24 hours, so that a hold with findings is retained longer than holds that were only renewed.
    m_unhealthyQueue.setDeadline(unhealthyRecord.lock.id, unhealthyRecord.findings.isEmpty() ? time : time + 24h);
    if (m_unhealthyQueue.size() <= maxUnhealthyCount)
        return;
    if (const RecordPtr oldestRecord = findRecord(m_unhealthyQueue.takeEarliest())) {
        auto record = std::make_shared<LockRecord>(*oldestRecord);
        record->lastUnhealthyRecord.reset();
        m_records.insert(oldestRecord->lock.id, std::move(record));
        emit recordChanged(oldestRecord->lock.id);
    }
}

bool LockStore::evictHealthyLock()
{
    // Iterating over all locks is slow, so each iteration collects many candidates, and is not repeated for
    // `maxCandidateCount` calls.
    constexpr qsizetype maxCandidateCount = 5000;
    if (--m_callsUntilRescan <= 0 && m_evictionCandidates.isEmpty()) {
        for (auto record = m_records.cbegin();
             record != m_records.cend() && m_evictionCandidates.size() < maxCandidateCount; ++record) {
            if (isEvictable(**record))
                m_evictionCandidates += record.key();
        }
        m_callsUntilRescan = maxCandidateCount;
    }
    while (!m_evictionCandidates.isEmpty()) {
        if (const RecordPtr record = findRecord(m_evictionCandidates.takeLast()); record && isEvictable(*record)) {
            removeLock(record->lock.id);
            return true;
        }
    }
    return false;
}

QList<LockId> LockStore::takeDueLocks(Instant time)
{
    QList<LockId> dueLocks;
    while (m_dueQueue.getEarliestDeadline() <= time)
        dueLocks.append(m_dueQueue.takeEarliest());
    return dueLocks;
}

bool LockStore::isTracked(const LockId& id) const
{
    const auto record = m_records.constFind(id);
    return record != m_records.cend() && !(*record)->goneAt;
}

QByteArrayList LockStore::getTrackedKeys(const std::function<bool(const LockId&)>& shouldInclude,
                                         std::optional<qsizetype> sweepIndex) const
{
    constexpr qsizetype maxLocksPerSweep = 20'000;
    const qsizetype partitionCount = sweepIndex ? m_records.size() / maxLocksPerSweep + 1 : 1;
    const auto getPartitionStart = [&](qsizetype partitionIndex) {
        return std::next(m_records.keyBegin(), m_records.size() * partitionIndex / partitionCount);
    };
    const qsizetype partitionIndex = sweepIndex.value_or(0) % partitionCount;

    QByteArrayList keys;
    for (auto id = getPartitionStart(partitionIndex), end = getPartitionStart(partitionIndex + 1); id != end; ++id) {
        if (shouldInclude(*id) && !m_goneQueue.contains(*id)) // Faster than dereferencing each record.
            keys.append(id->key);
    }
    return keys;
}

Lock LockStore::mergeNodeLock(const RecordPtr& existing, const LockId& id, const NodeLockState& nodeLock) const
{
    Lock lock = existing ? Lock{.id = existing->lock.id, .participants = existing->lock.participants} : Lock{id};
    if (existing && !existing->goneAt) {
        lock = existing->lock;
    } else {
        // Discard the other nodes' states from the previous hold, which are out of date.
        lock.nodeLocks.resize(m_setSize);
        for (int i = 0; i < m_setSize; ++i) {
            lock.nodeLocks[i].keyspace = id.keyspace + i;
            lock.nodeLocks[i].database = nodeLock.database;
        }
    }

    NodeLockState& nodeEntry = lock.nodeLocks[nodeLock.keyspace % m_setSize];
    if (nodeLock.state != NodeLockState::State::Unknown || nodeEntry.address.isEmpty()) {
        const NodeLockState previous = std::exchange(nodeEntry, nodeLock);
        shareIfEqual(nodeEntry.snapshot.mainKey.key, lock.id.key);
        shareIfEqual(nodeEntry.snapshot.mainKey.value, previous.snapshot.mainKey.value);
        if (nodeEntry.lock && previous.lock)
            shareIfEqual(nodeEntry.lock->holders, previous.lock->holders);
    } else {
        nodeEntry.state = NodeLockState::State::Unknown;
        nodeEntry.errorMessage = nodeLock.errorMessage;
    }
    return lock;
}

void LockStore::commitRecord(const RecordPtr& existing, std::shared_ptr<LockRecord> record, QList<Event> events,
                             Timestamp time)
{
    const LockId id = record->lock.id;
    const std::shared_ptr<const LockParticipants> participants = existing ? existing->lock.participants : nullptr;
    record->lock.participants = m_clientCache.computeParticipants(*record, existing.get(), time);
    std::optional<Instant> dueTime = evaluateFindings(*record, m_thresholds);
    applyMutes(*record, m_thresholds.mutes, time.epochMs);
    if (const auto readTime = computeExpiryReadTime(record->lock))
        dueTime = std::min(*readTime, dueTime.value_or(*readTime));
    for (const FindingRule* rule : std::as_const(record->findings)) {
        if (!existing || !existing->findings.contains(rule)
            || (existing->getMuteState(rule) == MuteState::Acknowledged
                && record->getMuteState(rule) == MuteState::None))
            events.append({.kind = Event::Kind::Finding,
                           .time = time.monotonic,
                           .epochMs = time.epochMs,
                           .lock = id,
                           .duration = record->history.holdPeriod ? record->history.holdPeriod->getDuration() : 0ms,
                           .code = rule->id});
    }

    m_dueQueue.setDeadline(id, record->goneAt || dueTime > time.monotonic + schedulingHorizon ? std::nullopt : dueTime);
    publishRecord(existing, std::move(record), events, time.monotonic);

    const auto isOwnerChange = [](const Event& event) {
        return event.kind == Event::Kind::Gone || event.kind == Event::Kind::OwnerChanged;
    };
    if (participants && std::ranges::any_of(events, isOwnerChange))
        endDeadlockCycles(id, *participants, time);
}

/// A deadlock ends for all its locks once the owner of one of them changes.
void LockStore::endDeadlockCycles(const LockId& id, const LockParticipants& participants, Timestamp time)
{
    const auto isCycleThroughLock = [&id](const TraceFinding& finding) {
        return finding.isOngoing() && finding.getKeys().contains(id.key);
    };
    for (const TraceFinding& finding : participants.findings) {
        for (const QByteArray& key : isCycleThroughLock(finding) ? finding.getKeys() : QByteArrayList()) {
            const RecordPtr otherRecord = findRecord({key, id.keyspace});
            LockParticipants remainingParticipants =
                otherRecord && otherRecord->lock.participants ? *otherRecord->lock.participants : LockParticipants();
            if (key == id.key || remainingParticipants.findings.removeIf(isCycleThroughLock) == 0)
                continue;
            auto record = std::make_shared<LockRecord>(*otherRecord);
            record->lock.participants = std::make_shared<const LockParticipants>(remainingParticipants);
            commitRecord(otherRecord, std::move(record), {}, time);
        }
    }
}

void LockStore::publishRecord(const RecordPtr& existing, std::shared_ptr<LockRecord> record, const QList<Event>& events,
                              Instant time)
{
    if (record) {
        m_goneQueue.setDeadline(record->lock.id, record->goneAt);
        replaceRecord(existing, std::move(record), time);
    }
    for (const Event& event : events)
        addEvent(event);
    if (m_goneQueue.size() > maxGoneCount)
        removeLock(m_goneQueue.takeEarliest());
}

void LockStore::replaceRecord(const RecordPtr& existing, std::shared_ptr<LockRecord> record, Instant time)
{
    const LockId id = record->lock.id;
    if (existing)
        updateCounts(*existing, -1);
    updateCounts(*record, +1);
    m_statistics.update(existing.get(), record.get(), time);
    if (record->history.holdPeriod) // The events and the statistics have already consumed the HoldEnd.
        record->history.lastHoldEnd.reset();
    m_records.insert(id, std::move(record));
    emit recordChanged(id);
}

void LockStore::updateCounts(const LockRecord& record, int sign)
{
    m_counts.pendingFindingCount += record.hasPendingFinding ? sign : 0;
    m_counts.unverifiedCount += !record.goneAt && (record.getState().isUnverified || record.lock.isStale()) ? sign : 0;
    m_counts.needsAttentionCount += record.needsAttention() ? sign : 0;
    m_counts.partiallyReadCount += !record.goneAt && record.lock.isPartiallyRead() ? sign : 0;
    (record.goneAt ? m_counts.goneCount : record.isCertain() ? m_counts.certainCount : m_counts.possibleCount) += sign;
    if (record.goneAt || !record.isCertain())
        return;
    m_counts.contendedCount += record.getState().waiterCount > 0 ? sign : 0;
    m_counts.waiterCount += sign * record.getState().waiterCount.value_or(0);
    for (const NodeLockState& nodeLock : record.lock.nodeLocks) {
        if (nodeLock.state == NodeLockState::State::Held)
            m_counts.countsByNode[nodeLock.address] += sign;
    }
}

} // namespace lockscope
