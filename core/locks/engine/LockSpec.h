#pragma once

#include "core/base/Time.h"
#include "core/redis/Reply.h"

namespace lockscope {

/// The parameters of a lock, and the commands that operate on it on one node.
struct LockSpec {
    enum class Kind {
        Plain,     ///< A string that stores a token, acquired with SET NX PX.
        Reentrant, ///< A hash that maps the owner to its hold count.
    };

    QByteArray key;
    Kind kind = Kind::Plain;
    Millis lease = 30s;
    /// The channel on which a reentrant lock publishes its release. If empty, nothing is published.
    QByteArray channel;
    Millis nodeTimeout = 500ms; ///< A node that replies later than this does not count toward the quorum.
    Millis retryDelay = 200ms;  ///< The mean of the random delay between two attempts.

    /// Returns the safety margin for a faster server clock and for the precision of key expiry.
    Millis getClockDrift() const { return lease / 100 + 2ms; }

    Command buildAcquireCommand(const QByteArray& owner, int holdCount) const;
    Command buildRenewCommand(const QByteArray& owner, int holdCount) const;
    Command buildReleaseCommand(const QByteArray& owner) const;
};

/// Returns 128 random bits in hexadecimal.
QByteArray generateUniqueToken();

} // namespace lockscope
