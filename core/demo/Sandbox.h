#pragma once

#include "core/deployment/Profile.h"
#include "core/locks/engine/QuorumResult.h"
#include "core/sandbox/ServerGroup.h"

namespace lockscope {

/// Five private servers that form a Redlock set, with demo workers. Starts on construction, and removes all processes
/// and files on destruction.
class Sandbox : public QObject {
    Q_OBJECT

public:
    static constexpr int nodeCount = 5;

    explicit Sandbox(QObject* parent = nullptr);

    /// Returns whether startup has finished. Stopping a node does not reset this.
    bool isReady() const { return m_servers.isReady(); }
    /// Valid only after ready().
    Profile getProfile() const;
    /// Returns the workers' connections, for creating additional workers. Valid only after ready().
    const MasterConnections& masters() const { return m_masters; }

    /// `index` is the node's index in the profile's endpoints.
    bool isNodeRunning(int index) const;
    /// Kills the server, to simulate a crash.
    void stopNode(int index);
    /// Restarts the server on the same port with no data.
    void startNode(int index);

signals:
    void ready();
    void failed(const QString& cause);

private:
    void startWorkers();

    ServerGroup m_servers;
    QObject m_clientOwner; ///< Owns the connections and the workers, which are destroyed before the servers.
    MasterConnections m_masters;
};

} // namespace lockscope
