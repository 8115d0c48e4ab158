#pragma once

#include "core/base/Platform.h"
#include "core/deployment/Node.h"
#include "core/locks/trace/live/LoadGuard.h"

namespace lockscope::trace {

/// Runs MONITOR on one server, with a second connection that polls the server's load. It first only samples the load,
/// and then emits loadChecked(). Deleting it closes both connections.
class MonitorConnection : public QObject {
    Q_OBJECT

public:
    explicit MonitorConnection(const Node& node);

    const QString& address() const { return m_address; }
    /// Returns the server load that was sampled just before MONITOR started.
    const ServerLoad& baseline() const { return m_loadGuard.baseline(); }
    /// Call it after loadChecked(). It completes with opened().
    void startMonitor();

signals:
    void loadChecked(const std::optional<lockscope::trace::TraceError>& error);
    void opened(const std::optional<lockscope::trace::TraceError>& failure);
    void linesReceived(const lockscope::Replies& lines);
    /// Emitted when the connection has closed itself because of `error`.
    void stopped(const lockscope::trace::TraceError& error);

private:
    enum class Stage { Checking, Checked, Opening, Open, Closed };

    void pollLoad();
    void onLoad(const Result<Replies>& replies);
    void onMonitor(const Result<Reply>& reply);
    void closeWithError(TraceError error);

    platform::SuspendBlocker m_suspendBlocker; ///< A suspended process could not close the connection.
    QString m_address;
    Connection* m_monitor;
    Connection* m_loadConnection;
    LoadGuard m_loadGuard;
    Stage m_stage = Stage::Checking;
    qint64 m_monitorClientId = 0;
    bool m_isPollPending = false;
    QString m_lastFailure;
    QTimer m_pollTimer;
};

} // namespace lockscope::trace
