#pragma once

#include "core/sandbox/ScratchServer.h"

namespace lockscope {

/// The scratch servers of one race, by node index. They publish key expiry events.
class LessonServers : public QObject {
    Q_OBJECT

public:
    explicit LessonServers(int nodeCount);

    /// Starts all servers concurrently. The connections and endpoints are valid once `callback` reports success.
    void startAll(const Callback<Result<void>>& callback);

    QList<Endpoint> getEndpoints() const;
    ScratchServer& getServer(int nodeIndex) const { return *m_servers.at(nodeIndex); }
    Connection& getConnection(int nodeIndex) const { return getServer(nodeIndex).connection(); }

    /// Makes the node at `replicaIndex` a replica of the node at `masterIndex`, and calls `callback` after the initial
    /// synchronisation.
    void startReplication(int replicaIndex, int masterIndex, const Callback<Result<void>>& callback);

private:
    QList<ScratchServer*> m_servers;
};

/// Returns `callbackCount` callbacks. Once all have been called, `callback` receives the first error, or success.
QList<Callback<Result<void>>> gatherFirstError(qsizetype callbackCount, const Callback<Result<void>>& callback);

} // namespace lockscope
