#include "core/lessons/runtime/Drill.h"

#include "core/base/Tr.h"
#include "core/demo/Sandbox.h"
#include "core/demo/Worker.h"

#include <QRandomGenerator>

namespace lockscope {

Drill::Drill(Sandbox& sandbox, SandboxFault fault, const QByteArray& service)
    : m_sandbox(&sandbox)
    , m_workerParent(new QObject(&sandbox))
{
    QRandomGenerator& random = *QRandomGenerator::global();
    for (const int rangeStart : {100, 400, 700})
        m_keys.append("lock:" + service + ':' + QByteArray::number(rangeStart + random.bounded(300)));
    m_stuckKey = m_keys.at(random.bounded(m_keys.size()));

    for (const QByteArray& key : std::as_const(m_keys)) {
        // The letter depends only on the key's index, so it does not reveal which lock is stuck.
        const QByteArray clientNamePrefix = service + '-' + char('a' + m_keys.indexOf(key));
        if (key == m_stuckKey) {
            injectFault(fault, key, clientNamePrefix, sandbox.masters(), m_workerParent);
            continue;
        }
        for (const char* suffix : {"-1", "-2"})
            m_healthyWorkers += new Worker(sandbox.masters(),
                                           makeRedissonConfig(key, 9s, 6s, clientNamePrefix + suffix), m_workerParent);
    }
}

Drill::~Drill()
{
    if (!m_sandbox)
        return;
    delete m_workerParent;
    for (Connection* master : m_sandbox->masters())
        master->send(Command{"DEL", getDeadlockPartnerKey(m_stuckKey)} + m_keys, {});
}

bool Drill::hasHealthyWorkerLostLock() const
{
    return m_workerParent
           && std::ranges::any_of(m_healthyWorkers, [](const Worker* worker) { return worker->lostLockCount() > 0; });
}

void Drill::countLockedNodes(const Callback<Result<int>>& callback)
{
    if (!m_sandbox)
        return callback.post(fail(Tr::tr("The drill ended because the sandbox was closed. Start a new drill.")));
    const auto onQuorumResult = [callback](const QuorumResult& quorumResult) {
        if (quorumResult.countGranted() + quorumResult.countRefused() < quorumResult.replies.size())
            return callback(fail(Tr::tr("A sandbox node does not respond. Start it again on the Locks screen.")));
        callback(quorumResult.countGranted());
    };
    sendQuorumRequest(m_sandbox->masters(), {"EXISTS", m_stuckKey}, 5s, {this, onQuorumResult});
}

} // namespace lockscope
