#include "core/locks/inspect/Inspector.h"

#include "core/locks/formats/PrintedNames.h"
#include "core/locks/inspect/discovery/KeyspaceWatcher.h"
#include "core/locks/inspect/findings/FindingRules.h"

namespace lockscope {
namespace {

constexpr Millis maxTickInterval = LockSource::maxPause / 4;
/// The initial scan waits at most this long beyond the thresholds to confirm pending findings, because locks keep
/// changing.
constexpr Millis confirmationMargin = 750ms;

SearchSettings applyDatabaseScope(SearchSettings search, const Deployment& deployment)
{
    search.includesAllDatabases |= !deployment.profile().hasExplicitDatabases();
    return search;
}

} // namespace

Inspector::Inspector(Deployment& deployment, const SearchSettings& search, QObject* parent)
    : LockSource(deployment.getLockSetSize(),
                 {deployment.profile().rules, deployment.profile().thresholds, applyDatabaseScope(search, deployment)},
                 parent)
    , m_deployment(deployment)
{
    connect(&deployment, &Deployment::topologyChanged, this, &LockSource::topologyChanged);
    connect(&deployment, &Deployment::topologyChanged, this, &Inspector::updateWatchers);
    m_tickTimer.setSingleShot(true);
    m_tickTimer.setTimerType(Qt::PreciseTimer);
    m_tickTimer.callOnTimeout(this, &Inspector::onTick);
    // Start from the event loop, so that the creator can connect before the first observation.
    QMetaObject::invokeMethod(this, &Inspector::updateWatchers, Qt::QueuedConnection);
}

Inspector::~Inspector() = default;

void Inspector::restartSearch()
{
    m_isCancelled = false;
    for (const auto& watcher : m_watchers)
        watcher->restartSearch();
}

void Inspector::setSearch(const SearchSettings& requestedSearch)
{
    const SearchSettings search = applyDatabaseScope(requestedSearch, m_deployment);
    SearchSettings allDatabasesSearch = inspectionState().search();
    allDatabasesSearch.includesAllDatabases = true;
    applySettings({getRules(), getStore().thresholds(), search});
    if (search != allDatabasesSearch
        || m_isCancelled) // Adding databases does not require another scan of the current ones.
        restartSearch();
}

void Inspector::setRules(const LockRules& rules)
{
    if (rules == inspectionState().rules())
        return;
    applySettings({rules, getStore().thresholds(), getSearch()});
    restartSearch();
}

void Inspector::setThresholds(const Thresholds& thresholds)
{
    applySettings({getRules(), thresholds, getSearch()});
}

void Inspector::applySettings(const InspectorSettings& settings)
{
    if (settings != inspectionState().getSettings())
        applyObservation({{}, Timestamp::now(), settings});
}

void Inspector::cancelSearch()
{
    m_isCancelled = true;
    for (const auto& watcher : m_watchers)
        watcher->cancelSearch();
}

void Inspector::lookUpKey(const QByteArray& key)
{
    for (const QByteArray& storedKey : listStoredKeys(key)) {
        for (const auto& watcher : m_watchers)
            watcher->probeKey(storedKey);
    }
}

void Inspector::recordWrite(const LockId& id, const QString& summary)
{
    applyObservation({{.keyspace = id.keyspace}, Timestamp::now(), LockWritten{id.key, summary}});
    requestRead(id);
}

void Inspector::recordParticipants(const LockId& id, const LockParticipants& participants)
{
    applyObservation({{.keyspace = id.keyspace}, Timestamp::now(), ParticipantsObservation{id.key, participants}});
}

DeploymentSummary Inspector::getSummary() const
{
    const Millis lease = getStore().maxLease();
    DeploymentSummary summary{.title = m_deployment.profile().getTitle(),
                              .spansDatabases = m_deployment.spansDatabases(),
                              .warnings = lease > 0ms ? m_deployment.getWarnings(lease) : m_deployment.getWarnings()};
    for (const Node* node : m_deployment.getServers())
        summary.labels.insert(node->formatAddress(), m_deployment.getNodeLabel(node));
    for (const Keyspace* keyspace : m_deployment.keyspaces())
        summary.keyspaceLabels += summary.labels.value(keyspace->masters().first()->formatAddress());
    return summary;
}

const Node* Inspector::findNode(const QString& address) const
{
    const QList<Node*> nodes = m_deployment.getNodes();
    const auto node = std::ranges::find(nodes, address, &Node::formatAddress);
    return node == nodes.end() ? nullptr : *node;
}

bool Inspector::isInitialScanDone() const
{
    return inspectionState().nodes().isInitialScanDone() && (m_isCancelled || !findNodeWithPendingDatabases());
}

int Inspector::getCommandsPerSecond() const
{
    int totalRate = 0;
    for (const auto& watcher : m_watchers)
        totalRate += watcher->getCommandsPerSecond();
    return totalRate;
}

bool Inspector::applyObservation(const Observation& observation)
{
    detectSuspension();
    const auto* keyObservation = std::get_if<KeyObservation>(&observation.payload);
    if (!keyObservation) {
        editInspectionState().applyObservation(observation);
        emit observed(observation);
        m_tickTimer.start(0);
        return false;
    }

    const LockId id = getStore().makeLockId(keyObservation->mainKey.key, observation.source.keyspace);
    const bool wasTracked = getStore().isTracked(id);
    const bool wasDenied = inspectionState().nodes().wasDenied(observation.source, keyObservation->mainKey.key);
    const bool wasOversized = inspectionState().nodes().isOversized(observation.source, keyObservation->mainKey.key);
    const bool isLock = editInspectionState().applyObservation(observation);
    m_hasNewLockReads = m_hasNewLockReads || isLock;
    if (isLock)
        emit observed(observation);
    else if (wasTracked || wasDenied || wasOversized || keyObservation->mainKey.getError()
             || isOversizedLockCandidate(*keyObservation, getRules()))
        emit observed(stripValues(observation, getRules()));
    if (!wasTracked && getStore().setSize() > 1 && getStore().isTracked(id))
        requestRead(id, observation.source.keyspace);
    return isLock;
}

void Inspector::updateWatchers()
{
    for (auto index = int(m_watchers.size()); index < m_deployment.keyspaces().size(); ++index) {
        const KeyspaceWatcher::Context context{getSearch(), inspectionState(), m_focusedLocks,
                                               std::bind_front(&Inspector::applyObservation, this)};
        const KeyspaceWatcher* watcher =
            m_watchers.emplace_back(std::make_unique<KeyspaceWatcher>(m_deployment, index, context)).get();
        connect(watcher, &KeyspaceWatcher::batchRead, this, &Inspector::onBatchRead);
        // The new connection may identify the server as a duplicate of another.
        connect(watcher, &KeyspaceWatcher::connectionChanged, this, &Inspector::updateWatchers);
    }
    for (const auto& watcher : m_watchers) {
        watcher->updateTopology();
        if (m_isCancelled && !inspectionState().isReady())
            watcher->cancelSearch();
    }
    m_tickTimer.start(0);
}

void Inspector::requestRead(const LockId& id, std::optional<int> excludedKeyspace)
{
    for (int index = id.keyspace; index < id.keyspace + getStore().setSize(); ++index) {
        if (index != excludedKeyspace)
            m_watchers.at(index)->requestRead(id.key);
    }
}

void Inspector::onBatchRead()
{
    if (getSearch().isLive)
        editInspectionState().locks().reserveCapacity();
    if (getStore().getNextDueTime() < now() + m_tickTimer.remainingTimeAsDuration() || !inspectionState().isReady())
        m_tickTimer.start(0);
}

std::optional<NodeStatus> Inspector::findNodeWithPendingDatabases() const
{
    for (NodeStatus& node : getSearch().includesAllDatabases ? getNodeStatuses() : QList<NodeStatus>()) {
        if (node.isReplica || !node.otherDatabases)
            continue;
        node.otherDatabases->removeIf(
            [&](int database) { return m_addedDatabases.contains({node.keyspace, database}); });
        if (!node.otherDatabases->isEmpty())
            return node;
    }
    return std::nullopt;
}

void Inspector::detectSuspension()
{
    const Instant currentTime = now();
    if (const Millis inactiveTime = currentTime - std::exchange(m_lastActiveAt, currentTime); inactiveTime > maxPause) {
        applyObservation({{}, Timestamp::now(), Suspended{inactiveTime}});
        for (const auto& watcher : m_watchers)
            watcher->rereadTrackedLocks();
    }
}

void Inspector::onTick()
{
    detectSuspension();
    // Add the databases of one server at a time, because two URLs may resolve to the same server.
    if (const std::optional<NodeStatus> node = findNodeWithPendingDatabases();
        node && m_deployment.isSettled() && !m_isCancelled) {
        for (const int database : *node->otherDatabases) {
            m_addedDatabases.insert({node->keyspace, database});
            m_deployment.addDatabase(node->keyspace, database);
        }
    }
    for (const LockId& id : editInspectionState().locks().takeDueLocks(now()))
        requestRead(id);
    for (const auto& watcher : m_watchers)
        watcher->rescanIfSlotsMoved();
    m_tickTimer.start(
        std::clamp(std::min(getStore().getNextDueTime(), now() + maxTickInterval) - now(), 5ms, maxTickInterval));
    checkReady();
}

void Inspector::checkReady()
{
    if (std::exchange(m_hasNewLockReads, false) && !inspectionState().isReady())
        applyObservation({{}, Timestamp::now(), InitialScanProgress{false}});
    if (inspectionState().isReady() || !isInitialScanDone()
        || std::ranges::any_of(m_watchers, &KeyspaceWatcher::isStarting))
        return;
    m_initialScanEndedAt = m_initialScanEndedAt.value_or(now());

    // A live search continues, so it waits only for findings that one more read can confirm.
    const Profile& profile = m_deployment.profile();
    const Millis maxConfirmationTime =
        getSearch().isLive
            ? expireGracePeriod
            : std::max({expireGracePeriod, profile.thresholds.settleTimeout, profile.thresholds.replicaLag});
    const Instant deadline = *m_initialScanEndedAt + maxConfirmationTime + confirmationMargin;
    const LockCounts& counts = getStore().counts();
    if (now() < deadline
        && (counts.pendingFindingCount > 0
            || (!getSearch().isLive && std::ranges::any_of(m_watchers, &KeyspaceWatcher::isReadingReplicas))))
        return;
    const bool isConfirming =
        counts.pendingFindingCount > 0 && std::ranges::any_of(m_watchers, &KeyspaceWatcher::isReading);
    if (!getSearch().isLive && (counts.partiallyReadCount > 0 || isConfirming)
        && now() < deadline + profile.endpoints.first().replyTimeout)
        return;
    applyObservation({{}, Timestamp::now(), InitialScanProgress{true}});
    emit ready();
}

} // namespace lockscope
