#pragma once

#include <QByteArray>

#include <optional>

namespace lockscope {

/// Identifies a server independently of its address, which may be that of a load balancer. Any field can be unknown.
struct ServerIdentity {
    QByteArray runId;
    QByteArray nodeId;
    std::optional<bool> isReplica;

    /// Returns whether `other` is known to be a different server, by the most specific field that both have.
    bool differsFrom(const ServerIdentity& other) const
    {
        if (!runId.isEmpty() && !other.runId.isEmpty())
            return runId != other.runId;
        if (!nodeId.isEmpty() && !other.nodeId.isEmpty())
            return nodeId != other.nodeId;
        return isReplica && other.isReplica && isReplica != other.isReplica;
    }

    bool operator==(const ServerIdentity&) const = default;
};

} // namespace lockscope
