#include "core/locks/inspect/InspectionState.h"

#include "core/base/Bytes.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/PrintedNames.h"

namespace lockscope {
namespace {

/// If a lock was known to be free at most this long before it was found, its acquisition counts as observed.
constexpr Millis maxDetectionDelay = 2500ms;

const NodeLockState* findNodeLock(const LockRecord* record, int keyspace)
{
    if (!record)
        return nullptr;
    const auto nodeLock = std::ranges::find(record->lock.nodeLocks, keyspace, &NodeLockState::keyspace);
    return nodeLock == record->lock.nodeLocks.end() ? nullptr : &*nodeLock;
}

/// Returns the error of an unreadable companion that may still contain the holders of `previous`, which `nodeLock` no
/// longer has. Returns null if there is none.
const KeyReadError* findCompanionError(const KeyObservation& keyObservation, const NodeLockState& nodeLock,
                                       const NodeLockState* previous)
{
    const auto unreadableCompanion = std::ranges::find_if(keyObservation.companions, &KeyReadResult::getError);
    const bool hasVerifiedHolder = nodeLock.lock && !nodeLock.lock->isUnverified && !nodeLock.lock->holders.isEmpty();
    if (unreadableCompanion == keyObservation.companions.end() || hasVerifiedHolder || !previous || !previous->lock
        || previous->lock->isUnverified)
        return nullptr;
    return mayRemainInCompanion(*previous->lock, nodeLock.snapshot) ? unreadableCompanion->getError() : nullptr;
}

} // namespace

InspectionState::InspectionState(int setSize, LockRules rules, Thresholds thresholds, SearchSettings search)
    : m_rules(std::move(rules))
    , m_search(std::move(search))
    , m_locks(setSize, std::move(thresholds))
{
}

bool InspectionState::applyObservation(const Observation& observation)
{
    if (const auto* payload = std::get_if<KeyObservation>(&observation.payload)) {
        const bool wasDenied = m_nodes.wasDenied(observation.source, payload->mainKey.key);
        m_nodes.applyObservation(observation);
        if (isOversizedLockCandidate(*payload, m_rules))
            m_nodes.recordOversizedKey(observation, payload->mainKey.key);
        return applyKeyObservation(observation, *payload, wasDenied);
    }
    if (const auto* payload = std::get_if<ParticipantsObservation>(&observation.payload)) {
        m_locks.applyParticipants(m_locks.makeLockId(payload->key, observation.source.keyspace), payload->participants,
                                  observation.timestamp);
        return false;
    }

    if (const auto* redacted = std::get_if<RedactedObservation>(&observation.payload)) {
        applyRedacted(observation, *redacted);
        return false;
    }
    if (const auto* settings = std::get_if<InspectorSettings>(&observation.payload))
        applySettings(*settings, observation.timestamp);
    else if (const auto* scanProgress = std::get_if<InitialScanProgress>(&observation.payload))
        m_isReady = scanProgress->isFinished;
    recordEvents(observation);
    m_nodes.applyObservation(observation);
    m_locks.purgeGoneLocks(observation.timestamp.monotonic);

    const ObservationSource& source = observation.source;
    if (const auto* payload = std::get_if<TopologyObservation>(&observation.payload); payload && payload->isDuplicate)
        m_locks.removeLocksIf([&](const LockRecord& record) { return record.lock.id.keyspace == source.keyspace; });
    if (std::holds_alternative<NodeState>(observation.payload) && m_locks.setSize() == 1
        && source.serverId != source.address.toUtf8()) { // Behind two tunnels, one address can refer to two servers.
        QList<int>& aliasKeyspaces = m_aliasKeyspaces[{computeStableHash(source.serverId), source.database}];
        if (!aliasKeyspaces.contains(source.keyspace))
            aliasKeyspaces += source.keyspace;
        m_hasAliases = m_hasAliases || aliasKeyspaces.size() > 1;
    }
    return false;
}

SearchVerdict InspectionState::getVerdict() const
{
    SearchVerdict verdict = m_nodes.getVerdict(m_search.includesAllDatabases);
    if (m_locks.counts().unverifiedCount > 0)
        verdict.gaps |= SearchVerdict::LocksUnreadable;
    return verdict;
}

InspectionState::Snapshot InspectionState::takeSnapshot() const
{
    return {getSettings(), m_isReady, m_locks.takeSnapshot(), m_nodes, m_replacedMasters, m_aliasKeyspaces};
}

void InspectionState::restore(const Snapshot& snapshot, Timeline timeline)
{
    m_rules = snapshot.settings.rules;
    m_search = snapshot.settings.search;
    m_isReady = snapshot.isReady;
    m_nodes = snapshot.nodes;
    m_replacedMasters = snapshot.replacedMasters;
    m_aliasKeyspaces = snapshot.aliasKeyspaces;
    m_hasAliases = std::ranges::any_of(m_aliasKeyspaces,
                                       [](const QList<int>& aliasKeyspaces) { return aliasKeyspaces.size() > 1; });
    m_locks.restore(snapshot.locks, snapshot.settings.thresholds, std::move(timeline));
}

void InspectionState::applySettings(const InspectorSettings& settings, Timestamp time)
{
    if (std::exchange(m_rules, settings.rules) != settings.rules) {
        // A key that the new rules exclude is removed without a release event.
        m_locks.removeLocksIf([this](const LockRecord& record) {
            return record.lock.exists() && !recogniseLock(record.lock.getLeadingNode().snapshot, m_rules);
        });
    }
    if (std::exchange(m_search, settings.search) != settings.search)
        m_locks.removeLocksIf(
            [this](const LockRecord& record) { return !matchesSearch(m_search.matchPatterns, record.lock.id.key); });
    m_locks.setThresholds(settings.thresholds, time.epochMs);
}

bool InspectionState::applyKeyObservation(const Observation& observation, const KeyObservation& keyObservation,
                                          bool wasDenied)
{
    NodeLockState nodeLock = decodeNodeLock(observation, m_rules);
    const bool isLock = nodeLock.lock.has_value();
    const RecordPtr existing = m_locks.findRecord(m_locks.makeLockId(keyObservation.mainKey.key, nodeLock.keyspace));
    if (!existing && (!isLock || isTrackedInAlias(nodeLock)))
        return isLock;

    if (const KeyReadError* companionError =
            findCompanionError(keyObservation, nodeLock, findNodeLock(existing.get(), nodeLock.keyspace))) {
        nodeLock.state = NodeLockState::State::Unknown;
        nodeLock.errorMessage = formatReadError(*companionError, observation.source);
        nodeLock.lock.reset();
    }
    if (!nodeLock.lock && (nodeLock.snapshot.mainKey.exists() || !nodeLock.snapshot.companions.isEmpty()))
        nodeLock.snapshot = toLockSnapshot(std::get<KeyObservation>(stripValues(observation, m_rules).payload));

    if (keyObservation.isOnReplica) {
        m_locks.applyReplicaRead(nodeLock, observation.timestamp);
        return isLock;
    }
    ReadContext readContext = buildReadContext(observation, nodeLock, existing.get());
    readContext.mayBeDetectedLate =
        nodeLock.lock && (wasDenied || mayBeDetectedLate(keyObservation, readContext, nodeLock, existing.get()));
    if (!m_locks.applyRead(nodeLock, readContext)) {
        const bool isFirstOverflow = !m_nodes.isOverflowing();
        m_nodes.recordDroppedLock(observation);
        if (isFirstOverflow)
            addEvent(observation, {.kind = Event::Kind::Overflow});
    }
    return isLock;
}

void InspectionState::applyRedacted(const Observation& observation, const RedactedObservation& redacted)
{
    if (!observation.source.address.isEmpty()) {
        const KeyReadResult mainKey = redacted.readError ? KeyReadResult{redacted.key, *redacted.readError}
                                                         : KeyReadResult{redacted.key, KeyAbsent()};
        m_nodes.applyObservation({observation.source, observation.timestamp, KeyObservation{mainKey}});
    }
    if (redacted.isOversized)
        m_nodes.recordOversizedKey(observation, redacted.key);
    if (redacted.isDropped)
        m_nodes.recordDroppedLock(observation);
    m_locks.applyRecord(redacted.record, redacted.events, observation.timestamp.monotonic);
}

/// A lock has one record, in the keyspace that found it first, for as long as that keyspace can read it.
bool InspectionState::isTrackedInAlias(const NodeLockState& nodeLock)
{
    for (const int aliasKeyspace :
         m_hasAliases ? m_aliasKeyspaces.value({nodeLock.serverHash, nodeLock.database}) : QList<int>()) {
        const RecordPtr record = m_locks.findRecord({nodeLock.snapshot.mainKey.key, aliasKeyspace});
        if (record && record->lock.isStale())
            m_locks.removeLock(record->lock.id);
        else if (record && !record->goneAt)
            return true;
    }
    return false;
}

void InspectionState::recordEvents(const Observation& observation)
{
    const ObservationSource& source = observation.source;
    const QByteArray address = source.address.toUtf8();
    if (const auto* nodeState = std::get_if<NodeState>(&observation.payload)) {
        const NodeStatus* previousStatus = m_nodes.findStatus(source.keyspace, source.address);
        const bool isHealthKnown =
            nodeState->health != NodeState::Health::Connecting && nodeState->health != NodeState::Health::Unrecorded;
        const bool wasDown = previousStatus && previousStatus->isDown();
        if (!nodeState->isReplica && isHealthKnown && nodeState->isDown() != wasDown) {
            addEvent(observation, {.kind = wasDown ? Event::Kind::NodeUp : Event::Kind::NodeDown,
                                   .lock = {address},
                                   .detail = nodeState->error});
        }
    } else if (const auto* failover = std::get_if<FailedOver>(&observation.payload)) {
        m_replacedMasters.insert(source.address);
        m_replacedMasters.remove(failover->newMaster);
        addEvent(observation, {.kind = Event::Kind::Failover, .lock = {address}, .detail = failover->newMaster});
    } else if (const auto* suspended = std::get_if<Suspended>(&observation.payload)) {
        addEvent(observation, {.kind = Event::Kind::Gap, .duration = suspended->duration});
    } else if (const auto* lockWrite = std::get_if<LockWritten>(&observation.payload)) {
        addEvent(observation, {.kind = Event::Kind::Written, .lock = {lockWrite->key}, .detail = lockWrite->summary});
    }
}

void InspectionState::addEvent(const Observation& observation, Event event)
{
    event.time = observation.timestamp.monotonic;
    event.epochMs = observation.timestamp.epochMs;
    event.lock = m_locks.makeLockId(event.lock.key, observation.source.keyspace);
    m_locks.addEvent(event);
}

ReadContext InspectionState::buildReadContext(const Observation& observation, const NodeLockState& nodeLock,
                                              const LockRecord* existing) const
{
    const NodeStatus& node = *m_nodes.findStatus(nodeLock.keyspace, nodeLock.address);
    ReadContext readContext{.requestedAt = observation.timestamp.monotonic,
                            .epochMs = observation.timestamp.epochMs,
                            .maxLatency = nodeLock.maxLatency,
                            .mayEvict = !node.evictionPolicy.isEmpty()};
    const NodeLockState* previous = findNodeLock(existing, nodeLock.keyspace);
    if (previous && !previous->address.isEmpty()) {
        readContext.isOtherServer = previous->serverHash != nodeLock.serverHash;
        if (previous->address != nodeLock.address && m_replacedMasters.contains(previous->address))
            readContext.newMaster = nodeLock.address;
        // No change was missed only if tracking began before the previous read.
        const std::optional<TrackingInterval> interval =
            m_nodes.findTrackingInterval(observation.source, nodeLock.snapshot.mainKey.key);
        if (interval && interval->since <= previous->readAt && !readContext.isOtherServer)
            readContext.trackedUntil = interval->until.value_or(readContext.requestedAt);
    }
    return readContext;
}

/// Whether a new holder in `nodeLock` may have acquired the lock long before it was observed.
bool InspectionState::mayBeDetectedLate(const KeyObservation& keyObservation, const ReadContext& readContext,
                                        const NodeLockState& nodeLock, const LockRecord* existing) const
{
    const NodeStatus& node = *m_nodes.findStatus(nodeLock.keyspace, nodeLock.address);
    const KeySnapshot& mainKey = nodeLock.snapshot.mainKey;
    const bool isTracked = existing && !existing->goneAt;
    if (!isTracked && (node.isSearching || node.hasDroppedLocks))
        return true;

    // The latest time at which this holder would have been detected if it had existed.
    std::optional<Instant> seenAt = existing ? std::optional(existing->getOldestReadTime()) : std::nullopt;
    const bool isCovered = node.coverage != Coverage::Names || nameSuggestsLock(mainKey.key, m_rules);
    const std::optional<Timestamp> listedAt = keyObservation.wasData          ? node.allExaminedAt
                                              : isCovered                     ? node.listedAt
                                              : mainKey.type == KeyType::Hash ? node.hashesListedAt
                                                                              : std::nullopt;
    if (listedAt && !isTracked)
        seenAt = std::max(listedAt->monotonic, seenAt.value_or(Instant()));
    if (seenAt && readContext.requestedAt - *seenAt <= maxDetectionDelay)
        return false;

    // A push may be the renewal of a lock that was acquired before tracking began, but not after a full lease has
    // elapsed.
    const std::optional<TrackingInterval> interval =
        m_nodes.findTrackingInterval({.keyspace = nodeLock.keyspace, .address = nodeLock.address}, mainKey.key);
    if (!interval || interval->until)
        return true;
    return !(seenAt && interval->since <= *seenAt + maxDetectionDelay)
           && !(nodeLock.lock->ttl && readContext.requestedAt - interval->since > *nodeLock.lock->ttl);
}

} // namespace lockscope
