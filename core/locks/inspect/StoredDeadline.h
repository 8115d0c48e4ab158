#pragma once

#include "core/locks/inspect/Lock.h"

namespace lockscope {

/// Whether `nodeLock` is a string without a TTL whose value is the deadline of its lease, as with SETNX and GETSET.
inline bool hasStoredDeadline(const NodeLockState& nodeLock)
{
    const KeySnapshot& mainKey = nodeLock.snapshot.mainKey;
    if (!nodeLock.lock || mainKey.type != KeyType::String || mainKey.ttl || nodeLock.lock->holders.size() != 1)
        return false;
    const Holder& holder = nodeLock.lock->holders.first();
    return holder.owner == mainKey.value && (nodeLock.lock->ttl || holder.hasExpired);
}

/// Whether `nodeLock` is held, and its stored deadline has passed. The key persists until a client replaces it.
inline bool isPastStoredDeadline(const NodeLockState& nodeLock)
{
    return nodeLock.state == NodeLockState::State::Held && hasStoredDeadline(nodeLock) && !nodeLock.lock->ttl;
}

} // namespace lockscope
