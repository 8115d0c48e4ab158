#include "core/locks/trace/store/TraceStore.h"

#include "core/base/KeyValuePairs.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/inspect/discovery/Prefixes.h"
#include "core/locks/trace/store/WaitForGraph.h"

#include <QSet>

#include <span>
#include <vector>

namespace lockscope::trace {
namespace {

/// The maximum number of locks that are tracked per actor.
constexpr qsizetype maxNestingDepth = 16;
/// Tasks that share a connection often form an apparent cycle, but only for less than this time.
constexpr Micros minInferredCycleAge = 1s;

TimelineSpan createSpan(const DatabaseKey& key, const LockRequest& request, Micros now)
{
    const Micros endTime = request.endReason != LockRequest::EndReason::None ? request.endedAt
                           : request.heldSince                               ? now
                                                                             : request.getWaitEndTime(now);
    return {key, request, request.heldSince.value_or(endTime), endTime};
}

} // namespace

TraceStore::TraceStore(ClientRegistry& clientRegistry, std::function<void(const DatabaseKey&)> onEvicted)
    : m_clientRegistry(clientRegistry)
    , m_onEvicted(std::move(onEvicted))
{
}

void TraceStore::applyOperation(const LockOperation& operation, Micros traceStartTime)
{
    if (operation.kind == LockOperation::Kind::Flushed) {
        for (auto& [key, lock] : m_locks) {
            if (key.keyspace == operation.key.keyspace
                && (operation.key.database < 0 || key.database == operation.key.database))
                applyUpdate(lock, lock.invalidateHolds(operation.time()));
        }
        return;
    }
    if (operation.format.isEmpty() && !m_locks.contains(operation.key))
        return;
    LockTracker& lock = getOrCreateTracker(operation.key);
    if (!operation.format.isEmpty())
        lock.format = operation.format;
    applyUpdate(lock, lock.expireRequests(operation.time()));

    // A force release uses the holder's token, but is not an action of the holder.
    if (m_clientRegistry.isOwnConnection(operation.client())) {
        if (operation.kind == LockOperation::Kind::Released)
            applyUpdate(lock, lock.forceRelease(operation));
        return;
    }
    if (operation.hasOwner())
        m_clientRegistry.recordOwnerUse(operation);
    if (lock.holds().isEmpty() && isMultiSetBlocked(operation))
        return;

    const bool isEarlyInTrace =
        operation.time() - traceStartTime < LockRequest::maxSleep && m_earlyOwners.size() < maxLocks;
    const TrackerUpdate update =
        lock.applyOperation(operation, {operation.time() - traceStartTime,
                                        isEarlyInTrace && !m_earlyOwners.contains(stripOwnerRole(operation.owner))});
    if (const std::optional<LockRequest>& request = update.activeRequest) {
        if (isEarlyInTrace && request->isThread)
            m_earlyOwners += request->actor;
        recordActorActivity(lock.key, *request, operation.isAttempt(), operation.time());
    }
    if (operation.kind == LockOperation::Kind::Renewed)
        recordActorKey(std::ranges::find(lock.holds(), operation.owner, &LockRequest::owner)->actor, lock.key);
    applyUpdate(lock, update);
}

void TraceStore::applySnapshot(const DatabaseKey& key, const LockState& state, Micros time, Micros latency)
{
    if (state.holders.isEmpty() && !m_locks.contains(key))
        return;
    LockTracker& lock = getOrCreateTracker(key);
    lock.format = lock.format.isEmpty() ? state.format : lock.format;
    applyUpdate(lock, lock.processSnapshot(state, time, latency));
}

TraceResult TraceStore::buildResult(Micros now)
{
    for (auto& [key, lock] : m_locks)
        applyUpdate(lock, lock.expireRequests(now));
    endDisconnectedWaits(now);

    TraceResult result{.spans = {m_spans.begin(), m_spans.end()},
                       .evictedLockCount = m_evictedLockCount,
                       .evictedSpanCount = m_evictedSpanCount,
                       .droppedDiagnosticCount = m_findings.droppedCount()};
    QHash<QByteArray, Contention> prefixes = m_prefixes;
    for (const auto& [key, lock] : m_locks) {
        LockResult lockResult{key, lock.format, lock.contention, {}, {}, lock.hasUnknownHolder()};
        const LockStatus status = lock.getStatus();
        for (const LockRequest& request : lock.holds() + lock.waits()) {
            lockResult.contention.addRequest(request, now);
            if (Contention* prefixContention = getPrefixContention(prefixes, key))
                prefixContention->addRequest(request, now);
            result.spans += createSpan(key, request, now);
            if (request.heldSince) {
                lockResult.holders += createContender(request);
            } else if (request.isWaiting(now)) {
                // The latest attempt may have succeeded, unless another value or another acquisition is proven.
                const bool mayOwnValue = std::ranges::any_of(lock.holds(), [&](const LockRequest& hold) {
                    return hold.owner == request.owner && !hold.isAcquisitionSeen();
                });
                const bool mayHold = request.isPresumedRefused()
                                     && (mayOwnValue || (status != LockStatus::Held && status != LockStatus::Free));
                lockResult.waiters.emplaceBack(createContender(request)).isInferred |= mayHold;
            }
        }
        if (lock.isTruncated())
            m_exceededLimits.insert(TraceLimit::RequestsPerLock);
        if (lockResult.contention.hasOmittedClients)
            m_exceededLimits.insert(TraceLimit::ClientsPerLock);
        result.locks += lockResult;
    }
    for (const auto& [prefix, contention] : getKeyValuePairs(prefixes))
        result.prefixes += PrefixStatistics{prefix, contention};

    result.waitForGraph = buildWaitForGraph(now);
    result.diagnostics = findDeadlocks(result.waitForGraph, now) + m_findings.buildDiagnostics(m_clientRegistry);
    for (const TraceDiagnostic& inversion : m_lockOrder.findInversions(m_clientRegistry)) {
        const auto isMatchingDeadlock = [&](const TraceDiagnostic& diagnostic) {
            return diagnostic.finding.kind <= TraceFinding::Kind::PossibleDeadlock
                   && std::ranges::all_of(inversion.keys,
                                          [&](const DatabaseKey& key) { return diagnostic.keys.contains(key); });
        };
        if (std::ranges::none_of(result.diagnostics, isMatchingDeadlock))
            result.diagnostics += inversion;
    }
    result.exceededLimits = m_exceededLimits;
    if (result.waitForGraph.size() >= maxGraphEdges)
        result.exceededLimits.insert(TraceLimit::GraphEdges);
    if (m_findings.hasOmittedKeys())
        result.exceededLimits.insert(TraceLimit::KeysPerFinding);
    return result;
}

LockTracker& TraceStore::getOrCreateTracker(const DatabaseKey& key)
{
    if (std::ssize(m_locks) == maxLocks && !m_locks.contains(key))
        evictLocks();
    LockTracker& lock = m_locks[key];
    lock.key = key;
    return lock;
}

/// Evicts a quarter of the locks: first those without waiters, holders or failed attempts, and among those the least
/// recently active.
void TraceStore::evictLocks()
{
    std::vector<LockTracker*> locks;
    locks.reserve(m_locks.size());
    for (auto& [key, lock] : m_locks)
        locks.push_back(&lock);
    const auto evictedEnd = locks.begin() + maxLocks / 4;
    std::ranges::nth_element(locks, evictedEnd, {}, [](const LockTracker* lock) {
        return std::tuple(!lock->waits().isEmpty(), !lock->holds().isEmpty(), lock->contention.failedAttemptCount > 0,
                          lock->activeAt());
    });
    for (LockTracker* lock : std::span(locks.begin(), evictedEnd)) {
        applyUpdate(*lock, lock->endAllRequests());
        m_onEvicted(lock->key);
        m_locks.erase(DatabaseKey(lock->key));
        ++m_evictedLockCount;
    }
}

void TraceStore::applyUpdate(LockTracker& lock, const TrackerUpdate& update)
{
    for (const QString& client : update.sharedClients)
        m_clientRegistry.markShared(client);
    for (const LockRequest& hold : update.revokedHolds)
        m_lockOrder.retractHold(lock.key, hold);
    for (const LockMisuse& misuse : update.misuses)
        m_findings.addMisuse(lock.key, misuse);

    for (const LockRequest& request : update.endedRequests) {
        if (request.endReason == LockRequest::EndReason::Expired
            || request.endReason == LockRequest::EndReason::Removed)
            recordBrokenDeadlock(lock, request);
        lock.contention.addRequest(request, request.endedAt);
        if (Contention* prefixContention = getPrefixContention(m_prefixes, lock.key))
            prefixContention->addRequest(request, request.endedAt);

        const auto containsActor = [&](const QList<LockRequest>& requests) {
            return std::ranges::count(requests, request.actor, &LockRequest::actor) > 0;
        };
        if (const auto keys = m_keysByActor.find(request.actor);
            keys != m_keysByActor.end() && !containsActor(lock.holds()) && !containsActor(lock.waits())) {
            keys->removeOne(lock.key);
            if (keys->isEmpty())
                m_keysByActor.erase(keys);
        }

        m_spans.push_back(createSpan(lock.key, request, request.endedAt));
        for (m_storedCommandCount += request.commands.size() + 1; m_storedCommandCount > maxStoredCommands;
             m_spans.pop_front()) {
            m_storedCommandCount -= m_spans.front().request.commands.size() + 1;
            ++m_evictedSpanCount;
        }
    }
}

/// An actor that operates on `key` waits for no other lock, and orders `key` after the locks that it holds.
void TraceStore::recordActorActivity(const DatabaseKey& key, const LockRequest& request, bool isAttempt, Micros now)
{
    QList<std::pair<DatabaseKey, LockRequest>> holds;
    for (const DatabaseKey& otherKey : m_keysByActor.value(request.actor)) {
        const auto it = m_locks.find(otherKey);
        if (otherKey == key || it == m_locks.end())
            continue;
        LockTracker& lock = it->second;
        applyUpdate(lock, lock.interruptWaits(request.actor, now));
        for (const LockRequest& hold : lock.holds()) {
            // One command that acquires both locks implies no lock order.
            if (!hold.commands.isEmpty() && !request.commands.isEmpty() && hold.commands.last()->time == now
                && hold.commands.last()->client == request.attemptClient)
                continue;
            if (isAttempt && hold.actor == request.actor && hold.heldSince <= now && hold.deadline.value_or(now) >= now)
                holds.append({otherKey, hold});
        }
    }
    if (request.isThread || !m_clientRegistry.isShared(request.attemptClient))
        m_lockOrder.recordAttempt(key, request, holds);
    recordActorKey(request.actor, key);
}

void TraceStore::recordActorKey(const QByteArray& actor, const DatabaseKey& key)
{
    QList<DatabaseKey>& keys = m_keysByActor[actor];
    if (!keys.contains(key))
        keys = keys.mid(keys.size() - maxNestingDepth + 1) += key;
}

/// `hold` has just expired or been removed by another client. If that broke a cycle, records a deadlock that has ended.
void TraceStore::recordBrokenDeadlock(const LockTracker& lock, const LockRequest& hold)
{
    const Micros time = hold.endedAt;
    const auto isActorWaiting = [&](const DatabaseKey& key) {
        const auto it = m_locks.find(key);
        return it != m_locks.end() && std::ranges::any_of(it->second.waits(), [&](const LockRequest& wait) {
                   return wait.actor == hold.actor && wait.isWaiting(time);
               });
    };
    if (lock.waits().isEmpty() || std::ranges::none_of(m_keysByActor.value(hold.actor), isActorWaiting))
        return;

    QList<WaitForEdge> graph = buildWaitForGraph(time);
    for (const LockRequest& wait : lock.waits()) {
        if (wait.isWaiting(time) && hold.conflictsWith(wait))
            graph += WaitForEdge{lock.key, createContender(wait), createContender(hold)};
    }
    for (TraceDiagnostic& diagnostic : findDeadlocks(graph, time)) {
        if (!diagnostic.keys.contains(lock.key))
            continue;
        diagnostic.finding.hasEnded = true;
        diagnostic.evidence += hold.commands.mid(hold.commands.size() - 1);
        diagnostic.deadlockVictims.clear();
        m_findings.addBrokenDeadlock(diagnostic);
    }
}

/// Whether `operation` is part of an MSETNX that fails because another of its keys is held. If that hold is only
/// presumed, the status of the key of `operation` becomes Unknown.
bool TraceStore::isMultiSetBlocked(const LockOperation& operation)
{
    LockStatus blockingStatus = LockStatus::Unknown;
    for (const QByteArray& name : operation.multiSetKeys) {
        const auto otherLock = m_locks.find({name, operation.key.database, operation.key.keyspace});
        if (name == operation.key.name || otherLock == m_locks.end())
            continue;
        LockTracker& lock = otherLock->second;
        applyUpdate(lock, lock.expireRequests(operation.time()));
        const auto isFromThisCommand = [&](const LockRequest& hold) {
            return hold.heldSince == operation.time() && hold.attemptClient == operation.client();
        };
        if (std::ranges::none_of(lock.holds(), isFromThisCommand))
            blockingStatus = std::max(blockingStatus, lock.getStatus());
    }
    if (blockingStatus == LockStatus::HeldByUnknown || blockingStatus == LockStatus::PresumedHeld) {
        LockTracker& lock = m_locks.at(operation.key);
        applyUpdate(lock, lock.invalidateHolds(operation.time()));
    }
    return blockingStatus >= LockStatus::HeldByUnknown;
}

/// A waiter that subscribed or blocked sends no commands, so only CLIENT LIST shows that it has disconnected. That ends
/// its deadlock.
void TraceStore::endDisconnectedWaits(Micros now)
{
    const auto isDisconnectedWait = [this](const LockRequest& wait) {
        return wait.waitEvidence != LockRequest::WaitEvidence::None && m_clientRegistry.isDisconnected(wait);
    };
    std::vector<LockTracker*> affectedLocks;
    for (auto& [key, lock] : m_locks) {
        if (std::ranges::any_of(lock.waits(), isDisconnectedWait))
            affectedLocks.push_back(&lock);
    }
    if (affectedLocks.empty())
        return;

    QList<WaitForEdge> graph = buildWaitForGraph(now);
    QList<TraceDiagnostic> earlierDeadlocks = findDeadlocks(graph, now);
    for (LockTracker* lock : affectedLocks)
        applyUpdate(*lock, lock->endWaitsIf(isDisconnectedWait, now));
    graph = buildWaitForGraph(now);
    QSet<DatabaseKey> deadlockedKeys;
    for (const TraceDiagnostic& diagnostic : findDeadlocks(graph, now))
        deadlockedKeys += QSet<DatabaseKey>(diagnostic.keys.begin(), diagnostic.keys.end());
    for (TraceDiagnostic& diagnostic : earlierDeadlocks) {
        if (std::ranges::any_of(diagnostic.keys, [&](const DatabaseKey& key) { return deadlockedKeys.contains(key); }))
            continue;
        diagnostic.finding.hasEnded = true;
        diagnostic.deadlockVictims.clear();
        m_findings.addBrokenDeadlock(diagnostic);
    }
}

/// Returns null for a new prefix once `prefixes` has maxPrefixes entries.
Contention* TraceStore::getPrefixContention(QHash<QByteArray, Contention>& prefixes, const DatabaseKey& key)
{
    const QByteArray prefix = getGroupPrefix(key.name);
    if (prefixes.size() < maxPrefixes || prefixes.contains(prefix))
        return &prefixes[prefix];
    m_exceededLimits.insert(TraceLimit::Prefixes);
    return nullptr;
}

Contender TraceStore::createContender(const LockRequest& request) const
{
    // If all clients store the same value, only the connection links one attempt to the next.
    const bool isAmbiguous = token::isConstant(request.owner) && m_clientRegistry.isShared(request.attemptClient);
    const bool isInferred = request.heldSince ? request.isPresumedHeld() : request.isWaitInferred() || isAmbiguous;
    return {m_clientRegistry.getParticipant(request),     request.actor, request.isThread, request.isReader, isInferred,
            request.heldSince.value_or(request.startTime)};
}

QList<WaitForEdge> TraceStore::buildWaitForGraph(Micros now) const
{
    QList<WaitForEdge> graph;
    for (const auto& [key, lock] : m_locks) {
        for (const LockRequest& wait : lock.waits()) {
            if (!wait.isWaiting(now) || wait.isInterrupted || graph.size() >= maxGraphEdges)
                continue;
            const Contender waiter = createContender(wait);
            if (lock.hasUnknownHolder())
                graph += WaitForEdge{key, waiter};
            for (const LockRequest& hold : lock.holds()) {
                if (hold.conflictsWith(wait))
                    graph += WaitForEdge{key, waiter, createContender(hold)};
            }
        }
    }
    std::ranges::stable_sort(graph, {},
                             [](const WaitForEdge& edge) { return std::tie(edge.key.name, edge.waiter.startTime); });
    return graph;
}

/// Also sets WaitForEdge::isInCycle on the edges of each deadlock.
QList<TraceDiagnostic> TraceStore::findDeadlocks(QList<WaitForEdge>& graph, Micros now) const
{
    const auto isSingleThread = [this](const Contender& contender) {
        return contender.isThread || !m_clientRegistry.isShared(QString::fromUtf8(contender.actor));
    };
    const auto isReliableEdge = [&](const WaitForEdge& edge) {
        return (edge.waiter.isThread || !edge.waiter.isInferred) && isSingleThread(edge.waiter)
               && isSingleThread(*edge.holder) && (edge.waiter.isThread || edge.waiter.actor != edge.holder->actor);
    };

    QList<TraceDiagnostic> diagnostics;
    for (const QList<qsizetype>& edgeIndexes : findCyclicComponents(graph, isReliableEdge)) {
        QList<WaitForEdge> componentEdges;
        Micros cycleStartTime{};
        TraceDiagnostic diagnostic{{.kind = TraceFinding::Kind::Deadlock, .epochMs = floor<Millis>(now).count()}};
        for (const qsizetype index : edgeIndexes) {
            const WaitForEdge& edge = componentEdges.emplaceBack(graph.at(index));
            cycleStartTime = std::max({cycleStartTime, edge.waiter.startTime, edge.holder->startTime});
            diagnostic.finding.steps +=
                TraceFinding::Step{edge.key.name, edge.waiter.participant, edge.holder->participant};
            diagnostic.finding.isInferred |= edge.waiter.isInferred || edge.holder->isInferred || !edge.waiter.isThread;
            if (!diagnostic.keys.contains(edge.key))
                diagnostic.keys += edge.key;
            diagnostic.evidence += collectEvidence(edge);
        }
        // A pooled connection may carry the hold of one thread and the wait of another.
        const bool areThreadsKnown = std::ranges::all_of(componentEdges, &Contender::isThread, &WaitForEdge::waiter);
        if (!areThreadsKnown && now - cycleStartTime < minInferredCycleAge)
            continue;
        for (const qsizetype index : edgeIndexes)
            graph[index].isInCycle = true;
        diagnostic.finding.duration = floor<Millis>(std::max(now - cycleStartTime, 0us));
        if (areThreadsKnown)
            diagnostic.deadlockVictims = selectDeadlockVictims(componentEdges);
        else
            diagnostic.finding.kind = TraceFinding::Kind::PossibleDeadlock;
        diagnostics += diagnostic;
    }
    return diagnostics;
}

/// Returns the latest commands of the holder and the waiter of `edge`.
QList<CapturedCommandPtr> TraceStore::collectEvidence(const WaitForEdge& edge) const
{
    const LockTracker& lock = m_locks.at(edge.key);
    QList<CapturedCommandPtr> evidence;
    for (const LockRequest& request : lock.holds() + lock.waits()) {
        const Contender& contender = request.heldSince ? *edge.holder : edge.waiter;
        if (request.owner == contender.participant.owner && request.actor == contender.actor)
            evidence += request.commands.mid(request.commands.size() - (request.heldSince ? 1 : 2));
    }
    return evidence;
}

} // namespace lockscope::trace
