#include "core/locks/inspect/discovery/ObservationReader.h"

namespace lockscope {

ObservationSource makeObservationSource(int keyspace, const Node& node)
{
    return {keyspace, node.connection().endpoint().database, node.getServerId(), node.formatAddress()};
}

void queryAllNodes(const Keyspace& keyspace, const std::function<QList<Command>(const ServerInfo&)>& buildCommands,
                   const Callback<QList<Result<Replies>>>& callback)
{
    const QList<Node*> nodes = keyspace.getNodes();
    const auto nodeCallbacks = gatherResults<Result<Replies>>(nodes.size(), callback);
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        const Callback<Result<Replies>>& nodeCallback = nodeCallbacks.at(i);
        Connection& connection = nodes[i]->connection();
        if (!connection.isReady()) { // Otherwise the request would wait for the first connection attempt.
            nodeCallback.post(fail(connection.getFailureCause()));
            continue;
        }
        // A node that is removed from the deployment never completes its pending requests.
        const auto destroyedConnection = QObject::connect(nodes[i], &QObject::destroyed, callback.context(),
                                                          [nodeCallback] { nodeCallback.post(fail(QString())); });
        connection.sendPipeline(
            buildCommands(connection.info()),
            {callback.context(), [destroyedConnection, nodeCallback](const Result<Replies>& replies) {
                 if (QObject::disconnect(destroyedConnection))
                     nodeCallback(replies);
             }});
    }
}

ObservationReader::ObservationReader(const Target& target, QList<KeyReadRequest> keys, LockRules rules,
                                     Callback<ObservationBatch> callback, QObject* parent)
    : QObject(parent)
    , m_keyspace(target.keyspace)
    , m_keyspaceIndex(target.keyspaceIndex)
    , m_replica(target.replica)
    , m_cache(target.cache)
    , m_rules(std::move(rules))
    , m_callback(std::move(callback))
    , m_batch{std::move(keys)}
{
    // A replica that is removed from the deployment discards its pending requests.
    if (m_replica)
        connect(m_replica, &QObject::destroyed, this, [this] { delete this; });
    for (KeyReadRequest& request : m_batch.keys)
        assignFieldSelector(request);
    readKeys(m_batch.keys, &ObservationReader::onKeys);
}

const Node& ObservationReader::getNodeForKey(const QByteArray& key) const
{
    return m_replica ? *m_replica : *m_keyspace->getMasterForKey(key);
}

void ObservationReader::assignFieldSelector(KeyReadRequest& request) const
{
    request.fieldSelector = findFieldSelector(request.key);
    if (!request.fieldSelector)
        return;
    request.allowsFullRead = !request.fieldSelector->fields.isEmpty();
    if (const ReadCache::HashScanResult scanResult = m_cache->hashes.value(request.key); m_startedAt < scanResult.dueAt)
        request.fieldSelector = HashFieldSelector{scanResult.fields};
}

void ObservationReader::cacheHashScan(const KeyReadResponse& response)
{
    constexpr int maxUncachedPages = 4;
    const KeySnapshot* hash = response.readResult.getSnapshot();
    if (!hash || response.pageCount <= maxUncachedPages)
        return;
    ReadCache::HashScanResult scanResult{{""}, now() + 20 * (now() - m_startedAt)}; // HMGET needs at least one field.
    std::ranges::transform(hash->members, std::back_inserter(scanResult.fields), &KeySnapshot::Member::name);
    m_cache->hashes.insert(hash->key, scanResult);
}

CommandSender ObservationReader::makeCommandSender()
{
    return [this](const QList<KeyedCommand>& commands, const Callback<Result<Replies>>& callback) {
        m_batch.commandCount += commands.size();
        ++m_batch.roundTripCount;
        if (m_replica)
            m_replica->connection().sendPipeline(stripRoutingKeys(commands), callback);
        else
            m_keyspace->sendPipeline(commands, callback);
    };
}

void ObservationReader::readKeys(const QList<KeyReadRequest>& keys,
                                 void (ObservationReader::*handler)(const QList<KeyReadResponse>&))
{
    new KeyReader(makeCommandSender(), keys, getNodeForKey(keys.first().key).connection().info().hasFieldExpiry(),
                  {this, handler}, this);
}

void ObservationReader::onKeys(const QList<KeyReadResponse>& responses)
{
    const Timestamp currentTime = Timestamp::now();
    // Reused across keys, so that the observations of a batch share their strings.
    const Node* lastNode = nullptr;
    ObservationSource source;
    qint64 clockOffsetMs = 0;

    QList<KeyReadRequest> companionKeys;
    m_batch.observations.reserve(responses.size());
    for (const KeyReadResponse& response : responses) {
        const KeyReadResult& mainKey = response.readResult;
        if (const Node* node = &getNodeForKey(mainKey.key); std::exchange(lastNode, node) != node) {
            source = makeObservationSource(m_keyspaceIndex, *node);
            clockOffsetMs = node->getServerTimeMs() - currentTime.epochMs;
        }
        const Timestamp timestamp = mainKey.getError() ? currentTime : currentTime.withInstant(response.requestedAt);
        const bool acceptsBareToken = m_batch.keys.at(m_batch.observations.size()).acceptsBareToken;
        m_batch.observations.append({source, timestamp,
                                     KeyObservation{.mainKey = mainKey,
                                                    .isOnReplica = !m_replica.isNull(),
                                                    .maxLatency = response.maxLatency,
                                                    .serverEpochMs = timestamp.epochMs + clockOffsetMs,
                                                    .acceptsBareToken = acceptsBareToken}});
        if (response.isFieldExpiryDenied)
            m_batch.deniedFeatures |= NodeState::FieldExpiry;
        if (response.isPartialReadDenied)
            m_batch.deniedFeatures |= NodeState::FieldReads;
        cacheHashScan(response);

        const Companions& companions = m_companions.emplaceBack(
            mainKey.getError()
                ? Companions()
                : getCompanions(mainKey.getSnapshot() ? *mainKey.getSnapshot() : KeySnapshot{mainKey.key}, m_rules));
        for (const QByteArray& key : companions.keys)
            companionKeys.append({.key = key, .fieldSelector = companions.findFieldSelector(key)});
        if (companions.jobQueues)
            m_cache->jobScanners[companions.jobQueues].requestJobs(companions.jobIds);
    }
    if (companionKeys.isEmpty())
        return scanJobQueues();
    readKeys(companionKeys, &ObservationReader::onCompanions);
}

void ObservationReader::onCompanions(const QList<KeyReadResponse>& responses)
{
    auto response = responses.begin();
    for (qsizetype i = 0; i < m_companions.size(); ++i) {
        KeyObservation& keyObservation = getKeyObservation(i);
        while (keyObservation.companions.size() < m_companions.at(i).keys.size())
            keyObservation.companions.append((response++)->readResult);
        if (std::ranges::any_of(keyObservation.companions, &KeyReadResult::getSnapshot))
            m_companions[i].channels += getWaiterChannels(toLockSnapshot(keyObservation));
    }
    scanJobQueues();
}

void ObservationReader::scanJobQueues()
{
    if (m_replica)
        return requestSubscriberCounts();
    for (const Companions& companions : std::as_const(m_companions)) {
        const JobQueueKeys* jobQueues = companions.jobQueues;
        if (jobQueues && m_cache->jobScanners[jobQueues].isDue() && !m_scannedJobQueues.contains(jobQueues)) {
            m_scannedJobQueues += jobQueues;
            return m_cache->jobScanners[jobQueues].startScan(*jobQueues, makeCommandSender(), this,
                                                             [this] { scanJobQueues(); });
        }
    }
    for (qsizetype i = 0; i < m_companions.size(); ++i) {
        if (const Companions& companions = m_companions.at(i); companions.jobQueues)
            getKeyObservation(i).companions +=
                m_cache->jobScanners[companions.jobQueues].getReadResult(companions.jobIds);
    }
    requestSubscriberCounts();
}

void ObservationReader::requestSubscriberCounts()
{
    QSet<QByteArray> channels;
    for (const Companions& companions : std::as_const(m_companions)) {
        for (const QByteArray& channel : companions.channels)
            channels.insert(channel);
    }
    if (channels.isEmpty() || m_replica)
        return finish();

    const auto buildCommands = [&](const ServerInfo& server) {
        QList<Command> commands{Command{"PUBSUB", "NUMSUB"} + channels.values()};
        if (server.isCluster) // In a Cluster, one command cannot name channels of different slots.
            std::ranges::transform(channels, std::back_inserter(commands),
                                   [](const QByteArray& channel) { return Command{"PUBSUB", "SHARDNUMSUB", channel}; });
        m_batch.commandCount += commands.size();
        return commands;
    };
    ++m_batch.roundTripCount;
    queryAllNodes(*m_keyspace, buildCommands, {this, &ObservationReader::onSubscribers});
}

void ObservationReader::onSubscribers(const QList<Result<Replies>>& responses)
{
    QHash<QByteArray, qint64> counts;
    bool isPartial = !m_keyspace->coversAllKeys();
    for (const Result<Replies>& replies : responses) {
        // Redis before version 7 has no sharded channels, so an unknown-subcommand error does not make the count
        // partial.
        isPartial = isPartial || !replies || replies->first().isError() || replies->last().isError("NOPERM");
        if (!replies)
            continue;
        (replies->first().isError() ? m_batch.deniedFeatures : m_batch.allowedFeatures) |= NodeState::SubscriberCounts;
        for (const Reply& reply : *replies) {
            for (qsizetype i = 0; i < reply.elements.size(); i += 2)
                counts[reply[i].bytes] += qint32(reply[i + 1].integer);
        }
    }
    for (qsizetype i = 0; i < m_companions.size(); ++i) {
        for (const QByteArray& channel : m_companions.at(i).channels) {
            if (counts.contains(channel))
                getKeyObservation(i).subscriberCounts.insert(channel, counts.value(channel));
            getKeyObservation(i).isSubscriberCountPartial = isPartial;
        }
    }
    finish();
}

void ObservationReader::finish()
{
    deleteLater();
    m_callback(m_batch);
}

} // namespace lockscope
