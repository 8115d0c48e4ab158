#include "core/locks/record/write/ObservationRedactor.h"

namespace lockscope {

ObservationRedactor::ObservationRedactor(const InspectionState& inspectionState)
    : m_inspectionState(inspectionState)
{
    connect(&inspectionState.locks(), &LockStore::eventAdded, this, [this](const Event& event) { m_events += event; });
}

Observation ObservationRedactor::redactObservation(const Observation& observation) const
{
    const auto* keyObservation = std::get_if<KeyObservation>(&observation.payload);
    const auto* participants = std::get_if<ParticipantsObservation>(&observation.payload);
    if (!keyObservation && !participants)
        return observation;
    const ObservationSource& source = observation.source;
    RedactedObservation redacted{.key = keyObservation ? keyObservation->mainKey.key : participants->key,
                                 .events = m_events};
    redacted.record =
        m_inspectionState.locks().findRecord(m_inspectionState.locks().makeLockId(redacted.key, source.keyspace));
    if (keyObservation && keyObservation->isOnReplica) // A read from a replica does not affect the search.
        return {{.keyspace = source.keyspace}, observation.timestamp, redacted};
    if (keyObservation && keyObservation->mainKey.getError())
        redacted.readError = *keyObservation->mainKey.getError();
    const NodeStatus* node = m_inspectionState.nodes().findStatus(source.keyspace, source.address);
    redacted.isDropped = !redacted.record && node && node->hasDroppedLocks;
    redacted.isOversized = keyObservation && node && node->oversizedKeys.contains(redacted.key);
    return {source, observation.timestamp, redacted};
}

} // namespace lockscope
