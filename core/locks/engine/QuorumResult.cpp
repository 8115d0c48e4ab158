#include "core/locks/engine/QuorumResult.h"

namespace lockscope {
namespace {

/// Uses its own timer. A connection timeout would close the connection, so a release could no longer be queued behind a
/// request that a slow master may still execute.
class QuorumRequest : public QObject {
public:
    QuorumRequest(const MasterConnections& masters, const Command& command, Millis timeout,
                  Callback<QuorumResult> callback)
        : QObject(const_cast<QObject*>(callback.context()))
        , m_result{.command = command, .replies = QList<std::optional<Reply>>(masters.size()), .startedAt = now()}
        , m_pendingCount(masters.size())
        , m_callback(std::move(callback))
    {
        for (qsizetype i = 0; i < masters.size(); ++i)
            masters[i]->send(command, {this, std::bind_front(&QuorumRequest::onReply, this, i)});
        QTimer::singleShot(timeout, this, &QuorumRequest::finishRequest);
    }

private:
    void onReply(qsizetype masterIndex, const Result<Reply>& reply)
    {
        if (reply)
            m_result.replies[masterIndex] = *reply;
        if (--m_pendingCount == 0)
            finishRequest();
    }

    void finishRequest()
    {
        m_result.elapsed = now() - m_result.startedAt;
        deleteLater();
        std::exchange(m_callback, {})(QuorumResult(m_result));
    }

    QuorumResult m_result;
    qsizetype m_pendingCount;
    Callback<QuorumResult> m_callback;
};

} // namespace

MasterConnections connectToMasters(const QList<Endpoint>& endpoints, QObject* parent, const QByteArray& name)
{
    MasterConnections masters;
    for (const Endpoint& endpoint : endpoints)
        masters.append(new Connection(endpoint, {.access = Access::ReadWrite, .name = name}, parent));
    return masters;
}

int QuorumResult::countGranted() const
{
    return int(std::ranges::count_if(replies, [](const std::optional<Reply>& reply) {
        return reply && (reply->type == Reply::Type::Status || reply->integer == 1);
    }));
}

int QuorumResult::countRefused() const
{
    const auto isValidReply = [](const std::optional<Reply>& reply) { return reply && !reply->isError(); };
    return int(std::ranges::count_if(replies, isValidReply)) - countGranted();
}

void sendQuorumRequest(const MasterConnections& masters, const Command& command, Millis timeout,
                       const Callback<QuorumResult>& callback)
{
    new QuorumRequest(masters, command, timeout, callback);
}

} // namespace lockscope
