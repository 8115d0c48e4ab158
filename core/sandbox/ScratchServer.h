#pragma once

#include "core/redis/Connection.h"
#include "core/sandbox/ServerProcess.h"

#include <expected>
#include <memory>

namespace lockscope {

struct ScratchServerOptions {
    /// A single Cluster node that serves every slot, so it rejects the commands that a real Cluster rejects.
    bool isCluster = false;
    QByteArrayList configuration; ///< Additional lines of redis.conf.
    Millis replyTimeout = 30s;    ///< The default of its connections. execute() has its own timeout.
};

/// Why ScratchServer::execute() has no replies.
struct ExecutionError {
    enum class Cause {
        Timeout,         ///< The timeout expired, or a script of another client blocks the server.
        ServerStopped,   ///< The server crashed, exceeded its memory limit or was killed.
        UnreadableReply, ///< The server was responsive, but a reply exceeded the parser's limits.
    };

    Cause cause = Cause::Timeout;
    QString connectionError; ///< Empty unless the connection failed.
};

template <typename T>
using ExecutionResult = std::expected<T, ExecutionError>;

/// A private server for scripts that may loop, crash it or allocate without bound. It has a memory limit and no command
/// that connects a script to another server, and it is killed when a script hangs.
class ScratchServer : public QObject {
    Q_OBJECT

public:
    static constexpr qint64 maxMemoryBytes = 512LL * 1024 * 1024;

    explicit ScratchServer(ScratchServerOptions options = {}, QObject* parent = nullptr);

    /// Starts the process unless it is running, and calls `callback` once it accepts commands. After kill() or a crash
    /// it restarts empty on the same port. An error has the kind NotSent.
    void start(const Callback<Result<void>>& callback);
    /// Also fails each pending start() and execute().
    void kill();

    bool isRunning() const { return m_process.isRunning(); }
    bool isCluster() const { return m_options.isCluster; }

    // The functions below require that start() has succeeded once.

    const Endpoint& endpoint() const { return m_process.endpoint(); }
    /// For commands that cannot hang. It remains valid across restarts.
    Connection& connection() const { return *m_connection; }
    /// An additional connection for MONITOR or the debugger: it accepts pushes and does not reconnect.
    Connection* openConnection(QObject* parent) const;

    /// Sends `commands` as one pipeline, which must complete within `timeout`. On any error the server is killed.
    /// `callback` is called from the event loop, so it may destroy the server.
    void execute(const QList<Command>& commands, Millis timeout, const Callback<ExecutionResult<Replies>>& callback);

signals:
    /// The process was killed, exited or failed to start.
    void stopped();

private:
    Endpoint getClientEndpoint() const;
    void onProcessReady();
    void onConnected(const Result<void>& result);
    void finishStartup(const Result<void>& result);
    void stopWithError(const QString& errorMessage);

    ScratchServerOptions m_options;
    ServerProcess m_process;
    std::unique_ptr<Connection> m_connection;
    std::unique_ptr<QObject> m_startupContext; ///< Destroying it cancels the readiness polls.
    QList<Callback<Result<void>>> m_startCallbacks;
    bool m_isReady = false;
};

} // namespace lockscope
