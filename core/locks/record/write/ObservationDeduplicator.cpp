#include "core/locks/record/write/ObservationDeduplicator.h"

namespace lockscope {
namespace {

std::optional<Instant> getHoldStartTime(const LockRecord& record)
{
    return record.history.holdPeriod ? std::optional(record.history.holdPeriod->startedAt) : std::nullopt;
}

/// For two records built from identical bytes, returns whether the elapsed time changed nothing either.
bool isUnchanged(const LockRecord& previousRecord, const LockRecord& currentRecord)
{
    const auto getRecordFields = [](const LockRecord& record) {
        const History& history = record.history;
        const LockState& state = record.getState();
        return std::tuple(record.findings, record.acknowledgedCount, record.mutedCount, record.hasPendingFinding,
                          record.lock.participants.get(), history.stableSince, history.stateHash,
                          &history.getIncidents(), getHoldStartTime(record), state.holders.size(), state.queue.size(),
                          state.waiterCount);
    };
    const auto getHoldFields = [](const HoldPeriod& holdPeriod) {
        return std::tuple(holdPeriod.deadline, holdPeriod.maxLatency, holdPeriod.lease, holdPeriod.countTrend.get(),
                          holdPeriod.hadMajority);
    };
    return getRecordFields(previousRecord) == getRecordFields(currentRecord)
           && (!currentRecord.history.holdPeriod
               || getHoldFields(*previousRecord.history.holdPeriod)
                      == getHoldFields(*currentRecord.history.holdPeriod));
}

bool mayBeData(const RecordPtr& record)
{
    return record && std::ranges::any_of(record->lock.nodeLocks, &NodeLockState::isOnlyPossible);
}

} // namespace

ObservationDeduplicator::ObservationDeduplicator(const InspectionState& inspectionState, BlockBuilder& blockBuilder)
    : m_inspectionState(inspectionState)
    , m_blockBuilder(blockBuilder)
    , m_redactor(inspectionState)
{
    resetTrackedLocks();
}

void ObservationDeduplicator::processObservation(const Observation& observation)
{
    const auto* keyObservation = std::get_if<KeyObservation>(&observation.payload);
    keyObservation ? processKeyObservation(observation, *keyObservation) : processOtherObservation(observation);
    m_redactor.clearEvents();
}

void ObservationDeduplicator::processOtherObservation(const Observation& observation)
{
    const ObservationSource& source = observation.source;
    if (const auto* participants = std::get_if<ParticipantsObservation>(&observation.payload)) {
        if (const auto trackedLock =
                m_trackedLocks.find(m_inspectionState.locks().makeLockId(participants->key, source.keyspace));
            trackedLock != m_trackedLocks.end()) {
            flushDeferredReads(*trackedLock);
            trackedLock->record = m_inspectionState.locks().findRecord(trackedLock.key());
        }
    } else if (std::holds_alternative<InspectorSettings>(observation.payload)) {
        for (TrackedLock& trackedLock : m_trackedLocks)
            flushDeferredReads(trackedLock);
        resetTrackedLocks();
    } else if (const Instant lastResponseAt = m_inspectionState.nodes().getLastResponseTime(source);
               std::holds_alternative<NodeState>(observation.payload) && lastResponseAt != Instant()) {
        forwardObservation({source, observation.timestamp.withInstant(lastResponseAt), NodeResponded()});
    }
    forwardObservation(observation);
}

void ObservationDeduplicator::processKeyObservation(const Observation& observation,
                                                    const KeyObservation& keyObservation)
{
    const LockStore& store = m_inspectionState.locks();
    const LockId id = store.makeLockId(keyObservation.mainKey.key, observation.source.keyspace);
    const RecordPtr currentRecord = store.findRecord(id);
    TrackedLock& trackedLock = m_trackedLocks[id];
    const RecordPtr previousRecord = std::exchange(trackedLock.record, currentRecord);
    const bool isRedacted = mayBeData(previousRecord) || mayBeData(currentRecord);
    if (!currentRecord || currentRecord->goneAt || keyObservation.isOnReplica) {
        if (!keyObservation.isOnReplica || previousRecord != currentRecord) {
            flushDeferredReads(trackedLock);
            forwardObservation(isRedacted || decodeNodeLock(observation, m_inspectionState.rules()).isOnlyPossible()
                                   ? m_redactor.redactObservation(observation)
                                   : observation);
        }
        if (!currentRecord || currentRecord->goneAt)
            m_trackedLocks.remove(id);
        return;
    }

    trackedLock.latestReads.resize(store.setSize());
    LatestRead& latestRead = trackedLock.latestReads[observation.source.keyspace % store.setSize()];
    EncodedValue encoded = encodeValue(observation);
    const bool isSame = previousRecord && encoded.encodedFields == latestRead.encoded.encodedFields
                        && getHoldStartTime(*previousRecord) == getHoldStartTime(*currentRecord);
    // Each denial counts against the node, and the initial scan reports each lock as it was last read.
    const bool isDenied =
        keyObservation.mainKey.getError() && keyObservation.mainKey.getError()->cause == KeyReadError::Cause::Denied;
    if (isSame && !isDenied && m_inspectionState.isReady() && isUnchanged(*previousRecord, *currentRecord)) {
        latestRead.encoded.timestamps = encoded.timestamps;
        latestRead.isDeferred = !isRedacted;
        return;
    }
    latestRead.isDeferred = latestRead.isDeferred && !isSame; // A renewal does not depend on the previous read.
    flushDeferredReads(trackedLock);
    m_blockBuilder.addEntry(isRedacted ? encodeValue(m_redactor.redactObservation(observation)) : encoded, false,
                            observation.timestamp.epochMs);
    if (!isSame)
        latestRead.encoded = std::move(encoded);
}

void ObservationDeduplicator::resetTrackedLocks()
{
    m_trackedLocks.clear();
    for (const RecordPtr& record : m_inspectionState.locks().records()) {
        if (!record->goneAt)
            m_trackedLocks[record->lock.id].record = record;
    }
}

void ObservationDeduplicator::removeUntrackedLocks()
{
    m_trackedLocks.removeIf([this](QHash<LockId, TrackedLock>::iterator trackedLock) {
        return !m_inspectionState.locks().isTracked(trackedLock.key());
    });
}

Instant ObservationDeduplicator::getOldestReadTime() const
{
    Instant oldestReadTime = Instant::max();
    for (const RecordPtr& record : m_inspectionState.locks().records()) {
        if (!record->goneAt && !record->lock.isStale())
            oldestReadTime = std::min(oldestReadTime, record->getOldestReadTime());
    }
    return oldestReadTime == Instant::max() ? Instant() : oldestReadTime;
}

void ObservationDeduplicator::forwardObservation(const Observation& observation)
{
    m_blockBuilder.addEntry(encodeValue(observation), false, observation.timestamp.epochMs);
}

void ObservationDeduplicator::flushDeferredReads(TrackedLock& trackedLock)
{
    for (LatestRead& latestRead : trackedLock.latestReads) {
        if (std::exchange(latestRead.isDeferred, false))
            m_blockBuilder.addEntry(latestRead.encoded, true, 0);
    }
}

} // namespace lockscope
