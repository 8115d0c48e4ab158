#pragma once

#include "core/script/dryrun/Debugger.h"
#include "core/script/run/ScriptRun.h"

namespace lockscope {

class Deployment;

/// Formats `node` as "Node A (127.0.0.1:6379)". The database is included unless every keyspace uses database 0.
QString formatNodeLocation(const Deployment& deployment, const Node& node);

/// Runs one script at a time against a deployment: on the server, as a dry run, or in the debugger.
class ScriptRunner : public QObject {
    Q_OBJECT

public:
    enum class State {
        Idle,
        Running,
        RunningLong, ///< A real run has lasted 2 s, so the UI can offer SCRIPT KILL.
        DryRunning,  ///< A dry run is in progress, or the debugger is running between pauses.
        Paused,
    };

    explicit ScriptRunner(QObject* parent = nullptr);
    ~ScriptRunner() override;

    State state() const { return m_state; }
    /// Returns the active debugger, or null if no script is being debugged.
    Debugger* getDebugger() const;

    Deployment* deployment() const;
    void setDeployment(Deployment* deployment);
    /// Selects the target node; null selects the first keyspace. In a Cluster the keys determine the node, and `node`
    /// applies only to a script without keys.
    void setNode(Node* node);
    /// These three functions return the target of the next run, and require a deployment.
    Keyspace& getKeyspace() const;
    Node& getNodeForKeys(const QByteArrayList& keys) const;
    int getDatabase() const;
    /// The formatNodeLocation() of the node that the latest run was sent to, or copied its keys from.
    const QString& nodeLocation() const { return m_nodeLocation; }

    /// These three functions require a deployment and State::Idle. Each run ends by emitting finished().
    void runOnServer(const ParsedEvalCommand& parsedCommand, ScriptRun::Purpose purpose);
    void startDryRun(const ParsedEvalCommand& parsedCommand, DryRunOptions options);
    void startDebugger(const ParsedEvalCommand& parsedCommand, DryRunOptions options);

    void resumeDebugger(Debugger::StepMode mode);
    /// Cancels a dry run or the debugger. For a real run, only stops waiting for the reply: the script continues on the
    /// server.
    void stop();
    void killScript(const Callback<Result<Reply>>& callback);

signals:
    void stateChanged();
    void finished(const lockscope::RunReport& report);

private:
    template <class Job>
    void startJob(std::unique_ptr<Job> job, const ParsedEvalCommand& parsedCommand, RunReport::Mode mode);
    void finishJob(const RunReport& report);
    void setState(State state);

    QPointer<Deployment> m_deployment;
    QPointer<Node> m_node;
    std::unique_ptr<QObject> m_job;
    RunReport m_pendingReport; ///< The basis of the report that stop() emits.
    State m_state = State::Idle;
    QString m_nodeLocation;
    QTimer m_longRunTimer;
};

} // namespace lockscope
