#pragma once

#include "core/redis/ConnectionError.h"
#include "core/redis/Endpoint.h"

#include <QTimer>

class QIODevice;
class QProcess;
class QSslSocket;
class QTcpSocket;

namespace lockscope {

/// Returns the error for a peer that disconnects after sending data, which rules out a TLS mismatch.
ConnectionError makePeerClosedError();

/// A byte stream to an endpoint over TCP, a unix socket or the system's ssh, with optional TLS.
class Transport : public QObject {
    Q_OBJECT

public:
    Transport(Endpoint endpoint, QObject* parent);
    ~Transport() override;

    void open();
    /// Closes the stream without emitting a signal.
    void close();

    /// Call read() and write() only after opened().
    QByteArray read();
    void write(const QByteArray& bytes);

    /// Returns the time added to the connect timeout and the first reply's timeout, because an SSH tunnel does not
    /// signal that it is established.
    Millis getExtraConnectTimeout() const;

signals:
    void opened();
    void readyRead();
    /// No signal is emitted after this one.
    void failed(const lockscope::ConnectionError& failure);

private:
    void openLocalSocket();
    void openTunnel();
    void onConnected();
    void onOpened();
    void onSocketError();
    void onTunnelExited();
    void onTimeout();
    ConnectionError makeConnectionLostError() const;
    ConnectionError makeSocketError() const;
    void closeWithError(const ConnectionError& failure);
    void logMessage(const QString& text) const;

    Endpoint m_endpoint;
    ConnectionError::Stage m_stage = ConnectionError::Stage::Tcp;
    bool m_isClosed = false;
    bool m_hasReceivedData = false;
    QIODevice* m_device = nullptr;
    QTcpSocket* m_socket = nullptr;    ///< Same object as m_device. Null for a unix socket.
    QSslSocket* m_tlsSocket = nullptr; ///< Same object as m_socket. Null without TLS.
    QProcess* m_sshProcess = nullptr;
    QTimer m_timeoutTimer{this};
};

} // namespace lockscope
