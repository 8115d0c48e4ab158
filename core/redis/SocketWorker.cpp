#include "core/redis/SocketWorker.h"

#include "core/base/Tr.h"

#include <QThread>

namespace lockscope {
namespace {

constexpr int maxOutstandingPushes = 8;
constexpr qsizetype maxPipelineSize = 8 * ReplyParser::maxReplySize;

/// Returns the thread shared by all workers. It stops when the application exits.
QThread* getNetworkThread()
{
    static QThread* const thread = [] {
        auto* newThread = new QThread;
        newThread->setObjectName("network");
        newThread->start();
        qAddPostRoutine([] {
            getNetworkThread()->quit();
            getNetworkThread()->wait();
            delete getNetworkThread();
        });
        return newThread;
    }();
    return thread;
}

} // namespace

SocketWorker::SocketWorker(const Endpoint& endpoint, bool acceptsPushes)
    : m_acceptsPushes(acceptsPushes)
    , m_transport(endpoint, this)
{
    m_replyTimer.setSingleShot(true);
    connect(&m_transport, &Transport::opened, this, &SocketWorker::opened);
    connect(&m_transport, &Transport::readyRead, this, &SocketWorker::readReplies);
    connect(&m_transport, &Transport::failed, this, &SocketWorker::closeWithError);
    connect(&m_replyTimer, &QTimer::timeout, this, [this] {
        closeWithError({ConnectionError::Stage::Protocol,
                        Tr::tr("timeout: no reply within %1").arg(formatDuration(m_replyTimer.intervalAsDuration())),
                        Tr::tr("The server may be frozen or overloaded, or the port may not be Redis's.")});
    });
    moveToThread(getNetworkThread());
}

void SocketWorker::open()
{
    m_transport.open();
}

void SocketWorker::sendRequest(const QList<Command>& commands, Millis timeout)
{
    if (m_hasFailed)
        return;
    m_pendingRequests.enqueue({commands.size(), timeout});
    if (m_pendingRequests.size() == 1)
        restartReplyTimer();
    m_transport.write(encodeCommands(commands));
}

void SocketWorker::acknowledgePush()
{
    if (m_outstandingPushCount-- == maxOutstandingPushes)
        readReplies();
}

void SocketWorker::readReplies()
{
    if (m_hasFailed || m_outstandingPushCount >= maxOutstandingPushes)
        return;
    m_parser.feed(m_transport.read());

    Replies pushes;
    bool hasProgressed = false;
    while (!m_hasFailed) {
        auto parseResult = m_parser.parseNextReply();
        if (!parseResult) {
            return closeWithError(
                {ConnectionError::Stage::Protocol, parseResult.error().message,
                 m_hasReceivedReply ? QString() : Tr::tr("Check the port: another program may listen there.")});
        }
        if (!*parseResult)
            break;

        Reply& reply = **parseResult;
        if (m_acceptsPushes && m_hasReceivedReply && (m_pendingRequests.isEmpty() || reply[0].bytes == "message")) {
            pushes.append(std::move(reply));
        } else if (m_pendingRequests.isEmpty()) { // A server that rejects a client sends an error before any request.
            return closeWithError(parseRejection(reply).value_or(
                ConnectionError{ConnectionError::Stage::Protocol, Tr::tr("it sent an unsolicited reply"),
                                Tr::tr("Check the port: another program may listen there.")}));
        } else {
            appendReply(std::move(reply));
            m_hasReceivedReply = hasProgressed = true;
        }
    }
    if (m_hasFailed)
        return;
    if (hasProgressed)
        restartReplyTimer();
    if (!pushes.isEmpty()) {
        ++m_outstandingPushCount;
        emit pushed(pushes);
    }
}

void SocketWorker::appendReply(Reply reply)
{
    m_repliesSize += m_parser.lastSize();
    if (m_repliesSize > maxPipelineSize)
        return closeWithError(
            {ConnectionError::Stage::Protocol, Tr::tr("the replies to one request are larger than 512 MiB")});
    const qsizetype replyCount = m_pendingRequests.head().replyCount;
    if (m_replies.isEmpty())
        m_replies.reserve(replyCount);
    m_replies.append(std::move(reply));
    if (m_replies.size() == replyCount) {
        m_pendingRequests.dequeue();
        m_repliesSize = 0;
        emit replied(std::exchange(m_replies, {}));
    }
}

void SocketWorker::restartReplyTimer()
{
    if (m_pendingRequests.isEmpty() || m_pendingRequests.head().timeout == 0ms)
        m_replyTimer.stop();
    else
        m_replyTimer.start(m_pendingRequests.head().timeout
                           + (m_hasReceivedReply ? 0ms : m_transport.getExtraConnectTimeout()));
}

void SocketWorker::closeWithError(const ConnectionError& failure)
{
    if (std::exchange(m_hasFailed, true))
        return;
    m_replyTimer.stop();
    m_transport.close();
    emit failed(failure);
}

} // namespace lockscope
