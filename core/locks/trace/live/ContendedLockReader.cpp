#include "core/locks/trace/live/ContendedLockReader.h"

#include "core/deployment/Deployment.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/inspect/discovery/WaiterPoller.h"

namespace lockscope::trace {
namespace {

constexpr qsizetype maxLocksRead = 200;

} // namespace

void readContendedLocks(Deployment& deployment, const LockRules& rules, const QList<LockId>& additionalIds,
                        const Callback<QList<Lock>>& callback)
{
    const auto onContendedIds = [&deployment, rules, additionalIds,
                                 callback](const QList<QList<LockId>>& contendedIds) {
        QSet<LockId> ids;
        for (const QList<LockId>& idGroup : QList<QList<LockId>>{additionalIds} + contendedIds) {
            for (const LockId& id : idGroup.mid(0, maxLocksRead - ids.size()))
                ids += id;
        }
        const auto callbacks = gatherResults<Lock>(ids.size(), callback);
        for (qsizetype i = 0; const LockId& id : std::as_const(ids))
            readLock(deployment, id, rules, callbacks.at(i++));
    };

    const int lockSetSize = deployment.getLockSetSize();
    const auto callbacks =
        gatherResults<QList<LockId>>(deployment.keyspaces().size(), {callback.context(), onContendedIds});
    for (int index = 0; index < callbacks.size(); ++index) {
        Keyspace& keyspace = *deployment.keyspaces().at(index);
        if (deployment.isDuplicate(&keyspace)) {
            callbacks.at(index).post({});
            continue;
        }
        auto* poller = new WaiterPoller(keyspace, false);
        poller->setParent(&keyspace);
        QObject::connect(poller, &WaiterPoller::polled, poller,
                         [=, keyspaceCallback = callbacks.at(index)](const QSet<QByteArray>& keys) {
                             QList<LockId> ids;
                             for (const QByteArray& key : keys)
                                 ids += LockId{key, index - index % lockSetSize};
                             poller->deleteLater();
                             keyspaceCallback(ids);
                         });
    }
}

qint64 countUnseenWaiters(const LockState& lock, const QByteArrayList& seenOwners)
{
    QSet<QByteArray> waiters; // A queue counts threads, whereas a channel counts processes.
    for (const QByteArray& owner : seenOwners)
        waiters += lock.queue.isEmpty() ? getOwnerProcess(owner) : owner;
    return std::max<qint64>(lock.waiterCount.value_or(0) - waiters.size(), 0);
}

} // namespace lockscope::trace
