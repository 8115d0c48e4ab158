#include "core/script/model/ScriptRunner.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"

namespace lockscope {

QString formatNodeLocation(const Deployment& deployment, const Node& node)
{
    const auto usesNonzeroDatabase = [](const Keyspace* keyspace) { return keyspace->endpoint().database != 0; };
    QString address = node.formatAddress();
    if (std::ranges::any_of(deployment.keyspaces(), usesNonzeroDatabase))
        address = Tr::tr("%1, database %2").arg(address, QString::number(node.endpoint().database));
    return Tr::tr("Node %1 (%2)").arg(deployment.getNodeLabel(&node), address);
}

ScriptRunner::ScriptRunner(QObject* parent)
    : QObject(parent)
{
    m_longRunTimer.setSingleShot(true);
    m_longRunTimer.setInterval(2s);
    connect(&m_longRunTimer, &QTimer::timeout, this, [this] { setState(State::RunningLong); });
}

ScriptRunner::~ScriptRunner() = default;

Debugger* ScriptRunner::getDebugger() const
{
    return qobject_cast<Debugger*>(m_job.get());
}

Deployment* ScriptRunner::deployment() const
{
    return m_deployment;
}

void ScriptRunner::setDeployment(Deployment* deployment)
{
    if (std::exchange(m_deployment, deployment) != deployment)
        m_node = nullptr;
}

void ScriptRunner::setNode(Node* node)
{
    m_node = node;
}

int ScriptRunner::getDatabase() const
{
    return getKeyspace().endpoint().database;
}

Keyspace& ScriptRunner::getKeyspace() const
{
    const QList<Keyspace*>& keyspaces = m_deployment->keyspaces();
    const auto it = std::ranges::find_if(
        keyspaces, [this](const Keyspace* candidate) { return candidate->getNodes().contains(m_node); });
    return it == keyspaces.end() ? *keyspaces.first() : **it;
}

Node& ScriptRunner::getNodeForKeys(const QByteArrayList& keys) const
{
    return m_node && keys.isEmpty() ? *m_node : *getKeyspace().getMasterForKey(keys.value(0));
}

template <class Job>
void ScriptRunner::startJob(std::unique_ptr<Job> job, const ParsedEvalCommand& parsedCommand, RunReport::Mode mode)
{
    m_nodeLocation = formatNodeLocation(*m_deployment, getNodeForKeys(parsedCommand.call.keys));
    m_pendingReport = {.mode = mode, .call = parsedCommand.call};
    connect(job.get(), &Job::finished, this, &ScriptRunner::finishJob);
    m_job = std::move(job);
    setState(mode == RunReport::Mode::Real ? State::Running : State::DryRunning);
}

void ScriptRunner::runOnServer(const ParsedEvalCommand& parsedCommand, ScriptRun::Purpose purpose)
{
    m_longRunTimer.start();
    startJob(std::make_unique<ScriptRun>(parsedCommand, getKeyspace(), m_node, purpose), parsedCommand,
             RunReport::Mode::Real);
}

void ScriptRunner::startDryRun(const ParsedEvalCommand& parsedCommand, DryRunOptions options)
{
    startJob(std::make_unique<DryRun>(parsedCommand, getKeyspace(), options), parsedCommand, RunReport::Mode::Dry);
}

void ScriptRunner::startDebugger(const ParsedEvalCommand& parsedCommand, DryRunOptions options)
{
    auto job = std::make_unique<Debugger>(parsedCommand, getKeyspace(), options);
    connect(job.get(), &Debugger::paused, this, [this] { setState(State::Paused); });
    startJob(std::move(job), parsedCommand, RunReport::Mode::Debug);
}

void ScriptRunner::resumeDebugger(Debugger::StepMode mode)
{
    if (m_state != State::Paused || !getDebugger()->isPaused())
        return;
    getDebugger()->resumeExecution(mode);
    setState(State::DryRunning);
}

void ScriptRunner::stop()
{
    if (!m_job)
        return;
    RunReport report = getDebugger() ? getDebugger()->report() : m_pendingReport;
    report.stack.clear();
    report.reply = report.mode == RunReport::Mode::Real
                       ? fail(Tr::tr("Waiting was cancelled. The script keeps running on the server."),
                              Error::Kind::OutcomeUnknown)
                       : fail(Tr::tr("Stopped. Your server was not modified."), Error::Kind::Rejected);
    finishJob(report);
}

void ScriptRunner::killScript(const Callback<Result<Reply>>& callback)
{
    if (auto* scriptRun = qobject_cast<ScriptRun*>(m_job.get()))
        scriptRun->killScript(callback);
}

void ScriptRunner::finishJob(const RunReport& report)
{
    m_longRunTimer.stop();
    m_job->disconnect(this);
    m_job->setParent(this); // The parent deletes the job if the event loop never processes deleteLater().
    m_job.release()->deleteLater();
    setState(State::Idle);
    emit finished(report);
}

void ScriptRunner::setState(State state)
{
    m_state = state;
    emit stateChanged();
}

} // namespace lockscope
