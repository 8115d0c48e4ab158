#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/formats/LockState.h"
#include "core/locks/formats/LockTransition.h"
#include "core/locks/trace/LockOperation.h"

#include <QCache>
#include <QMultiHash>
#include <QtEndian>

#include <bitset>

namespace lockscope::trace {

/// Decides which keys are locks. A key whose name or value matches a lock is accepted immediately. Any other key that
/// is written with SET NX may be a cache entry or an idempotency marker, so its operations are buffered until its owner
/// releases or renews it, or a waiter retries. Otherwise they are discarded. A plain DEL by the only client that set
/// the key counts as a hold, but its value is masked. Every returned owner has passed through redactOwner().
class LockKeyFilter {
public:
    static constexpr qsizetype maxUndecidedKeys = 10'000;
    static constexpr qsizetype maxBufferedOperations = 12; ///< Per undecided key.

    explicit LockKeyFilter(LockRules rules);

    const LockRules& rules() const { return m_rules; }
    bool isLock(const DatabaseKey& key) const { return m_locks.contains(key); }
    /// Whether a command that does not identify a lock by itself, such as DEL, is relevant for `key`.
    bool isTracked(const DatabaseKey& key) const
    {
        return isLock(key) || m_undecidedKeys.contains(key) || m_lockFields.contains(key);
    }
    /// Whether any hash field has been attempted as a lock.
    bool hasFieldKeys() const { return m_hasFieldKeys; }
    /// A fast pre-check for isTracked(), which is false for nearly every key. `name` is as MONITOR escaped it.
    bool mayBeTracked(QByteArrayView name) const
    {
        return m_nameHashes[computeNameHash(name)] || (m_hasEscapedName && name.contains('\\'));
    }

    /// Returns whether `operation` is relevant enough to capture its command and call filterOperation(). Clears the
    /// value of an operation that writes data.
    bool prefilterOperation(LockOperation& operation) const;
    /// Returns the operations that are now known to be on a lock, in their original order.
    QList<LockOperation> filterOperation(LockOperation&& operation);

    /// Redacts the owners in `state`, which was read from `key`, as filterOperation() does for operations.
    void redactSnapshot(const DatabaseKey& key, LockState& state);
    /// Returns `command` without the values of `operation` that redactOwner() masks.
    CapturedCommandPtr redactValues(CapturedCommandPtr command, const LockOperation& operation) const;

    /// A fast pre-check for findTransition(), which is false for nearly every key.
    bool mayHaveTransition(const DatabaseKey& key) const;
    /// Returns the transition that a format recognises in `keyAccess` to `key`, with the format's id, or nullopt. `key`
    /// is tracked from then on.
    std::optional<std::pair<LockTransition, QByteArray>> findTransition(const DatabaseKey& key,
                                                                        TracedKeyAccess keyAccess);

    void removeKey(const DatabaseKey& key)
    {
        m_locks.remove(key);
        m_transitionFormats.remove(key);
        m_lockFields.remove({key.name, key.database, key.keyspace}, key.field);
    }

private:
    std::optional<LockState> recogniseAsAcquired(const LockOperation& operation, const LockRules& rules) const;
    bool identifiesLock(const LockOperation& operation) const;
    QList<LockOperation> acceptOperations(QList<LockOperation> operations);
    QList<LockOperation> expandToFields(const LockOperation& operation) const;
    void resolveDigest(LockOperation& operation) const;
    void resolveMismatchedKey(LockOperation& operation) const;
    void indexOwner(const DatabaseKey& key, const QByteArray& owner);

    static constexpr int hashBits = 20;

    /// Hashes only the first, middle and last eight bytes, which suffices for a filter and is much faster than qHash().
    static size_t computeNameHash(QByteArrayView name)
    {
        if (name.size() < 8)
            return qHash(name) % (1U << hashBits);
        const auto loadEightBytes = [name](qsizetype offset) { return qFromUnaligned<quint64>(name.data() + offset); };
        constexpr quint64 multiplier = 0x9e3779b97f4a7c15;
        return ((loadEightBytes(0) * multiplier ^ loadEightBytes((name.size() - 8) / 2)) * multiplier
                ^ loadEightBytes(name.size() - 8))
                   * multiplier
               >> (64 - hashBits);
    }

    void markTracked(const DatabaseKey& key);

    LockRules m_rules;
    std::bitset<1 << hashBits> m_nameHashes; ///< Hashes of the tracked names. May contain stale entries.
    qsizetype m_hashCount = 0;
    bool m_hasEscapedName = false; ///< Whether MONITOR escapes any tracked name.
    /// The value is whether an attempt has determined the format.
    QHash<DatabaseKey, bool> m_locks;
    QCache<DatabaseKey, QByteArray> m_transitionFormats{
        maxUndecidedKeys}; ///< The id of the format that matched each key.
    QCache<DatabaseKey, QList<LockOperation>> m_undecidedKeys{maxUndecidedKeys};
    QMultiHash<DatabaseKey, QByteArray> m_lockFields; ///< The fields that are locks, by hash key.
    bool m_hasFieldKeys = false;
    /// Lock owners, keyed by computeValueDigest().
    QCache<QByteArray, QByteArray> m_ownersByDigest{maxUndecidedKeys};
    QCache<QByteArray, DatabaseKey> m_locksByToken{maxUndecidedKeys}; ///< The lock that each token last attempted.
};

} // namespace lockscope::trace
