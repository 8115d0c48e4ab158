#pragma once

#include "core/redis/Endpoint.h"

#include <QTcpServer>

#include <functional>

namespace lockscope::test {

/// A TCP proxy that injects network faults or balances connections across real servers. It forwards data only while the
/// test's event loop runs.
class TestProxy : public QObject {
public:
    /// Counts of the faults injected so far.
    struct Statistics {
        int delayedCount = 0;      ///< Counts reply chunks.
        int disconnectedCount = 0; ///< This and the following fields count connections.
        int refusedCount = 0;
        int reroutedCount = 0; ///< Routed to a server other than the constructor's `server`.
    };

    explicit TestProxy(Endpoint server);
    /// Routes connections to `servers` round-robin. endpoint() uses the credentials of the first server.
    explicit TestProxy(const QList<Endpoint>& servers);

    /// Returns the server's endpoint with the port of the proxy.
    Endpoint endpoint() const;
    QString getUrl() const { return endpoint().toUrlWithPassword(); }

    void delayReplies(Millis delay) { m_delay = delay; }
    /// Forwards the next request that contains `text`, forwards only `byteCount` bytes of the reply, and disconnects.
    void truncateReplyTo(const QByteArray& text, qsizetype byteCount = 0);
    void disconnectAll();
    /// Discards all later requests that contain `text`, so that they never get a reply.
    void dropRequests(const QByteArray& text) { m_dropTrigger = text; }
    /// Forwards the reply to a request that contains `text`, and then stops reading from that server connection, like a
    /// hung client.
    void stallAfter(const QByteArray& text) { m_stallTrigger = text; }
    /// Ends every SCAN after its first page, like a proxy that covers only one shard.
    void truncateScans();
    /// Calls `rewriter` on each chunk of replies before the chunk is forwarded.
    void setReplyRewriter(std::function<void(QByteArray&)> rewriter) { m_replyRewriter = std::move(rewriter); }
    /// Routes new connections to `servers` round-robin, like a load balancer. If `servers` is empty, new connections
    /// are closed.
    void setRoutes(const QList<Endpoint>& servers) { m_routes = servers; }

    bool hasClients() const;
    const Statistics& statistics() const { return m_statistics; }
    /// All bytes that clients have sent.
    const QByteArray& requests() const { return m_requests; }
    void clearRequests() { m_requests.clear(); }

private:
    void acceptConnection();

    Endpoint m_server;
    QList<Endpoint> m_routes{m_server};
    qsizetype m_connectionCount = 0;
    Statistics m_statistics;
    QTcpServer m_listener;
    Millis m_delay{0};
    QByteArray m_truncateTrigger;
    qsizetype m_truncatedSize = 0;
    QByteArray m_dropTrigger;
    QByteArray m_stallTrigger;
    std::function<void(QByteArray&)> m_replyRewriter;
    QByteArray m_requests;
};

} // namespace lockscope::test
