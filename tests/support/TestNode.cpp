#include "tests/support/TestNode.h"

#include "core/base/Platform.h"

#include <QRandomGenerator>
#include <QTcpServer>

#include <csignal>

namespace lockscope::test {

quint16 findUnusedPort()
{
    const auto isPortFree = [](int port) { return QTcpServer().listen(QHostAddress::LocalHost, quint16(port)); };
    while (true) { // Both ports are below the kernel's ephemeral port range.
        const int port = QRandomGenerator::global()->bounded(12768, 22768);
        if (isPortFree(port) && isPortFree(port + 10000))
            return quint16(port);
    }
}

TestNode::TestNode(const QByteArrayList& configuration, Mode mode, TlsOptions tls)
    : m_mode(mode)
    , m_endpoint{.host = "127.0.0.1", .password = password, .tls = std::move(tls)}
{
    m_process.setWorkingDirectory(m_directory.path());
    m_process.setStandardOutputFile(getPath("log"));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    platform::killOnParentExit(m_process);

    QByteArrayList baseConfiguration{"bind 127.0.0.1", "port $port", "requirepass " + m_endpoint.password};
    if (mode == Mode::Server)
        baseConfiguration += {"save \"\"", "masterauth " + m_endpoint.password, "repl-diskless-sync no"};
    for (int attempt = 0; attempt < 3; ++attempt) {
        m_endpoint.port = findUnusedPort();
        QFile file(getPath("redis.conf"));
        if (!file.open(QIODevice::WriteOnly))
            break;
        file.write((baseConfiguration + configuration).join('\n').replace("$port", getPort()) + '\n');
        file.close();
        if (start())
            return;
    }
    QFile logFile(getPath("log"));
    qFatal("The test node did not start: %s", logFile.open(QIODevice::ReadOnly) ? logFile.readAll().constData() : "");
}

TestNode::~TestNode()
{
    kill();
}

Reply TestNode::runCommand(const Command& command)
{
    if (!m_client || !m_client->isReady()) {
        const ConnectionOptions options{.access = Access::ReadWrite, .isSentinel = m_mode == Mode::Sentinel};
        m_client = std::make_unique<Connection>(m_endpoint, options);
        if (!waitUntil([this] { return m_client->isReady(); }))
            qFatal("The test node is down: %s", qPrintable(m_client->getFailureCause()));
    }
    const auto reply = awaitCallback<Result<Reply>>(
        [&](const auto& callback) { m_client->send(command, callback, defaultWaitTimeout); }, 1min);
    if (!reply)
        qFatal("The test node did not answer: %s", qPrintable(reply.error().message));
    return *reply;
}

void TestNode::replicateFrom(const Endpoint& master)
{
    runCommand({"ACL", "SETUSER", "default", ">" + master.password});
    runCommand({"CONFIG", "SET", "masterauth", master.password});
    runCommand({"REPLICAOF", master.host.toUtf8(), QByteArray::number(master.port)});
    if (!waitUntil([this] { return runCommand({"ROLE"})[3].bytes == "connected"; }))
        qFatal("The replica did not catch up");
}

void TestNode::kill()
{
    m_client.reset();
    m_process.kill();
    m_process.waitForFinished();
}

void TestNode::restart()
{
    kill();
    if (!start())
        qFatal("The test node did not start again");
}

void TestNode::suspendProcess()
{
    ::kill(pid_t(m_process.processId()), SIGSTOP);
}

void TestNode::resumeProcess()
{
    ::kill(pid_t(m_process.processId()), SIGCONT);
}

/// Returns when the server is listening, which can be before it has loaded its data.
bool TestNode::start()
{
    QStringList arguments{getPath("redis.conf")};
    if (m_mode == Mode::Sentinel)
        arguments.append("--sentinel");
    m_process.start(qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER", "redis-server"), arguments);

    const auto hasEnded = [this] { return m_process.state() == QProcess::NotRunning; };
    const auto hasStarted = [this] {
        QFile file(getPath("log"));
        const QByteArray log = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        return log.contains("Ready to accept") || log.contains("Loading RDB") || log.contains("Sentinel ID is");
    };
    return waitUntil([&] { return hasEnded() || hasStarted(); }) && !hasEnded();
}

} // namespace lockscope::test
