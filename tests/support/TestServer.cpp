#include "tests/support/TestServer.h"

#include <csignal>

namespace lockscope::test {

TestServer::TestServer(const QByteArrayList& configuration)
    : m_process(configuration)
{
    QObject::connect(&m_process, &ServerProcess::failed,
                     [](const QString& errorMessage) { qWarning().noquote() << errorMessage; });
    restart();
}

Reply TestServer::runCommand(const Command& command)
{
    return runPipeline({command}).first();
}

Replies TestServer::runPipeline(const QList<Command>& commands)
{
    if (!m_client || !m_client->isReady())
        m_client = std::make_unique<Connection>(endpoint(), ConnectionOptions{.access = Access::ReadWrite});
    const auto replies = awaitCallback<Result<Replies>>(
        [&](const auto& callback) { m_client->sendPipeline(commands, callback, 2min); }, 2min);
    if (!replies)
        qFatal("The test server did not answer: %s", qPrintable(replies.error().message));
    return *replies;
}

void TestServer::populateKeys(qint64 keyCount)
{
    QList<Command> commands;
    for (qint64 i = 0; i < keyCount; ++i) {
        if (i % 1000 == 0)
            commands.append(Command{"MSET"});
        commands.last() << "user:" + QByteArray::number(i) << "x";
    }
    runPipeline(commands);
}

qint64 TestServer::getCallCount(const QByteArray& commandName)
{
    const QByteArray stats = runCommand({"INFO", "commandstats"}).bytes;
    const QByteArray fieldPrefix = "cmdstat_" + commandName + ":calls=";
    return stats.contains(fieldPrefix)
               ? stats.mid(stats.indexOf(fieldPrefix) + fieldPrefix.size()).split(',').first().toLongLong()
               : 0;
}

void TestServer::kill()
{
    m_client.reset();
    m_process.kill();
}

void TestServer::restart()
{
    kill();
    m_process.start();
    if (!waitUntil([this] { return m_process.isReady(); }))
        qFatal("The test server did not start");
}

void TestServer::suspendProcess()
{
    ::kill(pid_t(m_process.processId()), SIGSTOP);
}

void TestServer::resumeProcess()
{
    ::kill(pid_t(m_process.processId()), SIGCONT);
}

} // namespace lockscope::test
