#include "core/lessons/runtime/RaceRunner.h"

#include "core/base/BundledScript.h"
#include "core/base/Tr.h"
#include "core/demo/Subscriber.h"
#include "core/lessons/runtime/RaceClient.h"
#include "core/sandbox/ReplyPoller.h"

namespace lockscope {
namespace {

Profile buildLockProfile(const Race& race, const QList<Endpoint>& endpoints)
{
    Profile profile{.isRedlock = race.isRedlock, .rules = {.locks = {{.pattern = "lock:*"}}}, .isNewlyStarted = true};
    for (const int nodeIndex : race.lockNodes) {
        profile.endpoints.append(endpoints.at(nodeIndex));
        // The lock table has space for one character above each node indicator of a Redlock set.
        profile.labels.append(race.isRedlock ? race.nodeNames.at(nodeIndex).right(1) : race.nodeNames.at(nodeIndex));
    }
    return profile;
}

} // namespace

RaceRunner::RaceRunner(Race race, QObject* parent)
    : QObject(parent)
    , m_race(std::move(race))
    , m_servers(int(m_race.nodeNames.size()))
    , m_pendingSetup(m_race.setup)
    , m_pendingSteps(m_race.steps)
{
    m_servers.startAll({this, &RaceRunner::onServersStarted});
}

RaceEvent::LaneStates RaceRunner::getLaneStates() const
{
    RaceEvent::LaneStates laneStates{.isMaster = m_isMaster};
    for (int i = 0; i < m_race.clientCount; ++i) {
        laneStates.isHolding.append(i < m_clients.size() && m_clients[i]->assumesLockHeld());
        laneStates.hasCrashed.append(i < m_clients.size() && m_clients[i]->hasCrashed());
    }
    for (int nodeIndex = 0; nodeIndex < m_race.nodeNames.size(); ++nodeIndex) {
        if (!m_servers.getServer(nodeIndex).isRunning())
            laneStates.stoppedNodes.append(nodeIndex);
    }
    return laneStates;
}

void RaceRunner::advanceStep()
{
    if (m_state == State::Ready)
        executeNextStep();
}

void RaceRunner::executeNextStep()
{
    setState(State::Busy);
    executeStep(m_pendingSteps.takeFirst());
}

void RaceRunner::enqueueUserStep(const RaceStep& step)
{
    if (!m_hasConcluded)
        return;
    m_pendingSteps.append(step);
    if (m_state == State::Finished)
        executeNextStep();
}

void RaceRunner::onServersStarted(const Result<void>& startResult)
{
    if (!startResult)
        return onStepFinished(startResult);
    for (int clientIndex = 0; clientIndex < m_race.clientCount; ++clientIndex) {
        m_clients.append(new RaceClient(m_race, m_servers.getEndpoints(), this));
        connect(&m_clients.last()->lock(), &Redlock::quorumRequestFinished, this,
                [this, clientIndex](const QuorumResult& quorumResult) { onQuorumResult(clientIndex, quorumResult); });
    }
    for (const int nodeIndex : std::as_const(m_race.lockNodes)) { // A lease may expire between steps.
        auto* expirySubscriber = new Subscriber({&m_servers.getConnection(nodeIndex)}, "__keyevent@0__:expired");
        expirySubscriber->setParent(this);
        connect(expirySubscriber, &Subscriber::notified, this, [this, nodeIndex] { onExpiry(nodeIndex); });
    }
    m_servers.getConnection(m_race.counterNode).send({"SET", "counter", "0"}, {});
    onStepFinished({});
}

void RaceRunner::executeStep(const RaceStep& step)
{
    using enum RaceStep::Action;
    m_step = step;
    if (step.labAction && m_state != State::Starting)
        m_labSchedule.append(*step.labAction);
    switch (step.action) {
    case Send:
        return sendStepCommand();
    case Lock:
        return getStepClient().acquireLock({this, &RaceRunner::onAcquisition});
    case Unlock:
        return getStepClient().releaseLock({this, [this](bool) { onStepFinished({}); }});
    case Start:
        return startNodes();
    case SkipTime:
        return skipTime();
    case Replicate:
        recordStepLabel(Tr::tr("%1 becomes a replica of %2")
                            .arg(m_race.nodeNames[step.nodeIndices[0]], m_race.nodeNames[step.nodeIndices[1]]));
        return m_servers.startReplication(step.nodeIndices[0], step.nodeIndices[1],
                                          {this, &RaceRunner::onStepFinished});
    case Wait:
        recordStepLabel(Tr::tr("%1 elapsed").arg(formatDuration(step.duration)));
        return QTimer::singleShot(step.duration, Qt::PreciseTimer, this, [this] { onStepFinished({}); });
    case Enter: {
        const Reply enterReply = getStepClient().enterMutex(step.mutexName);
        getStepClient().storeReply(step, enterReply);
        recordStepLabel(
            (isGranted(enterReply) ? Tr::tr("enters %1") : Tr::tr("fails to acquire %1")).arg(QString(step.mutexName)));
        break;
    }
    case Leave:
        getStepClient().leaveMutex(step.mutexName);
        getStepClient().storeReply(step, {});
        recordStepLabel(Tr::tr("leaves %1").arg(QString(step.mutexName)));
        break;
    case Crash:
        getStepClient().simulateCrash();
        recordStepLabel(Tr::tr("crashes"));
        break;
    case Stop:
        for (const int nodeIndex : step.nodeIndices)
            m_servers.getServer(nodeIndex).kill();
        recordStepLabel(Tr::tr("Killed: %1").arg(formatNodeNames()));
        break;
    case Narrate:
        getStepClient().storeReply(step, {});
        recordStepLabel(step.narration.toString().remove(u'`'));
        break;
    }
    onStepFinished({});
}

void RaceRunner::sendStepCommand()
{
    const int nodeIndex = m_step.nodeIndices.first();
    m_step.command = getStepClient().expandVariables(m_step.command);
    Connection& connection = m_step.clientIndex == RaceStep::noClient ? m_servers.getConnection(nodeIndex)
                                                                      : getStepClient().getConnection(nodeIndex);
    connection.send(m_step.command, {this, &RaceRunner::onReply}, 30s);
}

void RaceRunner::startNodes()
{
    QList<Callback<Result<void>>> callbacks =
        gatherFirstError(m_step.nodeIndices.size() * (1 + m_clients.size()), {this, &RaceRunner::onStepFinished});
    for (const int nodeIndex : std::as_const(m_step.nodeIndices)) {
        m_servers.getServer(nodeIndex).start(callbacks.takeLast());
        for (const RaceClient* client : std::as_const(m_clients))
            pollUntil(client->getConnection(nodeIndex), {"PING"}, "PONG", callbacks.takeLast());
    }
    recordStepLabel(Tr::tr("Restarted, empty: %1").arg(formatNodeNames()));
}

void RaceRunner::skipTime()
{
    // Leases are long to allow for discussion between steps, so the TTLs are reduced instead of waiting for expiry.
    MasterConnections masters;
    for (const int nodeIndex : std::as_const(m_race.lockNodes))
        masters.append(&m_servers.getConnection(nodeIndex));
    const QByteArray script = loadBundledScript("lessons/fast-forward");
    recordEvent({.label = Tr::tr("%1 elapsed").arg(formatDuration(m_step.duration)),
                 .annotation = Tr::tr("fast-forward: PEXPIRE reduces every TTL by that time"),
                 .narration = m_step.narration});
    sendQuorumRequest(masters, {"EVAL", script, "0", QByteArray::number(qint64(m_step.duration.count()))}, 10s,
                      {this, [this](const QuorumResult&) { onStepFinished({}); }});
}

void RaceRunner::onReply(const Result<Reply>& reply)
{
    const Reply replyOrNil = reply.value_or(Reply());
    getStepClient().storeReply(m_step, replyOrNil);
    m_jobCount += m_step.isIncrement && isGranted(replyOrNil) ? 1 : 0;

    RaceEvent event = createCommandEvent(m_step.clientIndex, m_step.command, m_race);
    event.replies.insert(m_step.nodeIndices.first(), reply ? std::optional(replyOrNil) : std::nullopt);
    event.narration = m_step.narration;
    recordEvent(event);
    onStepFinished({});
}

void RaceRunner::onQuorumResult(int clientIndex, const QuorumResult& quorumResult)
{
    RaceEvent event = createCommandEvent(clientIndex, quorumResult.command, m_race);
    for (qsizetype i = 0; i < quorumResult.replies.size(); ++i)
        event.replies.insert(m_race.lockNodes.at(i), quorumResult.replies[i]);

    const LockSpec& spec = m_race.lock;
    const QByteArray& owner = m_clients[clientIndex]->lock().owner();
    if (quorumResult.command == spec.buildRenewCommand(owner, 1)) {
        event.annotation = Tr::tr("watchdog");
        // Identical renewals of a hold share one row, so that they do not displace the other events.
        const auto it = m_renewalRows.constFind(clientIndex);
        if (it != m_renewalRows.cend() && m_events[*it].replies == event.replies) {
            ++m_events[*it].repeatCount;
            emit eventsChanged();
            return;
        }
        m_renewalRows[clientIndex] = m_events.size();
        return recordEvent(event);
    }

    m_renewalRows.remove(clientIndex);
    event.narration = m_step.narration;
    if (quorumResult.command != spec.buildReleaseCommand(owner))
        event.annotation = m_race.isRedlock ? describeAttempt(quorumResult, spec) : QString();
    else if (m_step.action == RaceStep::Action::Lock)
        event.annotation = Tr::tr("clean-up of the failed attempt");
    recordEvent(event);
}

void RaceRunner::onExpiry(int nodeIndex)
{
    const QString label = Tr::tr("A lease expires");
    if (m_state == State::Busy && m_step.action == RaceStep::Action::SkipTime)
        return;                                               // The SkipTime row already shows the expiry.
    if (m_events.isEmpty() || m_events.last().label != label) // Each master of a Redlock set reports the same expiry.
        recordEvent({.label = label, .nodeIndices = m_race.isRedlock ? QList<int>() : QList{nodeIndex}});
}

void RaceRunner::onAcquisition(const bool& isAcquired)
{
    if (!isAcquired && getStepClient().assumesLockHeld())
        recordStepLabel(Tr::tr("holds the lock already"));
    onStepFinished({});
}

void RaceRunner::onStepFinished(const Result<void>& result)
{
    if (!result) {
        m_errorMessage = result.error().message;
        return setState(State::Failed);
    }
    if (!m_pendingSetup.isEmpty())
        return executeStep(m_pendingSetup.takeFirst());

    const bool hasReplica =
        std::ranges::count(m_race.setup + m_race.steps, RaceStep::Action::Replicate, &RaceStep::action) > 0;
    const auto callbacks =
        gatherResults<Result<Reply>>(hasReplica ? m_race.lockNodes.size() : 0, {this, &RaceRunner::onRoles});
    for (qsizetype i = 0; i < callbacks.size(); ++i)
        m_servers.getConnection(m_race.lockNodes.at(i)).send({"ROLE"}, callbacks.at(i));
}

void RaceRunner::onRoles(const QList<Result<Reply>>& roles)
{
    for (qsizetype i = 0; i < roles.size(); ++i)
        m_isMaster[m_race.lockNodes.at(i)] = roles.at(i).value_or(Reply())[0].bytes == "master";

    if (m_state == State::Starting) {
        m_events.clear();
        m_renewalRows.clear();
        m_deployment = std::make_unique<Deployment>(buildLockProfile(m_race, m_servers.getEndpoints()));
    } else if (!m_events.isEmpty()) {
        m_events.last().laneStates = getLaneStates();
    }
    emit eventsChanged();

    QList<Command> commands{{"GET", "counter"}};
    if (!skipToApplicableStep() && !m_hasConcluded)
        commands += getAssertionCommands(m_race.assertions);
    m_servers.getConnection(m_race.counterNode).sendPipeline(commands, {this, &RaceRunner::onStateReplies});
}

void RaceRunner::onStateReplies(const Result<Replies>& replies)
{
    if (replies)
        m_counter = replies->first().bytes.toLongLong();
    if (!m_pendingSteps.isEmpty())
        return m_hasConcluded ? executeNextStep() : setState(State::Ready);

    if (!std::exchange(m_hasConcluded, true)) {
        m_errorMessage = replies ? describeMismatch(m_race.assertions, replies->mid(1)) : replies.error().message;
        if (m_errorMessage.isEmpty() && m_jobCount != m_race.expectedJobCount)
            m_errorMessage =
                Tr::tr("Jobs done: %1, where the lesson expects %2.").arg(m_jobCount).arg(m_race.expectedJobCount);
    }
    setState(State::Finished);
}

bool RaceRunner::skipToApplicableStep()
{
    const auto isApplicable = [this](const RaceStep& step) {
        return step.clientIndex == RaceStep::noClient
               || (!m_clients[step.clientIndex]->hasCrashed()
                   && m_clients[step.clientIndex]->meetsConditions(step.conditions));
    };
    while (!m_pendingSteps.isEmpty() && !isApplicable(m_pendingSteps.first()))
        m_pendingSteps.removeFirst();
    return !m_pendingSteps.isEmpty();
}

RaceClient& RaceRunner::getStepClient() const
{
    return *m_clients.at(std::max(m_step.clientIndex,
                                  0)); // A step without a client sets no variable, so client 0 is a safe placeholder.
}

QString RaceRunner::formatNodeNames() const
{
    QStringList names;
    for (const int nodeIndex : m_step.nodeIndices)
        names.append(m_race.nodeNames.at(nodeIndex));
    return names.join(", ");
}

void RaceRunner::recordEvent(RaceEvent event)
{
    event.laneStates = getLaneStates();
    event.labSchedule = m_labSchedule;
    m_events.append(std::move(event));
    if (m_state != State::Starting)
        emit eventsChanged();
}

void RaceRunner::recordStepLabel(const QString& label)
{
    recordEvent({.clientIndex = m_step.clientIndex,
                 .label = label,
                 .nodeIndices = m_step.nodeIndices,
                 .narration = m_step.narration});
}

void RaceRunner::setState(State state)
{
    m_state = state;
    emit stateChanged();
}

} // namespace lockscope
