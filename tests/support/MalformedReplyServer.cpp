#include "tests/support/MalformedReplyServer.h"

#include <QTcpSocket>

namespace lockscope::test {

MalformedReplyServer::MalformedReplyServer(const QByteArray& initialBytes, const QByteArray& repeatedBytes)
{
    const QByteArray chunk =
        repeatedBytes.isEmpty() ? repeatedBytes : repeatedBytes.repeated(1024 * 1024 / repeatedBytes.size());
    QObject::connect(&m_listener, &QTcpServer::newConnection, [this, initialBytes, chunk] {
        QTcpSocket* client = m_listener.nextPendingConnection();
        QObject::connect(
            client, &QTcpSocket::readyRead, client, [client, initialBytes] { client->write(initialBytes); },
            Qt::SingleShotConnection);
        QObject::connect(client, &QTcpSocket::bytesWritten, client, [client, chunk] {
            if (client->bytesToWrite() == 0 && !chunk.isEmpty())
                client->write(chunk);
        });
        QObject::connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
    });
    m_listener.listen(QHostAddress::LocalHost);
}

} // namespace lockscope::test
