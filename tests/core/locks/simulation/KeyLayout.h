#pragma once

#include "core/base/Time.h"
#include "core/redis/Reply.h"

namespace lockscope::test::simulation {

/// The lease value that means no TTL.
constexpr Millis noExpiry = 24h * 365;

/// Defines how a worker stores one type of lock or data in a key. The definitions are independent of Lockscope's
/// formats.
struct KeyLayout {
    QByteArray keyPrefix;
    QByteArray luaDefinitions; ///< Lua code that defines `owners()`, `add(owner)`, `remove(owner)` and `room`.
    QByteArray ownerTemplate;  ///< "$" is replaced by a 12-digit number.
    /// The `format` label of this layout in the `lockscope_locks` metric. Empty for data and for a possible lock.
    QByteArray format;
    bool isSerialized = false; ///< Keys and owners are stored as JDK-serialised strings.

    QByteArray createOwner(qint64 number) const;
    /// Returns the bytes that are stored for `text`, which is a key or an owner.
    QByteArray encodeText(const QByteArray& text) const;
    /// Returns an atomic EVAL command that removes `oldOwner` if present and then adds `newOwner` if the key has
    /// capacity. Either may be empty. The reply contains the owners before and after the change.
    Command createTransition(const QByteArray& key, const QByteArray& oldOwner, const QByteArray& newOwner,
                             Millis lease, int database = 0) const;
};

/// A Redisson lock whose key name does not indicate a lock.
const KeyLayout& getRedissonLayout();
const KeyLayout& getStringLockLayout();
/// A string lock in the default serialisation of Spring's RedisTemplate.
const KeyLayout& getSerializedLockLayout();
/// A ShedLock value whose key name does not indicate a lock.
const KeyLayout& getShedLockLayout();
/// A redis-py token whose key name does not indicate a lock. Lockscope classifies it only as a possible lock.
const KeyLayout& getBareTokenLayout();
/// A Redisson semaphore with expirable permits. One permit should always be held, because the counter alone is
/// recognised as a lock. The owner list also has a data entry with the sum of the free and held permits.
const KeyLayout& getSemaphoreLayout();
const KeyLayout& getHashDataLayout();
const KeyLayout& getStringDataLayout();

/// Reverses KeyLayout::encodeText() for any layout.
QByteArray decodeText(const QByteArray& storedBytes);
/// Returns the decoded owners in the array `reply`.
QByteArrayList parseOwners(const Reply& reply);

} // namespace lockscope::test::simulation
