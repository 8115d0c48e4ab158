#include "core/demo/Sandbox.h"

#include "core/base/Tr.h"
#include "core/demo/DemoWorkload.h"

namespace lockscope {

Sandbox::Sandbox(QObject* parent)
    : QObject(parent)
    , m_servers(QList<QByteArrayList>(nodeCount))
{
    connect(&m_servers, &ServerGroup::failed, this, &Sandbox::failed);
    connect(&m_servers, &ServerGroup::ready, this, &Sandbox::startWorkers);
}

Profile Sandbox::getProfile() const
{
    // The thresholds are short, so that findings that depend on history appear within a minute.
    return {.name = Tr::tr("Sandbox"),
            .endpoints = m_servers.getEndpoints(),
            .isRedlock = true,
            .thresholds = {.longHeld = 50s, .countRising = 15s},
            .isNewlyStarted = true};
}

bool Sandbox::isNodeRunning(int index) const
{
    return m_servers.servers().at(index)->isRunning();
}

void Sandbox::stopNode(int index)
{
    m_servers.servers().at(index)->kill();
}

void Sandbox::startNode(int index)
{
    m_servers.servers().at(index)->start();
}

void Sandbox::startWorkers()
{
    m_masters = connectToMasters(m_servers.getEndpoints(), &m_clientOwner);
    startDemoWorkload(m_masters, &m_clientOwner);
    emit ready();
}

} // namespace lockscope
