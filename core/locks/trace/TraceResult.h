#pragma once

#include "core/locks/inspect/findings/TraceFinding.h"
#include "core/locks/trace/store/Contention.h"
#include "core/redis/ScriptCall.h"

#include <set>

namespace lockscope::trace {

/// A holder or a waiter at the end of the trace.
struct Contender {
    Participant participant;
    QByteArray actor; ///< See LockRequest::actor.
    bool isThread = false;
    bool isReader = false;
    bool isInferred = false;
    Micros startTime{};

    bool operator==(const Contender&) const = default;
};

struct LockResult {
    DatabaseKey key;
    QByteArray format;
    Contention contention;
    QList<Contender> holders;
    QList<Contender> waiters;
    bool hasUnknownHolder = false; ///< The lock is held by a client that sent no command during the trace.
    /// Waiters that the server counted at the end of a live trace, but that sent no command.
    qint64 unseenWaiterCount = 0;
};

struct PrefixStatistics {
    QByteArray prefix;
    Contention contention;
};

/// An edge of the wait-for graph.
struct WaitForEdge {
    DatabaseKey key;
    Contender waiter;
    std::optional<Contender> holder; ///< Empty if the holder is unknown.
    bool isInCycle = false;
};

/// One holder of one lock.
struct HeldLock {
    DatabaseKey key;
    Participant holder;
};

struct TraceDiagnostic {
    TraceFinding finding;
    QList<DatabaseKey> keys;
    QList<CapturedCommandPtr> evidence;
    QList<HeldLock> deadlockVictims; ///< A minimal set of holds whose release breaks the deadlock.
};

/// A lock request on the timeline.
struct TimelineSpan {
    DatabaseKey key;
    LockRequest request;
    Micros
        waitEndTime{}; ///< The wait lasts from `request.startTime` to this time, and the hold from here to `endTime`.
    Micros endTime{};
};

/// A script that operated on a lock during the trace.
struct ScriptUsage {
    QByteArray id;
    QByteArray source; ///< Empty if the script was only called by its SHA-1 or its name.
    LockOperation::Kind role = LockOperation::Kind::Acquired;
    qint64 callCount = 0;
    CapturedCommandPtr sampleCommand;

    /// Returns a call with the arguments of `sampleCommand`. If `source` is empty, the script is generated from the
    /// sample's calls.
    ScriptCall toScriptCall() const;
};

/// A capacity limit that caused data to be omitted from a TraceResult.
enum class TraceLimit { RequestsPerLock, GraphEdges, Prefixes, Scripts, ClientsPerLock, KeysPerFinding };

/// An immutable snapshot of the results of a trace up to `endTime`.
struct TraceResult {
    Micros startTime{};
    Micros endTime{};
    qint64 lineCount = 0;
    qint64 skippedLineCount = 0;

    QList<LockResult> locks;          ///< Sorted by contention, highest first.
    QList<PrefixStatistics> prefixes; ///< Sorted by contention, highest first.
    QList<WaitForEdge> waitForGraph;
    QList<TraceDiagnostic> diagnostics; ///< Sorted by severity, highest first.
    QList<TimelineSpan> spans;
    QList<ScriptUsage> scripts;
    QHash<QString, Client> clients; ///< Keyed by client address.

    qint64 evictedLockCount = 0; ///< Evicted at the capacity limit. They still count in `prefixes`.
    qint64 evictedSpanCount = 0;
    qint64 droppedDiagnosticCount = 0;
    std::set<TraceLimit> exceededLimits;
    bool hasSharedConnections = false; ///< A connection carried several processes, as a proxy's does.

    Client getClient(const QString& address) const { return clients.value(address, {address}); }
};

} // namespace lockscope::trace
