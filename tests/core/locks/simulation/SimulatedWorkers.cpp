#include "tests/core/locks/simulation/SimulatedWorkers.h"

#include "tests/core/locks/simulation/TestDeployment.h"

namespace lockscope::test::simulation {

SimulatedWorkers::SimulatedWorkers(TestDeployment& deployment, GroundTruthLog& log, SeededRandom random)
    : m_deployment(deployment)
    , m_log(log)
    , m_random(std::move(random))
{
    const auto addPermanentOwner = [this](const KeyLayout& layout, int database) {
        const QByteArray permanentOwner = transferLock(addKey(layout, database));
        m_workloadKeys.last().permanentOwner = permanentOwner;
        return m_workloadKeys.last();
    };
    // Four keys with consecutive numbers hash to slots that cover every master of a Cluster.
    for (const KeyLayout* layout :
         {&getRedissonLayout(), &getStringLockLayout(), &getHashDataLayout(), &getStringDataLayout()}) {
        for (const int database : {0, 3, 0, 3})
            addPermanentOwner(*layout, database);
    }
    for (int index = 0; index < 4; ++index)
        m_activeKeys += addPermanentOwner(getSemaphoreLayout(), 0);
    // Database 7 has no permanent owner, so it is sometimes empty.
    for (const KeyLayout* layout : {&getRedissonLayout(), &getStringLockLayout()}) {
        for (const int database : {0, 0, 3, 7})
            m_activeKeys += addKey(*layout, database);
    }
    for (const KeyLayout* layout : {&getSerializedLockLayout(), &getShedLockLayout(), &getBareTokenLayout()}) {
        for (const int database : {0, 3}) {
            addPermanentOwner(*layout, database);
            m_activeKeys += addKey(*layout, database);
        }
    }
    for (const WorkloadKey& workloadKey : std::as_const(m_activeKeys))
        transferLock(workloadKey);
}

QByteArrayList SimulatedWorkers::getTemporaryOwners(const WorkloadKey& workloadKey) const
{
    QByteArrayList owners = m_log.getCurrentOwners(workloadKey.key);
    owners.removeOne(workloadKey.permanentOwner);
    return owners;
}

void SimulatedWorkers::runRandomOperation()
{
    const WorkloadKey workloadKey = m_random.pickElement(m_activeKeys);
    const QByteArray temporaryOwner = m_random.pickElement(getTemporaryOwners(workloadKey));
    const Millis lease = m_random.isOneIn(5) ? 100ms + m_random.nextDuration(300ms) : longLease;
    if (m_random.isOneIn(2) && !temporaryOwner.isEmpty())
        releaseLock(workloadKey, temporaryOwner);
    else
        transferLock(workloadKey, temporaryOwner, workloadKey.layout == &getSemaphoreLayout() ? longLease : lease);
}

WorkloadKey SimulatedWorkers::addKey(const KeyLayout& layout, int database)
{
    return m_workloadKeys.emplaceBack(WorkloadKey{&layout, layout.keyPrefix + QByteArray::number(m_workloadKeys.size()),
                                                  m_deployment.mapDatabase(database)});
}

QByteArray SimulatedWorkers::transferLock(const WorkloadKey& workloadKey, const QByteArray& oldOwner, Millis lease)
{
    QByteArray newOwner = workloadKey.layout->createOwner(++m_ownerCount);
    applyTransition(workloadKey, oldOwner, newOwner, lease);
    return newOwner;
}

void SimulatedWorkers::releaseLock(const WorkloadKey& workloadKey, const QByteArray& owner)
{
    applyTransition(workloadKey, owner, {});
}

void SimulatedWorkers::overwriteWithData(const WorkloadKey& workloadKey)
{
    applyTransition(workloadKey, getTemporaryOwners(workloadKey).value(0),
                    getStringDataLayout().createOwner(++m_ownerCount));
}

qint64 SimulatedWorkers::evictLocks()
{
    auditKeys();
    const qint64 evictedCount = m_deployment.evictVolatileKeys();
    m_isAfterEviction = true;
    auditKeys();
    m_isAfterEviction = false;
    for (WorkloadKey& workloadKey : m_workloadKeys) {
        if (!workloadKey.permanentOwner.isEmpty()
            && std::ranges::all_of(m_log.getOwnerships(workloadKey.key), &OwnershipInterval::hasEnded))
            workloadKey.permanentOwner = transferLock(workloadKey);
    }
    return evictedCount;
}

SteadyTimePoint SimulatedWorkers::auditKeys()
{
    const SteadyTimePoint startTime = Clock::now();
    for (const WorkloadKey& workloadKey : std::as_const(m_workloadKeys)) {
        if (!std::ranges::all_of(m_log.getOwnerships(workloadKey.key), &OwnershipInterval::hasEnded))
            applyTransition(workloadKey, {}, {});
    }
    return startTime;
}

void SimulatedWorkers::applyTransition(const WorkloadKey& workloadKey, const QByteArray& oldOwner,
                                       const QByteArray& newOwner, Millis lease)
{
    const SteadyTimePoint startTime = Clock::now();
    const Reply reply = m_deployment.runCommand(
        workloadKey.getStoredKey(),
        workloadKey.layout->createTransition(workloadKey.key, oldOwner, newOwner, lease, workloadKey.database));
    const KeyTransition transition{
        workloadKey.key, {startTime, Clock::now()}, parseOwners(reply[0]), parseOwners(reply[1]),
        lease,           m_isAfterEviction};
    m_log.recordTransition(transition);
    if (transition.ownersBefore != transition.ownersAfter) {
        m_log.recordStep(QStringLiteral("worker: %1 from [%2] to [%3]%4")
                             .arg(workloadKey.key, transition.ownersBefore.join(' '), transition.ownersAfter.join(' '),
                                  lease == longLease ? QString() : " for " + formatDuration(lease)));
    }
}

} // namespace lockscope::test::simulation
