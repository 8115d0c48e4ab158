#pragma once

#include "core/locks/engine/LockSpec.h"
#include "core/locks/engine/QuorumResult.h"

namespace lockscope {

/// One client's handle to a lock held on a majority of independent masters. With one master, it is the standard
/// single-instance Redis lock.\n
/// Wait for an acquisition or release to finish before starting the next; a renewal may overlap them. The destructor
/// does not release the lock, which matches a client crash.
class Redlock : public QObject {
    Q_OBJECT

public:
    /// If `owner` is empty, each attempt stores a new unique token.
    Redlock(MasterConnections masters, LockSpec spec, QByteArray owner = {}, QObject* parent = nullptr);

    const LockSpec& spec() const { return m_spec; }
    const QByteArray& owner() const { return m_owner; }
    /// Returns the number of acquisitions minus the number of releases.
    int holdCount() const { return m_holdCount; }
    /// Returns how long the lock remains valid: the lease, minus the time since the request, minus the clock drift.
    Millis getRemainingValidity() const;

    /// Makes one attempt. A failed attempt is released on every master before `callback` is called. Only a reentrant
    /// lock can be acquired again while held.
    void tryAcquire(const Callback<bool>& callback);
    /// Retries at random intervals until an attempt succeeds or `timeout` elapses.
    void acquire(Millis timeout, const Callback<bool>& callback);
    /// Skips the remaining delay before the next attempt of acquire().
    void retryNow();

    /// Restarts the lease. `callback` receives whether the lock is still held. With too few replies, the lock counts as
    /// held until its validity ends.
    void renew(const Callback<bool>& callback);
    /// Acquires the held lock on masters that lack it, such as a restarted one, to restore fault tolerance.
    void acquireOnMissingMasters();

    /// Releases one hold. The last release frees the lock on every master. `callback` receives whether a majority still
    /// had the lock.
    void release(const Callback<bool>& callback);
    /// Releases all holds.
    void releaseAll(const Callback<bool>& callback);

signals:
    void quorumRequestFinished(const lockscope::QuorumResult& result);

private:
    using ResultHandler = void (Redlock::*)(const Callback<bool>&, const QuorumResult&);

    void sendToMasters(const Command& command, ResultHandler handler, const Callback<bool>& callback);
    bool extendValidity(const QuorumResult& result);
    void onAcquireResult(const Callback<bool>& callback, const QuorumResult& result);
    void onReentryResult(const Callback<bool>& callback, const QuorumResult& result);
    void onRollbackResult(const Callback<bool>& callback, const QuorumResult& result);
    void onRenewalResult(const Callback<bool>& callback, const QuorumResult& result);
    void onReleaseResult(const Callback<bool>& callback, const QuorumResult& result);
    void retryAcquire();
    void onRetryResult(const bool& isAcquired);

    MasterConnections m_masters;
    LockSpec m_spec;
    QByteArray m_owner;
    bool m_shouldGenerateTokens;
    int m_holdCount = 0;
    Instant m_validUntil;

    QTimer m_retryTimer;
    Instant m_acquireDeadline;
    Callback<bool> m_acquireCallback;
};

} // namespace lockscope
