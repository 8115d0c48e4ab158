#include "core/locks/release/Preconditions.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/keys/Glob.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/release/LockName.h"

namespace lockscope {

namespace {

/// Returns whether the plan's script is safe only on a node whose companions have been read.
bool dependsOnCompanions(const RemedyPlan& plan)
{
    const KeySnapshot& mainKey = plan.getReferenceNode().snapshot.mainKey;
    return mainKey.exists()
           && !listUnreadableCompanions({.mainKey = mainKey, .unknownCompanions = getCompanions(mainKey, {}).keys})
                   .isEmpty();
}

/// In another format, the value that the script compares may have another meaning, such as a semaphore's count.
bool hasDifferentLockFormat(const NodeLockState& nodeLock, const RemedyPlan& plan)
{
    const bool isHolderRemedy =
        plan.remedy.kind != Remedy::Kind::RemoveWaiter && plan.remedy.kind != Remedy::Kind::Wake;
    return isHolderRemedy && nodeLock.lock && nodeLock.lock->format != plan.format && !nodeLock.lock->holders.isEmpty()
           && !isHeldBy(nodeLock, plan.remedy.owner);
}

std::optional<NodeOutcome> checkNodePrecondition(const NodeLockState& nodeLock, const RemedyPlan& plan)
{
    if (nodeLock.state == NodeLockState::State::Unknown && dependsOnCompanions(plan)) {
        const QString detail = Tr::tr("Nothing was sent, so it may still have the lock. %1").arg(nodeLock.errorMessage);
        return NodeOutcome{nodeLock.address, WriteOutcome::Unknown, {}, detail};
    }
    if (nodeLock.state == NodeLockState::State::Held && hasDifferentLockFormat(nodeLock, plan))
        return NodeOutcome{nodeLock.address, WriteOutcome::OwnerChanged};
    return std::nullopt;
}

NodeOutcome buildAbsentOutcome(const Keyspace& keyspace, const NodeLockState& nodeLock)
{
    const QByteArray& key = nodeLock.snapshot.mainKey.key;
    if (const std::optional<QString> absenceWarning = findAbsenceWarning(keyspace, key))
        return {nodeLock.address, WriteOutcome::Unknown, {}, *absenceWarning};
    return {nodeLock.address, WriteOutcome::Absent};
}

} // namespace

Result<void> checkCompanionsReadable(const Lock& lock, const Remedy& remedy)
{
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        QStringList keys;
        QStringList permissions;
        for (const QByteArray& key : listUnreadableCompanions(nodeLock.snapshot, remedy)) {
            keys += toDisplayText(key);
            permissions += formatCliArgument('~' + escapeGlob(key));
        }
        if (!keys.isEmpty()) {
            return fail(Tr::tr("The format of %1 is unverified, since %2 cannot be read on %3. Nothing is written "
                               "until it can be read. If the ACL denies it, this user needs the permission %4.")
                            .arg(formatLockName(lock), keys.join(", "), nodeLock.address, permissions.join(u' ')),
                        Error::Kind::Rejected);
        }
    }
    return {};
}

QList<std::optional<NodeOutcome>> checkWritePreconditions(const RemedyPlan& plan, const Lock& lock)
{
    const Result<void> checkResult = checkCompanionsReadable(lock, plan.remedy);
    QList<std::optional<NodeOutcome>> rejections;
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        rejections.append(checkResult
                              ? checkNodePrecondition(nodeLock, plan)
                              : NodeOutcome{nodeLock.address, WriteOutcome::Refused, {}, checkResult.error().message});
    }
    return rejections;
}

std::optional<QString> findAbsenceWarning(const Keyspace& keyspace, const QByteArray& key)
{
    if (!keyspace.getMasterForKey(key)->connection().info().isReplica
        && (keyspace.isCluster() || keyspace.coversAllKeys()))
        return std::nullopt;
    return Tr::tr("The lock was not found, but may still be held. %1").arg(keyspace.getWarnings().join(u' ')).trimmed();
}

QList<NodeOutcome> buildUnsentOutcomes(const Deployment& deployment, const Lock& lock, const Remedy& remedy,
                                       const QString& reason)
{
    const bool isRefused = !checkCompanionsReadable(lock, remedy) || lock.exists() || remedy.kind == Remedy::Kind::Wake;
    QList<NodeOutcome> outcomes;
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        if (nodeLock.state == NodeLockState::State::Unknown)
            outcomes += NodeOutcome{nodeLock.address, WriteOutcome::Unknown, {}, nodeLock.errorMessage};
        else if (isRefused || nodeLock.snapshot.mainKey.exists())
            outcomes += NodeOutcome{nodeLock.address, WriteOutcome::Refused, {}, reason};
        else
            outcomes += buildAbsentOutcome(*deployment.keyspaces().at(nodeLock.keyspace), nodeLock);
    }
    return outcomes;
}

} // namespace lockscope
