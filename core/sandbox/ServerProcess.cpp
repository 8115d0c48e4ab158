#include "core/sandbox/ServerProcess.h"

#include "core/base/Platform.h"
#include "core/base/Tr.h"

#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTcpServer>
#include <QUuid>

namespace lockscope {
namespace {

QString findServerProgram()
{
    const QString redisPath = QStandardPaths::findExecutable("redis-server");
    return qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER",
                                redisPath.isEmpty() ? QStandardPaths::findExecutable("valkey-server") : redisPath);
}

/// Picks a port below the ephemeral range, so that it is still free when the server restarts. The Cluster bus port,
/// which is 10,000 higher, is also below that range.
quint16 findFreePort()
{
    QTcpServer probe;
    for (int attempt = 0; attempt < 100 && !probe.isListening(); ++attempt)
        probe.listen(QHostAddress::LocalHost, quint16(QRandomGenerator::global()->bounded(12'000, 22'000)));
    return probe.serverPort();
}

} // namespace

ServerProcess::ServerProcess(QByteArrayList configuration, QObject* parent)
    : QObject(parent)
    , m_configuration(std::move(configuration))
    , m_endpoint{.host = "127.0.0.1", .password = QUuid::createUuid().toByteArray(QUuid::Id128)}
{
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setWorkingDirectory(m_directory.path());
    platform::killOnParentExit(m_process);

    connect(&m_process, &QProcess::readyRead, this, &ServerProcess::readLog);
    connect(&m_process, &QProcess::finished, this, &ServerProcess::onFinished);
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                emit failed(Tr::tr("Could not start redis-server: install it, or put it on PATH."));
        },
        Qt::QueuedConnection);
}

ServerProcess::~ServerProcess()
{
    kill();
}

void ServerProcess::start()
{
    if (isRunning())
        return;
    if (m_remainingPortAttempts > 0) {
        --m_remainingPortAttempts;
        m_endpoint.port = findFreePort();
    }
    // With diskless sync, a new replica waits for other replicas, and then for writes that the master delays.
    const QByteArrayList defaultConfiguration{"bind 127.0.0.1", "port " + QByteArray::number(m_endpoint.port),
                                              "save \"\"", "requirepass " + m_endpoint.password,
                                              "repl-diskless-sync no"};
    m_logTail.clear();
    // The configuration is passed on standard input, so that the password appears in no file or argument list.
    m_process.start(findServerProgram(), {"-"});
    m_process.write((defaultConfiguration + m_configuration).join('\n') + '\n');
    m_process.closeWriteChannel();
}

void ServerProcess::kill()
{
    const QSignalBlocker signalBlocker(m_process);
    m_isReady = false;
    m_process.kill();
    m_process.waitForFinished();
}

void ServerProcess::readLog()
{
    m_logTail = (m_logTail + m_process.readAll()).right(4096);
    if (m_isReady || !m_logTail.contains("Ready to accept connections"))
        return;
    m_isReady = true;
    m_remainingPortAttempts = 0;
    emit ready();
}

void ServerProcess::onFinished()
{
    m_isReady = false;
    if (m_remainingPortAttempts > 0 && m_logTail.contains("Address already in use"))
        return start();
    emit failed(Tr::tr("redis-server exited: %1").arg(QString::fromUtf8(m_logTail.trimmed().split('\n').last())));
}

} // namespace lockscope
