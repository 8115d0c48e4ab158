#include "core/locks/inspect/NodeStore.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"

namespace lockscope {
namespace {

/// Once this many keys are denied, every key is treated as possibly denied.
constexpr qsizetype maxDeniedKeys = 200'000;
constexpr qsizetype maxOversizedKeys = 1000;

Coverage computeCoverage(const PassEnded& pass)
{
    if (pass.countMismatch)
        return Coverage::None;
    if (pass.passKind == ScanPassKind::Names || pass.limitReason != ScanLimitReason::None)
        return Coverage::Names;
    return pass.passKind == ScanPassKind::Matches ? Coverage::Match : Coverage::All;
}

} // namespace

void NodeStore::applyObservation(const Observation& observation)
{
    const auto applyIfSupported = [&](const auto& payload) {
        if constexpr (requires { this->applyPayload(observation, payload); })
            this->applyPayload(observation, payload);
    };
    std::visit(applyIfSupported, observation.payload);
}

void NodeStore::recordDroppedLock(const Observation& observation)
{
    NodeEntry& entry = getOrCreateEntry(observation.source);
    entry.status.hasDroppedLocks = true;
    entry.lastDroppedAt = observation.timestamp.monotonic;
}

void NodeStore::recordOversizedKey(const Observation& observation, const QByteArray& key)
{
    QMap<QByteArray, Instant>& oversizedKeys = getOrCreateEntry(observation.source).status.oversizedKeys;
    if (oversizedKeys.size() < maxOversizedKeys)
        oversizedKeys.insert(key, observation.timestamp.monotonic);
}

bool NodeStore::isOversized(const ObservationSource& source, const QByteArray& key) const
{
    const NodeStatus* status = findStatus(source.keyspace, source.address);
    return status && status->oversizedKeys.contains(key);
}

const NodeStatus* NodeStore::findStatus(int keyspace, const QString& address) const
{
    const auto entry = m_entries.constFind({keyspace, address});
    return entry == m_entries.cend() ? nullptr : &entry->status;
}

QList<NodeStatus> NodeStore::getStatuses() const
{
    QList<NodeStatus> statuses;
    QSet<std::pair<QByteArray, int>> searchedDatabases;
    for (const auto& [index, keyspaceEntry] : getKeyValuePairs(m_keyspaces)) {
        for (const QString& address :
             keyspaceEntry.topology.isDuplicate ? QStringList() : keyspaceEntry.topology.addresses) {
            NodeStatus& status = statuses.emplaceBack(*findStatus(index, address));
            status.hasUncoveredSlots = !status.isReplica && !keyspaceEntry.topology.coversAllKeys;
            status.waiterPoll = keyspaceEntry.waiterPoll;
            searchedDatabases.insert({status.serverId, status.database});
            searchedDatabases.insert(
                {status.address.toUtf8(), status.database}); // Matches a node whose server id is not known yet.
        }
    }
    for (NodeStatus& status : statuses) {
        status.otherDatabases = status.databases;
        if (status.otherDatabases) {
            status.otherDatabases->removeIf([&](int database) {
                return searchedDatabases.contains({status.serverId, database})
                       || searchedDatabases.contains({status.address.toUtf8(), database});
            });
        }
    }
    return statuses;
}

std::optional<TrackingInterval> NodeStore::findTrackingInterval(const ObservationSource& source,
                                                                const QByteArray& key) const
{
    const auto entry = m_entries.constFind({source.keyspace, source.address});
    if (entry == m_entries.cend())
        return std::nullopt;
    for (const auto& [prefix, interval] : getKeyValuePairs(entry->trackingIntervals)) {
        if (key.startsWith(prefix))
            return interval;
    }
    return std::nullopt;
}

Instant NodeStore::getLastResponseTime(const ObservationSource& source) const
{
    return m_entries.value({source.keyspace, source.address}).lastResponseAt;
}

bool NodeStore::wasDenied(const ObservationSource& source, const QByteArray& key) const
{
    const auto entry = m_entries.constFind({source.keyspace, source.address});
    return entry != m_entries.cend() && !entry->deniedKeyHashes.isEmpty()
           && (entry->deniedKeyHashes.size() >= maxDeniedKeys
               || entry->deniedKeyHashes.contains(computeStableHash(key)));
}

bool NodeStore::isInitialScanDone() const
{
    for (const auto& [index, keyspaceEntry] : getKeyValuePairs(m_keyspaces)) {
        for (const QString& address :
             keyspaceEntry.topology.isDuplicate ? QStringList() : keyspaceEntry.topology.addresses) {
            const NodeStatus& node = *findStatus(index, address);
            if (!node.isReplica && (!keyspaceEntry.topology.isSettled || (node.isSearching && !node.isDown())))
                return false;
        }
    }
    return !m_keyspaces.isEmpty();
}

SearchVerdict NodeStore::getVerdict(bool needsEveryDatabase) const
{
    SearchVerdict verdict;
    verdict.gaps.setFlag(SearchVerdict::SearchRunning, m_keyspaces.isEmpty());
    for (const NodeStatus& node : getStatuses()) {
        if (node.isReplica)
            continue;
        verdict.gaps |= node.getVerdict().gaps;
        if (needsEveryDatabase && !node.otherDatabases && node.health == NodeState::Health::Ok)
            verdict.gaps |= SearchVerdict::DatabasesUnknown;
        if (needsEveryDatabase && node.otherDatabases && !node.otherDatabases->isEmpty())
            verdict.gaps |= SearchVerdict::DatabasesNotSearched;
    }
    return verdict;
}

bool NodeStore::isOverflowing() const
{
    return std::ranges::any_of(m_entries, [](const NodeEntry& entry) { return entry.status.hasDroppedLocks; });
}

NodeStore::NodeEntry& NodeStore::getOrCreateEntry(const ObservationSource& source)
{
    NodeEntry& entry = m_entries[{source.keyspace, source.address}];
    if (entry.status.address.isNull()) {
        entry.status.keyspace = source.keyspace;
        entry.status.database = source.database;
        entry.status.address = source.address;
    }
    return entry;
}

void NodeStore::applyPayload(const Observation& observation, const KeyObservation& payload)
{
    NodeEntry& entry = getOrCreateEntry(observation.source);
    if (const KeyReadError* readError = payload.mainKey.getError(); !readError) {
        entry.lastResponseAt = std::max(entry.lastResponseAt, observation.timestamp.monotonic);
        if (!payload.isOnReplica)
            entry.status.oversizedKeys.remove(payload.mainKey.key);
        if (!payload.isOnReplica && !entry.deniedKeyHashes.isEmpty() && entry.deniedKeyHashes.size() < maxDeniedKeys)
            entry.deniedKeyHashes.remove(computeStableHash(payload.mainKey.key));
    } else if (readError->cause == KeyReadError::Cause::Denied && !payload.isOnReplica) {
        entry.status.deniedKeyError = formatReadError(*readError, observation.source);
        entry.lastDeniedAt = observation.timestamp.monotonic;
        if (entry.deniedKeyHashes.size() < maxDeniedKeys)
            entry.deniedKeyHashes.insert(computeStableHash(payload.mainKey.key));
    }
}

void NodeStore::applyPayload(const Observation& observation, const NodeState& state)
{
    NodeEntry& entry = getOrCreateEntry(observation.source);
    NodeStatus& status = entry.status;
    for (const QByteArray& prefix : std::as_const(status.trackedPrefixes)) {
        if (!state.trackedPrefixes.contains(prefix))
            entry.trackingIntervals[prefix].until = entry.lastResponseAt;
    }
    for (const QByteArray& prefix : state.trackedPrefixes) {
        if (status.trackedPrefixes.contains(prefix))
            continue;
        entry.trackingIntervals.removeIf(
            [](QMap<QByteArray, TrackingInterval>::iterator interval) { return interval->until.has_value(); });
        entry.trackingIntervals.insert(prefix, {observation.timestamp.monotonic});
    }
    static_cast<NodeState&>(status) = state;
    status.serverId = observation.source.serverId;
    status.downSince =
        state.isDown() ? std::optional(status.downSince.value_or(observation.timestamp.monotonic)) : std::nullopt;
}

void NodeStore::applyPayload(const Observation& observation, const TopologyObservation& payload)
{
    ObservationSource nodeSource = observation.source;
    m_keyspaces[nodeSource.keyspace].topology = payload;
    m_entries.removeIf([&](decltype(m_entries)::iterator entry) {
        return entry->status.keyspace == nodeSource.keyspace && !payload.addresses.contains(entry->status.address);
    });
    for (const QString& address : payload.addresses) {
        nodeSource.address = address;
        getOrCreateEntry(nodeSource);
    }
}

void NodeStore::applyPayload(const Observation& observation, const WaiterPollResult& pollResult)
{
    m_keyspaces[observation.source.keyspace].waiterPoll = pollResult;
}

void NodeStore::applyPayload(const Observation& observation, const SearchStarted& /*payload*/)
{
    NodeStatus& status = getOrCreateEntry(observation.source).status;
    NodeStatus resetStatus{.keyspace = status.keyspace,
                           .database = status.database,
                           .address = status.address,
                           .serverId = status.serverId,
                           .downSince = status.downSince};
    static_cast<NodeState&>(resetStatus) = status;
    status = resetStatus;
}

void NodeStore::applyPayload(const Observation& observation, const PassProgress& progress)
{
    getOrCreateEntry(observation.source).status.progress = progress;
}

void NodeStore::applyPayload(const Observation& observation, const PassEnded& pass)
{
    NodeEntry& entry = getOrCreateEntry(observation.source);
    NodeStatus& status = entry.status;
    entry.lastResponseAt = std::max(entry.lastResponseAt, pass.startedAt.monotonic);
    status.limitReason = pass.limitReason;
    if (pass.passKind == ScanPassKind::Hashes) {
        status.hasUnreadHashes = pass.countMismatch || pass.hasSkippedKeys;
        status.hashesListedAt = status.hasUnreadHashes ? std::nullopt : std::optional(pass.startedAt);
        return;
    }

    status.coverage = computeCoverage(pass);
    status.countMismatch = pass.countMismatch;
    status.listedAt = pass.countMismatch ? std::nullopt : std::optional(pass.startedAt);
    status.allExaminedAt = pass.countMismatch ? std::nullopt : std::optional(pass.allExaminedSince);
    status.hasUnreadHashes = status.hasUnreadHashes && pass.limitReason == ScanLimitReason::TooManyKeys;
    if (status.coverage == Coverage::All)
        status.hashesListedAt = pass.startedAt;
    else if (pass.limitReason != ScanLimitReason::TooManyKeys)
        status.hashesListedAt.reset();

    // The first pass over all keys skips the keys that the pass by name has just read, so it must not clear these
    // flags.
    if (status.isSearching)
        return;
    // SCAN does not list a deleted key, so no read reports its deletion.
    status.oversizedKeys.removeIf(
        [&pass](QMap<QByteArray, Instant>::iterator readAt) { return *readAt < pass.allExaminedSince.monotonic; });
    if (pass.hasSkippedKeys)
        return;
    if (entry.lastDeniedAt < pass.startedAt.monotonic) {
        status.deniedKeyError.clear();
        entry.deniedKeyHashes.clear();
    }
    if (entry.lastDroppedAt < pass.startedAt.monotonic)
        status.hasDroppedLocks = false;
}

void NodeStore::applyPayload(const Observation& observation, const SearchEnded& searchEnded)
{
    NodeStatus& status = getOrCreateEntry(observation.source).status;
    status.isSearching = false;
    status.progress.reset();
    status.isCancelled = searchEnded.isCancelled;
    status.haveSlotsMoved = searchEnded.haveSlotsMoved;
}

void NodeStore::applyPayload(const Observation& observation, const NodeResponded& /*payload*/)
{
    getOrCreateEntry(observation.source).lastResponseAt = observation.timestamp.monotonic;
}

void NodeStore::applyPayload(const Observation& observation, const Suspended& /*suspended*/)
{
    for (NodeEntry& entry : m_entries) {
        for (TrackingInterval& interval : entry.trackingIntervals)
            interval.since = observation.timestamp.monotonic;
    }
}

} // namespace lockscope
