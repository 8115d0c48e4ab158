#include "core/locks/engine/Redlock.h"

#include <QRandomGenerator>

namespace lockscope {

Redlock::Redlock(MasterConnections masters, LockSpec spec, QByteArray owner, QObject* parent)
    : QObject(parent)
    , m_masters(std::move(masters))
    , m_spec(std::move(spec))
    , m_owner(std::move(owner))
    , m_shouldGenerateTokens(m_owner.isEmpty())
{
    m_retryTimer.setSingleShot(true);
    connect(&m_retryTimer, &QTimer::timeout, this, &Redlock::retryAcquire);
}

Millis Redlock::getRemainingValidity() const
{
    return m_holdCount == 0 ? 0ms : std::max(m_validUntil - now(), 0ms);
}

void Redlock::tryAcquire(const Callback<bool>& callback)
{
    if (m_holdCount == 0) {
        if (m_shouldGenerateTokens)
            m_owner = generateUniqueToken();
        m_validUntil = {};
        sendToMasters(m_spec.buildAcquireCommand(m_owner, 1), &Redlock::onAcquireResult, callback);
    } else if (m_spec.kind == LockSpec::Kind::Reentrant) {
        sendToMasters(m_spec.buildRenewCommand(m_owner, ++m_holdCount), &Redlock::onReentryResult, callback);
    } else {
        callback.post(false);
    }
}

void Redlock::acquire(Millis timeout, const Callback<bool>& callback)
{
    m_acquireDeadline = now() + timeout;
    m_acquireCallback = callback;
    retryAcquire();
}

void Redlock::retryNow()
{
    if (m_retryTimer.isActive())
        m_retryTimer.start(0ms);
}

void Redlock::renew(const Callback<bool>& callback)
{
    if (getRemainingValidity() == 0ms)
        return callback.post(false);
    sendToMasters(m_spec.buildRenewCommand(m_owner, m_holdCount), &Redlock::onRenewalResult, callback);
}

void Redlock::acquireOnMissingMasters()
{
    if (getRemainingValidity() == 0ms)
        return;
    for (Connection* master : std::as_const(m_masters))
        master->send(m_spec.buildAcquireCommand(m_owner, m_holdCount), {});
}

void Redlock::release(const Callback<bool>& callback)
{
    if (m_holdCount > 1)
        sendToMasters(m_spec.buildRenewCommand(m_owner, --m_holdCount), &Redlock::onReleaseResult, callback);
    else
        releaseAll(callback);
}

void Redlock::releaseAll(const Callback<bool>& callback)
{
    m_holdCount = 0;
    sendToMasters(m_spec.buildReleaseCommand(m_owner), &Redlock::onReleaseResult, callback);
}

void Redlock::sendToMasters(const Command& command, ResultHandler handler, const Callback<bool>& callback)
{
    sendQuorumRequest(m_masters, command, m_spec.nodeTimeout,
                      {this, [this, handler, callback](const QuorumResult& result) {
                           emit quorumRequestFinished(result);
                           (this->*handler)(callback, result);
                       }});
}

bool Redlock::extendValidity(const QuorumResult& result)
{
    const Instant validUntil = result.startedAt + m_spec.lease - m_spec.getClockDrift();
    if (!result.hasMajority() || validUntil <= now())
        return false;
    m_validUntil = std::max(m_validUntil, validUntil);
    return true;
}

void Redlock::onAcquireResult(const Callback<bool>& callback, const QuorumResult& result)
{
    // Releases on every master, because one that did not reply may still have stored the lock.
    if (!extendValidity(result))
        return sendToMasters(m_spec.buildReleaseCommand(m_owner), &Redlock::onRollbackResult, callback);
    m_holdCount = 1;
    callback(true);
}

void Redlock::onReentryResult(const Callback<bool>& callback, const QuorumResult& result)
{
    if (m_holdCount == 0) // The lock was lost and released while this request was in flight.
        return callback(false);
    if (!extendValidity(result))
        return sendToMasters(m_spec.buildRenewCommand(m_owner, --m_holdCount), &Redlock::onRollbackResult, callback);
    callback(true);
}

void Redlock::onRollbackResult(const Callback<bool>& callback, const QuorumResult&)
{
    callback(false);
}

void Redlock::onRenewalResult(const Callback<bool>& callback, const QuorumResult& result)
{
    if (result.isMajorityImpossible())
        m_validUntil = {};
    else if (getRemainingValidity() > 0ms)
        extendValidity(result);
    callback(getRemainingValidity() > 0ms);
}

void Redlock::onReleaseResult(const Callback<bool>& callback, const QuorumResult& result)
{
    callback(result.hasMajority());
}

void Redlock::retryAcquire()
{
    tryAcquire({this, &Redlock::onRetryResult});
}

void Redlock::onRetryResult(const bool& isAcquired)
{
    if (isAcquired || now() >= m_acquireDeadline)
        return std::exchange(m_acquireCallback, {})(isAcquired);
    // The delay is random, so that clients that split the quorum do not collide again.
    m_retryTimer.start(m_spec.retryDelay * QRandomGenerator::global()->bounded(50, 150) / 100);
}

} // namespace lockscope
