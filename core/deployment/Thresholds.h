#pragma once

#include "core/base/Time.h"

#include <QList>

namespace lockscope {

/// Suppresses known findings. They are still listed, but require no attention and trigger no notification.
struct MuteRule {
    QByteArray pattern;   ///< A glob pattern that selects the muted keys.
    QByteArray findingId; ///< If empty, the rule matches every finding.

    /// Set for an acknowledgement, which expires at this time or when `owner` no longer holds the lock.
    std::optional<qint64> untilEpochMs;
    QByteArray owner;

    bool operator==(const MuteRule&) const = default;
};

/// The durations after which a condition is reported as a finding. Saved with the profile.
struct Thresholds {
    Millis longHeld = 10min;   ///< The same owner has renewed the lock for this long.
    Millis countRising = 30s;  ///< The reentrancy count has risen and not decreased for this long.
    Millis stalledQueue = 5s;  ///< The lock has been free this long with the same waiter at the head of the queue.
    Millis replicaLag = 2s;    ///< The lock has been on a master but not on its replica for this long.
    Millis settleTimeout = 1s; ///< The time allowed for a Redlock acquisition to reach a majority.
    QList<MuteRule> mutes;

    bool operator==(const Thresholds&) const = default;
};

} // namespace lockscope
