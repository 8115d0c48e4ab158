#pragma once

#include "core/locks/inspect/SearchVerdict.h"
#include "core/locks/inspect/observation/Observation.h"

namespace lockscope {

/// Which keys of a node a search has examined.
enum class Coverage {
    None,  ///< No pass has completed: it is running, was cancelled, failed or returned too few keys.
    Names, ///< The keys whose names suggest a lock, and possibly the hashes.
    Match, ///< Every key that matches the search's globs.
    All,
};

/// The state of one database of one node, derived from the observations so far. A replica is not searched.
struct NodeStatus : NodeState {
    int keyspace = 0;
    int database = 0;
    QString address;
    QByteArray serverId;
    std::optional<Instant> downSince;
    bool hasUncoveredSlots = false; ///< The node's Cluster has keys that none of the connected nodes serves.
    /// The server's databases that have keys and are not searched. nullopt if the server does not report them.
    std::optional<QList<int>> otherDatabases;

    bool isSearching = true; ///< True during the initial search, and after the search is restarted.
    std::optional<PassProgress> progress;
    bool isCancelled = false;

    Coverage coverage = Coverage::None;
    ScanLimitReason limitReason = ScanLimitReason::None;
    /// Every key within the coverage that existed at this time has been examined.
    std::optional<Timestamp> listedAt;
    std::optional<Timestamp> allExaminedAt;     ///< Every key that existed at this time has been examined again since.
    std::optional<Timestamp> hashesListedAt;    ///< Like `listedAt`, for every hash regardless of its name.
    std::optional<WaiterPollResult> waiterPoll; ///< nullopt until the first poll completes.

    std::optional<ScanCountMismatch> countMismatch;
    bool haveSlotsMoved = false;
    bool hasUnreadHashes = false;
    /// The server's error for a key that the ACL user may not read. Empty if no key was denied.
    QString deniedKeyError;
    bool hasDroppedLocks = false; ///< Locks were dropped because the lock limit was reached.
    /// The keys that satisfy isOversizedLockCandidate(), with the time of their latest read.
    QMap<QByteArray, Instant> oversizedKeys;

    /// Whether the search depends on the waiter poll. A search of every key already includes the awaited keys.
    bool reliesOnWaiterPoll() const { return waiterPoll && coverage == Coverage::Names; }
    bool isAwaitedKeyDenied() const { return reliesOnWaiterPoll() && !waiterPoll->deniedKey.isNull(); }
    bool hasKeyTracking() const { return !trackedPrefixes.isEmpty(); }
    /// Returns the verdict for this database of this master.
    SearchVerdict getVerdict() const;
};

} // namespace lockscope
