#pragma once

#include "core/sandbox/ServerProcess.h"

namespace lockscope {

/// Private servers that start concurrently on construction and stop on destruction.
class ServerGroup : public QObject {
    Q_OBJECT

public:
    /// Starts one server for each element of `configurations`.
    explicit ServerGroup(const QList<QByteArrayList>& configurations, QObject* parent = nullptr);

    /// Returns whether all servers have started. Remains true if a server is stopped later.
    bool isReady() const { return m_isReady; }
    const QList<ServerProcess*>& servers() const { return m_servers; }
    /// Valid only after ready().
    QList<Endpoint> getEndpoints() const;

signals:
    /// Emitted once, when all servers have started.
    void ready();
    /// Emitted if a server fails to start or exits unexpectedly.
    void failed(const QString& cause);

private:
    void onServerReady();

    QList<ServerProcess*> m_servers;
    bool m_isReady = false;
};

} // namespace lockscope
