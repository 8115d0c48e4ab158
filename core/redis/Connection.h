#pragma once

#include "core/base/Callback.h"
#include "core/redis/Access.h"
#include "core/redis/ConnectionError.h"
#include "core/redis/Endpoint.h"
#include "core/redis/ServerInfo.h"

#include <QQueue>
#include <QTimer>

namespace lockscope {

class SocketWorker;
class SshLoginLimiter;

/// Adapts `callback` to receive the only reply of a single-command pipeline.
Callback<Result<Replies>> adaptToSingleReply(const Callback<Result<Reply>>& callback);

/// The name of Lockscope's connections in CLIENT LIST.
inline constexpr auto ownClientName = "lockscope";

struct ConnectionOptions {
    Access access = Access::ReadOnly;
    bool shouldReconnect = true;
    bool acceptsPushes = false;    ///< Required for SUBSCRIBE. See Connection::pushed().
    bool isSentinel = false;       ///< The peer is expected to be a Sentinel, which may require no authentication.
    bool isPlaceholder = false;    ///< Never connects. Represents a server whose address is unknown.
    bool isMonitorAllowed = false; ///< Allows MONITOR on a read-only connection. Set only for a trace.
    QByteArray name = ownClientName;
};

/// An asynchronous, pipelined connection to one server. It starts connecting on construction.\n
/// Use it only from the thread that created it; socket I/O and parsing run on the network thread. Each request
/// completes exactly once, from the event loop, unless its context or the connection is destroyed. Requests are queued
/// during the first connection attempt, and fail immediately while the server is down. No request is ever resent.
class Connection : public QObject {
    Q_OBJECT

public:
    enum class State {
        Connecting, ///< Used only during the first attempt.
        Ready,
        Unreachable, ///< Includes a server that replies LOADING, BUSY or MASTERDOWN.
        Denied,      ///< The server replied and rejected the login.
    };
    Q_ENUM(State)

    static constexpr Millis noTimeout{0};

    explicit Connection(Endpoint endpoint, ConnectionOptions options = {}, QObject* parent = nullptr);
    ~Connection() override;

    const Endpoint& endpoint() const { return m_endpoint; }
    const QByteArray& name() const { return m_options.name; }
    State state() const { return m_state; }
    bool isReady() const { return m_state == State::Ready; }
    /// Returns the cause of the Unreachable or Denied state, without the address.
    const QString& getFailureCause() const { return m_failure.cause; }
    /// Returns the suggested fix for getFailureCause() as complete sentences. May be empty.
    const QString& getFailureAdvice() const { return m_failure.advice; }
    ConnectionError::Stage getFailedStage() const { return m_failure.stage; }

    /// Returns the server information from the latest login or refreshInfo().
    const ServerInfo& info() const { return m_info; }
    void refreshInfo();
    /// Returns whether CLIENT NO-TOUCH is on, so that reads do not affect the server's LRU order.
    bool isNoTouch() const { return m_isNoTouch; }

    /// Restricts all later requests to the server with `identity`. A login that reaches a different server is retried a
    /// limited number of times, because a load balancer may select another backend.
    void setExpectedIdentity(const ServerIdentity& identity);
    /// Sets an alternative endpoint for the expected server, used when the primary endpoint does not reach that server.
    void setFallbackEndpoint(const Endpoint& fallbackEndpoint);
    /// Returns the fallback endpoint while it is in use, otherwise the primary endpoint.
    const Endpoint& getActiveEndpoint() const { return m_primaryFailure ? *m_fallbackEndpoint : m_endpoint; }

    Access access() const { return m_options.access; }
    void setAccess(Access access) { m_options.access = access; }

    /// Sends READONLY now and after each login, so that a Cluster replica serves reads instead of redirecting them.
    void allowReplicaReads();

    /// Sends a health check, and changes state if the server has started to reject commands.
    void ping(const Callback<Result<Reply>>& callback);
    /// Skips the remaining backoff delay. Call when the server is known to be reachable again.
    void retryNow();
    /// Fails all pending requests and reconnects.
    void resetConnection(const ConnectionError& failure);
    /// Fails all pending requests and does not reconnect.
    void close(const ConnectionError& failure);

    /// `timeout` overrides the endpoint's reply timeout. On a timeout, the connection is closed and reopened.
    void send(const Command& command, const Callback<Result<Reply>>& callback, std::optional<Millis> timeout = {});
    /// Sends `commands` in one round trip. `callback` receives one reply per command.
    void sendPipeline(const QList<Command>& commands, const Callback<Result<Replies>>& callback,
                      std::optional<Millis> timeout = {});

signals:
    void stateChanged(lockscope::Connection::State state);
    void infoChanged();
    /// A login reached a server other than the expected one.
    void wrongServerReached(const lockscope::ServerIdentity& identity);
    /// Repeated attempts all reached the same unexpected server.
    void serverMismatchConfirmed(const lockscope::ConnectionError& failure);
    /// Delivers pub/sub messages, and replies that match no pending request.
    void pushed(const lockscope::Replies& messages);

private:
    struct Request {
        QList<Command> commands;
        Callback<Result<Replies>> callback;
        Millis timeout;
    };

    void startAttempt();
    void openWorker();
    void closeWorker();
    void logIn();
    void onHandshakeReply(const Result<Replies>& replies);
    void onLoginReplies(const Result<Replies>& replies);
    void queryServer(const QList<Command>& commands, const std::function<void(const Replies&)>& onReplies);
    void onInfo(const Reply& reply);
    void fetchClockOffset(const ServerInfo& info);
    void fetchNodeId(ServerInfo info);
    void applyInfo(const ServerInfo& info);
    void onWrongServer(const ServerIdentity& actualIdentity);
    void enterReadyState();
    void submitRequest(const Request& request);
    void transmitRequest(const Request& request);
    void onAttemptFailed(const ConnectionError& failure);
    void closeAndFailInFlight(const ConnectionError& failure);
    void enterFailedState(const ConnectionError& failure);
    Error makeError(Error::Kind kind, const QString& cause) const;
    void logMessage(const QString& text) const;

    Endpoint m_endpoint;
    ConnectionOptions m_options;
    State m_state = State::Connecting;
    ConnectionError m_failure;
    ServerInfo m_info;
    bool m_isNoTouch = false;
    bool m_isReplicaReadEnabled = false;

    ServerIdentity m_expectedIdentity;
    QList<ServerIdentity> m_wrongServers; ///< The unexpected servers reached during the current attempt.
    std::optional<Endpoint> m_fallbackEndpoint;
    std::optional<ConnectionError>
        m_primaryFailure; ///< The primary endpoint's error. Set while the fallback is in use.
    std::shared_ptr<SshLoginLimiter> m_sshLimiter;

    SocketWorker* m_worker = nullptr;
    /// The receiver of the worker's signals. Deleting it discards signals that are still queued.
    std::unique_ptr<QObject> m_workerContext;
    QQueue<Request> m_queuedRequests;
    QQueue<Callback<Result<Replies>>> m_inFlightCallbacks;
    QTimer m_retryTimer;
    int m_failedAttemptCount = 0;
};

} // namespace lockscope
