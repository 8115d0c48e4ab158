#include "core/locks/trace/live/MonitorConnection.h"

namespace lockscope::trace {

MonitorConnection::MonitorConnection(const Node& node)
    : m_address(node.formatAddress())
    , m_monitor(node.openConnection(this, {.shouldReconnect = false, .acceptsPushes = true, .isMonitorAllowed = true}))
    , m_loadConnection(node.openConnection(this, {.shouldReconnect = false}))
{
    connect(m_monitor, &Connection::pushed, this, &MonitorConnection::linesReceived);
    connect(m_monitor, &Connection::stateChanged, this, [this] {
        if (!m_monitor->isReady() && m_stage == Stage::Open)
            closeWithError({.cause = TraceError::Cause::ConnectionLost, .detail = m_monitor->getFailureCause()});
    });
    m_monitor->send({"CLIENT", "ID"}, {this, [this](const Result<Reply>& reply) {
                                           m_monitorClientId = reply.value_or(Reply()).integer;
                                       }});

    m_pollTimer.setTimerType(Qt::PreciseTimer);
    m_pollTimer.callOnTimeout(this, &MonitorConnection::pollLoad);
    m_pollTimer.start(LoadGuard::pollInterval);
    pollLoad();
}

void MonitorConnection::startMonitor()
{
    if (std::exchange(m_stage, Stage::Opening) == Stage::Closed)
        return closeWithError({.cause = TraceError::Cause::Unreachable, .detail = m_lastFailure});
    m_loadGuard.setBaseline();
    m_monitor->send({"MONITOR"}, {this, &MonitorConnection::onMonitor});
}

void MonitorConnection::pollLoad()
{
    constexpr Millis timeout = 2s;
    if (std::exchange(m_isPollPending, true))
        return;
    QList<Command> commands{{"INFO"}};
    if (m_stage == Stage::Open && m_monitorClientId > 0)
        commands += Command{"CLIENT", "LIST", "ID", QByteArray::number(m_monitorClientId)};
    m_loadConnection->sendPipeline(commands, {this, &MonitorConnection::onLoad}, timeout);
}

void MonitorConnection::onLoad(const Result<Replies>& replies)
{
    m_isPollPending = false;
    if (m_stage == Stage::Closed)
        return;
    if (!replies || parseRejection(replies->first())) {
        const QString cause = replies ? parseRejection(replies->first())->cause : m_loadConnection->getFailureCause();
        return closeWithError(
            {.cause = m_stage == Stage::Open ? TraceError::Cause::LoadPollFailed : TraceError::Cause::Unreachable,
             .detail = cause});
    }

    const Reply clientListReply = replies->value(1);
    if (clientListReply.isError()) // Do not retry: each denial adds an entry to the server's ACL log.
        m_monitorClientId = 0;
    m_loadGuard.addSample(parseServerLoad(replies->first(), clientListReply, now().time_since_epoch()));
    if (m_stage == Stage::Checking && m_loadGuard.hasEnoughSamples()) {
        m_stage = Stage::Checked;
        std::optional<TraceError> error = m_loadGuard.checkStartLimits();
        if (error)
            error->node = m_address;
        emit loadChecked(error);
    } else if (const auto error = m_stage == Stage::Open ? m_loadGuard.checkRunningLimits() : std::nullopt) {
        closeWithError(*error);
    }
}

void MonitorConnection::onMonitor(const Result<Reply>& reply)
{
    using enum TraceError::Cause;
    if (m_stage != Stage::Opening)
        return;
    if (!reply)
        return closeWithError({.cause = Unreachable, .detail = m_monitor->getFailureCause()});
    if (const std::optional<ConnectionError> refusal = parseRejection(*reply))
        return closeWithError({.cause = Unreachable, .detail = refusal->cause});
    if (reply->isError())
        return closeWithError({.cause = reply->isError("NOPERM") ? MonitorDenied : MonitorUnavailable});
    m_stage = Stage::Open;
    emit opened(std::nullopt);
}

void MonitorConnection::closeWithError(TraceError error)
{
    error.node = m_address;
    m_lastFailure = error.detail;
    const Stage previousStage = std::exchange(m_stage, Stage::Closed);
    m_pollTimer.stop();
    m_monitor->close({});
    m_loadConnection->close({});
    if (previousStage == Stage::Checking)
        emit loadChecked(error);
    else if (previousStage == Stage::Opening)
        emit opened(error);
    else if (previousStage == Stage::Open)
        emit stopped(error);
}

} // namespace lockscope::trace
