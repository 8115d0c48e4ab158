#include "core/deployment/topology/ReplicaTopologyProvider.h"

#include "core/base/Tr.h"

namespace lockscope {

ReplicaTopologyProvider::ReplicaTopologyProvider(Keyspace& keyspace, Node& seed)
    : m_keyspace(keyspace)
    , m_seed(seed)
    , m_servers{{.member = {.address = {keyspace.endpoint().host, keyspace.endpoint().port}, .isSeed = true},
                 .isVerified = true}}
{
}

void ReplicaTopologyProvider::refreshTopology()
{
    if (m_servers.size() > 1) { // For a single server, the heartbeat refreshes INFO often enough.
        for (Node* node : m_keyspace.getNodes())
            node->connection().refreshInfo();
    }
    publishTopology();
}

Node* ReplicaTopologyProvider::findNode(const ServerState& server) const
{
    return server.member.isSeed ? &m_seed : m_keyspace.findNode(server.member.address);
}

/// Returns null while `server` is down.
const ServerInfo* ReplicaTopologyProvider::findServerInfo(const ServerState& server) const
{
    const Node* node = findNode(server);
    return node && node->connection().isReady() ? &node->connection().info() : nullptr;
}

void ReplicaTopologyProvider::publishTopology()
{
    if (!m_keyspace.endpoint().isThisNodeOnly) {
        detectPromotion();
        updateReplicas();
    }
    const ServerInfo* masterInfo = findServerInfo(m_servers.first());
    Topology topology{.coversAllKeys = !masterInfo || !masterInfo->isReplica || masterInfo->isMasterLinkUp,
                      .warnings = getWarnings()};
    for (const ServerState& server : std::as_const(m_servers)) {
        if (server.isForeignServer)
            continue;
        topology.members.append(server.member);
        topology.members.last().masterIndex = topology.members.size() == 1 ? -1 : 0;
    }
    emit topologyDiscovered(topology);
}

void ReplicaTopologyProvider::detectPromotion()
{
    const ServerInfo* masterInfo = findServerInfo(m_servers.first());
    const bool isMasterHealthy = masterInfo && !masterInfo->isReplica;
    if (isMasterHealthy && m_servers.first().member.isSeed)
        m_seedRunId = masterInfo->runId;

    for (qsizetype i = 1; i < m_servers.size(); ++i) {
        const ServerInfo* info = findServerInfo(m_servers.at(i));
        if (!info || info->isReplica || !m_servers.at(i).isVerified)
            continue;
        // A seed that returns as a master with the same run ID was only unreachable, not replaced.
        const bool isOriginalMaster =
            m_servers.at(i).member.isSeed && !m_seedRunId.isEmpty() && info->runId == m_seedRunId;
        if (!isMasterHealthy || isOriginalMaster)
            return m_servers.swapItemsAt(0, i);
    }
    if (m_seed.connection().isReady() && m_seed.connection().info().isReplica)
        m_seedRunId.clear();
}

void ReplicaTopologyProvider::updateReplicas()
{
    const ServerInfo* masterInfo = findServerInfo(m_servers.first());
    if (!masterInfo)
        return;

    m_unapprovedReplicas.clear();
    for (const Address& address : masterInfo->replicas.mid(0, Keyspace::maxNodes)) {
        const QString mappedAddress = m_keyspace.endpoint().deriveNodeEndpoint(address).formatAddress();
        const bool isKnown = std::ranges::any_of(m_servers, [&](const ServerState& server) {
            return server.member.address == address
                   || (server.member.isSeed && mappedAddress == m_seed.formatAddress());
        });
        if (!isKnown && canSendCredentialsTo(address))
            m_servers.append({.member = {.address = address}});
        else if (!isKnown)
            m_unapprovedReplicas += address;
    }

    const ServerInfo& seedInfo = m_seed.connection().info();
    for (qsizetype i = m_servers.size() - 1; i > 0; --i) {
        ServerState& server = m_servers[i];
        const Node* node = findNode(server);
        const ServerInfo* info = findServerInfo(server);
        if (info && info->isReplica != masterInfo->isReplica && info->replicationId == masterInfo->replicationId) {
            server.isVerified = true;
            server.divergedSince.reset();
        } else if (info && !masterInfo->isReplica) {
            // A replica that was detached long ago has diverged, and must not be treated as a promoted master.
            server.divergedSince = server.divergedSince.value_or(now());
            server.isVerified = server.isVerified && now() - *server.divergedSince < 3s;
        }
        const bool isSeedDuplicate =
            info && !server.member.isSeed && !seedInfo.runId.isEmpty() && info->runId == seedInfo.runId;
        // A replica that the master no longer lists is kept while it is up, because it may be about to be promoted.
        const bool isExpired = node && node->downSince() && now() - *node->downSince() > 1min
                               && !masterInfo->replicas.contains(server.member.address);
        if (info && !isSeedDuplicate && !server.member.isSeed) {
            const bool hasSameData = info->replicationId == masterInfo->replicationId;
            server.hasReplicated |= server.isVerified || (info->isReplica && hasSameData);
            // A replica that is still in its initial sync also has a different replication ID.
            server.isForeignServer = !server.hasReplicated && (!info->isReplica || info->isMasterLinkUp)
                                     && !masterInfo->isInfoDenied && !info->isInfoDenied;
        }
        const bool isUnlisted = server.isForeignServer && !masterInfo->replicas.contains(server.member.address);
        if (isSeedDuplicate) { // This entry is the seed, listed under its announced address.
            const auto seedServer =
                std::ranges::find_if(m_servers, [](const ServerState& candidate) { return candidate.member.isSeed; });
            seedServer->member.address = server.member.address;
        }
        if (isSeedDuplicate || isUnlisted || (isExpired && !server.member.isSeed))
            m_servers.removeAt(i);
    }
}

QStringList ReplicaTopologyProvider::getWarnings() const
{
    const Node* masterNode = findNode(m_servers.first());
    const ServerInfo* masterInfo = findServerInfo(m_servers.first());
    if (!masterInfo)
        return {};

    QStringList warnings;
    if (masterInfo->isReplica) {
        warnings.append(
            masterInfo->master
                ? Tr::tr("%1 is a replica of %2. It can lag behind, and locks can be released only on its master.")
                      .arg(masterNode->formatAddress(), masterInfo->master->toString())
                : Tr::tr("%1 is a replica. It can lag behind, and locks can be released only on its master.")
                      .arg(masterNode->formatAddress()));
        if (!masterInfo->isMasterLinkUp) {
            warnings.append(Tr::tr("Partial coverage: %1 is not known to be connected to its master, so its keys may "
                                   "be stale. Connect to the master.")
                                .arg(masterNode->formatAddress()));
        }
    }
    for (const Address& address : m_unapprovedReplicas) {
        warnings.append(
            Tr::tr("%1 lists a replica at %2, which is not read: the password goes only to addresses that you "
                   "name. To approve it, map it in the connection's settings (--map %2=%3).")
                .arg(masterNode->formatAddress(), address.toString(),
                     m_keyspace.endpoint().deriveNodeEndpoint(address).formatAddress()));
    }
    for (const ServerState& server : m_servers.mid(1)) {
        const Node* node = findNode(server);
        const QString mappedAddress = m_keyspace.endpoint().deriveNodeEndpoint(server.member.address).formatAddress();
        if (server.isForeignServer) {
            warnings.append(Tr::tr("%1 lists a replica at %2, but the server there is not its replica.")
                                .arg(masterNode->formatAddress(), mappedAddress));
        } else if (node && !server.member.isSeed && node->connection().state() == Connection::State::Denied) {
            warnings.append(Tr::tr("%1 lists a replica at %2, but the server there refuses the login.")
                                .arg(masterNode->formatAddress(), mappedAddress));
        } else if (const ServerInfo* info = findServerInfo(server); info && !info->isReplica) {
            warnings.append(
                Tr::tr("%1 does not replicate %2 any more. Both are masters, and each can grant the same lock.")
                    .arg(node->formatAddress(), masterNode->formatAddress()));
        }
    }
    return warnings;
}

/// A replica can announce any address, and behind NAT that address may reach an unrelated server.
bool ReplicaTopologyProvider::canSendCredentialsTo(const Address& announcedAddress) const
{
    const Endpoint& endpoint = m_keyspace.endpoint();
    return endpoint.password.isEmpty() || (endpoint.tls.isEnabled && endpoint.tls.shouldVerifyPeer)
           || endpoint.addressMap.contains(announcedAddress.toString());
}

} // namespace lockscope
