#pragma once

#include "core/lab/ScheduleStep.h"
#include "core/lessons/Lesson.h"

namespace lockscope {

/// One row of the sequence diagram: an event that occurred during execution.
struct RaceEvent {
    /// The state of the client and node lanes after the event.
    struct LaneStates {
        QList<bool> isHolding; ///< Per client, whether the client assumes that it holds the lock.
        QList<bool> hasCrashed;
        QList<int> stoppedNodes;
        QMap<int, bool> isMaster; ///< Per node index, as reported by ROLE. Set only in a race that has a replica.

        bool isContested() const { return isHolding.count(true) > 1; }
    };

    int clientIndex = RaceStep::noClient;
    QString label;                           ///< The command, or a description of the event.
    QMap<int, std::optional<Reply>> replies; ///< Per node index. Nullopt if the node did not respond.
    QList<int> nodeIndices;                  ///< The nodes that an event without a client refers to.
    QString annotation;
    QByteArray script;
    LocalizedText narration;
    int repeatCount = 1;
    LaneStates laneStates;
    QString keysDescription; ///< The keys after the event. Set only for lab steps.
    bool isViolation = false;
    lab::Schedule labSchedule; ///< In a race, the actions that reproduce this state in the lab.
};

/// Converts lab steps to diagram rows.
QList<RaceEvent> convertToRaceEvents(const QList<lab::ScheduleStep>& steps);

/// Creates the event for sending `command`. The label has the script's file name and truncated tokens.
RaceEvent createCommandEvent(int clientIndex, const Command& command, const Race& race);

/// Describes the votes of one Redlock attempt and the calculation of its validity time.
QString describeAttempt(const QuorumResult& quorumResult, const LockSpec& spec);

using lab::getClientName;

/// Describes `event` as text, for screen readers.
QString describeRaceEvent(const RaceEvent& event, const QStringList& nodeNames);

} // namespace lockscope
