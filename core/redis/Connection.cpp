#include "core/redis/Connection.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/redis/Log.h"
#include "core/redis/SocketWorker.h"
#include "core/redis/SshLoginLimiter.h"

#include <QRandomGenerator>

namespace lockscope {
namespace {

/// Returns an exponential backoff from 100 ms to 5 s, with jitter so that clients do not reconnect simultaneously.
Millis computeBackoff(int failedAttemptCount)
{
    const Millis delay = std::min<Millis>(100ms * (1 << std::min(failedAttemptCount, 6)), 5s);
    return delay * QRandomGenerator::global()->bounded(75, 100) / 100;
}

/// Uses DBSIZE for a replica: on Redis 6.2, a replica that rejects every read with MASTERDOWN still replies to PING.
Command getHealthCheckCommand(const ServerInfo& info)
{
    return {info.isReplica ? "DBSIZE" : "PING"};
}

/// Detects SCRIPT KILL and FUNCTION KILL, which a server still accepts while it replies BUSY.
bool isScriptKill(const QList<Command>& commands)
{
    return commands.size() == 1 && commands.first().size() == 2 && commands.first().last().toUpper() == "KILL";
}

ConnectionError makeWrongServerError()
{
    return {ConnectionError::Stage::Identity, Tr::tr("a different server than expected responds at this address"),
            Tr::tr("If the address is a load balancer's, connect to the servers themselves.")};
}

/// Attributes a disconnect after the handshake to a proxy: Redis does not close the connection on CLIENT or INFO,
/// unless it shuts down at that instant.
ConnectionError classifyLoginError(const ConnectionError& failure)
{
    if (failure != makePeerClosedError())
        return failure;
    return {ConnectionError::Stage::Protocol,
            Tr::tr("it answered, then closed the connection at CLIENT or INFO, as a proxy such as twemproxy does"),
            Tr::tr("Such a proxy does not forward SCAN either, so locks cannot be found through it. Connect to the "
                   "servers behind it.")};
}

QString formatIdentity(const ServerIdentity& identity)
{
    return QStringLiteral("run id %1, node id %2").arg(toQuotedText(identity.runId), toQuotedText(identity.nodeId));
}

} // namespace

Callback<Result<Replies>> adaptToSingleReply(const Callback<Result<Reply>>& callback)
{
    return {callback.context(), [callback](const Result<Replies>& replies) {
                callback(replies.transform([](const Replies& allReplies) { return allReplies.first(); }));
            }};
}

Connection::Connection(Endpoint endpoint, ConnectionOptions options, QObject* parent)
    : QObject(parent)
    , m_endpoint(std::move(endpoint))
    , m_options(std::move(options))
    , m_sshLimiter(SshLoginLimiter::getForHost(m_endpoint.sshHost))
{
    m_retryTimer.setSingleShot(true);
    connect(&m_retryTimer, &QTimer::timeout, this, [this] { m_worker ? logIn() : startAttempt(); });
    if (m_sshLimiter)
        connect(m_sshLimiter.get(), &SshLoginLimiter::retryAllowed, this, &Connection::retryNow);
    if (!m_options.isPlaceholder)
        startAttempt();
}

Connection::~Connection()
{
    closeWorker();
}

void Connection::send(const Command& command, const Callback<Result<Reply>>& callback, std::optional<Millis> timeout)
{
    sendPipeline({command}, adaptToSingleReply(callback), timeout);
}

void Connection::sendPipeline(const QList<Command>& commands, const Callback<Result<Replies>>& callback,
                              std::optional<Millis> timeout)
{
    if (commands.isEmpty())
        return callback.post(Replies());
    if (commands.contains(Command())) // A server sends no reply to an empty command.
        return callback.post(fail(Tr::tr("An empty command cannot be sent.")));
    submitRequest({commands, callback, timeout.value_or(m_endpoint.replyTimeout)});
}

void Connection::refreshInfo()
{
    send({"INFO"}, {this, [this](const Result<Reply>& reply) {
                        if (reply && !parseRejection(*reply))
                            onInfo(*reply);
                    }});
}

void Connection::setExpectedIdentity(const ServerIdentity& identity)
{
    m_expectedIdentity = identity;
    if (isReady() && m_info.getIdentity().differsFrom(identity))
        resetConnection(makeWrongServerError());
}

void Connection::setFallbackEndpoint(const Endpoint& fallbackEndpoint)
{
    // If the first attempt has already failed, it did not include the fallback endpoint, so it is resumed.
    if (std::exchange(m_fallbackEndpoint, fallbackEndpoint) || m_state != State::Unreachable || m_worker
        || !m_retryTimer.isActive())
        return;
    m_state = State::Connecting;
    onAttemptFailed(m_failure);
}

void Connection::allowReplicaReads()
{
    if (!std::exchange(m_isReplicaReadEnabled, true))
        sendPipeline({{"READONLY"}}, {});
}

void Connection::ping(const Callback<Result<Reply>>& callback)
{
    send(getHealthCheckCommand(m_info), {this, [this, callback](const Result<Reply>& reply) {
                                             if (const auto rejection = reply ? parseRejection(*reply) : std::nullopt)
                                                 enterFailedState(*rejection);
                                             callback(reply);
                                         }});
}

void Connection::retryNow()
{
    if (m_retryTimer.isActive())
        m_retryTimer.start(0ms);
}

void Connection::close(const ConnectionError& failure)
{
    m_options.shouldReconnect = false;
    m_retryTimer.stop();
    resetConnection(failure);
}

void Connection::startAttempt()
{
    m_workerContext = std::make_unique<QObject>();
    if (!m_sshLimiter)
        return openWorker();
    m_sshLimiter->requestLogin({m_workerContext.get(), [this](const std::optional<ConnectionError>& rejection) {
                                    rejection ? resetConnection(*rejection) : openWorker();
                                }});
}

void Connection::openWorker()
{
    m_worker = new SocketWorker(getActiveEndpoint(), m_options.acceptsPushes);
    const QObject* context = m_workerContext.get();

    connect(m_worker, &SocketWorker::opened, context, [this] { logIn(); });
    connect(m_worker, &SocketWorker::replied, context,
            [this](const Replies& replies) { m_inFlightCallbacks.dequeue()(replies); });
    connect(m_worker, &SocketWorker::failed, context, [this](const ConnectionError& failure) {
        if (failure.isSshLoginRejected)
            m_sshLimiter->recordRejection(failure);
        if (isReady())
            return resetConnection(failure);
        onAttemptFailed(m_state == State::Connecting || m_failure.stage != ConnectionError::Stage::Service
                            ? classifyLoginError(failure)
                            : failure);
    });
    connect(m_worker, &SocketWorker::pushed, context, [this](const Replies& messages) {
        QMetaObject::invokeMethod(m_worker, &SocketWorker::acknowledgePush);
        emit pushed(messages);
    });
    QMetaObject::invokeMethod(m_worker, &SocketWorker::open);
}

void Connection::closeWorker()
{
    m_workerContext.reset();
    if (m_worker)
        std::exchange(m_worker, nullptr)->deleteLater();
}

/// The login callbacks are bound to m_workerContext, so they never receive an error: resetConnection() has already
/// handled it.
void Connection::logIn()
{
    // The handshake is a separate request, because a server that rejects the client replies once and disconnects. No
    // other command is sent before the reply, because a proxy may disconnect without a reply on an unsupported command.
    Command handshakeCommand{"PING"};
    if (!m_endpoint.user.isEmpty())
        handshakeCommand = {"AUTH", m_endpoint.user, m_endpoint.password};
    else if (!m_endpoint.password.isEmpty())
        handshakeCommand = {"AUTH", m_endpoint.password};
    logMessage(handshakeCommand.size() == 1 ? "greeting, with no password" : "logging in with a password");
    transmitRequest({{handshakeCommand},
                     {m_workerContext.get(), std::bind_front(&Connection::onHandshakeReply, this)},
                     m_endpoint.replyTimeout});
}

void Connection::onHandshakeReply(const Result<Replies>& replies)
{
    if (m_sshLimiter)
        m_sshLimiter->recordSuccess();
    const Reply& reply = replies->first();
    const std::optional<ConnectionError> rejection = parseRejection(reply);
    // For a server that is not serving, or a Sentinel, the next commands show whether authentication is required.
    if (rejection && rejection->stage != ConnectionError::Stage::Service
        && !(m_options.isSentinel && reply.isError("WRONGPASS")))
        return resetConnection(*rejection);
    // Continuing as the default user is allowed if that user needs no password, but not if another user was specified.
    if (!rejection && reply.isError() && !m_endpoint.user.isEmpty() && m_endpoint.user != "default") {
        return resetConnection({ConnectionError::Stage::Login, Tr::tr("it does not accept a user name"),
                                Tr::tr("Users need Redis 6 or later. Give the password alone.")});
    }

    QList<Command> commands{getHealthCheckCommand(m_info), {"CLIENT", "SETNAME", m_options.name}, {"INFO"}};
    if (m_isReplicaReadEnabled)
        commands.append(Command{"READONLY"});
    if (m_endpoint.database != 0)
        commands.append(Command{"SELECT", QByteArray::number(m_endpoint.database)});
    transmitRequest({commands,
                     {m_workerContext.get(), std::bind_front(&Connection::onLoginReplies, this)},
                     m_endpoint.replyTimeout});
}

void Connection::onLoginReplies(const Result<Replies>& replies)
{
    for (const Reply& reply : *replies) {
        if (const auto rejection = parseRejection(reply))
            return rejection->stage == ConnectionError::Stage::Service ? enterFailedState(*rejection)
                                                                       : resetConnection(*rejection);
    }
    if (m_endpoint.database != 0 && replies->last().isError()) {
        return resetConnection(
            {ConnectionError::Stage::Login,
             Tr::tr("could not select database %1: %2")
                 .arg(QString::number(m_endpoint.database),
                      m_endpoint.redactSecrets(toDisplayText(replies->last().bytes)).left(200)),
             Tr::tr("Check the number, and that the user has +select. Most Clusters have only database 0.")});
    }

    onInfo(replies->at(2));
}

/// Sends follow-up `commands` for server information during a login or a refresh.
void Connection::queryServer(const QList<Command>& commands, const std::function<void(const Replies&)>& onReplies)
{
    if (m_worker) {
        transmitRequest({commands,
                         {m_workerContext.get(), [onReplies](const Result<Replies>& replies) { onReplies(*replies); }},
                         m_endpoint.replyTimeout});
    }
}

void Connection::onInfo(const Reply& reply)
{
    if (!reply.isError())
        return fetchClockOffset(parseInfo(reply.bytes));
    queryServer({{"HELLO", "2"}, {"ROLE"}}, [this](const Replies& replies) {
        fetchClockOffset(parseHelloAndRole(replies.first(), replies.last()));
    });
}

void Connection::fetchClockOffset(const ServerInfo& info)
{
    if (info.clockOffset || info.isSentinel)
        return fetchNodeId(info);
    queryServer({{"TIME"}}, [this, updatedInfo = info](const Replies& replies) mutable {
        updatedInfo.clockOffset = parseClockOffset(replies.first());
        fetchNodeId(updatedInfo);
    });
}

void Connection::fetchNodeId(ServerInfo info)
{
    if (isReady()) { // The server process cannot change on an open socket, even if INFO no longer reports its IDs.
        info.nodeId = m_info.nodeId;
        info.runId = info.runId.isEmpty() ? m_info.runId : info.runId;
        return applyInfo(info);
    }
    if (!info.isCluster || (!info.runId.isEmpty() && info.runId == m_expectedIdentity.runId))
        return applyInfo(info);
    const auto applyNodeId = [this, info](const Replies& replies) {
        ServerInfo updatedInfo = info;
        updatedInfo.nodeId = parseNodeId(replies.first());
        applyInfo(updatedInfo);
    };
    // CLUSTER NODES is tried first despite its larger reply, because inspection already requires permission for it.
    queryServer({{"CLUSTER", "NODES"}}, [this, applyNodeId](const Replies& replies) {
        replies.first().isError() ? queryServer({{"CLUSTER", "MYID"}}, applyNodeId) : applyNodeId(replies);
    });
}

/// Called as a step of the login, and as the last step of refreshInfo().
void Connection::applyInfo(const ServerInfo& info)
{
    if (m_state == State::Ready) {
        m_info = info;
        return emit infoChanged();
    }
    if (m_retryTimer.isActive()) // This refresh was in flight when the server started to reject commands.
        return;
    if (info.getIdentity().differsFrom(m_expectedIdentity))
        return onWrongServer(info.getIdentity());
    m_info = info;
    if (info.isSentinel && !m_options.isSentinel) {
        return resetConnection(
            {ConnectionError::Stage::Login, Tr::tr("it is a Sentinel, which holds no keys"),
             Tr::tr("Use redis+sentinel://%1/ followed by the master's name.").arg(m_endpoint.formatAddress())});
    }

    m_isNoTouch = false;
    if (!info.hasSafeNoTouch())
        return enterReadyState();
    const auto onReply = [this](const Result<Replies>& replies) {
        m_isNoTouch = !replies->first().isError();
        enterReadyState();
    };
    transmitRequest({{{"CLIENT", "NO-TOUCH", "ON"}}, {m_workerContext.get(), onReply}, m_endpoint.replyTimeout});
}

void Connection::onWrongServer(const ServerIdentity& actualIdentity)
{
    constexpr qsizetype maxAttempts = 48;
    constexpr qsizetype maxAttemptsPerServer = 12;
    logMessage("reached another server than " + formatIdentity(m_expectedIdentity) + ": "
               + formatIdentity(actualIdentity));
    m_wrongServers.append(actualIdentity);
    const bool isAlwaysSameServer =
        m_wrongServers.size() == maxAttemptsPerServer && m_wrongServers.count(actualIdentity) == maxAttemptsPerServer;
    if (isAlwaysSameServer)
        emit serverMismatchConfirmed(makeWrongServerError());
    if (isAlwaysSameServer || m_wrongServers.size() == maxAttempts)
        return onAttemptFailed(makeWrongServerError());
    closeAndFailInFlight(makeWrongServerError());
    // Random delay: connections that retry simultaneously would get the same round-robin backends as before.
    m_retryTimer.start(QRandomGenerator::global()->bounded(20));
    emit wrongServerReached(actualIdentity);
}

void Connection::enterReadyState()
{
    if (m_info.getIdentity().differsFrom(m_expectedIdentity)) // m_expectedIdentity changed during the last step.
        return onWrongServer(m_info.getIdentity());
    logMessage(QStringLiteral("ready: %1 %2, %3, database %4, %5%6")
                   .arg(m_info.product, m_info.version.toString(), m_info.isReplica ? "replica" : "master",
                        QString::number(m_endpoint.database), formatIdentity(m_info.getIdentity()),
                        m_info.isInfoDenied ? ", INFO denied" : ""));
    m_wrongServers.clear();
    m_state = State::Ready;
    m_failure = {};
    m_failedAttemptCount = 0;
    while (!m_queuedRequests.isEmpty())
        submitRequest(m_queuedRequests.dequeue());
    emit stateChanged(m_state);
}

/// A queued request is submitted again, so it is checked against the access mode in effect when it is sent.
void Connection::submitRequest(const Request& request)
{
    const bool isTrace = m_options.isMonitorAllowed && request.commands == QList<Command>{{"MONITOR"}};
    if (m_options.access == Access::ReadOnly && !isTrace) {
        if (const auto writeCommand = std::ranges::find_if_not(request.commands, isReadOnlyCommand);
            writeCommand != request.commands.end()) {
            const QString cause = Tr::tr("%1 was not sent, because this connection is read-only");
            return request.callback.post(
                fail(makeError(Error::Kind::Rejected, cause.arg(toDisplayText(writeCommand->first(), 40)))));
        }
    }
    if (m_state == State::Connecting)
        m_queuedRequests.enqueue(request);
    else if (isReady()
             || (m_worker && m_failure.stage == ConnectionError::Stage::Service && isScriptKill(request.commands)))
        transmitRequest(request);
    else
        request.callback.post(fail(makeError(Error::Kind::NotSent, getFailureCause())));
}

void Connection::transmitRequest(const Request& request)
{
    m_inFlightCallbacks.enqueue(request.callback);
    QMetaObject::invokeMethod(m_worker, [worker = m_worker, commands = request.commands, timeout = request.timeout] {
        worker->sendRequest(commands, timeout);
    });
}

void Connection::onAttemptFailed(const ConnectionError& failure)
{
    if (!m_fallbackEndpoint || m_primaryFailure || failure.isSshLoginRejected)
        return resetConnection(m_primaryFailure.value_or(failure));
    logMessage(failure.cause + "; trying by way of " + m_fallbackEndpoint->formatAddress());
    closeAndFailInFlight(failure);
    m_wrongServers.clear();
    m_primaryFailure = failure;
    m_retryTimer.start(0ms);
}

void Connection::resetConnection(const ConnectionError& failure)
{
    closeAndFailInFlight(failure);
    m_wrongServers.clear();
    m_primaryFailure.reset();
    enterFailedState(failure);
}

void Connection::closeAndFailInFlight(const ConnectionError& failure)
{
    closeWorker();
    while (!m_inFlightCallbacks.isEmpty())
        m_inFlightCallbacks.dequeue().post(fail(makeError(Error::Kind::OutcomeUnknown, failure.cause)));
}

/// Rejects requests until a later login succeeds. A worker that is still open delivers its outstanding replies.
void Connection::enterFailedState(const ConnectionError& failure)
{
    if (m_options.shouldReconnect)
        m_retryTimer.start(computeBackoff(m_failedAttemptCount++));
    logMessage(
        m_options.shouldReconnect
            ? QStringLiteral("%1; next attempt in %2 ms").arg(failure.cause, QString::number(m_retryTimer.interval()))
            : failure.cause);

    const State state = failure.stage == ConnectionError::Stage::Login ? State::Denied : State::Unreachable;
    const bool hasChanged = m_state != state || m_failure != failure;
    m_state = state;
    m_failure = failure;
    while (!m_queuedRequests.isEmpty())
        submitRequest(m_queuedRequests.dequeue());
    if (hasChanged)
        emit stateChanged(m_state);
}

Error Connection::makeError(Error::Kind kind, const QString& cause) const
{
    return {kind, QStringLiteral("%1: %2").arg(m_endpoint.formatAddress(), cause)};
}

void Connection::logMessage(const QString& text) const
{
    logForEndpoint(m_endpoint, connectionLog(), text);
}

} // namespace lockscope
