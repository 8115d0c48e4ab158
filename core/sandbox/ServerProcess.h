#pragma once

#include "core/redis/Endpoint.h"
#include "core/sandbox/ServerDirectory.h"

#include <QProcess>

namespace lockscope {

/// A private redis-server on a free loopback port, with a random password and its own directory. It is killed when this
/// process exits, even by SIGKILL. The environment variable LOCKSCOPE_REDIS_SERVER overrides the executable found on
/// PATH.
class ServerProcess : public QObject {
    Q_OBJECT

public:
    /// `configuration` contains redis.conf lines, which override the defaults.
    explicit ServerProcess(QByteArrayList configuration = {}, QObject* parent = nullptr);
    ~ServerProcess() override;

    /// Emits ready() or failed() later. After kill(), restarts the server on the same port with no data. Does nothing
    /// if the server is running.
    void start();
    /// Kills the server to simulate a crash, without emitting failed().
    void kill();

    bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    bool isReady() const { return m_isReady; }
    /// The port is final after the first ready().
    const Endpoint& endpoint() const { return m_endpoint; }
    qint64 processId() const { return m_process.processId(); }

signals:
    void ready();
    /// Emitted if the server fails to start or exits unexpectedly.
    void failed(const QString& cause);

private:
    void readLog();
    void onFinished();

    QByteArrayList m_configuration;
    Endpoint m_endpoint;
    ServerDirectory m_directory;
    QProcess m_process;
    QByteArray m_logTail;
    bool m_isReady = false;
    int m_remainingPortAttempts =
        5; ///< Another process can bind the port between findFreePort() and the server's startup.
};

} // namespace lockscope
