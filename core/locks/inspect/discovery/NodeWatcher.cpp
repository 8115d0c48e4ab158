#include "core/locks/inspect/discovery/NodeWatcher.h"

#include "core/locks/formats/PrintedNames.h"
#include "core/locks/inspect/discovery/Prefixes.h"

namespace lockscope {
namespace {

constexpr Millis tickInterval = 250ms;
constexpr Millis minPollInterval = 450ms;
/// A lock whose changes are pushed is polled only for its waiters and companions.
constexpr Millis minTrackedPollInterval = 1900ms;

/// Pushed locks that are not visible are polled at 100 locks per second, or up to 20,000 locks in 30 seconds.
Millis computeFullSweepInterval(qsizetype lockCount)
{
    return std::clamp<Millis>(lockCount * 10ms, minTrackedPollInterval, 30s);
}

} // namespace

NodeState getNodeState(const Node& node)
{
    using Health = NodeState::Health;
    const Connection& connection = node.connection();
    const ServerInfo& info = connection.info();
    NodeState state;
    if (connection.isReady()) {
        state.health = Health::Ok;
        state.deniedFeatures.setFlag(NodeState::Info, !info.isEvictionEnabled());
        state.deniedFeatures.setFlag(NodeState::Writing, info.isReplica);
    } else if (connection.state() != Connection::State::Connecting) {
        state.health = connection.state() == Connection::State::Denied ? Health::Denied : Health::Unreachable;
        state.error = node.formatAddress() + ": " + connection.getFailureCause();
    }
    if (info.isEvictionEnabled() == true) {
        state.evictionPolicy = info.evictionPolicy;
        state.evictedKeyCount = info.evictedKeyCount.value_or(0);
    }
    if (!info.isInfoDenied && !info.version.isNull())
        state.databases = info.keyCountByDatabase.keys();
    else if (info.isCluster && (info.product != "Valkey" || info.version.majorVersion() < 9))
        state.databases = QList{0}; // Such a Cluster supports only database 0.
    return state;
}

NodeWatcher::NodeWatcher(Keyspace& keyspace, int keyspaceIndex, Node& node, DiscoveryContext context)
    : m_node(node)
    , m_context(std::move(context))
    , m_readQueue({&keyspace, keyspaceIndex}, m_context.rules, nullptr)
    , m_scheduler(keyspace, keyspaceIndex, node, m_context, m_readQueue)
    , m_changeFeed(node, nullptr)
{
    connect(&m_readQueue, &ReadQueue::batchRead, this, &NodeWatcher::onBatch);
    connect(&m_scheduler.pass(), &ScanPass::commandsSent, this, [this](qsizetype count) { m_commandCount += count; });
    connect(&m_scheduler, &ScanScheduler::stateChanged, this, &NodeWatcher::onTick);
    connect(&m_scheduler, &ScanScheduler::stateChanged, this, &NodeWatcher::stateChanged);
    connect(&m_changeFeed, &ChangeFeed::keysChanged, this, &NodeWatcher::onKeysChanged);
    connect(&m_changeFeed, &ChangeFeed::changesMissed, this, &NodeWatcher::rereadTrackedLocks);
    connect(&m_changeFeed, &ChangeFeed::stateChanged, this, [this] {
        m_nextFullSweepAt = {}; // Detect the changes under a new prefix that occurred just before tracking began.
        emit stateChanged();
    });
    connect(&node.connection(), &Connection::stateChanged, this, &NodeWatcher::onConnectionChanged);
    m_tickTimer.callOnTimeout(this, &NodeWatcher::onTick);
    m_tickTimer.start(tickInterval);
}

void NodeWatcher::startSearch(ScanRate initialRate)
{
    for (const QByteArray& glob :
         m_context.search.matchPatterns.isEmpty() ? QByteArrayList{"lock:*"} : m_context.search.matchPatterns)
        m_changeFeed.suggestPrefix(getLiteralPrefix(glob));
    for (const LockRules::Rule& rule : m_context.rules.locks)
        m_changeFeed.suggestPrefix(getLiteralPrefix(rule.pattern));
    m_deniedFeatures = {};
    m_scheduler.restart(initialRate);
}

NodeState NodeWatcher::getState() const
{
    NodeState state = getNodeState(m_node);
    if (state.health == NodeState::Health::Ok && (m_scheduler.lastError() || !m_readErrorMessage.isEmpty())) {
        const bool isDenied = m_scheduler.lastError() && m_scheduler.lastError()->kind == Error::Kind::Rejected;
        state.health = isDenied ? NodeState::Health::Denied : NodeState::Health::Unreachable;
        state.error = m_scheduler.lastError() ? m_scheduler.lastError()->message : m_readErrorMessage;
    }
    state.trackedPrefixes = m_changeFeed.prefixes();
    state.deniedFeatures |= m_deniedFeatures;
    state.deniedFeatures.setFlag(NodeState::KeyTracking, m_changeFeed.isDenied());
    return state;
}

void NodeWatcher::onConnectionChanged()
{
    m_readErrorMessage.clear();
    if (m_node.connection().isReady())
        m_scheduler.resume();
    m_scheduler.startRunIfDue();
    emit stateChanged();
    rereadTrackedLocks();
}

void NodeWatcher::onTick()
{
    using Lane = ReadQueue::Lane;
    if (const Millis elapsed = now() - m_rateWindowStart; elapsed >= 2s) {
        m_commandsPerSecond = int(std::exchange(m_commandCount, 0) * 1s / elapsed);
        m_rateWindowStart = now();
    }
    m_scheduler.startRunIfDue();
    if (!m_context.search.isLive || !m_node.connection().isReady())
        return;

    m_changeFeed.updateSubscription();
    if (now() < m_nextRoundAt)
        return;

    // If a full sweep is fast, the visible locks need no separate round.
    const bool isOnlyFocusDue = m_changeFeed.isActive() && now() >= m_nextFullFocusAt && now() < m_nextFullSweepAt;
    if (m_readQueue.isDrained(Lane::Sweep) && !isOnlyFocusDue)
        startSweep();
    else if (m_readQueue.isDrained(Lane::Focus))
        beginRound(Lane::Focus, m_context.getFocusedKeys(), !m_changeFeed.isActive() || now() >= m_nextFullFocusAt);
}

void NodeWatcher::startSweep()
{
    const bool isFull = !m_changeFeed.isActive() || now() >= m_nextFullSweepAt;
    QByteArrayList keys = m_context.getTrackedKeys(isFull ? m_fullSweepCount++ : m_partialSweepCount++);
    if (isFull)
        m_nextFullSweepAt = now() + computeFullSweepInterval(keys.size());
    beginRound(ReadQueue::Lane::Sweep, std::move(keys), isFull);
}

/// Unless `isFull`, skips the keys whose changes are pushed.
void NodeWatcher::beginRound(ReadQueue::Lane lane, QByteArrayList keys, bool isFull)
{
    m_nextRoundAt = now() + minPollInterval;
    if (isFull)
        m_nextFullFocusAt = now() + minTrackedPollInterval;
    for (QByteArray& key : keys) {
        if (isFull || !m_changeFeed.coversKey(key))
            m_readQueue.enqueueKey(lane, std::move(key));
    }
}

void NodeWatcher::onBatch(const ObservationBatch& batch)
{
    m_commandCount += batch.commandCount;
    QString errorMessage;
    QByteArrayList locks;
    for (qsizetype i = 0; i < batch.keys.size(); ++i) {
        const KeyReadRequest& request = batch.keys.at(i);
        Observation observation = batch.observations.at(i);
        auto& keyObservation = std::get<KeyObservation>(observation.payload);
        const KeyReadError* readError = keyObservation.mainKey.getError();
        const bool isDenied = readError && readError->cause == KeyReadError::Cause::Denied;
        if (request.isProbe)
            emit keyProbed(request.key, isDenied);
        // A probed key may map to a slot that another node, or no node, serves. An error therefore does not indicate
        // this node's health.
        if (readError
            && (request.isProbe ? readError->cause != KeyReadError::Cause::ConnectionLost
                                : readError->cause == KeyReadError::Cause::RetryNeeded))
            continue;
        if (readError && !isDenied)
            errorMessage = formatReadError(*readError, observation.source);
        keyObservation.wasData = m_scheduler.pass().wasClassifiedAsData(request.key);
        keyObservation.acceptsBareToken =
            request.isProbe || m_context.isTracked(request.key) || m_scheduler.pass().acceptsBareToken(request.key);
        if (!m_context.reportObservation(observation)) {
            m_scheduler.pass().recordNonLockRead(request, keyObservation.mainKey);
            continue;
        }
        locks += request.key;
        if (m_context.search.isLive && !m_changeFeed.coversKey(request.key))
            m_changeFeed.suggestPrefix(getTrackingPrefix(request.key));
    }

    const NodeState::DeniedFeatures deniedFeatures = (m_deniedFeatures & ~batch.allowedFeatures) | batch.deniedFeatures;
    const bool hasHealthChanged = std::exchange(m_readErrorMessage, errorMessage).isEmpty() != errorMessage.isEmpty();
    if (!errorMessage.isEmpty() && m_scheduler.isRunning()) // A pass with a failed read provides no coverage.
        m_scheduler.handleFailure({Error::Kind::NotSent, errorMessage});
    if (std::exchange(m_deniedFeatures, deniedFeatures) != deniedFeatures || hasHealthChanged)
        emit stateChanged();
    if (hasHealthChanged)
        rereadTrackedLocks();
    emit batchRead(locks);
    m_scheduler.pass().recordBatch(batch);
}

void NodeWatcher::onKeysChanged(const Replies& keys)
{
    for (const Reply& reply : keys) {
        const QByteArray& key = reply.bytes;
        const bool isLikelyLock = m_context.isTracked(key) || nameSuggestsLock(key, m_context.rules);
        if (!isLikelyLock)
            m_changeFeed.reportIrrelevantKey(key);
        // The key was just written, so reading it does not affect the LRU order.
        if (matchesSearch(m_context.search.matchPatterns, key))
            requestRead(key);
    }
}

void NodeWatcher::rereadTrackedLocks()
{
    // If the node is down, these reads fail immediately, which marks its locks as stale.
    for (const QByteArray& key : m_context.getTrackedKeys(std::nullopt))
        requestRead(key);
}

} // namespace lockscope
