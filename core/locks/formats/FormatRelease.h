#pragma once

#include "core/locks/formats/KeySnapshot.h"
#include "core/locks/formats/Remedy.h"

#include <optional>

namespace lockscope {

/// The interface of a Format that builds the scripts that release or change a lock.
class FormatRelease {
public:
    /// Whether an owner token is unique to one acquisition, is reused across acquisitions, or must be classified by its
    /// syntax.
    enum class OwnerUniqueness { Unique, Reused, ByToken };

    virtual ~FormatRelease() = default;

    /// Whether an expiry can be set on one of several holders. If false, an expiry applies to the whole key.
    virtual bool hasPerHolderExpiry() const { return false; }
    /// Whether to offer this format for waking the waiters of a lock whose key no longer exists.
    virtual bool isWakeable() const { return false; }
    /// Returns nullopt if the format does not support `remedy`.
    virtual std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                          const KeyAccessPredicate& canAccessKey) const = 0;

protected:
    /// Builds the script for a lock that consists of `key` alone. `releaseScript` releases the lock, and `wake`
    /// notifies its waiters.
    static std::optional<RemedyScript> buildDefaultScript(const QByteArray& key, const Remedy& remedy,
                                                          const QString& releaseScript,
                                                          const std::optional<ScriptFragment>& wake = {});
};

} // namespace lockscope
