#pragma once

#include "core/locks/formats/Companions.h"
#include "core/locks/formats/KeySnapshot.h"

namespace lockscope {

/// How a library names its keys, channels and owners. The formats of a library share one scheme, and most libraries
/// need none, so the checks on every key of a database cost only a few calls.
class KeyNamingScheme {
public:
    virtual ~KeyNamingScheme() = default;

    /// Whether the library uses `name` for a lock, even if `name` contains no lock word.
    virtual bool isLockName(QByteArrayView /*name*/) const { return false; }
    /// Whether a string may be a lock although its name passes none of the name checks.
    virtual bool mayBeLockString(QByteArrayView /*name*/, QByteArrayView /*value*/, bool /*isTruncated*/) const
    {
        return false;
    }
    /// Whether to read the hash `name`, regardless of its fields.
    virtual bool isLockHashName(QByteArrayView /*name*/) const { return false; }
    /// Returns the fields to read if the hash `name` embeds a lock in application data.
    virtual std::optional<HashFieldSelector> findFieldSelector(QByteArrayView /*name*/) const { return std::nullopt; }
    /// Whether a command with the key, channel or field `name` may be a format-specific LockTransition.
    virtual bool hasCustomTransitions(QByteArrayView /*name*/) const { return false; }
    /// Returns the credential in the key `name`, regardless of the key's value, or an empty array.
    virtual QByteArray extractSecret(QByteArrayView /*name*/) const { return {}; }
    /// Appends the lock keys that `key` may be a companion of to `locks`.
    virtual void addParentLockKeys(const QByteArray& /*key*/, QByteArrayList& /*locks*/) const { }
    /// Returns the bytes that the keys accepted by addParentLockKeys() can begin with, apart from the first byte of the
    /// lock key. Each must be literal inside a glob's character class.
    virtual QByteArray getCompanionFirstBytes() const { return {}; }
    /// Whether the key can only be a companion. Such a key is never a lock, even if a user pattern matches it.
    virtual bool isCompanion(const KeySnapshot& /*snapshot*/) const { return false; }

    virtual QByteArrayList getWaiterChannelGlobs() const { return {}; }
    /// `channel` may also be a list on which waiters block.
    virtual QByteArrayList getAwaitedLockKeys(const QByteArray& /*channel*/) const { return {}; }
    virtual QByteArrayList getWaiterChannels(const LockSnapshot& /*snapshot*/) const { return {}; }

    /// Returns `owner` without the library's role suffix.
    virtual QByteArray stripOwnerRole(const QByteArray& owner) const { return owner; }
};

} // namespace lockscope
