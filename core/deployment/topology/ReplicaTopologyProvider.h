#pragma once

#include "core/deployment/Keyspace.h"
#include "core/deployment/topology/TopologyProvider.h"

namespace lockscope {

/// Discovers the replicas of a standalone master from each server's INFO, and detects the promotion of a replica.
class ReplicaTopologyProvider : public TopologyProvider {
    Q_OBJECT

public:
    ReplicaTopologyProvider(Keyspace& keyspace, Node& seed);

    void refreshTopology() override;

private:
    struct ServerState {
        Topology::Member member;
        /// It was observed with the master's replication ID. Behind NAT, an announced address can reach an unrelated
        /// server.
        bool isVerified = false;
        /// The time since which its data has differed from that of a healthy master.
        std::optional<Instant> divergedSince;
        bool hasReplicated = false; ///< It has been observed as a replica of this data set at least once.
        /// An unrelated server has this address. It is excluded for as long as the address is listed.
        bool isForeignServer = false;
    };

    Node* findNode(const ServerState& server) const;
    const ServerInfo* findServerInfo(const ServerState& server) const;
    void publishTopology();
    void detectPromotion();
    void updateReplicas();
    QStringList getWarnings() const;
    bool canSendCredentialsTo(const Address& announcedAddress) const;

    Keyspace& m_keyspace;
    Node& m_seed;
    QList<ServerState> m_servers; ///< The first element is the master.
    QList<Address> m_unapprovedReplicas;
    QByteArray m_seedRunId; ///< The seed's run ID when it was last the master.
};

} // namespace lockscope
