#include "core/locks/inspect/discovery/WaiterPoller.h"

#include "core/locks/inspect/discovery/ObservationReader.h"

namespace lockscope {

WaiterPoller::WaiterPoller(Keyspace& keyspace, bool isPeriodic)
    : m_keyspace(keyspace)
    , m_isPeriodic(isPeriodic)
{
    m_pollTimer.setSingleShot(true);
    m_pollTimer.callOnTimeout(this, &WaiterPoller::pollChannels);
    pollChannels();
}

void WaiterPoller::pollChannels()
{
    if (std::exchange(m_isRequestPending, true))
        return;
    const auto buildCommands = [](const ServerInfo& server) {
        QList<Command> commands;
        for (const QByteArray& glob : getWaiterChannelGlobs()) {
            commands.append({"PUBSUB", "CHANNELS", glob});
            if (server.isCluster)
                commands.append({"PUBSUB", "SHARDCHANNELS", glob});
        }
        return commands;
    };
    queryAllNodes(m_keyspace, buildCommands, {this, &WaiterPoller::onChannels});
}

void WaiterPoller::onChannels(const QList<Result<Replies>>& responses)
{
    m_isRequestPending = false;
    m_candidates.clear();
    QSet<QByteArray> keys;
    bool isAllowed = true;
    for (const Result<Replies>& replies : responses) {
        for (const Reply& reply : replies.value_or(Replies())) {
            for (const Reply& channel : reply.elements) {
                for (const QByteArray& key : m_candidates.emplaceBack(getAwaitedLockKeys(channel.bytes)))
                    keys.insert(key);
            }
        }
        // Redis before version 7 has no sharded channels, so that error does not make the result incomplete.
        if (replies && (replies->first().isError("ERR") || replies->last().isError("NOPERM")))
            isAllowed = false;
    }

    // Each poll makes the server iterate over all its channels, and each denied command adds an entry to its ACL log.
    qint64 maxChannelCount = 0;
    for (const Node* node : m_keyspace.getNodes())
        maxChannelCount = std::max(maxChannelCount, node->connection().info().channelCount);
    if (m_isPeriodic)
        m_pollTimer.start(isAllowed || !keys.isEmpty() ? 1s + Millis(maxChannelCount / 50) : 10min);

    const QSet<QByteArray> previousKeys = std::exchange(m_keys, keys);
    m_isAllowed = isAllowed;
    emit polled(keys, (keys - previousKeys) + (previousKeys - keys));
}

} // namespace lockscope
