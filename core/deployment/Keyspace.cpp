#include "core/deployment/Keyspace.h"

#include "core/base/Tr.h"
#include "core/deployment/topology/ClusterPipeline.h"
#include "core/deployment/topology/ClusterTopologyProvider.h"
#include "core/deployment/topology/ReplicaTopologyProvider.h"
#include "core/deployment/topology/SentinelTopologyProvider.h"
#include "core/redis/Log.h"
#include "core/redis/Slot.h"
#include "core/redis/SshLoginLimiter.h"

#include <QSet>

namespace lockscope {
namespace {

QString formatTopology(const Topology& topology)
{
    QStringList members;
    for (const Topology::Member& member : topology.members) {
        members.append((member.masterIndex < 0 ? "master " : "replica ") + member.address.toString()
                       + (member.isSeed ? " (this address)" : ""));
    }
    return (QStringList{members.join(", ")} + topology.warnings).join("; ");
}

} // namespace

QList<Command> stripRoutingKeys(const QList<KeyedCommand>& commands)
{
    QList<Command> plainCommands;
    plainCommands.reserve(commands.size());
    for (const KeyedCommand& keyedCommand : commands)
        plainCommands.append(keyedCommand.command);
    return plainCommands;
}

Keyspace::Keyspace(const Endpoint& endpoint, QObject* parent)
    : QObject(parent)
    , m_seed(new Node(endpoint, this))
    , m_masters{m_seed}
{
    // The maximum time for which a slow node delays settling.
    m_graceTimer.setSingleShot(true);
    m_graceTimer.setInterval(1s);
    connect(&m_graceTimer, &QTimer::timeout, this, &Keyspace::settleWhenConnected);
    connect(m_seed, &Node::peersChanged, this, &Keyspace::onPeersChanged);
    connect(&m_refreshTimer, &QTimer::timeout, this, &Keyspace::refreshTopology);
    m_refreshTimer.start(1s);
    if (const auto limiter = SshLoginLimiter::getForHost(
            endpoint.sshHost)) // Opening a new keyspace counts as the user's request to retry the SSH login.
        limiter->allowRetry();

    if (endpoint.sentinel.masterName.isEmpty())
        connect(&m_seed->connection(), &Connection::stateChanged, this, &Keyspace::onSeedStateChanged);
    else
        setTopologyProvider(std::make_unique<SentinelTopologyProvider>(endpoint));
}

Keyspace::~Keyspace() = default;

QStringList Keyspace::getWarnings() const
{
    QStringList warnings = m_topology.warnings;
    if (isAddressShared()) {
        warnings.append(Tr::tr("Partial coverage: several servers answer at %1, as behind a load balancer, and only "
                               "one of them is searched. Connect to the servers themselves.")
                            .arg(m_masters.first()->formatAddress()));
    }
    for (const Address& address : getUnreachableAddresses()) {
        warnings.append(
            Tr::tr("%1 announces the node %2, which cannot be reached: %3. If it has another address from "
                   "here, map it in the connection's settings (--map), or use SSH.")
                .arg(m_seed->formatAddress(), address.toString(), findNode(address)->connection().getFailureCause()));
    }
    return warnings;
}

QList<Node*> Keyspace::getNodes() const
{
    QList<Node*> nodes;
    for (Node* master : m_masters)
        nodes << master << getReplicas(master);
    return nodes;
}

Node* Keyspace::getMasterForKey(const QByteArray& key) const
{
    return m_mastersBySlot.isEmpty() ? m_masters.first() : m_mastersBySlot.at(computeKeySlot(key));
}

Node* Keyspace::findNode(const Address& announcedAddress) const
{
    if (!announcedAddress.host.isEmpty())
        return m_nodesByAddress.value(announcedAddress.toString());
    // A Cluster that does not know its client-facing address redirects to a port with an empty host.
    const auto member = std::ranges::find(m_topology.members, announcedAddress.port,
                                          [](const Topology::Member& candidate) { return candidate.address.port; });
    return member == m_topology.members.end() ? nullptr : m_nodesByAddress.value(member->address.toString());
}

QList<Address> Keyspace::getUnreachableAddresses() const
{
    QList<Address> addresses;
    for (const Topology::Member& member : m_topology.members) {
        const Node* node = m_nodesByAddress.value(member.address.toString());
        if (node != m_seed && !node->hasResponded() && node->connection().state() == Connection::State::Unreachable)
            addresses.append(member.address);
    }
    return addresses;
}

void Keyspace::sendPipeline(const QList<KeyedCommand>& commands, const Callback<Result<Replies>>& callback)
{
    if (!m_isSettled)
        m_queuedRequests.emplaceBack(commands, callback);
    else if (isCluster())
        new ClusterPipeline(*this, commands, callback);
    else
        m_masters.first()->connection().sendPipeline(stripRoutingKeys(commands), callback);
}

void Keyspace::send(const KeyedCommand& command, const Callback<Result<Reply>>& callback)
{
    sendPipeline({command}, adaptToSingleReply(callback));
}

void Keyspace::setAccess(Access access)
{
    m_seed->setAccess(access);
    for (Node* node : getNodes()) {
        if (node != m_seed)
            node->setAccess(access);
    }
}

void Keyspace::refreshTopology()
{
    if (m_topologyProvider)
        m_topologyProvider->refreshTopology();
}

/// Always false for a Cluster, which lists its nodes, so that a shared address hides none of them.
bool Keyspace::isAddressShared() const
{
    return !isCluster() && !m_masters.first()->peers().isEmpty();
}

void Keyspace::onPeersChanged()
{
    onNodeStateChanged();
    if (std::exchange(m_wasAddressShared, isAddressShared()) != isAddressShared() && m_isSettled)
        emit topologyChanged();
}

void Keyspace::onSeedStateChanged()
{
    const Connection& seed = m_seed->connection();
    if (seed.isReady())
        m_seed->probeForPeers();
    if (m_topologyProvider)
        onNodeStateChanged();
    else if (!seed.isReady())
        markSettled();
    else if (seed.info().isCluster)
        setTopologyProvider(std::make_unique<ClusterTopologyProvider>(*this, *m_seed));
    else
        setTopologyProvider(std::make_unique<ReplicaTopologyProvider>(*this, *m_seed));
}

void Keyspace::onNodeStateChanged()
{
    refreshTopology();
    settleWhenConnected();
}

void Keyspace::setTopologyProvider(std::unique_ptr<TopologyProvider> provider)
{
    // A seed that connects late and is a Cluster node must not briefly be reported as covering all keys.
    m_topology.coversAllKeys = !m_seed->connection().info().isCluster;
    m_topologyProvider = std::move(provider);
    connect(m_topologyProvider.get(), &TopologyProvider::topologyDiscovered, this, &Keyspace::applyTopology);
    connect(m_topologyProvider.get(), &TopologyProvider::failed, this, [this](const ConnectionError& failure) {
        m_seed->connection().close(failure);
        markSettled();
    });
    refreshTopology();
}

void Keyspace::applyTopology(const Topology& topology)
{
    if (topology.members.size() > maxNodes) {
        return applyTopology(
            {.members = {{.address = {endpoint().host, endpoint().port}, .isSeed = true}},
             .isCluster = topology.isCluster,
             .coversAllKeys = !topology.isCluster,
             .warnings = {
                 Tr::tr("%1 names more than 1,000 nodes, so it is searched alone.").arg(m_seed->formatAddress())}});
    }
    if (topology == m_topology)
        return;

    const QList<Node*> oldNodes = getNodes();
    const QList<Node*> oldMasters = std::exchange(m_masters, {});
    const auto oldReplicas = std::exchange(m_replicas, {});
    const bool hadSameCoverage = topology.coversAllKeys == m_topology.coversAllKeys;
    if (!m_isSettled && m_topology.members.isEmpty())
        m_graceTimer.start();
    m_topology = topology;
    logForEndpoint(endpoint(), topologyLog(), formatTopology(topology));

    QList<Node*> members;
    QHash<QString, Node*> nodesByAddress;
    for (const Topology::Member& member : topology.members) {
        Node* node = nodesByAddress.value(member.address.toString());
        if (!node)
            node = getOrCreateNode(member);
        const bool isDuplicate = members.contains(node);
        members.append(node);
        nodesByAddress.insert(member.address.toString(), node);
        if (member.alias.port != 0)
            nodesByAddress.insert(member.alias.toString(), node);
        if (!isDuplicate)
            (member.masterIndex < 0 ? m_masters : m_replicas[members.at(member.masterIndex)]).append(node);
        if (topology.isCluster && (member.masterIndex >= 0 || node->connection().info().isReplica))
            node->connection().allowReplicaReads();
    }
    m_nodesByAddress = nodesByAddress;

    // A slot without a master is routed to the first master, which replies with an error.
    const QList<Node*> oldSlots =
        std::exchange(m_mastersBySlot, QList<Node*>(isCluster() ? slotCount : 0, m_masters.first()));
    for (qsizetype i = 0; i < members.size(); ++i) {
        for (const auto& [firstSlot, lastSlot] : topology.members.at(i).slotRanges)
            std::fill(m_mastersBySlot.begin() + firstSlot, m_mastersBySlot.begin() + lastSlot + 1, members.at(i));
    }

    const QList<Node*> newNodes = getNodes();
    if (m_isSettled
        && (m_masters != oldMasters || newNodes != oldNodes || m_mastersBySlot != oldSlots || !hadSameCoverage)) {
        emitFailovers(oldMasters, oldReplicas);
        emit topologyChanged();
    }
    for (Node* node : oldNodes) {
        if (node != m_seed && !members.contains(node))
            node->closeAndDeleteLater();
    }
    if (isCluster())
        pinMembers();
    settleWhenConnected();
}

/// Binds each node to its Cluster node ID. Behind a load balancer, the seed endpoint also becomes its fallback.
void Keyspace::pinMembers()
{
    QSet<const Node*> pinnedNodes{m_seed};
    for (const Topology::Member& member : QList(m_topology.members)) {
        Node* node = m_nodesByAddress.value(member.address.toString());
        if (!node || pinnedNodes.contains(node))
            continue;
        pinnedNodes.insert(node);
        if (!m_seed->peers().isEmpty() && !m_seed->connection().info().nodeId.isEmpty())
            node->connection().setFallbackEndpoint(endpoint());
        node->setNodeId(member.nodeId);
    }
}

Node* Keyspace::getOrCreateNode(const Topology::Member& member)
{
    if (member.isSeed)
        return m_seed;
    if (Node* existingNode = m_nodesByAddress.value(member.address.toString()); existingNode && existingNode != m_seed)
        return existingNode;
    auto* node = new Node(endpoint().deriveNodeEndpoint(member.address), this);
    node->setAccess(m_seed->connection().access());
    connect(&node->connection(), &Connection::stateChanged, this, &Keyspace::onNodeStateChanged);
    connect(node, &Node::peersChanged, this, &Keyspace::onPeersChanged);
    if (!endpoint().password.isEmpty() && node->formatAddress() != m_seed->formatAddress()
        && !m_passwordRecipients.contains(node->formatAddress()) && m_passwordRecipients.size() < maxNodes)
        m_passwordRecipients.append(node->formatAddress());
    return node;
}

void Keyspace::emitFailovers(const QList<Node*>& oldMasters, const QHash<const Node*, QList<Node*>>& oldReplicas)
{
    for (Node* oldMaster : oldMasters) {
        for (Node* master : masters()) {
            // A Cluster still lists the old master, without slots, until that node rejoins or is removed.
            if (isCluster() ? oldReplicas.value(oldMaster).contains(master)
                            : master != oldMaster && !oldMaster->isPlaceholder())
                emit failedOver(oldMaster->formatAddress(), master->formatAddress());
        }
    }
}

void Keyspace::settleWhenConnected()
{
    const auto isConnecting = [](const Node* node) {
        return node->connection().state() == Connection::State::Connecting;
    };
    if (m_isSettled || m_topology.members.isEmpty() || m_seed->isProbingForPeers())
        return;
    if (!m_graceTimer.isActive() || std::ranges::none_of(getNodes(), isConnecting))
        markSettled();
}

void Keyspace::markSettled()
{
    if (std::exchange(m_isSettled, true))
        return;
    m_graceTimer.stop();
    for (const auto& [commands, callback] : std::exchange(m_queuedRequests, {}))
        sendPipeline(commands, callback);
    emit topologyChanged();
}

} // namespace lockscope
