#pragma once

#include "core/deployment/Deployment.h"
#include "core/lessons/runtime/LessonServers.h"
#include "core/lessons/runtime/RaceEvent.h"
#include "core/locks/engine/QuorumResult.h"

namespace lockscope {

class RaceClient;

/// Executes one version of a race step by step on new private servers. The constructor starts the servers.
class RaceRunner : public QObject {
    Q_OBJECT

public:
    enum class State { Starting, Ready, Busy, Finished, Failed };

    explicit RaceRunner(Race race, QObject* parent = nullptr);

    const Race& race() const { return m_race; }
    State state() const { return m_state; }
    /// In the Failed state, the cause. In the Finished state, how the final state differs from the lesson's
    /// expectation, or an empty string.
    const QString& errorMessage() const { return m_errorMessage; }
    /// A read-only deployment of the nodes that store the lock. Null in the Starting state.
    Deployment* deployment() const { return m_deployment.get(); }

    const QList<RaceEvent>& events() const { return m_events; }
    RaceEvent::LaneStates getLaneStates() const;
    /// The last value read from the key "counter".
    qint64 counter() const { return m_counter; }
    /// The number of counter increments that the clients assume they have made.
    int jobCount() const { return m_jobCount; }

    /// In the Ready state, executes the next step whose conditions are met.
    void advanceStep();
    /// Queues a step that the learner has chosen. Ignored until the lesson's last step has completed.
    void enqueueUserStep(const RaceStep& step);

signals:
    void stateChanged();
    /// Emitted when an event is added or modified.
    void eventsChanged();

private:
    void onServersStarted(const Result<void>& startResult);
    void executeNextStep();
    void executeStep(const RaceStep& step);
    void sendStepCommand();
    void startNodes();
    void skipTime();
    void onReply(const Result<Reply>& reply);
    void onQuorumResult(int clientIndex, const QuorumResult& quorumResult);
    void onExpiry(int nodeIndex);
    void onAcquisition(const bool& isAcquired);
    void onStepFinished(const Result<void>& result);
    void onRoles(const QList<Result<Reply>>& roles);
    void onStateReplies(const Result<Replies>& replies);

    bool skipToApplicableStep();
    RaceClient& getStepClient() const;
    QString formatNodeNames() const;
    void recordEvent(RaceEvent event);
    void recordStepLabel(const QString& label);
    void setState(State state);

    Race m_race;
    LessonServers m_servers;
    std::unique_ptr<Deployment> m_deployment;
    QList<RaceClient*> m_clients;

    QList<RaceStep> m_pendingSetup;
    QList<RaceStep> m_pendingSteps;
    RaceStep m_step;
    State m_state = State::Starting;
    bool m_hasConcluded = false;
    QString m_errorMessage;

    QList<RaceEvent> m_events;
    QHash<int, qsizetype> m_renewalRows; ///< Maps a client index to the index of its renewal event.
    lab::Schedule m_labSchedule;
    QMap<int, bool> m_isMaster;
    qint64 m_counter = 0;
    int m_jobCount = 0;
};

} // namespace lockscope
