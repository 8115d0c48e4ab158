#pragma once

#include "core/lab/CommandCache.h"

namespace lockscope::lab {

/// One executed action and its effects.
struct ScheduleStep {
    /// The result of the action for its client.
    enum class Outcome {
        None,
        Acquired,
        Refused,
        Reentered,
        ReentryRefused,
        ReleasedInnerHold,
        Released,
        Renewed,
        LockLost,
        WriteAccepted,
        WriteRefused
    };

    struct InvariantViolation {
        ViolationKind violationKind = ViolationKind::BothHold;
        int affectedClient = noClient; ///< The other client involved in the violation, or noClient.
        bool isDueToMissingRenewal = false;
    };

    /// The state of a client after the step.
    struct ClientSummary {
        bool isInCriticalSection = false;
        bool hasCrashed = false;
        std::optional<double> fencingToken;
    };

    ScheduleAction action;
    std::optional<Fault> fault; ///< The fault that made this step possible, if any.
    QByteArray function;
    int line = 0;
    Command command; ///< Empty if the step had no round trip.
    Reply reply;
    Outcome outcome = Outcome::None;
    QByteArrayList expiredKeys;
    QList<InvariantViolation> violations;

    // Only executeSchedule() sets the following members.
    ModelKeyspace keys;
    QList<ClientSummary> clients;
};

} // namespace lockscope::lab
