#pragma once

#include "core/base/Callback.h"
#include "core/redis/ConnectionError.h"

#include <QTimer>

namespace lockscope {

/// Prevents the connections through one SSH host from repeating a failed login, for which sshd blocks the client
/// address. One connection logs in first; after a rejection, none logs in until the user requests a retry.
class SshLoginLimiter : public QObject {
    Q_OBJECT

public:
    /// Returns the shared instance for `sshHost`, which lives while it is referenced. Returns null if `sshHost` is
    /// empty.
    static std::shared_ptr<SshLoginLimiter> getForHost(const QString& sshHost);

    SshLoginLimiter();

    /// Calls `callback` with nullopt when the caller may start ssh, or with the earlier rejection. The caller's attempt
    /// ends when the callback's context is destroyed.
    void requestLogin(const Callback<std::optional<ConnectionError>>& callback);
    void recordSuccess();
    void recordRejection(const ConnectionError& failure);
    /// Clears the rejection when the user requests a retry.
    void allowRetry();

signals:
    void loginRejected(const lockscope::ConnectionError& failure);
    void retryAllowed();

private:
    void notifyWaiters();

    bool m_hasLoginSucceeded = false;
    std::optional<ConnectionError> m_rejection;
    QTimer m_firstAttemptTimer; ///< Active while other connections wait for the first attempt.
    QMetaObject::Connection m_firstAttemptConnection;
    QList<Callback<std::optional<ConnectionError>>> m_waitingCallbacks;
};

} // namespace lockscope
