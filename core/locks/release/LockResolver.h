#pragma once

#include "core/base/Result.h"
#include "core/keys/LockRules.h"
#include "core/locks/formats/Remedy.h"
#include "core/locks/inspect/Lock.h"

/// Resolves a key and an owner, as printed by some Lockscope output, to one lock. These functions are for the CLI: they
/// run the event loop until they have a result.
namespace lockscope {

class Deployment;

struct LockQuery {
    QByteArray key;
    std::optional<QByteArray> owner; ///< Disambiguates locks whose keys have the same printed form.
    QByteArray format;               ///< If not empty, the key is read as this format.
    bool isLiteral = false;          ///< `key` is the stored bytes, not a printed form.
};

struct ResolvedLock {
    /// If no key matches, this is a candidate key that could not be read or, failing that, the key as given.
    Lock lock;
    LockRules rules;  ///< Includes a rule for the query's format.
    QByteArray owner; ///< The stored bytes if the lock has this owner, otherwise the owner as given.
};

/// Reads every non-empty database, unless the deployment specifies one. Fails if several locks or owners match.
Result<ResolvedLock> resolveLock(Deployment& deployment, const LockQuery& query);

/// Returns a "No such key…" message with the databases that were read and the similar keys that a bounded scan finds.
QString describeMissingKey(Deployment& deployment, const QByteArray& key);

} // namespace lockscope
