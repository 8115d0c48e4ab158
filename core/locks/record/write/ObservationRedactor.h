#pragma once

#include "core/locks/inspect/InspectionState.h"

namespace lockscope {

/// Replaces an observation whose values must not be stored with its effect on an InspectionState.
class ObservationRedactor : public QObject {
public:
    /// `inspectionState` must outlive the redactor.
    explicit ObservationRedactor(const InspectionState& inspectionState);

    /// Returns a RedactedObservation if `observation` concerns a key, and otherwise `observation` itself.
    Observation redactObservation(const Observation& observation) const;
    /// Call it after each observation.
    void clearEvents() { m_events.clear(); }

private:
    const InspectionState& m_inspectionState;
    QList<Event> m_events;
};

} // namespace lockscope
