#pragma once

#include "core/base/Result.h"
#include "core/deployment/Keyspace.h"
#include "core/locks/formats/Remedy.h"
#include "core/locks/inspect/Lock.h"
#include "core/redis/ScriptCall.h"

namespace lockscope {

class Deployment;

/// The commands to send to one keyspace.
struct NodeWriteRequest {
    int keyspaceIndex = 0;
    QString address;
    bool isCluster = false;
    bool mayKeepExpiry = false;     ///< This node has a TTL, and only other nodes of its Redlock set lack one.
    std::optional<ScriptCall> call; ///< Nullopt if the key holds a value that is not a lock.
    /// Sent after `call` has succeeded, if the script of `call` cannot access the waiters' keys or channel.
    std::optional<KeyedCommand> separateWake;
};

/// A remedy for one lock, with the exact commands to send. PlanFormatting.h formats it for the user.
struct RemedyPlan {
    Lock lock; ///< The state that was displayed to the user.
    Remedy remedy;
    QByteArray format;
    qsizetype referenceIndex = 0;
    QList<NodeWriteRequest> writes; ///< One per element of `lock.nodeLocks`.

    /// The script call for a node on which the owner holds the lock.
    ScriptCall call;

    /// Returns the node state from which the remedy was computed.
    const NodeLockState& getReferenceNode() const { return lock.nodeLocks.at(referenceIndex); }
};

/// Fails if a relevant companion cannot be read, or if the lock's format does not support `remedy`. `format` is
/// required only to wake the waiters of a lock that has no keys left.
Result<RemedyPlan> planRemedy(const Deployment& deployment, const Lock& lock, const Remedy& remedy,
                              const QByteArray& format = {});

/// Returns the remedies of `kind` that apply to the current state of `lock`: one for each eligible holder.
QList<Remedy> listApplicableRemedies(const Lock& lock, Remedy::Kind kind);

bool isHeldBy(const NodeLockState& nodeLock, const QByteArray& owner);

} // namespace lockscope
