#include "core/locks/inspect/discovery/KeyspaceWatcher.h"

#include "core/locks/formats/PrintedNames.h"

namespace lockscope {

KeyspaceWatcher::KeyspaceWatcher(const Deployment& deployment, int index, Context context)
    : m_deployment(deployment)
    , m_keyspace(*deployment.keyspaces().at(index))
    , m_keyspaceIndex(index)
    , m_context(std::move(context))
{
    connect(&m_keyspace, &Keyspace::failedOver, this, [this](const QString& oldMaster, const QString& newMaster) {
        m_context.reportObservation({{m_keyspaceIndex, m_keyspace.endpoint().database, {}, oldMaster},
                                     Timestamp::now(),
                                     FailedOver{newMaster}});
    });
}

void KeyspaceWatcher::updateTopology()
{
    const QList<Node*> nodes = m_keyspace.getNodes();
    TopologyObservation topology{.isSettled = m_keyspace.isSettled(),
                                 .coversAllKeys = m_keyspace.coversAllKeys(),
                                 .isDuplicate = m_deployment.isDuplicate(&m_keyspace)};
    for (const Node* node : nodes)
        topology.addresses += node->formatAddress();
    const QList<Node*> masters = topology.isSettled && !topology.isDuplicate ? m_keyspace.masters() : QList<Node*>();
    std::erase_if(m_watchers, [&](const auto& watcher) { return !masters.contains(watcher.first); });
    std::erase_if(m_signalContexts, [&](const auto& signalContext) { return !nodes.contains(signalContext.first); });
    if (topology != m_context.inspectionState.nodes().getTopology(m_keyspaceIndex))
        m_context.reportObservation({{m_keyspaceIndex, m_keyspace.endpoint().database}, Timestamp::now(), topology});

    if (masters.isEmpty()) {
        m_waiterPoller.reset();
    } else if (!m_waiterPoller) {
        m_waiterPoller = std::make_unique<WaiterPoller>(m_keyspace, m_context.search.isLive);
        connect(m_waiterPoller.get(), &WaiterPoller::polled, this, &KeyspaceWatcher::onWaitersPolled);
    }
    for (Node* node : nodes) {
        if (std::unique_ptr<QObject>& signalContext = m_signalContexts[node]; !signalContext) {
            signalContext = std::make_unique<QObject>();
            connect(&node->connection(), &Connection::infoChanged, signalContext.get(),
                    [=, this] { reportNodeState(node); });
            connect(
                &node->connection(), &Connection::stateChanged, signalContext.get(),
                [this] { emit connectionChanged(); }, Qt::QueuedConnection);
        }
        if (masters.contains(node) && !m_watchers.contains(node))
            addWatcher(node);
        reportNodeState(node);
    }
}

void KeyspaceWatcher::restartSearch()
{
    m_mayRescan = true;
    if (m_waiterPoller)
        m_waiterPoller->pollChannels();
    for (const auto& [node, watcher] : m_watchers)
        watcher->startSearch(ScanRate::Full);
}

void KeyspaceWatcher::cancelSearch()
{
    m_mayRescan = false;
    for (const auto& [node, watcher] : m_watchers)
        watcher->cancelSearch();
}

void KeyspaceWatcher::rescanIfSlotsMoved()
{
    if (!m_mayRescan || !m_keyspace.isCluster() || m_watchers.empty())
        return;
    bool haveSlotsMoved = false;
    for (const auto& [node, watcher] : m_watchers) {
        const NodeStatus& status =
            *m_context.inspectionState.nodes().findStatus(m_keyspaceIndex, node->formatAddress());
        if (status.isSearching && !status.isDown())
            return;
        haveSlotsMoved = haveSlotsMoved || status.haveSlotsMoved;
    }
    m_mayRescan = false;
    if (!haveSlotsMoved)
        return;
    m_keyspace.refreshTopology();
    for (const auto& [node, watcher] : m_watchers)
        watcher->startSearch(ScanRate::Throttled);
}

void KeyspaceWatcher::requestRead(const QByteArray& key)
{
    if (NodeWatcher* watcher = findWatcher(key))
        watcher->requestRead(key);
}

void KeyspaceWatcher::probeKey(const QByteArray& key)
{
    if (NodeWatcher* watcher = findWatcher(key))
        watcher->probeKey(key);
}

void KeyspaceWatcher::rereadTrackedLocks()
{
    for (const auto& [node, watcher] : m_watchers)
        watcher->rereadTrackedLocks();
}

bool KeyspaceWatcher::isStarting() const
{
    const auto isBusy = [](const auto& watcher) {
        return !watcher.second->getState().isDown() && (watcher.second->isProbing() || watcher.second->isSubscribing());
    };
    return (m_waiterPoller && !m_waiterPoller->hasResult()) || std::ranges::any_of(m_watchers, isBusy);
}

bool KeyspaceWatcher::isReading() const
{
    return std::ranges::any_of(m_watchers, [](const auto& watcher) { return watcher.second->isReading(); });
}

int KeyspaceWatcher::getCommandsPerSecond() const
{
    int totalRate = 0;
    for (const auto& [node, watcher] : m_watchers)
        totalRate += watcher->commandsPerSecond();
    return totalRate;
}

NodeWatcher* KeyspaceWatcher::findWatcher(const QByteArray& key) const
{
    const auto watcher = m_watchers.find(m_keyspace.getMasterForKey(key));
    return watcher == m_watchers.end() ? nullptr : watcher->second.get();
}

bool KeyspaceWatcher::isTracked(const QByteArray& key) const
{
    const LockStore& store = m_context.inspectionState.locks();
    return store.isTracked(store.makeLockId(key, m_keyspaceIndex));
}

void KeyspaceWatcher::addWatcher(Node* master)
{
    const LockStore& store = m_context.inspectionState.locks();
    const auto isOnMaster = [this, master,
                             firstKeyspace = store.makeLockId({}, m_keyspaceIndex).keyspace](const LockId& id) {
        return id.keyspace == firstKeyspace && m_keyspace.getMasterForKey(id.key) == master;
    };
    const auto getFocusedKeys = [this, isOnMaster] {
        QByteArrayList keys;
        for (const LockId& id : m_context.focusedLocks) {
            if (isOnMaster(id))
                keys.append(id.key);
        }
        return keys;
    };
    const DiscoveryContext discoveryContext{
        .search = m_context.search,
        .rules = m_context.inspectionState.rules(),
        .reportObservation = m_context.reportObservation,
        .isTracked = std::bind_front(&KeyspaceWatcher::isTracked, this),
        .getTrackedKeys =
            [&store, isOnMaster](std::optional<qsizetype> sweepIndex) {
                return store.getTrackedKeys(isOnMaster, sweepIndex);
            },
        .getFocusedKeys = getFocusedKeys,
    };
    NodeWatcher* watcher =
        (m_watchers[master] = std::make_unique<NodeWatcher>(m_keyspace, m_keyspaceIndex, *master, discoveryContext))
            .get();
    connect(watcher, &NodeWatcher::stateChanged, this, [=, this] { reportNodeState(master); });
    connect(watcher, &NodeWatcher::keyProbed, this, [this](const QByteArray& key, bool isDenied) {
        if (isDenied)
            m_deniedProbeKeys.insert(key);
        else
            m_deniedProbeKeys.remove(key);
    });
    connect(watcher, &NodeWatcher::batchRead, this, [=, this](const QByteArrayList& locks) {
        reportWaiterPoll();
        readOnReplicas(master, locks);
        emit batchRead();
    });
    watcher->startSearch(ScanRate::Full);
    watcher->rereadTrackedLocks();
}

void KeyspaceWatcher::reportNodeState(const Node* node)
{
    const auto watcher = m_watchers.find(node);
    NodeState state = watcher == m_watchers.end() ? getNodeState(*node) : watcher->second->getState();
    state.isReplica = !m_keyspace.masters().contains(node);
    const ObservationSource source = makeObservationSource(m_keyspaceIndex, *node);
    const NodeStatus* knownStatus = m_context.inspectionState.nodes().findStatus(m_keyspaceIndex, source.address);
    if (!knownStatus || state != static_cast<const NodeState&>(*knownStatus)
        || source.serverId != knownStatus->serverId)
        m_context.reportObservation({source, Timestamp::now(), state});
}

void KeyspaceWatcher::onWaitersPolled(const QSet<QByteArray>& keys, const QSet<QByteArray>& changedKeys)
{
    for (const QByteArray& key : changedKeys) {
        if (isTracked(key)) // Update the waiter count.
            requestRead(key);
    }
    // Retry the keys that were not locks at the last poll, unless earlier probes are still pending.
    const bool hasProbeBacklog =
        std::ranges::any_of(m_watchers, [](const auto& watcher) { return watcher.second->isProbing(); });
    for (const QByteArray& key : keys) {
        if (!isTracked(key) && matchesSearch(m_context.search.matchPatterns, key)
            && (!hasProbeBacklog || changedKeys.contains(key)))
            probeKey(key);
    }
    m_deniedProbeKeys.intersect(keys);
    reportWaiterPoll();
}

void KeyspaceWatcher::reportWaiterPoll()
{
    if (!m_waiterPoller || !m_waiterPoller->hasResult())
        return;
    WaiterPollResult pollResult{m_waiterPoller->isAllowed()};
    for (const QByteArrayList& keys :
         m_deniedProbeKeys.isEmpty() ? QList<QByteArrayList>() : m_waiterPoller->candidates()) {
        if (m_deniedProbeKeys.contains(keys.value(0))
            && std::ranges::none_of(keys, std::bind_front(&KeyspaceWatcher::isTracked, this)))
            pollResult.deniedKey =
                std::max(pollResult.deniedKey,
                         keys.first()); // The maximum makes the result independent of the order of the candidates.
    }
    if (std::exchange(m_lastPollResult, pollResult) != pollResult)
        m_context.reportObservation({{m_keyspaceIndex, m_keyspace.endpoint().database}, Timestamp::now(), pollResult});
}

void KeyspaceWatcher::readOnReplicas(const Node* master, const QByteArrayList& locks)
{
    constexpr qsizetype maxPendingReads = 64;
    for (Node* replica : m_keyspace.getReplicas(master)) {
        QList<KeyReadRequest> keys;
        for (const QByteArray& key : locks) {
            if (isTracked(key))
                keys.append({.key = key, .acceptsBareToken = true});
        }
        if (keys.isEmpty() || m_replicaReads.children().size() >= maxPendingReads)
            return;
        const auto onBatch = [this](const ObservationBatch& batch) {
            for (const Observation& observation : batch.observations)
                m_context.reportObservation(observation);
        };
        auto* reader = new ObservationReader({&m_keyspace, m_keyspaceIndex, replica}, keys,
                                             m_context.inspectionState.rules(), {this, onBatch}, &m_replicaReads);
        connect(reader, &QObject::destroyed, this, &KeyspaceWatcher::batchRead, Qt::QueuedConnection);
    }
}

} // namespace lockscope
