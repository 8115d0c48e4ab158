#include "core/deployment/topology/ClusterTopologyProvider.h"

#include "core/base/Tr.h"
#include "core/redis/Slot.h"

namespace lockscope {

ClusterTopologyProvider::ClusterTopologyProvider(Keyspace& keyspace, Node& seed)
    : m_keyspace(keyspace)
    , m_seed(seed)
    , m_seedAddress{keyspace.endpoint().host, keyspace.endpoint().port}
{
    if (keyspace.endpoint().tls.isEnabled) // Certificates are issued for host names.
        m_shouldUseHostNames = true;
}

void ClusterTopologyProvider::refreshTopology()
{
    // The seed's identity can change without a topology change, so it is republished before the reply arrives.
    if (!m_latestTopology.members.isEmpty())
        publishTopology();
    const QList<Node*> nodes = QList{&m_seed} + m_keyspace.getNodes();
    const auto readyIt = std::ranges::find_if(nodes, [](const Node* node) { return node->connection().isReady(); });
    if (m_queriedNode || readyIt == nodes.end())
        return;
    m_queriedNode = *readyIt;
    m_queriedNode->connection().send({"CLUSTER", "NODES"}, {this, &ClusterTopologyProvider::onNodesReply});
}

void ClusterTopologyProvider::onNodesReply(const Result<Reply>& reply)
{
    if (m_queriedNode && reply && reply->isError())
        return m_queriedNode->connection().send({"CLUSTER", "SLOTS"}, {this, &ClusterTopologyProvider::onSlotsReply});
    const QByteArray nodesText = reply ? reply->bytes : QByteArray();
    const Topology topology = parseClusterNodes(nodesText, m_shouldUseHostNames.value_or(false));
    const auto hasHostName = [](const Topology::Member& member) { return member.alias.port != 0; };
    if (m_queriedNode && !m_shouldUseHostNames && std::ranges::any_of(topology.members, hasHostName))
        return detectPreferredAddressType(nodesText);
    for (const Topology::Member& member : topology.members) {
        if (member.isSeed && m_queriedNode == &m_seed)
            m_seedAddress = member.address;
    }
    applyTopology(topology);
}

/// CLUSTER NODES lists both the IP address and the host name of a node. The one that clients should use appears in a
/// MOVED redirection, which needs no extra permission, and in CLUSTER SLOTS.
void ClusterTopologyProvider::detectPreferredAddressType(const QByteArray& nodesText)
{
    const QList<Topology::Member> members = parseClusterNodes(nodesText, false).members;
    const auto applyPreference = [this, nodesText, members](const QList<Address>& returnedAddresses) {
        m_shouldUseHostNames =
            std::ranges::find_first_of(members, returnedAddresses, {}, &Topology::Member::alias) != members.end();
        onNodesReply(Reply{.type = Reply::Type::Bulk, .bytes = nodesText});
    };
    const auto onPreferenceSlotsReply = [this, applyPreference](const Result<Reply>& reply) {
        if (!reply)
            return applyTopology({});
        QList<Address> returnedAddresses;
        for (const Topology::Member& member : parseClusterSlots(*reply).members)
            returnedAddresses.append(member.address);
        applyPreference(returnedAddresses);
    };
    const auto onRedirections = [this, applyPreference, onPreferenceSlotsReply](const Result<Replies>& replies) {
        if (!replies || !m_queriedNode)
            return applyTopology({});
        QList<Address> returnedAddresses;
        for (const Reply& reply : *replies) {
            if (const auto address = parseAnnouncedAddress(reply.bytes.split(' ').last());
                address && reply.isError("MOVED"))
                returnedAddresses.append(*address);
        }
        if (returnedAddresses.isEmpty())
            return m_queriedNode->connection().send({"CLUSTER", "SLOTS"}, {this, onPreferenceSlotsReply});
        applyPreference(returnedAddresses);
    };
    QList<Command> probes;
    for (int i = 0; i < 8; ++i) // These keys hash to slots across the whole range.
        probes.append({"TYPE", "lockscope:no-such-key:" + QByteArray::number(i)});
    m_queriedNode->connection().sendPipeline(probes, {this, onRedirections});
}

void ClusterTopologyProvider::onSlotsReply(const Result<Reply>& reply)
{
    applyTopology(parseClusterSlots(reply.value_or(Reply())));
}

void ClusterTopologyProvider::applyTopology(const Topology& topology)
{
    m_queriedNode.clear();
    if (!topology.members.isEmpty()) {
        m_latestTopology = topology;
        publishTopology();
    } else if (m_latestTopology.members.isEmpty()) {
        publishSeedOnly(
            Tr::tr("Partial coverage: %1 is part of a Cluster, but did not name the other nodes. That needs "
                   "the permission +cluster|nodes."));
    }
}

void ClusterTopologyProvider::publishSeedOnly(const QString& warning)
{
    emit topologyDiscovered({.members = {{.address = m_seedAddress, .isSeed = true}},
                             .isCluster = true,
                             .coversAllKeys = false,
                             .warnings = {warning.arg(m_seed.formatAddress())}});
}

/// If several servers share the seed's address, none of them is the seed.
bool ClusterTopologyProvider::isSeed(const Topology::Member& member) const
{
    if (!m_seed.peers().isEmpty())
        return false;
    const QByteArray& nodeId = m_seed.connection().info().nodeId;
    if (!nodeId.isEmpty() && !member.nodeId.isEmpty())
        return member.nodeId == nodeId;
    return member.address == m_seedAddress || member.alias == m_seedAddress;
}

void ClusterTopologyProvider::publishTopology()
{
    Topology topology = m_latestTopology;
    if (m_keyspace.endpoint().isThisNodeOnly && (topology.members.size() > 1 || !m_seed.peers().isEmpty()))
        return publishSeedOnly(Tr::tr("Partial coverage: only %1 is searched, and not the rest of its Cluster."));

    for (const ServerIdentity& peer : m_seed.peers()) {
        if (std::ranges::count(topology.members, peer.nodeId, &Topology::Member::nodeId) > 0)
            m_clusterPeerIds.insert(peer.nodeId);
        if (!m_clusterPeerIds.contains(peer.nodeId) && std::exchange(topology.coversAllKeys, false)) {
            topology.warnings.append(Tr::tr("Partial coverage: %1 also leads to a server that is not known to be part "
                                            "of this Cluster. Connect to the servers themselves.")
                                         .arg(m_seed.formatAddress()));
        }
    }

    qint64 unassignedSlotCount = slotCount;
    QHash<QString, bool> hasMasterByAddress;
    for (Topology::Member& member : topology.members) {
        member.isSeed = isSeed(member);
        for (const auto& [firstSlot, lastSlot] : std::as_const(member.slotRanges))
            unassignedSlotCount -= lastSlot - firstSlot + 1;
        const QString mappedAddress = m_keyspace.endpoint().deriveNodeEndpoint(member.address).formatAddress();
        if (!member.slotRanges.isEmpty() && std::exchange(hasMasterByAddress[mappedAddress], true)) {
            topology.coversAllKeys = false;
            topology.warnings.append(
                Tr::tr("Partial coverage: two masters map to %1. Check the address map.").arg(mappedAddress));
        }
    }
    if (unassignedSlotCount > 0) {
        topology.coversAllKeys = false;
        topology.warnings.append(formatPlural(unassignedSlotCount,
                                              Tr::tr("Partial coverage: %1 slot of the Cluster has no master."),
                                              Tr::tr("Partial coverage: %1 slots of the Cluster have no master.")));
    }
    emit topologyDiscovered(topology);
}

} // namespace lockscope
