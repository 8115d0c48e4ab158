#pragma once

#include "core/locks/formats/KeySnapshot.h"
#include "core/locks/formats/LockState.h"
#include "core/locks/inspect/clients/LockParticipants.h"

#include <QHash>

namespace lockscope {

enum class FindingExemption;
struct LockRules;
struct Observation;

/// Identifies a lock: a key in one keyspace or, in a Redlock set, in the keyspace of each member.
struct LockId {
    QByteArray key;
    int keyspace = 0; ///< The index of the keyspace in the deployment. For a Redlock set, that of its first member.

    bool operator==(const LockId&) const = default;
};

inline size_t qHash(const LockId& id, size_t seed = 0)
{
    return qHashMulti(seed, id.key, id.keyspace);
}

/// The state of a lock in one keyspace.
struct NodeLockState {
    enum class State { Unknown, Free, Held };

    int keyspace = 0;
    int database = 0;
    QString address;       ///< The address of the master that was read.
    size_t serverHash = 0; ///< A hash of ObservationSource::serverId.
    State state = State::Unknown;
    bool isWaiterCountPartial = false; ///< A node that did not reply may have more waiters.
    /// The reason for State::Unknown. `snapshot` and `lock` then keep their last known values, if any.
    QString errorMessage;
    Instant readAt; ///< When the request was sent. The server replied at most `maxLatency` later.
    Millis maxLatency{};
    LockSnapshot snapshot;
    std::optional<LockState> lock; ///< nullopt if the key is absent or is not a lock.

    /// Returns the earliest time at which the lease can end. nullopt if it never ends, or the key is not a lock.
    std::optional<Instant> getDeadline() const
    {
        return lock && lock->ttl ? std::optional(readAt + *lock->ttl) : std::nullopt;
    }

    bool isOnlyPossible() const { return lock && lock->confidence == Confidence::Possible; }
    /// Whether both states are locks with the same exclusive owner, or both have no exclusive owner.
    bool hasSameOwnerAs(const NodeLockState& other) const;
};

/// Decodes `observation`, whose payload must be a KeyObservation.
NodeLockState decodeNodeLock(const Observation& observation, const LockRules& rules);

/// The number of nodes of a lock in each state, relative to its leading owner.
struct QuorumCounts {
    int leadingCount = 0;
    int competingCount = 0;
    int freeCount = 0;
    int unknownCount = 0;

    int getNodeCount() const { return leadingCount + competingCount + freeCount + unknownCount; }
    int getQuorumSize() const { return getNodeCount() / 2 + 1; }
    bool operator==(const QuorumCounts&) const = default;
};

/// A lock across its keyspaces: one node state, or one for each member of a Redlock set.
struct Lock {
    LockId id;
    QList<NodeLockState> nodeLocks;
    std::shared_ptr<const LockParticipants> participants; ///< Null while no client of the lock is known.

    int getDatabase() const { return nodeLocks.first().database; }
    /// Whether any node holds the lock, or held it at its last successful read and no majority has been read as free
    /// since.
    bool exists() const;
    bool isFreeOnAllNodes() const
    {
        return std::ranges::count(nodeLocks, NodeLockState::State::Free, &NodeLockState::state) == nodeLocks.size();
    }
    /// Whether the lock is known only from nodes that can no longer be read.
    bool isStale() const;
    /// Whether a member of its Redlock set has not been read yet.
    bool isPartiallyRead() const { return std::ranges::count(nodeLocks, QString(), &NodeLockState::address) > 0; }

    /// Returns the state that represents the lock: one of the owner with the most nodes. The lock must exist.
    const NodeLockState& getLeadingNode() const;
    /// Returns the leading owner's node state whose expiry ends the majority. The lock must exist.
    const NodeLockState& getQuorumExpiryNode() const;
    QuorumCounts countQuorum() const;
    FindingExemption getExemption() const;

    /// Returns each distinct owner once, those of the leading node first.
    QList<Holder> getHolders() const;
    QList<Participant> getTracedWaiters() const { return participants ? participants->waiters : QList<Participant>(); }
    /// Returns the clients of the holder or waiter `owner`. Empty if they are unknown.
    QList<Client> findClients(const QByteArray& owner) const;

    /// Returns when the lock expires or, for a Redlock set, when the leading owner loses its majority. nullopt means
    /// never.
    std::optional<Instant> getDeadline() const;
};

/// Returns the sum of the stored reentrancy counts, saturated to the range of qint64. nullopt if no holder has a count.
std::optional<qint64> computeTotalCount(const QList<Holder>& holders);
/// Formats the sum of the stored reentrancy counts in decimal, without saturation.
std::optional<QString> formatTotalCount(const QList<Holder>& holders);

/// Returns text such as "8743c9c0… thread 57", "3 readers", "2 owners" or "nobody".
QString describeHolders(const QList<Holder>& holders);

} // namespace lockscope
