#pragma once

#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"

#include <QSet>

namespace lockscope::test::simulation {

/// Real Redis servers for the simulation. The workers connect directly. Lockscope has its own ACL user and connects
/// only through proxies.
class TestDeployment {
public:
    enum class TopologyKind {
        Server,
        LargeServer,    ///< Has more keys than Lockscope examines individually.
        EvictingServer, ///< A server with maxmemory and the volatile-lru policy.
        Cluster,        ///< Three masters, of which the first has a replica.
    };
    static constexpr auto aclUser = "lockscope";
    static constexpr auto allPermissions = "allkeys allchannels allcommands";

    explicit TestDeployment(TopologyKind topology);

    bool isCluster() const { return m_cluster != nullptr; }
    /// Returns `database`, or 0 on a Cluster, which supports only database 0.
    int mapDatabase(int database) const { return isCluster() ? 0 : database; }
    /// Returns Lockscope's endpoint: the entry proxy, with an address map from each node to its proxy.
    Endpoint getEndpoint() const;
    /// Returns getEndpoint() as command-line arguments.
    QStringList getCliArguments() const;

    TestProxy& getEntryProxy() const { return *m_proxies.back(); }
    /// Returns all proxies, including the entry proxy.
    QList<TestProxy*> getProxies() const;
    /// Disconnects `proxy` from its server until reconnectProxy() is called.
    void disconnectProxy(TestProxy& proxy);
    void reconnectProxy(TestProxy& proxy);
    const QList<TestNode*>& masters() const { return m_masters; }
    QList<TestNode*> getRunningNodes() const;

    /// Runs `command` exactly once on the master that owns `key`.
    Reply runCommand(const QByteArray& key, const Command& command);

    // Replication is asynchronous, so a failover could lose a write and invalidate the ground truth log. In both
    // functions, the master therefore accepts no more writes until its replica has received all previous writes.
    void failOver();
    void crashMaster();
    /// Restarts the crashed master as the replica.
    void restartCrashedNode();

    /// Migrates all keys of the slot of `key` to the master `masterOffset` positions after the current one. The source
    /// replies with ASK until finishMigration() is called.
    void startMigration(const QByteArray& key, int masterOffset);
    void finishMigration();

    /// Lowers maxmemory until the server has evicted every key that has a TTL. Returns the number of evicted keys.
    qint64 evictVolatileKeys();

private:
    int getShardIndex(const QByteArray& key) const;
    TestProxy& getProxy(const TestNode* node) const { return *m_proxies.at(m_nodes.indexOf(node)); }
    void promoteReplica(const Command& command);
    void waitForReplica();
    void waitForSlotAgreement();

    std::unique_ptr<TestNode> m_server;
    std::unique_ptr<TestCluster> m_cluster;
    QList<TestNode*> m_nodes;
    /// One proxy for each Cluster node, followed by the entry proxy.
    std::vector<std::unique_ptr<TestProxy>> m_proxies;
    QList<TestNode*> m_masters;
    TestNode* m_replica = nullptr;
    bool m_isReplicaDown = false;
    QHash<int, int> m_migratedSlots; ///< Maps a slot to an index into m_masters.
    std::optional<int> m_migratingSlot;
};

} // namespace lockscope::test::simulation
