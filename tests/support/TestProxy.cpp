#include "tests/support/TestProxy.h"

#include <QQueue>
#include <QRegularExpression>
#include <QTcpSocket>
#include <QTimer>

namespace lockscope::test {

TestProxy::TestProxy(Endpoint server)
    : m_server(std::move(server))
{
    connect(&m_listener, &QTcpServer::newConnection, this, &TestProxy::acceptConnection);
    m_listener.listen(QHostAddress::LocalHost);
}

TestProxy::TestProxy(const QList<Endpoint>& servers)
    : TestProxy(servers.first())
{
    setRoutes(servers);
}

Endpoint TestProxy::endpoint() const
{
    Endpoint endpoint = m_server;
    endpoint.port = m_listener.serverPort();
    return endpoint;
}

void TestProxy::truncateReplyTo(const QByteArray& text, qsizetype byteCount)
{
    m_truncateTrigger = text;
    m_truncatedSize = byteCount;
}

void TestProxy::disconnectAll()
{
    for (QTcpSocket* client : m_listener.findChildren<QTcpSocket*>(Qt::FindDirectChildrenOnly)) {
        m_statistics.disconnectedCount += client->state() == QAbstractSocket::ConnectedState ? 1 : 0;
        client->abort();
    }
}

void TestProxy::truncateScans()
{
    setReplyRewriter([](QByteArray& replies) {
        static const QRegularExpression pageHeaderPattern(R"(\*2\r\n\$\d+\r\n\d+\r\n\*)");
        replies = QString::fromLatin1(replies).replace(pageHeaderPattern, "*2\r\n$1\r\n0\r\n*").toLatin1();
    });
}

bool TestProxy::hasClients() const
{
    return std::ranges::count(m_listener.findChildren<QTcpSocket*>(), QAbstractSocket::ConnectedState,
                              &QTcpSocket::state)
           > 0;
}

void TestProxy::acceptConnection()
{
    QTcpSocket* client = m_listener.nextPendingConnection();
    connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
    if (m_routes.isEmpty()) {
        ++m_statistics.refusedCount;
        return client->abort();
    }
    const Endpoint& route = m_routes.at(m_connectionCount++ % m_routes.size());
    m_statistics.reroutedCount += route.formatAddress() == m_server.formatAddress() ? 0 : 1;

    auto* server = new QTcpSocket(client);
    const auto isTruncating = std::make_shared<bool>(false);
    const auto isStalling = std::make_shared<bool>(false);
    const auto delayedReplies =
        std::make_shared<QQueue<QByteArray>>(); // The queue preserves the reply order when the delay changes.
    server->connectToHost(route.host, route.port);

    connect(client, &QTcpSocket::readyRead, server, [this, client, server, isTruncating, isStalling] {
        const QByteArray request = client->readAll();
        m_requests += request;
        *isStalling |= !m_stallTrigger.isEmpty() && request.contains(m_stallTrigger);
        if (!m_truncateTrigger.isEmpty() && request.contains(m_truncateTrigger)) {
            m_truncateTrigger.clear();
            *isTruncating = true;
        }
        if (m_dropTrigger.isEmpty() || !request.contains(m_dropTrigger))
            server->write(request);
    });
    connect(server, &QTcpSocket::readyRead, client, [this, client, server, isTruncating, isStalling, delayedReplies] {
        if (*isStalling) {
            server->setReadBufferSize(1);
            QObject::disconnect(server, &QTcpSocket::readyRead, client, nullptr);
        }
        if (*isTruncating) {
            ++m_statistics.disconnectedCount;
            client->write(server->readAll().left(m_truncatedSize));
            return client->disconnectFromHost();
        }
        m_statistics.delayedCount += m_delay > 0ms ? 1 : 0;
        delayedReplies->enqueue(server->readAll());
        if (m_replyRewriter)
            m_replyRewriter(delayedReplies->last());
        QTimer::singleShot(m_delay, Qt::PreciseTimer, client, [client, delayedReplies] {
            if (const QByteArray reply = delayedReplies->dequeue(); client->state() == QAbstractSocket::ConnectedState)
                client->write(reply);
        });
    });
    connect(server, &QTcpSocket::errorOccurred, client, &QTcpSocket::disconnectFromHost, Qt::QueuedConnection);
}

} // namespace lockscope::test
