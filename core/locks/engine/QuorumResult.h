#pragma once

#include "core/redis/Connection.h"

namespace lockscope {

/// Connections to the independent masters that store a lock. A single-instance lock uses one.
using MasterConnections = QList<Connection*>;

/// Opens a read-write connection to each of `endpoints`. `parent` owns the connections.
MasterConnections connectToMasters(const QList<Endpoint>& endpoints, QObject* parent,
                                   const QByteArray& name = ownClientName);

/// The replies of all masters to one command.
struct QuorumResult {
    Command command;
    QList<std::optional<Reply>> replies; ///< One per master. nullopt if the master is down or timed out.
    Instant startedAt;
    Millis elapsed{};

    int countGranted() const;
    /// Counts the masters that replied without an error but did not grant the request.
    int countRefused() const;
    int getQuorum() const { return int(replies.size()) / 2 + 1; }
    bool hasMajority() const { return countGranted() >= getQuorum(); }
    /// Returns whether a majority is impossible even if every master without a reply had granted the request.
    bool isMajorityImpossible() const { return replies.size() - countRefused() < getQuorum(); }
};

/// Sends `command` to all `masters` concurrently, and waits at most `timeout` for their replies.
void sendQuorumRequest(const MasterConnections& masters, const Command& command, Millis timeout,
                       const Callback<QuorumResult>& callback);

} // namespace lockscope
