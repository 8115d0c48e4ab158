#pragma once

#include "core/base/Time.h"
#include "core/redis/Address.h"
#include "core/redis/Reply.h"
#include "core/redis/ServerIdentity.h"

#include <QMap>
#include <QVersionNumber>

#include <optional>

namespace lockscope {

/// Information that a server reports about itself. A field that the server does not report is empty.
struct ServerInfo {
    QString product; ///< The product name: "Redis" or "Valkey".
    QVersionNumber version;
    QByteArray runId;  ///< Changes on each start of the server process.
    QByteArray nodeId; ///< The Cluster node ID, which persists across restarts.
    /// This connection's ID, set if INFO is denied. A server process assigns IDs in ascending order.
    std::optional<qint64> clientId;
    std::optional<Millis> clockOffset; ///< The server's wall clock minus the local wall clock.
    QByteArray evictionPolicy;
    std::optional<qint64> maxMemory; ///< 0 means no limit, so no key is evicted.
    std::optional<qint64> evictedKeyCount;
    qint64 channelCount = 0; ///< The number of channels with a subscriber, including shard channels.
    std::optional<Millis> uptime;
    std::optional<std::chrono::microseconds> cpuTime; ///< The total user and system CPU time of the process.
    QMap<int, qint64> keyCountByDatabase;
    bool isCluster = false;
    bool isReplica = false;
    bool isSentinel = false;
    std::optional<Instant> startedAt;
    std::optional<Address> master; ///< Set only on a replica.
    bool isMasterLinkUp = false;   ///< True on a replica whose master_link_status is up.
    QList<Address> replicas;
    QByteArray replicationId; ///< Equal on a master and its replicas.
    bool isInfoDenied = false;

    ServerIdentity getIdentity() const { return {runId, nodeId, isReplica}; }
    /// Returns nullopt if the eviction policy is unknown.
    std::optional<bool> isEvictionEnabled() const;
    /// Returns whether reading a key is known not to affect which keys are evicted.
    bool isEvictionIndependentOfReads() const;
    bool hasFieldExpiry() const;
    /// Returns whether the server supports CLIENT NO-TOUCH and is known not to crash with it.
    bool hasSafeNoTouch() const;
};

ServerInfo parseInfo(const QByteArray& text);

/// Builds a ServerInfo for a server that denies INFO, from the replies to HELLO, which no ACL can deny, and ROLE.
ServerInfo parseHelloAndRole(const Reply& helloReply, const Reply& roleReply);

/// Computes ServerInfo::clockOffset from a TIME reply that has just arrived.
std::optional<Millis> parseClockOffset(const Reply& timeReply);
/// Extracts ServerInfo::nodeId from the reply to CLUSTER NODES or CLUSTER MYID.
QByteArray parseNodeId(const Reply& reply);

} // namespace lockscope
