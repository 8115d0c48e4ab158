#include "tests/interop/LibraryClient.h"

#include "core/base/Platform.h"
#include "tests/support/Await.h"

namespace lockscope::test {

LibraryClient::LibraryClient(const QString& driver, const QList<Endpoint>& servers, const QStringList& arguments)
{
    QStringList urls;
    std::ranges::transform(servers, std::back_inserter(urls), &Endpoint::toUrlWithPassword);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("REDIS_URLS", urls.join(u' '));
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    platform::killOnParentExit(m_process);
    m_process.start(qEnvironmentVariable("LOCKSCOPE_INTEROP_DIR") + "/bin/" + driver, arguments);
    if (!m_process.waitForStarted())
        qFatal("No driver %s in LOCKSCOPE_INTEROP_DIR. Run ./dev interop.", qPrintable(driver));
}

LibraryClient::~LibraryClient()
{
    m_process.kill();
    m_process.waitForFinished();
}

void LibraryClient::sendLine(const QByteArray& line)
{
    m_process.write(line + '\n');
}

bool LibraryClient::hasResponse()
{
    while (m_process.canReadLine()) {
        const QByteArray line = m_process.readLine();
        m_log += line;
        if (line.startsWith("> "))
            m_responses += line.sliced(2).trimmed();
    }
    return !m_responses.isEmpty();
}

QByteArray LibraryClient::readResponse()
{
    constexpr Millis responseTimeout =
        90s; // Long enough for a JVM to start on a loaded machine, and much shorter than a lease.
    const bool isWaitOver =
        waitUntil([this] { return hasResponse() || m_process.state() == QProcess::NotRunning; }, responseTimeout);
    return isWaitOver && hasResponse() ? m_responses.takeFirst() : "no answer: " + m_log;
}

QByteArray LibraryClient::sendRequest(const QByteArray& line)
{
    sendLine(line);
    return readResponse();
}

} // namespace lockscope::test
