#pragma once

#include "core/redis/Connection.h"

namespace lockscope {

/// One server, monitored with a heartbeat.
class Node : public QObject {
    Q_OBJECT

public:
    Node(const Endpoint& endpoint, QObject* parent);

    const Endpoint& endpoint() const { return m_connection.endpoint(); }
    QString formatAddress() const { return endpoint().formatAddress(); }
    /// Returns the ID of the server process: its run ID or, if INFO is denied, its node ID or address with the number
    /// of detected restarts.
    QByteArray getServerId() const;
    /// Returns the server's current wall-clock time in epoch milliseconds, or the local time if the server does not
    /// report it.
    qint64 getServerTimeMs() const;

    /// The shared connection. Use it only for fast commands.
    Connection& connection() { return m_connection; }
    const Connection& connection() const { return m_connection; }

    /// Opens a dedicated connection for commands that block or change the connection mode. It follows this node's
    /// access mode, and fails unless it reaches the same server process.
    Connection* openConnection(QObject* parent, ConnectionOptions options = {}) const;

    /// Pins this node to the Cluster member `nodeId`, even if its address reaches other servers.
    void setNodeId(const QByteArray& nodeId);

    /// Returns the other servers found to respond at this address concurrently, as behind a load balancer.
    const QList<ServerIdentity>& peers() const { return m_peers; }
    /// Opens probe connections to detect other servers at this address, then emits peersChanged().
    void probeForPeers();
    bool isProbingForPeers() const { return m_isProbing; }

    void setAccess(Access access);
    /// Fails pending requests and schedules deletion. Call when the node has left its keyspace.
    void closeAndDeleteLater();

    /// Returns whether this node represents a master that no Sentinel has reported yet.
    bool isPlaceholder() const { return !m_connection.endpoint().sentinel.masterName.isEmpty(); }
    /// Returns whether the server has ever replied, even with a rejection.
    bool hasResponded() const { return m_hasResponded; }
    /// Returns whether the server process differs from the one at the first connection.
    bool hasRestarted() const { return getServerId() != m_firstServerId && !m_firstServerId.isEmpty(); }

    /// Returns the round-trip time of the latest heartbeat.
    std::optional<std::chrono::microseconds> latency() const { return m_latency; }
    /// Returns nullopt unless the node is unreachable or rejects the login.
    std::optional<Instant> downSince() const { return m_downSince; }

signals:
    void accessChanged(lockscope::Access access);
    void peersChanged();
    /// `identity` is the server that connections from openConnection() must reach.
    void identityChanged(const lockscope::ServerIdentity& identity);

private:
    ServerIdentity getExpectedIdentity() const;
    void monitorConnection(Connection* connection);
    void onStateChanged();
    void onReady();
    void updatePeers(const QList<ServerIdentity>& servers, const std::function<void()>& onFinished);
    void sendHeartbeat();

    Connection m_connection;
    QTimer m_heartbeatTimer;
    int m_heartbeatCount = 0;
    bool m_hasResponded = false;
    QByteArray m_firstServerId;
    QByteArray m_nodeId;
    qint64 m_lastClientId = 0; ///< The highest client ID that this server process is known to have assigned.
    bool m_hasDisconnected = false;
    int m_restartCount = 0;
    QList<ServerIdentity> m_peers;
    QByteArray m_peersServerId; ///< The getServerId() for which m_peers was collected.
    bool m_isProbing = false;
    Millis m_localClockOffset{0}; ///< The local wall clock minus the monotonic clock, at the latest heartbeat.
    std::optional<std::chrono::microseconds> m_latency;
    std::optional<Instant> m_downSince;
};

} // namespace lockscope
