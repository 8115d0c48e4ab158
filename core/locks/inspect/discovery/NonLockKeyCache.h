#pragma once

#include "core/base/Time.h"

#include <QHash>

#include <vector>

namespace lockscope {

/// Caches the keys that are not locks, so that a later pass reads only the new keys and ends in seconds. Each pass also
/// rereads one partition of the cached keys, in rotation, because a key can become a lock.
class NonLockKeyCache {
public:
    void clear() { *this = {}; }
    void beginPass(Timestamp timestamp, qint64 keyCount);
    /// Returns the time since which every key has been examined.
    Timestamp endPass();

    /// Whether to read `key`, which this pass has listed. If true, the caller must record the result unless the key is
    /// a lock.
    bool isDue(const QByteArray& key);
    void recordNonLock(const QByteArray& key);
    void recordDenied(const QByteArray& key);
    bool wasNonLock(const QByteArray& key) const { return m_nonLockKeys.contains(qHash(key)); }
    /// Returns the number of keys that `key` represents in this pass, which examines only one partition of the cached
    /// keys.
    qsizetype getWeight(const QByteArray& key) const { return wasNonLock(key) ? qsizetype(m_partitionCount) : 1; }
    /// Whether this pass skipped a key because it was denied earlier.
    bool hasSkippedDenied() const { return m_hasSkippedDenied; }

private:
    /// The key hashes of the previous pass, sorted, and those of the current pass. A deleted key is therefore dropped
    /// after one pass.
    struct Generations {
        std::vector<size_t> previous;
        std::vector<size_t> current;

        bool contains(size_t hash) const;
        void add(size_t hash);
        void rotate();
    };

    Generations m_nonLockKeys;
    Generations m_deniedKeys;
    size_t m_partitionCount = 0; ///< For the current round.
    size_t m_partitionIndex = 0;
    Timestamp m_roundStartedAt;
    Timestamp m_lastRoundStartedAt;
    int m_remainingRetries = 0;
    bool m_wasDenied = false;
    bool m_hasSkippedDenied = false;
};

} // namespace lockscope
