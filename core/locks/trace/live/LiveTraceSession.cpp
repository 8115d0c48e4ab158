#include "core/locks/trace/live/LiveTraceSession.h"

#include "core/deployment/Deployment.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/StoredDeadline.h"
#include "core/locks/trace/TraceAnalyzer.h"
#include "core/locks/trace/capture/OwnerRedaction.h"
#include "core/locks/trace/live/ContendedLockReader.h"
#include "core/locks/trace/live/KeyMapping.h"
#include "core/locks/trace/live/MonitorConnection.h"
#include "core/locks/trace/live/PossibleDeadlock.h"

#include <QElapsedTimer>

namespace lockscope::trace {
namespace {

constexpr Millis minPublishInterval = 500ms;
/// A smaller offset between two server clocks is treated as zero: they are probably synchronised more precisely than
/// can be measured.
constexpr Millis clockOffsetTolerance = 100ms;
/// Contended locks must keep the same holders for this long to suggest a deadlock.
constexpr Millis minStableDuration = 2s;
/// Exceeds any normal stall of this process, and any idle period of a server that is being polled.
constexpr Millis maxStall = 3s;

} // namespace

LiveTraceSession::LiveTraceSession(Deployment& deployment, const Profile& profile, Options options)
    : TraceSession(profile.rules, deployment.getLockSetSize())
    , m_deployment(deployment)
    , m_rules(profile.rules)
    , m_isForbidden(profile.isTraceForbidden)
    , m_options(options)
{
    m_endTimer.setSingleShot(true);
    m_endTimer.setTimerType(Qt::PreciseTimer);
    m_endTimer.callOnTimeout(this, &LiveTraceSession::stop);
    m_heartbeatTimer.callOnTimeout(this, &LiveTraceSession::detectSuspension);
    m_publishTimer.setSingleShot(true);
    m_publishTimer.callOnTimeout(this, &LiveTraceSession::publishUpdate);
    connect(&deployment, &Deployment::topologyChanged, this, &LiveTraceSession::onTopologyChanged);
    QMetaObject::invokeMethod(this, &LiveTraceSession::onTopologyChanged, Qt::QueuedConnection);
}

LiveTraceSession::~LiveTraceSession() = default;

Millis LiveTraceSession::getRemainingTime() const
{
    return m_endTimer.isActive() ? m_endTimer.remainingTimeAsDuration() : m_isEnding ? 0ms : m_options.duration;
}

double LiveTraceSession::getProgress() const
{
    return 1 - double(getRemainingTime().count()) / double(m_options.duration.count());
}

void LiveTraceSession::stop()
{
    if (stage() == Stage::Ended || (m_isEnding && hasStarted()))
        return;
    if (const Millis stallDuration = now() - m_lastHeartbeatAt; hasStarted() && stallDuration > maxStall)
        addError({.cause = TraceError::Cause::Suspended, .value = stallDuration.count()});
    for (const MonitoredServer& server : m_servers) {
        if (!server.reader || server.reader->progress().lineCount == 0 || !errors().isEmpty())
            continue;
        const Millis lag = Millis(QDateTime::currentMSecsSinceEpoch()) + m_clockOffset
                           - floor<Millis>(server.reader->progress().lastLineTime);
        if (lag > maxStall)
            addError({.cause = TraceError::Cause::Lagging, .node = server.monitor->address(), .value = lag.count()});
    }
    QHash<QString, ServerLoad> baselines;
    for (const MonitoredServer& server : m_servers) {
        if (server.reader)
            baselines.insert(server.monitor->address(), server.monitor->baseline());
    }
    closeMonitors();
    if (!hasStarted())
        return endSession();
    requestEvictionCounts(baselines);
    // List the clients once more, for the names of those that connected last.
    listClients(m_deployment, {m_callbackContext.get(), [this](const ClientList& clients) {
                                   applyClientList(clients);
                                   endSession(std::bind_front(&LiveTraceSession::addUnseenWaiters, this));
                               }});
}

/// The replies precede those of the final CLIENT LIST, which uses the same connections.
void LiveTraceSession::requestEvictionCounts(const QHash<QString, ServerLoad>& baselines)
{
    const auto onInfo = [this, baselines](const QString& address, const Result<Reply>& info) {
        const qint64 evictionCount =
            countEvictions(baselines.value(address), parseServerLoad(info.value_or(Reply()), {}, {}));
        const bool isReported = std::ranges::any_of(errors(), [&](const TraceError& error) {
            return error.cause == TraceError::Cause::Evicted && error.node == address;
        });
        if (evictionCount > 0 && !isReported)
            addError({.cause = TraceError::Cause::Evicted, .node = address, .value = evictionCount});
    };
    for (const Keyspace* keyspace : m_deployment.keyspaces()) {
        for (Node* master : keyspace->masters()) {
            if (baselines.value(master->formatAddress()).evictedKeyCount)
                master->connection().send({"INFO"},
                                          {m_callbackContext.get(), std::bind_front(onInfo, master->formatAddress())});
        }
    }
}

void LiveTraceSession::onTopologyChanged()
{
    if (m_isEnding || !m_deployment.isSettled())
        return;
    if (m_masterAddresses.isEmpty())
        return checkServers();
    if (getMasterAddresses() != m_masterAddresses) {
        addError({.cause = TraceError::Cause::MastersChanged});
        stop();
    }
}

QSet<QString> LiveTraceSession::getMasterAddresses() const
{
    QSet<QString> addresses;
    for (const Keyspace* keyspace : m_deployment.keyspaces()) {
        for (const Node* master : keyspace->masters())
            addresses += master->formatAddress();
    }
    return addresses;
}

void LiveTraceSession::checkServers()
{
    m_masterAddresses = getMasterAddresses();
    if (m_isForbidden) {
        addError({.cause = TraceError::Cause::Forbidden});
        return inferWithoutMonitor();
    }

    QSet<QByteArray> serverIds;
    for (int index = 0; const Keyspace* keyspace : m_deployment.keyspaces()) {
        for (const Node* master : keyspace->masters()) {
            const Connection& connection = master->connection();
            if (serverIds.contains(master->getServerId()))
                continue;
            serverIds += master->getServerId();
            if (connection.isReady() && connection.info().isReplica)
                addError({.cause = TraceError::Cause::Replica, .node = master->formatAddress()});
            else if (connection.isReady())
                m_servers.push_back(
                    {std::make_unique<MonitorConnection>(*master), index, connection.info().clockOffset.value_or(0ms)});
            else
                addError({TraceError::Cause::Unreachable, master->formatAddress(), connection.getFailureCause()});
        }
        if (!keyspace->coversAllKeys() && keyspace->masters().first()->connection().isReady())
            addError({.cause = TraceError::Cause::PartialCluster, .node = keyspace->endpoint().formatAddress()});
        ++index;
    }
    const auto callbacks = gatherResults<std::optional<TraceError>>(
        std::ssize(m_servers), {m_callbackContext.get(), std::bind_front(&LiveTraceSession::onChecked, this)});
    for (qsizetype i = 0; i < callbacks.size(); ++i)
        connect(m_servers.at(i).monitor.get(), &MonitorConnection::loadChecked, m_callbackContext.get(),
                callbacks.at(i), Qt::QueuedConnection);
}

void LiveTraceSession::onChecked(const QList<std::optional<TraceError>>& errors)
{
    bool isBlockedByLoad = false;
    for (qsizetype i = 0; i < errors.size(); ++i) {
        const std::optional<TraceError>& error = errors.at(i);
        if (!error || (error->canBeOverridden() && m_options.skipsLoadCheck))
            continue;
        addError(*error);
        isBlockedByLoad |= error->canBeOverridden();
        m_servers.at(i).monitor.reset();
    }
    std::erase_if(m_servers, [](const MonitoredServer& server) { return !server.monitor; });
    if (isBlockedByLoad || m_servers.empty())
        return inferWithoutMonitor();
    // List the clients first, so that Lockscope's own connections are known from the first line.
    listClients(m_deployment, {m_callbackContext.get(), std::bind_front(&LiveTraceSession::openMonitors, this)});
}

void LiveTraceSession::openMonitors(const ClientList& clients)
{
    m_clockOffset = m_servers.front().clockOffset;
    applyClientList(clients);
    const auto callbacks = gatherResults<std::optional<TraceError>>(
        std::ssize(m_servers), {m_callbackContext.get(), std::bind_front(&LiveTraceSession::onOpened, this)});
    for (qsizetype i = 0; i < callbacks.size(); ++i) {
        MonitoredServer& server = m_servers.at(i);
        connect(server.monitor.get(), &MonitorConnection::opened, m_callbackContext.get(),
                [this, &server, callback = callbacks.at(i)](const std::optional<TraceError>& failure) {
                    if (!failure)
                        attachReader(server);
                    callback.post(failure);
                });
        server.monitor->startMonitor();
    }
}

void LiveTraceSession::attachReader(MonitoredServer& server)
{
    const Millis relativeOffset = server.clockOffset - m_clockOffset;
    server.reader = &analyzer().addServer(
        server.keyspace, abs(relativeOffset) < clockOffsetTolerance ? 0ms : relativeOffset, server.monitor->address());
    connect(server.monitor.get(), &MonitorConnection::linesReceived, m_callbackContext.get(),
            [reader = server.reader](const Replies& lines) {
                for (const Reply& line : lines)
                    reader->readLine(line.bytes);
            });
    const auto onStopped = [this](const TraceError& reason) {
        addError(reason);
        stop();
    };
    connect(server.monitor.get(), &MonitorConnection::stopped, m_callbackContext.get(), onStopped,
            Qt::QueuedConnection);
}

void LiveTraceSession::onOpened(const QList<std::optional<TraceError>>& failures)
{
    for (const std::optional<TraceError>& failure : failures) {
        if (failure)
            addError(*failure);
    }
    if (std::ranges::none_of(m_servers, &MonitoredServer::reader))
        return inferWithoutMonitor();
    m_endTimer.start(m_options.duration);
    m_lastHeartbeatAt = now();
    m_heartbeatTimer.start(LoadGuard::pollInterval);
    m_publishTimer.start(minPublishInterval);
    pollContendedLocks();
    beginSession();
}

void LiveTraceSession::publishUpdate()
{
    QElapsedTimer elapsedTimer;
    elapsedTimer.start();
    // The load polls appear in MONITOR, so every server produces lines regularly.
    Micros receivedUpTo = Micros::max();
    for (const MonitoredServer& server : m_servers)
        receivedUpTo = server.reader ? std::min(receivedUpTo, server.reader->progress().lastLineTime) : receivedUpTo;
    analyzer().applyPendingUpTo(receivedUpTo);
    publishResult();
    if (!m_isEnding)
        m_publishTimer.start(std::max(minPublishInterval, Millis(elapsedTimer.elapsed()) * 20));
}

/// Requests the data that MONITOR does not show: client names and idle holders.
void LiveTraceSession::pollContendedLocks()
{
    QList<LockId> unconfirmedLocks;
    for (const LockResult& lock : result()->locks) {
        const bool isUnconfirmed = lock.hasUnknownHolder || std::ranges::any_of(lock.holders, &Contender::isInferred);
        if (const std::optional<LockId> id =
                isUnconfirmed && unconfirmedLocks.size() < 100 ? toLockId(m_deployment, lock.key) : std::nullopt)
            unconfirmedLocks += *id;
    }
    readContendedLocks(m_deployment, m_rules, unconfirmedLocks,
                       {m_callbackContext.get(), std::bind_front(&LiveTraceSession::onLocksRead, this)});
}

void LiveTraceSession::onLocksRead(const QList<Lock>& locks)
{
    m_latestPolledLocks = locks;
    if (!m_firstPolledLocks)
        m_firstPolledLocks = locks;
    const Timestamp currentTime = Timestamp::now();
    for (const Lock& lock : locks) {
        for (const NodeLockState& nodeState : lock.nodeLocks) {
            if (nodeState.state == NodeLockState::State::Unknown
                || (!nodeState.lock && nodeState.snapshot.mainKey.exists()))
                continue;
            LockState state = nodeState.lock.value_or(LockState());
            if (hasStoredDeadline(nodeState))
                state.ttl.reset(); // The server does not expire a key at the deadline in its value.
            if (nodeState.isWaiterCountPartial)
                state.waiterCount.reset();
            analyzer().applySnapshot(toDatabaseKey(m_deployment, lock), nodeState.keyspace, state,
                                     Millis(currentTime.withInstant(nodeState.readAt).epochMs) + m_clockOffset,
                                     nodeState.maxLatency);
        }
    }

    const auto onClients = [this](const ClientList& clients) {
        applyClientList(clients);
        // CLIENT LIST is O(N) on the server, so the interval grows with the number of clients.
        QTimer::singleShot(1s + Millis(clients.clients.size()), m_callbackContext.get(),
                           [this] { pollContendedLocks(); });
    };
    m_isClientListDenied ? onClients({.isDenied = true})
                         : listClients(m_deployment, {m_callbackContext.get(), onClients});
}

void LiveTraceSession::applyClientList(const ClientList& clients)
{
    m_isClientListDenied = clients.isDenied && clients.servers.isEmpty();
    analyzer().setClientList(clients, Millis(clients.epochMs) + m_clockOffset);
}

void LiveTraceSession::detectSuspension()
{
    if (now() - m_lastHeartbeatAt > maxStall)
        return stop();
    m_lastHeartbeatAt = now();
}

/// A waiter for a long fixed lease sends no command during a trace, so its deadlock is not observed either.
void LiveTraceSession::addUnseenWaiters(TraceResult& result) const
{
    QList<Lock> locksWithUnseenWaiters;
    for (const Lock& lock : m_latestPolledLocks) {
        const auto lockResult = std::ranges::find(result.locks, toDatabaseKey(m_deployment, lock), &LockResult::key);
        if (!lock.exists() || lockResult == result.locks.end() || lockResult->holders.isEmpty()
            || std::ranges::none_of(lock.getHolders(), [&](const Holder& holder) {
                   return redactOwner(lock.id.key, holder.owner, m_rules)
                          == lockResult->holders.first().participant.owner;
               }))
            continue;
        const LockState& state = *lock.getLeadingNode().lock;
        QByteArrayList seenOwners;
        for (const Contender& waiter : std::as_const(lockResult->waiters))
            seenOwners += waiter.participant.owner;
        lockResult->unseenWaiterCount = countUnseenWaiters(state, seenOwners);
        // A short trace misses the waiters of healthy locks too.
        if (lockResult->unseenWaiterCount > 0
            && (result.endTime - result.startTime >= LockRequest::maxSleep || !state.ttl
                || *state.ttl > LockRequest::maxSleep))
            locksWithUnseenWaiters += lock;
    }
    if (result.endTime - result.startTime >= minStableDuration)
        result.diagnostics += findPossibleDeadlocks(m_firstPolledLocks.value_or(QList<Lock>()), locksWithUnseenWaiters);
}

void LiveTraceSession::closeMonitors()
{
    m_heartbeatTimer.stop();
    m_isEnding = true;
    m_endTimer.stop();
    m_publishTimer.stop();
    m_callbackContext = std::make_unique<QObject>();
    m_servers.clear();
}

void LiveTraceSession::inferWithoutMonitor()
{
    closeMonitors();
    const auto onEarlierLocks = [this](const QList<Lock>& earlierLocks) {
        if (findPossibleDeadlocks(earlierLocks, earlierLocks).isEmpty())
            return endSession();
        const auto onLaterLocks = [this, earlierLocks](const QList<Lock>& laterLocks) {
            endSession(
                [&](TraceResult& result) { result.diagnostics = findPossibleDeadlocks(earlierLocks, laterLocks); });
        };
        QTimer::singleShot(minStableDuration, m_callbackContext.get(), [this, onLaterLocks] {
            readContendedLocks(m_deployment, m_rules, {}, {m_callbackContext.get(), onLaterLocks});
        });
    };
    readContendedLocks(m_deployment, m_rules, {}, {m_callbackContext.get(), onEarlierLocks});
}

} // namespace lockscope::trace
