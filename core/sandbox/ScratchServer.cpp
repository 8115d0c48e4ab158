#include "core/sandbox/ScratchServer.h"

#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/redis/Slot.h"
#include "core/sandbox/ReplyPoller.h"

#include <QTimer>

#include <functional>
#include <utility>

namespace lockscope {
namespace {

QByteArrayList buildConfiguration(const ScratchServerOptions& options)
{
    // MIGRATE is the only command with which a script can connect to another server.
    QByteArrayList lines{"rename-command MIGRATE ''", "crash-log-enabled no", "crash-memcheck-enabled no"};
    if (options.isCluster)
        lines += QByteArrayList{"cluster-enabled yes", "cluster-announce-ip 127.0.0.1"};
    return lines + options.configuration;
}

Command buildAddAllSlotsCommand()
{
    Command command{"CLUSTER", "ADDSLOTS"};
    for (int slot = 0; slot < slotCount; ++slot)
        command.append(QByteArray::number(slot));
    return command;
}

/// The state of one ScratchServer::execute() call. Deletes itself on completion.
class PipelineExecution : public QObject {
public:
    PipelineExecution(ScratchServer& server, const QList<Command>& commands, Millis timeout,
                      Callback<ExecutionResult<Replies>> callback)
        : QObject(&server)
        , m_server(server)
        , m_callback(std::move(callback))
    {
        m_timer.callOnTimeout(this, [this] { finishWithError(Cause::Timeout); });
        m_timer.start(timeout);
        connect(&server, &ScratchServer::stopped, this, [this] { finishWithError(Cause::ServerStopped); });
        server.connection().sendPipeline(commands, {this, &PipelineExecution::onReplies}, Connection::noTimeout);
    }

private:
    using Cause = ExecutionError::Cause;

    void onReplies(const Result<Replies>& replies)
    {
        if (m_isFinished)
            return;
        if (!replies) {
            // A crash and an oversized reply both close the connection. A new connection fails only after a crash.
            const auto onPing = [this, message = replies.error().message](const Result<Reply>& pingReply) {
                finishWithError(pingReply ? Cause::UnreadableReply : Cause::ServerStopped, message);
            };
            m_server.openConnection(this)->send({"PING"}, {this, onPing});
        } else if (replies->value(0).isError("BUSY")) {
            // A script can return a BUSY error itself, so PING confirms that the server is blocked.
            const auto onPing = [this, replies = *replies](const Result<Reply>& pingReply) {
                if (pingReply && !pingReply->isError("BUSY"))
                    finish(replies);
                else
                    finishWithError(Cause::Timeout);
            };
            m_server.connection().send({"PING"}, {this, onPing});
        } else {
            finish(*replies);
        }
    }

    void finishWithError(Cause cause, const QString& connectionError = {})
    {
        finish(std::unexpected(ExecutionError{cause, connectionError}));
    }

    void finish(const ExecutionResult<Replies>& result)
    {
        if (std::exchange(m_isFinished, true))
            return;
        m_timer.stop();
        m_callback.post(result);
        if (!result && m_server.isRunning())
            m_server.kill();
        deleteLater();
    }

    ScratchServer& m_server;
    Callback<ExecutionResult<Replies>> m_callback;
    QTimer m_timer;
    bool m_isFinished = false;
};

} // namespace

ScratchServer::ScratchServer(ScratchServerOptions options, QObject* parent)
    : QObject(parent)
    , m_options(std::move(options))
    , m_process(buildConfiguration(m_options))
{
    connect(&m_process, &ServerProcess::ready, this, &ScratchServer::onProcessReady);
    connect(&m_process, &ServerProcess::failed, this, &ScratchServer::stopWithError);
}

void ScratchServer::start(const Callback<Result<void>>& callback)
{
    if (m_isReady)
        return callback.post({});
    m_startCallbacks.append(callback);
    m_process.start();
}

void ScratchServer::kill()
{
    stopWithError(Tr::tr("The private server was stopped during its startup."));
}

Connection* ScratchServer::openConnection(QObject* parent) const
{
    return new Connection(getClientEndpoint(),
                          {.access = Access::ReadWrite, .shouldReconnect = false, .acceptsPushes = true}, parent);
}

void ScratchServer::execute(const QList<Command>& commands, Millis timeout,
                            const Callback<ExecutionResult<Replies>>& callback)
{
    new PipelineExecution(*this, commands, timeout, callback);
}

Endpoint ScratchServer::getClientEndpoint() const
{
    Endpoint clientEndpoint = endpoint();
    clientEndpoint.connectTimeout = clientEndpoint.replyTimeout = m_options.replyTimeout;
    return clientEndpoint;
}

void ScratchServer::onProcessReady()
{
    platform::limitMemory(m_process.processId(), maxMemoryBytes);
    if (!m_connection)
        m_connection =
            std::make_unique<Connection>(getClientEndpoint(), ConnectionOptions{.access = Access::ReadWrite});
    m_startupContext = std::make_unique<QObject>();
    pollUntil(*m_connection, {"PING"}, "PONG",
              {m_startupContext.get(), std::bind_front(&ScratchServer::onConnected, this)});
}

void ScratchServer::onConnected(const Result<void>& result)
{
    if (!result || !m_options.isCluster)
        return finishStartup(result);
    m_connection->send(buildAddAllSlotsCommand(), {});
    pollUntil(*m_connection, {"CLUSTER", "INFO"}, "cluster_state:ok",
              {m_startupContext.get(), std::bind_front(&ScratchServer::finishStartup, this)});
}

void ScratchServer::finishStartup(const Result<void>& result)
{
    if (!result)
        return stopWithError(result.error().message);
    m_isReady = true;
    for (const Callback<Result<void>>& callback : std::exchange(m_startCallbacks, {}))
        callback.post({});
}

void ScratchServer::stopWithError(const QString& errorMessage)
{
    m_isReady = false;
    m_process.kill();
    for (const Callback<Result<void>>& callback : std::exchange(m_startCallbacks, {}))
        callback.post(fail(errorMessage, Error::Kind::NotSent));
    m_startupContext.reset();
    emit stopped();
}

} // namespace lockscope
