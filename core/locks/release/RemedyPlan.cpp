#include "core/locks/release/RemedyPlan.h"

#include "core/base/BundledScript.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/locks/formats/Format.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/Preconditions.h"
#include "core/redis/Slot.h"

#include <utility>

namespace lockscope {

namespace {

bool canAccessAnyKey(const QByteArray&)
{
    return true;
}

bool isLockWithoutTtl(const NodeLockState& nodeLock)
{
    return nodeLock.lock && !nodeLock.lock->ttl;
}

ScriptCall buildRemedyCall(const RemedyScript& remedyScript, const QByteArray& owner)
{
    return {loadBundledScript("release/" + remedyScript.mutation.script) + '\n'
                + loadBundledScript("release/" + remedyScript.wake.script),
            remedyScript.mutation.keys + remedyScript.wake.keys,
            QByteArrayList{owner} + remedyScript.wake.argv + remedyScript.mutation.argv};
}

/// Sets the commands of `request` from `snapshot`. Returns false if `format` does not support `remedy`.
bool fillWriteRequest(NodeWriteRequest& request, const FormatRelease& format, const LockSnapshot& snapshot,
                      const Remedy& remedy)
{
    const KeyAccessPredicate canAccessKey = [&](const QByteArray& key) {
        return !snapshot.unknownCompanions.contains(key)
               && (!request.isCluster || computeKeySlot(key) == computeKeySlot(snapshot.mainKey.key));
    };
    const std::optional<RemedyScript> remedyScript = format.buildRemedyScript(snapshot, remedy, canAccessKey);
    if (!remedyScript)
        return false;

    const ScriptFragment& wakeFragment = remedyScript->wake;
    const QByteArrayList wakeRoutingKeys =
        wakeFragment.shardedChannel.isEmpty() ? wakeFragment.keys : QByteArrayList{wakeFragment.shardedChannel};
    if (std::ranges::all_of(wakeRoutingKeys, canAccessKey)) {
        request.call = buildRemedyCall(*remedyScript, remedy.owner);
    } else {
        request.call = buildRemedyCall({remedyScript->mutation}, remedy.owner);
        const ScriptCall wakeCall{loadBundledScript("release/" + wakeFragment.script), wakeFragment.keys,
                                  QByteArrayList{""} + wakeFragment.argv};
        request.separateWake = KeyedCommand{wakeRoutingKeys.first(), wakeCall.buildCommand()};
    }
    return true;
}

bool isRemedyApplicable(const Remedy& remedy, const Holder& holder, const LockState& state)
{
    switch (remedy.kind) {
    case Remedy::Kind::DropHold:
        return holder.count > 1 && holder.role != Holder::Role::Permit;
    case Remedy::Kind::SetExpiry:
        return !state.ttl && !holder.ttl
               && (state.holders.size() == 1 || findFormat(state.format)->hasPerHolderExpiry());
    default:
        return true;
    }
}

QString describeInapplicableRemedy(const Lock& lock, const Remedy& remedy)
{
    const QString name = formatLockName(lock);
    const QList<Holder> holders = lock.getHolders();
    const auto holder = std::ranges::find(holders, remedy.owner, &Holder::owner);
    switch (remedy.kind) {
    case Remedy::Kind::Release:
        return Tr::tr("Cannot release %1: its format has no release for this owner.").arg(name);
    case Remedy::Kind::DropHold:
        if (holder != holders.end() && holder->count == 1)
            return Tr::tr("Cannot drop a hold of %1: its count is 1. Release it instead.").arg(name);
        return Tr::tr("Cannot drop a hold of %1: this owner has no reentrancy count.").arg(name);
    case Remedy::Kind::SetExpiry:
        return Tr::tr("Cannot set a TTL on %1: it has one already, or its format allows none.").arg(name);
    case Remedy::Kind::RemoveWaiter:
        return Tr::tr("Cannot remove a waiter from %1: this owner is not at the head of its queue.").arg(name);
    case Remedy::Kind::Wake:
        return Tr::tr("Cannot wake the waiters of %1: it is held, or its format has no notification.").arg(name);
    }
    std::unreachable();
}

} // namespace

Result<RemedyPlan> planRemedy(const Deployment& deployment, const Lock& lock, const Remedy& remedy,
                              const QByteArray& format)
{
    if (const Result<void> checkResult = checkCompanionsReadable(lock, remedy); !checkResult)
        return fail(checkResult.error());

    const auto hasOwner = [&](const NodeLockState& nodeLock) { return isHeldBy(nodeLock, remedy.owner); };
    const auto ownerNode = std::ranges::find_if(lock.nodeLocks, hasOwner);
    const NodeLockState& referenceNode = ownerNode != lock.nodeLocks.end() ? *ownerNode
                                         : lock.exists()                   ? lock.getLeadingNode()
                                                                           : lock.nodeLocks.first();
    const Format* referenceFormat = findFormat(referenceNode.lock ? referenceNode.lock->format : format);
    if (!referenceFormat)
        return fail(Tr::tr("%1 is not a lock.").arg(formatLockName(lock)));

    RemedyPlan plan{lock, remedy, referenceFormat->traits().id, &referenceNode - lock.nodeLocks.constData()};
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        const Keyspace* keyspace = deployment.keyspaces().at(nodeLock.keyspace);
        NodeWriteRequest& request =
            plan.writes.emplaceBack(NodeWriteRequest{nodeLock.keyspace, nodeLock.address, keyspace->isCluster()});
        request.mayKeepExpiry = nodeLock.getDeadline() && std::ranges::any_of(lock.nodeLocks, isLockWithoutTtl);
        if (nodeLock.snapshot.mainKey.exists() && !nodeLock.lock)
            continue;
        // The script is also sent to a node that was free or did not respond, because that node may have the lock by
        // now.
        const bool isFilled =
            (hasOwner(nodeLock)
             && fillWriteRequest(request, *findFormat(nodeLock.lock->format), nodeLock.snapshot, remedy))
            || fillWriteRequest(request, *referenceFormat, referenceNode.snapshot, remedy);
        if (isFilled && &nodeLock == &referenceNode)
            plan.call = *request.call;
    }
    if (plan.call.script.isEmpty())
        return fail(describeInapplicableRemedy(lock, remedy));
    return plan;
}

QList<Remedy> listApplicableRemedies(const Lock& lock, Remedy::Kind kind)
{
    if (!lock.exists())
        return {};
    const auto nodeWithoutTtl = std::ranges::find_if(lock.nodeLocks, isLockWithoutTtl);
    const NodeLockState& leadingNode = kind == Remedy::Kind::SetExpiry && nodeWithoutTtl != lock.nodeLocks.end()
                                           ? *nodeWithoutTtl
                                           : lock.getLeadingNode();
    const LockState& state = *leadingNode.lock;

    QList<Remedy> remedies;
    if (kind == Remedy::Kind::RemoveWaiter) {
        if (!state.queue.isEmpty())
            remedies += Remedy{kind, state.queue.first().owner};
    } else if (kind == Remedy::Kind::Wake) {
        if (state.holders.isEmpty())
            remedies += Remedy{kind};
    } else {
        for (const Holder& holder : lock.getHolders()) {
            if (const Remedy remedy{kind, holder.owner}; isRemedyApplicable(remedy, holder, state))
                remedies += remedy;
        }
    }
    const Format* format = findFormat(state.format);
    if (kind != Remedy::Kind::Release)
        remedies.removeIf([&](const Remedy& remedy) {
            return !format->buildRemedyScript(leadingNode.snapshot, remedy, canAccessAnyKey);
        });
    return remedies;
}

bool isHeldBy(const NodeLockState& nodeLock, const QByteArray& owner)
{
    return nodeLock.lock && std::ranges::count(nodeLock.lock->holders, owner, &Holder::owner) > 0;
}

} // namespace lockscope
