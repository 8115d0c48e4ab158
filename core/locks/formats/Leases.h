#pragma once

#include "core/locks/formats/KeySnapshot.h"

#include <algorithm>

/// Lease arithmetic, in which nullopt is an infinite lease.
namespace lockscope {

inline std::optional<Millis> getShorterLease(std::optional<Millis> firstLease, std::optional<Millis> secondLease)
{
    return firstLease && secondLease ? std::min(firstLease, secondLease) : firstLease ? firstLease : secondLease;
}

/// Returns the time until the key disappears: its own TTL or, if every field has a TTL, the largest of those if that is
/// shorter.
inline std::optional<Millis> computeLease(const KeySnapshot& keySnapshot)
{
    std::optional<Millis> maxFieldTtl;
    for (const KeySnapshot::Member& member : keySnapshot.members) {
        if (!member.ttl)
            return keySnapshot.ttl;
        maxFieldTtl = std::max(maxFieldTtl, member.ttl);
    }
    return getShorterLease(keySnapshot.ttl, maxFieldTtl);
}

} // namespace lockscope
