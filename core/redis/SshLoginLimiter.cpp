#include "core/redis/SshLoginLimiter.h"

#include "core/base/Time.h"

namespace lockscope {

std::shared_ptr<SshLoginLimiter> SshLoginLimiter::getForHost(const QString& sshHost)
{
    if (sshHost.isEmpty())
        return nullptr;
    thread_local QHash<QString, std::weak_ptr<SshLoginLimiter>> limiters;
    std::shared_ptr<SshLoginLimiter> limiter = limiters.value(sshHost).lock();
    if (!limiter) {
        limiter = std::make_shared<SshLoginLimiter>();
        limiters.insert(sshHost, limiter);
    }
    return limiter;
}

SshLoginLimiter::SshLoginLimiter()
{
    // After this interval, an unresponsive Redis server is more likely than an SSH login still in progress.
    m_firstAttemptTimer.setInterval(5s);
    connect(&m_firstAttemptTimer, &QTimer::timeout, this, &SshLoginLimiter::notifyWaiters);
}

void SshLoginLimiter::requestLogin(const Callback<std::optional<ConnectionError>>& callback)
{
    if (m_firstAttemptTimer.isActive())
        return m_waitingCallbacks.append(callback);
    if (!m_hasLoginSucceeded && !m_rejection) {
        m_firstAttemptTimer.start();
        m_firstAttemptConnection =
            connect(callback.context(), &QObject::destroyed, this, &SshLoginLimiter::notifyWaiters);
    }
    callback.post(m_rejection);
}

void SshLoginLimiter::recordSuccess()
{
    m_hasLoginSucceeded = !m_rejection;
    notifyWaiters();
}

void SshLoginLimiter::recordRejection(const ConnectionError& failure)
{
    m_hasLoginSucceeded = false;
    const bool isFirstRejection = !std::exchange(m_rejection, failure);
    notifyWaiters();
    if (isFirstRejection)
        emit loginRejected(failure);
}

void SshLoginLimiter::allowRetry()
{
    if (std::exchange(m_rejection, std::nullopt))
        emit retryAllowed();
}

void SshLoginLimiter::notifyWaiters()
{
    m_firstAttemptTimer.stop();
    disconnect(m_firstAttemptConnection);
    for (const auto& callback : std::exchange(m_waitingCallbacks, {}))
        callback.post(m_rejection);
}

} // namespace lockscope
