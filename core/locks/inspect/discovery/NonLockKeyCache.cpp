#include "core/locks/inspect/discovery/NonLockKeyCache.h"

namespace lockscope {

bool NonLockKeyCache::Generations::contains(size_t hash) const
{
    return std::ranges::binary_search(previous, hash);
}

void NonLockKeyCache::Generations::add(size_t hash)
{
    constexpr size_t capacity = 400'000; // Keys beyond the capacity count as new in every pass.
    if (current.size() < capacity)
        current.push_back(hash);
}

void NonLockKeyCache::Generations::rotate()
{
    previous = std::exchange(current, {});
    std::ranges::sort(previous);
}

void NonLockKeyCache::beginPass(Timestamp timestamp, qint64 keyCount)
{
    if (m_partitionIndex == 0) {
        // The first round reads all keys in one pass. Later partitions are sized for about 200 keys per second.
        m_partitionCount = m_partitionCount == 0 ? 1 : size_t(std::max<qint64>(keyCount / (100 + keyCount / 50), 1));
        m_roundStartedAt = timestamp;
    }
    // Each denied command adds an entry to the server's ACL log, so retry only 10 denied keys for as long as they stay
    // denied.
    m_remainingRetries = std::exchange(m_wasDenied, false) ? 10 : std::numeric_limits<int>::max();
    m_hasSkippedDenied = false;
    m_nonLockKeys.current.clear();
    m_deniedKeys.current.clear();
}

Timestamp NonLockKeyCache::endPass()
{
    m_nonLockKeys.rotate();
    m_deniedKeys.rotate();
    m_partitionIndex = (m_partitionIndex + 1) % m_partitionCount;
    if (m_partitionIndex == 0)
        m_lastRoundStartedAt = m_roundStartedAt;
    return m_lastRoundStartedAt;
}

bool NonLockKeyCache::isDue(const QByteArray& key)
{
    const size_t hash = qHash(key);
    if (m_deniedKeys.contains(hash) && m_remainingRetries-- <= 0) {
        m_deniedKeys.add(hash);
        m_hasSkippedDenied = true;
        return false;
    }
    if (hash % m_partitionCount == m_partitionIndex || !m_nonLockKeys.contains(hash))
        return true;
    m_nonLockKeys.add(hash);
    return false;
}

void NonLockKeyCache::recordNonLock(const QByteArray& key)
{
    m_nonLockKeys.add(qHash(key));
}

void NonLockKeyCache::recordDenied(const QByteArray& key)
{
    m_deniedKeys.add(qHash(key));
    m_wasDenied = true;
}

} // namespace lockscope
