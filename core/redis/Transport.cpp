#include "core/redis/Transport.h"

#include "core/base/Bytes.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/redis/Log.h"
#include "core/redis/Tls.h"

#include <QLocalSocket>
#include <QNetworkProxy>
#include <QProcess>
#include <QRegularExpression>
#include <QSslCipher>
#include <QSslSocket>

namespace lockscope {
namespace {

constexpr qint64 readBufferSize = 256 * 1024;
constexpr Millis tunnelSetupTimeout = 10s;

} // namespace

ConnectionError makePeerClosedError()
{
    return {ConnectionError::Stage::Protocol, Tr::tr("it closed the connection"),
            Tr::tr("The server may have stopped or restarted, or a proxy or firewall closed the connection.")};
}

Transport::Transport(Endpoint endpoint, QObject* parent)
    : QObject(parent)
    , m_endpoint(std::move(endpoint))
{
    m_timeoutTimer.setSingleShot(true);
    connect(&m_timeoutTimer, &QTimer::timeout, this, &Transport::onTimeout);
}

Transport::~Transport()
{
    close();
    if (m_sshProcess)
        m_sshProcess->waitForFinished(); // close() has killed the process; this call only reaps it.
}

void Transport::open()
{
    m_timeoutTimer.start(m_endpoint.connectTimeout + getExtraConnectTimeout());
    if (const auto checkResult = m_endpoint.checkTunnel(); !checkResult)
        return closeWithError({m_stage, Tr::tr("it is a unix socket"), checkResult.error().message});
    logMessage(m_endpoint.sshHost.isEmpty() ? QString("connecting") : "starting ssh to " + m_endpoint.sshHost);
    if (!m_endpoint.socketPath.isEmpty())
        return openLocalSocket();

    // Creating a QSslSocket loads the TLS library, which doubles the startup time.
    m_tlsSocket = m_endpoint.tls.isEnabled ? new QSslSocket(this) : nullptr;
    m_device = m_socket = m_tlsSocket ? m_tlsSocket : new QTcpSocket(this);
    m_socket->setProxy(QNetworkProxy::NoProxy);
    m_socket->setReadBufferSize(readBufferSize);
    connect(m_socket, &QTcpSocket::connected, this, &Transport::onConnected);
    connect(m_socket, &QTcpSocket::hostFound, this, [this] { logMessage("DNS: the host is known"); });
    connect(m_socket, &QTcpSocket::readyRead, this, &Transport::readyRead);
    connect(m_socket, &QTcpSocket::errorOccurred, this, &Transport::onSocketError);
    if (m_endpoint.sshHost.isEmpty())
        m_socket->connectToHost(m_endpoint.host, m_endpoint.port);
    else
        openTunnel();
}

void Transport::close()
{
    m_isClosed = true;
    m_timeoutTimer.stop();
    if (m_device)
        m_device->disconnect(this);
    if (m_sshProcess) {
        m_sshProcess->disconnect(this);
        m_sshProcess->kill();
    }
    // Deletion is deferred, because close() may be called from one of the socket's signals.
    if (m_device)
        std::exchange(m_device, nullptr)->deleteLater();
    m_socket = m_tlsSocket = nullptr;
}

QByteArray Transport::read()
{
    const QByteArray bytes = m_device ? m_device->readAll() : QByteArray();
    m_hasReceivedData |= !bytes.isEmpty();
    return bytes;
}

void Transport::write(const QByteArray& bytes)
{
    if (m_device)
        m_device->write(bytes);
    if (m_socket)
        m_socket->flush();
}

Millis Transport::getExtraConnectTimeout() const
{
    return m_endpoint.sshHost.isEmpty() ? 0ms : tunnelSetupTimeout;
}

void Transport::openLocalSocket()
{
    auto* socket = new QLocalSocket(this);
    m_device = socket;
    socket->setReadBufferSize(readBufferSize);
    connect(socket, &QLocalSocket::connected, this, &Transport::onOpened);
    connect(socket, &QLocalSocket::readyRead, this, &Transport::readyRead);
    connect(socket, &QLocalSocket::errorOccurred, this, [this](QLocalSocket::LocalSocketError error) {
        if (m_stage == ConnectionError::Stage::Protocol)
            return closeWithError(makeConnectionLostError());
        const QString cause = error == QLocalSocket::ServerNotFoundError ? Tr::tr("no such socket")
                              : error == QLocalSocket::SocketAccessError ? Tr::tr("no permission to use the socket")
                                                                         : Tr::tr("connection refused");
        closeWithError(
            {m_stage, cause, Tr::tr("Check that the server runs, and its unixsocket and unixsocketperm settings.")});
    });
    socket->connectToServer(m_endpoint.socketPath);
}

// ssh -W uses its standard streams, so unlike port forwarding it opens no port that another user could connect to.
void Transport::openTunnel()
{
    m_sshProcess = new QProcess(this);
    connect(m_sshProcess, &QProcess::finished, this, &Transport::onTunnelExited);
    connect(m_sshProcess, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            closeWithError(
                {ConnectionError::Stage::Tcp, Tr::tr("could not start ssh"), Tr::tr("Install the OpenSSH client.")});
    });
    const QString& host = m_endpoint.sshHost;
    const QString destination = host.contains(u':') && !host.startsWith("ssh://") ? "ssh://" + host : host;
    m_sshProcess->setProgram("ssh");
    m_sshProcess->setArguments({"-o", "BatchMode=yes", "-W", m_endpoint.formatAddress(), "--", destination});
    const qintptr descriptor = platform::startOnSocket(*m_sshProcess);
    if (m_isClosed)
        return platform::closeDescriptor(descriptor);
    if (!m_socket->setSocketDescriptor(descriptor))
        return closeWithError({ConnectionError::Stage::Tcp, m_socket->errorString()});
    onConnected();
}

void Transport::onConnected()
{
    m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    m_socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    if (!m_sshProcess)
        logMessage("TCP: connected to " + m_socket->peerAddress().toString());
    if (!m_tlsSocket)
        return onOpened();

    m_stage = ConnectionError::Stage::Tls;
    const auto configuration = loadTlsConfiguration(m_endpoint.tls);
    if (!configuration)
        return closeWithError(
            {m_stage, configuration.error().message, Tr::tr("Check the TLS files of this connection.")});
    connect(m_tlsSocket, &QSslSocket::encrypted, this, &Transport::onOpened);
    m_tlsSocket->setSslConfiguration(*configuration);
    m_tlsSocket->setPeerVerifyName(m_endpoint.tls.serverName.isEmpty() ? m_endpoint.host : m_endpoint.tls.serverName);
    m_timeoutTimer.start(); // Restarts the timeout, which must exclude the slow loading of system CA certificates.
    m_tlsSocket->startClientEncryption();
}

void Transport::onOpened()
{
    m_stage = ConnectionError::Stage::Protocol;
    m_timeoutTimer.stop();
    if (m_tlsSocket) {
        logMessage(QStringLiteral("TLS: %1, %2 as %3")
                       .arg(m_tlsSocket->sessionCipher().name(),
                            m_endpoint.tls.shouldVerifyPeer ? "verified" : "not verified",
                            m_tlsSocket->peerVerifyName()));
    }
    emit opened();
}

void Transport::onSocketError()
{
    // If the tunnel failed, ssh is about to exit and print the cause.
    if (m_sshProcess && m_socket->error() == QAbstractSocket::RemoteHostClosedError)
        return m_timeoutTimer.start(2s);
    closeWithError(makeSocketError());
}

void Transport::onTunnelExited()
{
    const QByteArray errorOutput = m_sshProcess->readAllStandardError().simplified();
    if (m_sshProcess->exitCode() == 0 && !errorOutput.contains("open failed"))
        return closeWithError(makeConnectionLostError());
    const QString cause =
        Tr::tr("the tunnel through %1 failed: %2").arg(m_endpoint.sshHost, toDisplayText(errorOutput.right(240)));
    static const QRegularExpression rejectionPattern(
        R"(Permission denied \(|Host key verification failed|Too many authentication failures)");
    if (rejectionPattern.match(QString::fromUtf8(errorOutput)).hasMatch()) {
        return closeWithError(
            {.cause = cause,
             .advice = Tr::tr("The login is not retried automatically. Make \"ssh %1\" work in a terminal "
                              "without a prompt, then connect again.")
                           .arg(m_endpoint.sshHost),
             .isSshLoginRejected = true});
    }
    closeWithError(
        {ConnectionError::Stage::Tcp, cause,
         Tr::tr("Check that \"ssh %1\" works in a terminal without a prompt, and that Redis can be reached from "
                "that host.")
             .arg(m_endpoint.sshHost)});
}

void Transport::onTimeout()
{
    const QString timeoutText = formatDuration(m_timeoutTimer.intervalAsDuration());
    if (m_socket && m_socket->error() == QAbstractSocket::RemoteHostClosedError) {
        closeWithError(makeSocketError());
    } else if (m_stage == ConnectionError::Stage::Tls) {
        closeWithError({m_stage, Tr::tr("no TLS handshake within %1").arg(timeoutText),
                        Tr::tr("If the server does not use TLS, use redis:// instead of rediss://.")});
    } else if (m_socket && m_socket->state() == QAbstractSocket::HostLookupState) {
        closeWithError({ConnectionError::Stage::Dns,
                        Tr::tr("the host's name was not resolved within %1").arg(timeoutText),
                        Tr::tr("Check your network, and your VPN if the name is private.")});
    } else {
        closeWithError(
            {m_stage, Tr::tr("could not connect within %1").arg(timeoutText),
             Tr::tr("A firewall may be blocking the connection. A private address needs a VPN or an SSH tunnel.")});
    }
}

ConnectionError Transport::makeConnectionLostError() const
{
    ConnectionError failure = makePeerClosedError();
    if (m_hasReceivedData)
        return failure;
    failure.advice =
        m_endpoint.tls.isEnabled
            ? Tr::tr("If the server needs a client certificate, give one.")
            : Tr::tr("If the server needs TLS, use rediss://. If it needs a client certificate, give one.");
    if (!m_endpoint.user.isEmpty()) {
        failure.advice +=
            u' '
            + Tr::tr(
                "A proxy such as twemproxy also disconnects when sent a user name: connect to the servers behind it.");
    }
    return failure;
}

ConnectionError Transport::makeSocketError() const
{
    using enum ConnectionError::Stage;
    if (const QList<QSslError> errors = m_stage == Tls ? m_tlsSocket->sslHandshakeErrors() : QList<QSslError>();
        !errors.isEmpty()) {
        if (errors.first().error() == QSslError::HostNameMismatch) {
            return {Tls, Tr::tr("its TLS certificate is not for the host name %1").arg(m_tlsSocket->peerVerifyName()),
                    Tr::tr("Connect by the name in the certificate, or give that as the server name (--sni).")};
        }
        return {Tls, Tr::tr("its TLS certificate is not trusted: %1").arg(errors.first().errorString()),
                Tr::tr("Give the CA certificate, or the server's own if it is self-signed: under TLS in the "
                       "connection's settings, or with --cacert. Or disable verification there, or with --insecure, "
                       "though a man-in-the-middle could then impersonate this server.")};
    }
    switch (m_socket->error()) {
    case QAbstractSocket::HostNotFoundError:
        return {Dns, Tr::tr("host not found"), Tr::tr("Check the spelling, and your VPN if the name is private.")};
    case QAbstractSocket::ConnectionRefusedError:
        return {Tcp, Tr::tr("connection refused"),
                Tr::tr("Nothing listens there. Check the port, that the server runs, and its bind setting.")};
    case QAbstractSocket::SslInternalError: // With TLS 1.3, a client certificate is rejected after the handshake.
    case QAbstractSocket::SslInvalidUserDataError:
    case QAbstractSocket::SslHandshakeFailedError:
        break;
    default:
        if (m_stage == Protocol)
            return makeConnectionLostError();
        if (m_stage == Tcp)
            return {Tcp, m_socket->errorString(), Tr::tr("Check your network. A private address needs a VPN or SSH.")};
    }
    return {Tls, Tr::tr("TLS failed: %1").arg(m_socket->errorString()),
            Tr::tr("Check that the port uses TLS, the server name, and whether it needs a client certificate.")};
}

void Transport::closeWithError(const ConnectionError& failure)
{
    if (m_isClosed)
        return;
    close();
    emit failed(failure);
}

void Transport::logMessage(const QString& text) const
{
    logForEndpoint(m_endpoint, transportLog(), text);
}

} // namespace lockscope
