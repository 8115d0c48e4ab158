#pragma once

#include "core/base/Time.h"

#include <QByteArrayList>

#include <functional>

namespace lockscope {

/// A write operation on a lock.
struct Remedy {
    enum class Kind {
        Release,      ///< Removes `owner`: the whole of an exclusive lock, or one reader or permit.
        DropHold,     ///< Decrements the count of `owner` if it is greater than 1.
        SetExpiry,    ///< Sets the TTL of a lock that has none to `expiry`.
        RemoveWaiter, ///< Removes `owner` from the head of the queue.
        Wake,         ///< Notifies the waiters that the lock is free.
    };

    Kind kind = Kind::Release;
    QByteArray owner;
    Millis expiry{};
};

/// One Lua file of resources/lua/release, with the entries that it adds to KEYS and ARGV.
struct ScriptFragment {
    QString script;
    QByteArrayList keys;
    QByteArrayList argv;
    /// A channel that the fragment publishes on. Like a key, it belongs to a Cluster slot.
    QByteArray shardedChannel;
};

/// Two fragments that run as one script to apply a remedy.\n\n`mutation` compares the owner and either returns early,
/// or writes and falls through to `wake`. KEYS are those of `mutation`, then those of `wake`. ARGV[1] is the owner,
/// followed by the arguments of `wake` and then those of `mutation`.
struct RemedyScript {
    ScriptFragment mutation;
    ScriptFragment wake{"wake/none"};
};

/// Whether a script can access `key` together with the lock key: `key` is in the same Cluster slot, and is not denied.
using KeyAccessPredicate = std::function<bool(const QByteArray& key)>;

} // namespace lockscope
