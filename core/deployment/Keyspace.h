#pragma once

#include "core/deployment/Node.h"
#include "core/deployment/topology/Topology.h"

namespace lockscope {

class TopologyProvider;

/// A command and the key that routes it to a master.
struct KeyedCommand {
    QByteArray key;
    Command command;
};

/// Returns the commands without their routing keys, for sending to a single server.
QList<Command> stripRoutingKeys(const QList<KeyedCommand>& commands);

/// The nodes behind one URL, with one master for each key: a standalone server, a Sentinel group or a Cluster. The
/// object persists across failovers and resharding.
class Keyspace : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype maxNodes = 1000;

    Keyspace(const Endpoint& endpoint, QObject* parent);
    ~Keyspace() override;

    /// Returns the endpoint as the user specified it.
    const Endpoint& endpoint() const { return m_seed->connection().endpoint(); }

    /// Returns false until the first topology discovery has succeeded or failed.
    bool isSettled() const { return m_isSettled; }
    bool isCluster() const { return m_topology.isCluster; }
    /// Returns false if some keys belong to none of masters(). Does not indicate whether the masters are reachable.
    bool coversAllKeys() const { return m_topology.coversAllKeys && !isAddressShared(); }
    /// Returns topology warnings as complete sentences.
    QStringList getWarnings() const;

    /// Never empty: if the masters cannot be discovered, the list contains the node that failed.
    QList<Node*> masters() const { return m_masters; }
    QList<Node*> getReplicas(const Node* master) const { return m_replicas.value(master); }
    /// Returns each master, followed by its replicas.
    QList<Node*> getNodes() const;
    /// Never returns null.
    Node* getMasterForKey(const QByteArray& key) const;
    /// Returns the node that announces `announcedAddress`, or null if there is none.
    Node* findNode(const Address& announcedAddress) const;
    /// Returns the announced addresses that have never responded, which are candidates for Endpoint::addressMap.
    QList<Address> getUnreachableAddresses() const;
    /// Returns the addresses of announced nodes, not in the URL, to which the password has been or would be sent.
    const QStringList& passwordRecipients() const { return m_passwordRecipients; }

    /// Sends each command to the master of its key, follows redirections, and returns the replies in request order. If
    /// one master fails, the whole request fails; to tolerate that, group the keys by getMasterForKey().
    void sendPipeline(const QList<KeyedCommand>& commands, const Callback<Result<Replies>>& callback);
    void send(const KeyedCommand& command, const Callback<Result<Reply>>& callback);

    void setAccess(Access access);

    /// Refreshes the topology now. A timer also does so every second.
    void refreshTopology();

signals:
    /// Emitted on settling, and when nodes are added, are removed or change role. A removed node is deleted after this
    /// signal.
    void topologyChanged();
    /// Emitted before the corresponding topologyChanged().
    void failedOver(const QString& oldMaster, const QString& newMaster);

private:
    bool isAddressShared() const;
    void onSeedStateChanged();
    void onPeersChanged();
    void onNodeStateChanged();
    void setTopologyProvider(std::unique_ptr<TopologyProvider> provider);
    void applyTopology(const Topology& topology);
    void pinMembers();
    Node* getOrCreateNode(const Topology::Member& member);
    void emitFailovers(const QList<Node*>& oldMasters, const QHash<const Node*, QList<Node*>>& oldReplicas);
    void settleWhenConnected();
    void markSettled();

    Node* m_seed; ///< The node in the URL. Retained for topology queries even while it is not in getNodes().
    std::unique_ptr<TopologyProvider> m_topologyProvider;
    Topology m_topology;
    QList<Node*> m_masters;
    QHash<const Node*, QList<Node*>> m_replicas;
    QHash<QString, Node*> m_nodesByAddress;
    QList<Node*> m_mastersBySlot; ///< Empty except in a Cluster.
    QList<std::pair<QList<KeyedCommand>, Callback<Result<Replies>>>> m_queuedRequests;
    QStringList m_passwordRecipients;
    QTimer m_refreshTimer;
    QTimer m_graceTimer;
    bool m_wasAddressShared = false;
    bool m_isSettled = false;
};

} // namespace lockscope
