#include "core/lessons/runtime/LessonServers.h"

#include "core/sandbox/ReplyPoller.h"

#include <algorithm>

namespace lockscope {

LessonServers::LessonServers(int nodeCount)
{
    for (int nodeIndex = 0; nodeIndex < nodeCount; ++nodeIndex)
        m_servers.append(new ScratchServer({.configuration = {"notify-keyspace-events Ex"}, .replyTimeout = 5s}, this));
}

void LessonServers::startAll(const Callback<Result<void>>& callback)
{
    const QList<Callback<Result<void>>> nodeCallbacks = gatherFirstError(m_servers.size(), callback);
    for (int nodeIndex = 0; nodeIndex < m_servers.size(); ++nodeIndex)
        getServer(nodeIndex).start(nodeCallbacks[nodeIndex]);
}

QList<Endpoint> LessonServers::getEndpoints() const
{
    QList<Endpoint> endpoints;
    for (const ScratchServer* server : m_servers)
        endpoints.append(server->endpoint());
    return endpoints;
}

void LessonServers::startReplication(int replicaIndex, int masterIndex, const Callback<Result<void>>& callback)
{
    const Endpoint& masterEndpoint = getServer(masterIndex).endpoint();
    getConnection(replicaIndex)
        .sendPipeline({{"CONFIG", "SET", "masterauth", masterEndpoint.password},
                       {"REPLICAOF", masterEndpoint.host.toUtf8(), QByteArray::number(masterEndpoint.port)}},
                      {});
    pollUntil(getConnection(replicaIndex), {"INFO", "replication"}, "master_link_status:up", callback);
}

QList<Callback<Result<void>>> gatherFirstError(qsizetype callbackCount, const Callback<Result<void>>& callback)
{
    const auto onResults = [callback](const QList<Result<void>>& results) {
        const auto errorIt = std::ranges::find(results, false, &Result<void>::has_value);
        callback(errorIt == results.end() ? Result<void>() : *errorIt);
    };
    return gatherResults<Result<void>>(callbackCount, {callback.context(), onResults});
}

} // namespace lockscope
