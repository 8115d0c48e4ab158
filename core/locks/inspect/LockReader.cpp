#include "core/locks/inspect/LockReader.h"

#include "core/deployment/Deployment.h"
#include "core/locks/inspect/discovery/ObservationReader.h"

namespace lockscope {
namespace {

void readNodeLock(Deployment& deployment, int index, const QByteArray& key, const LockRules& rules,
                  const Callback<NodeLockState>& callback)
{
    const auto onBatch = [=, &deployment](const ObservationBatch& batch) {
        const Observation& observation = batch.observations.first();
        const KeyReadError* readError = std::get<KeyObservation>(observation.payload).mainKey.getError();
        if (readError && readError->cause == KeyReadError::Cause::RetryNeeded)
            return readNodeLock(deployment, index, key, rules, callback);
        callback(decodeNodeLock(observation, rules));
    };
    Keyspace* keyspace = deployment.keyspaces().at(index);
    new ObservationReader({keyspace, index}, {{.key = key, .acceptsBareToken = true}}, rules,
                          {callback.context(), onBatch}, keyspace);
}

} // namespace

void readLock(Deployment& deployment, const LockId& id, const LockRules& rules, const Callback<Lock>& callback)
{
    const auto mergeNodeLocks = [id, callback](const QList<NodeLockState>& nodeLocks) { callback({id, nodeLocks}); };
    const auto callbacks =
        gatherResults<NodeLockState>(deployment.getLockSetSize(), {callback.context(), mergeNodeLocks});
    for (int i = 0; i < callbacks.size(); ++i)
        readNodeLock(deployment, id.keyspace + i, id.key, rules, callbacks.at(i));
}

} // namespace lockscope
