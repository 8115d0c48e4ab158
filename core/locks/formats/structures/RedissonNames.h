#pragma once

#include "core/locks/formats/KeyNamingScheme.h"
#include "core/locks/formats/Remedy.h"

/// The keys and channels that Redisson derives from a lock name. Redisson wraps a name without `{` in a hash tag, so
/// that they all map to the lock's Cluster slot.
namespace lockscope::redisson {

const KeyNamingScheme* getNamingScheme();

/// The suffix of a thread id that holds a write lock.
inline constexpr QByteArrayView writerSuffix = ":write";

/// A group multi-lock has the fields `item:owner` + suffix for each item.
inline constexpr QByteArrayView itemCountSuffix = ":lock_count";
inline constexpr QByteArrayView itemDeadlineSuffix = ":expire_time";

QByteArray getLockChannel(const QByteArray& name);
QByteArray getWaiterChannel(const QByteArray& name, const QByteArray& waiter);
QByteArray getReadWriteChannel(const QByteArray& name);
QByteArray getSemaphoreChannel(const QByteArray& name);
QByteArray getLatchChannel(const QByteArray& name);

/// Builds a fragment that publishes `message` on `channel`, both plain and sharded.
ScriptFragment buildWakeFragment(const QByteArray& channel, const QByteArray& message);

QByteArray getQueueKey(const QByteArray& name);
QByteArray getDeadlinesKey(const QByteArray& name);
QByteArray getFencingTokenKey(const QByteArray& name);
QByteArray getPermitsKey(const QByteArray& name);
/// `holdNumber` starts at 1.
QByteArray getReadHoldKey(const QByteArray& name, const QByteArray& reader, qint64 holdNumber);

/// Returns the lock names that `key` may be derived from. The locks `a` and `{a}` share their companions.
QByteArrayList getParentLockKeys(const QByteArray& key);

/// Whether a script with these KEYS tries to acquire a fair lock of Redisson 4.9. Like the unlock script, it receives
/// the lock's channel and the waiters' liveness set; only the unlock script receives a latch.
bool isFairLockAttempt(const QByteArrayList& keys);

/// Whether `field` is the `mode` field of a read-write lock, which is not a holder.
inline bool isModeField(const KeySnapshot::Member& field)
{
    return field.name == "mode" && (field.value == "read" || field.value == "write");
}

} // namespace lockscope::redisson
