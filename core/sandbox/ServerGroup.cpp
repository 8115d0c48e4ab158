#include "core/sandbox/ServerGroup.h"

#include <algorithm>

namespace lockscope {

ServerGroup::ServerGroup(const QList<QByteArrayList>& configurations, QObject* parent)
    : QObject(parent)
{
    for (const QByteArrayList& configuration : configurations) {
        auto* server = new ServerProcess(configuration, this);
        connect(server, &ServerProcess::failed, this, &ServerGroup::failed);
        connect(server, &ServerProcess::ready, this, &ServerGroup::onServerReady);
        m_servers.append(server);
        server->start();
    }
}

QList<Endpoint> ServerGroup::getEndpoints() const
{
    QList<Endpoint> endpoints;
    for (const ServerProcess* server : m_servers)
        endpoints.append(server->endpoint());
    return endpoints;
}

void ServerGroup::onServerReady()
{
    if (m_isReady || !std::ranges::all_of(m_servers, &ServerProcess::isReady))
        return;
    m_isReady = true;
    emit ready();
}

} // namespace lockscope
