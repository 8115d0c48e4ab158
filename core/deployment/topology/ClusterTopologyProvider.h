#pragma once

#include "core/deployment/Keyspace.h"
#include "core/deployment/topology/TopologyProvider.h"

#include <QSet>

namespace lockscope {

/// Queries the seed for the Cluster's nodes, or another node while the seed is down.
class ClusterTopologyProvider : public TopologyProvider {
    Q_OBJECT

public:
    ClusterTopologyProvider(Keyspace& keyspace, Node& seed);

    void refreshTopology() override;

private:
    void onNodesReply(const Result<Reply>& reply);
    void detectPreferredAddressType(const QByteArray& nodesText);
    void onSlotsReply(const Result<Reply>& reply);
    void applyTopology(const Topology& topology);
    void publishTopology();
    void publishSeedOnly(const QString& warning);
    bool isSeed(const Topology::Member& member) const;

    Keyspace& m_keyspace;
    Node& m_seed;
    QPointer<Node> m_queriedNode; ///< Null while no query is in flight.
    /// The announced address, which differs from the connection address behind a forwarded port.
    Address m_seedAddress;
    Topology m_latestTopology;         ///< The topology as the Cluster reported it.
    QSet<QByteArray> m_clusterPeerIds; ///< The node IDs of the seed's peers that the Cluster has ever listed.
    std::optional<bool> m_shouldUseHostNames;
};

} // namespace lockscope
