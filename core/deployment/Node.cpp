#include "core/deployment/Node.h"

#include "core/base/Tr.h"
#include "core/redis/Log.h"

namespace lockscope {
namespace {

constexpr qsizetype maxPeers = 1000;

} // namespace

Node::Node(const Endpoint& endpoint, QObject* parent)
    : QObject(parent)
    , m_connection(endpoint, {.isPlaceholder = !endpoint.sentinel.masterName.isEmpty()})
{
    m_heartbeatTimer.setSingleShot(true);
    connect(&m_heartbeatTimer, &QTimer::timeout, this, &Node::sendHeartbeat);
    connect(&m_connection, &Connection::stateChanged, this, &Node::onStateChanged);
}

QByteArray Node::getServerId() const
{
    const ServerInfo& info = m_connection.info();
    if (!info.runId.isEmpty())
        return info.runId;
    const QByteArray baseId = info.nodeId.isEmpty() ? formatAddress().toUtf8() : info.nodeId;
    return m_restartCount == 0 ? baseId : baseId + '#' + QByteArray::number(m_restartCount);
}

/// Adds the clock offset to the local wall clock. sendHeartbeat() refreshes the offset if the local clock is stepped.
qint64 Node::getServerTimeMs() const
{
    return QDateTime::currentMSecsSinceEpoch() + m_connection.info().clockOffset.value_or(0ms).count();
}

Connection* Node::openConnection(QObject* parent, ConnectionOptions options) const
{
    options.access = m_connection.access();
    auto* connection = new Connection(m_connection.getActiveEndpoint(), options, parent);
    connection->setExpectedIdentity(getExpectedIdentity());
    connect(this, &Node::accessChanged, connection, &Connection::setAccess);
    connect(this, &Node::identityChanged, connection, &Connection::setExpectedIdentity);
    const_cast<Node*>(this)->monitorConnection(
        connection); // Monitoring only updates cached peer information, so the cast is safe.
    return connection;
}

void Node::setNodeId(const QByteArray& nodeId)
{
    if (std::exchange(m_nodeId, nodeId) != nodeId)
        m_connection.setExpectedIdentity({.nodeId = nodeId});
}

void Node::probeForPeers()
{
    if (!endpoint().socketPath.isEmpty() || std::exchange(m_isProbing, true))
        return;
    // One probe detects an otherwise idle round robin, and each probe costs an SSH login if there is a tunnel.
    // Rechecking an address that was shared requires many probes.
    const int probeCount = !endpoint().sshHost.isEmpty() ? 1 : m_peers.isEmpty() ? 3 : 12;
    const auto onProbeResults = [this](const QList<ServerIdentity>& servers) {
        updatePeers(servers, [this] {
            m_isProbing = false;
            emit peersChanged();
        });
    };
    for (const auto& probeCallback : gatherResults<ServerIdentity>(probeCount, {this, onProbeResults})) {
        auto* probeConnection = new Connection(m_connection.getActiveEndpoint(), {.shouldReconnect = false}, this);
        connect(
            probeConnection, &Connection::stateChanged, this,
            [this, probeConnection, probeCallback] {
                m_lastClientId = std::max(m_lastClientId, probeConnection->info().clientId.value_or(0));
                // The result is posted after the probe disconnects, because a server near maxclients may have no other
                // slot for the scan.
                const ServerIdentity probedIdentity =
                    probeConnection->isReady() ? probeConnection->info().getIdentity() : ServerIdentity();
                connect(probeConnection, &QObject::destroyed, this,
                        [probeCallback, probedIdentity] { probeCallback.post(probedIdentity); });
                probeConnection->deleteLater();
            },
            Qt::SingleShotConnection);
    }
}

ServerIdentity Node::getExpectedIdentity() const
{
    if (m_firstServerId.isEmpty())
        return {.nodeId = m_nodeId};
    ServerIdentity identity = m_connection.info().getIdentity();
    if (m_peers.isEmpty()) // The role can change, so it is compared only if the address is known to be shared.
        identity.isReplica.reset();
    return identity;
}

void Node::monitorConnection(Connection* connection)
{
    connect(connection, &Connection::wrongServerReached, this, [this](const ServerIdentity& otherIdentity) {
        m_connection.retryNow(); // The other server may be this server after a restart.
        if (!m_peers.contains(otherIdentity) && !m_isProbing)
            updatePeers({otherIdentity}, [this] { emit peersChanged(); });
    });
    // The address now belongs permanently to another server, and only the oldest connection still reaches this one.
    connect(connection, &Connection::serverMismatchConfirmed, this, [this](const ConnectionError& failure) {
        if (m_connection.isReady())
            m_connection.resetConnection(failure);
    });
}

/// Another server at this address is a peer if this server still responds afterwards. Otherwise it is a replacement.
void Node::updatePeers(const QList<ServerIdentity>& servers, const std::function<void()>& onFinished)
{
    const auto isDifferentServer = [this](const ServerIdentity& server) {
        return server.differsFrom(m_connection.info().getIdentity());
    };
    const auto recordPeers = [=, this](bool isResponding) {
        if (isResponding && std::exchange(m_peersServerId, getServerId()) != getServerId())
            m_peers.clear();
        for (const ServerIdentity& server : servers) {
            if (isResponding && isDifferentServer(server) && !m_peers.contains(server) && m_peers.size() < maxPeers) {
                logForEndpoint(endpoint(), topologyLog(), "several servers answer at this address");
                m_peers.append(server);
            }
        }
        onFinished();
    };
    if (std::ranges::none_of(servers, isDifferentServer))
        return recordPeers(m_connection.isReady());
    m_connection.send({"PING"}, {this, [recordPeers](const Result<Reply>& reply) { recordPeers(reply.has_value()); }});
}

void Node::onStateChanged()
{
    m_latency.reset();
    m_hasResponded |= m_connection.isReady() || m_connection.getFailedStage() >= ConnectionError::Stage::Login;
    if (m_connection.isReady())
        return onReady();
    if (!m_downSince)
        m_downSince = now();
    m_hasDisconnected |= m_connection.getFailedStage() != ConnectionError::Stage::Service;
    // At a shared address, the node reconnects to the same server until that server is confirmed to be gone.
    const bool shouldPinServer =
        m_nodeId.isEmpty() && !m_peers.isEmpty() && m_connection.getFailedStage() != ConnectionError::Stage::Identity;
    m_connection.setExpectedIdentity(shouldPinServer ? getExpectedIdentity() : ServerIdentity{.nodeId = m_nodeId});
}

void Node::onReady()
{
    const std::optional<qint64> clientId = m_connection.info().clientId;
    if (std::exchange(m_hasDisconnected, false) && clientId && *clientId <= m_lastClientId)
        ++m_restartCount;
    m_lastClientId = clientId.value_or(0);
    if (m_firstServerId.isEmpty())
        m_firstServerId = getServerId();
    m_downSince.reset();
    emit identityChanged(getExpectedIdentity());
    if (!m_peers.isEmpty() && m_peersServerId != getServerId())
        probeForPeers();
    sendHeartbeat();
}

void Node::setAccess(Access access)
{
    m_connection.setAccess(access);
    emit accessChanged(access);
}

void Node::closeAndDeleteLater()
{
    setAccess(Access::ReadOnly); // Connections from openConnection() receive no access changes after this.
    const QSignalBlocker signalBlocker(m_connection);
    m_connection.close({ConnectionError::Stage::Service, Tr::tr("it was removed from the deployment")});
    deleteLater();
}

void Node::sendHeartbeat()
{
    constexpr int heartbeatsPerInfo = 5;
    m_connection.ping({this, [this, sendTime = Clock::now()](const Result<Reply>& reply) {
                           if (!reply || !m_connection.isReady())
                               return;
                           // The increase is capped, because one slow heartbeat is more often caused by the local event
                           // loop than by the network.
                           const auto roundTripTime = duration_cast<std::chrono::microseconds>(Clock::now() - sendTime);
                           m_latency = std::min(roundTripTime, m_latency.value_or(roundTripTime) * 2 + 100us);
                           m_heartbeatTimer.start(1s);
                       }});
    // A step of the local wall clock invalidates the server's clock offset by the same amount.
    const Millis clockOffset = Millis(QDateTime::currentMSecsSinceEpoch()) - now().time_since_epoch();
    const bool hasClockJumped =
        abs(clockOffset - std::exchange(m_localClockOffset, clockOffset)) > 250ms && m_heartbeatCount > 0;
    if (++m_heartbeatCount % heartbeatsPerInfo == 0 || hasClockJumped)
        m_connection.refreshInfo();
}

} // namespace lockscope
