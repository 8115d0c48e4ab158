#include "core/demo/SandboxFault.h"

#include "core/demo/Worker.h"

namespace lockscope {

Worker* injectFault(SandboxFault fault, const QByteArray& key, const QByteArray& serviceName,
                    const MasterConnections& masters, QObject* parent)
{
    QList<Worker*> workers;
    const auto startWorker = [&](const MasterConnections& workerMasters, WorkerConfig config,
                                 WorkerConfig::Defect defect) {
        config.defect = defect;
        config.clientName = serviceName + '-' + QByteArray::number(workers.size() + 1);
        workers += new Worker(workerMasters, config, parent);
    };
    const WorkerConfig plainConfig{.lock = {.key = key, .lease = 9s}};

    switch (fault) {
    case SandboxFault::NoExpiry:
        for (Connection* master : masters)
            master->send({"SETNX", key, "batch-02:4410"}, {});
        break;
    case SandboxFault::LongHeld:
        startWorker(masters, makeRedissonConfig(key, 9s, 1s), WorkerConfig::Defect::NeverUnlocks);
        break;
    case SandboxFault::CountRising:
        startWorker(masters, makeRedissonConfig(key, 30s, 12s), WorkerConfig::Defect::LeaksHolds);
        break;
    case SandboxFault::DeadHolder:
        startWorker(masters, makeRedissonConfig(key, 30s, 32s), WorkerConfig::Defect::Crashes);
        break;
    case SandboxFault::SplitOwners:
        startWorker(masters.mid(0, 2), plainConfig, WorkerConfig::Defect::NeverUnlocks);
        startWorker(masters.mid(2, 2), plainConfig, WorkerConfig::Defect::NeverUnlocks);
        break;
    case SandboxFault::NoMajority:
        startWorker(masters.mid(0, 2), plainConfig, WorkerConfig::Defect::NeverUnlocks);
        break;
    case SandboxFault::Deadlock:
        for (const auto& [outerKey, innerKey] :
             {std::pair(key, getDeadlockPartnerKey(key)), {getDeadlockPartnerKey(key), key}}) {
            WorkerConfig config = makeRedissonConfig(outerKey, 9s, 1s);
            config.innerKey = innerKey;
            startWorker(masters, config, WorkerConfig::Defect::None);
        }
        break;
    }
    return workers.value(0);
}

QByteArray getDeadlockPartnerKey(const QByteArray& key)
{
    return key + ":ledger";
}

} // namespace lockscope
