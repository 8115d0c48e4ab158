#pragma once

#include "core/redis/Protocol.h"
#include "core/redis/Transport.h"

#include <QQueue>

namespace lockscope {

/// Owns one socket from connection until failure, on behalf of a Connection. Runs on the network thread: call it only
/// through queued invocations, and destroy it with deleteLater().
class SocketWorker : public QObject {
    Q_OBJECT

public:
    SocketWorker(const Endpoint& endpoint, bool acceptsPushes);

    void open();

    /// Sends `commands` and emits replied() once. `timeout` applies to each reply; zero disables it.
    void sendRequest(const QList<Command>& commands, Millis timeout);

    /// Call after each pushed(). Reading pauses at maxOutstandingPushes unacknowledged signals, which bounds memory
    /// use.
    void acknowledgePush();

signals:
    void opened();
    void replied(const lockscope::Replies& replies);
    void pushed(const lockscope::Replies& messages);
    /// No signal is emitted after this one.
    void failed(const lockscope::ConnectionError& failure);

private:
    struct PendingRequest {
        qsizetype replyCount;
        Millis timeout;
    };

    void readReplies();
    void appendReply(Reply reply);
    void restartReplyTimer();
    void closeWithError(const ConnectionError& failure);

    bool m_acceptsPushes;
    bool m_hasFailed = false;
    bool m_hasReceivedReply = false;
    int m_outstandingPushCount = 0;
    Transport m_transport;
    QTimer m_replyTimer{this};
    ReplyParser m_parser;
    QQueue<PendingRequest> m_pendingRequests;
    Replies m_replies;
    qsizetype m_repliesSize = 0;
};

} // namespace lockscope
