#include "core/locks/release/PlanFormatting.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/inspect/Groups.h"
#include "core/locks/release/Liveness.h"
#include "core/locks/release/PlanSet.h"
#include "core/locks/release/Preconditions.h"

namespace lockscope {

namespace {

bool mayBeData(const NodeLockState& nodeLock)
{
    return nodeLock.lock->confidence == Confidence::Possible
           || findFormat(nodeLock.lock->format)->mayBeData(nodeLock.snapshot);
}

QString buildOwnerWarning(const Holder& holder, Format::OwnerUniqueness ownerUniqueness)
{
    const QByteArray ownerValue = unwrapValue(holder.owner);
    if (holder.isNumber())
        return Tr::tr(
            "Only a number is stored, and only that is compared. It does not tell whether any holder has died.");
    if (token::isConstant(ownerValue) || (holder.isAnonymous() && !holder.acquiredEpochMs))
        return Tr::tr("Owners cannot be distinguished: all store the same value. If the lock has changed owner since "
                      "it was read, this affects the new holder.");
    if (holder.isAnonymous())
        return {};
    if (ownerUniqueness == Format::OwnerUniqueness::Reused
        || (ownerUniqueness == Format::OwnerUniqueness::ByToken && !token::isRandomToken(ownerValue)))
        return Tr::tr("This owner id may be reused, as a pooled thread's is. If the same owner has reacquired the lock "
                      "since it was read, this affects that new hold.");
    return {};
}

QStringList buildWaiterWarnings(const NodeLockState& referenceNode)
{
    if (referenceNode.lock && !referenceNode.lock->queue.isEmpty()
        && referenceNode.lock->queue.first().isListening == true)
        return {Tr::tr("This waiter is still subscribed, so its process is alive.")};
    return {};
}

} // namespace

QString getRemedyTitle(Remedy::Kind kind)
{
    switch (kind) {
    case Remedy::Kind::Release:
        return Tr::tr("Force release");
    case Remedy::Kind::DropHold:
        return Tr::tr("Drop one hold");
    case Remedy::Kind::SetExpiry:
        return Tr::tr("Set an expiry");
    case Remedy::Kind::RemoveWaiter:
        return Tr::tr("Remove the first waiter");
    case Remedy::Kind::Wake:
        return Tr::tr("Wake the waiters");
    }
    std::unreachable();
}

QString formatPlanOwner(const RemedyPlan& plan)
{
    const QByteArray& owner = plan.remedy.owner;
    if (plan.remedy.kind == Remedy::Kind::Wake)
        return {};
    if (!isHeldBy(plan.getReferenceNode(), owner))
        return formatLabel(Holder{owner});
    return formatLabel(*std::ranges::find(plan.getReferenceNode().lock->holders, owner, &Holder::owner));
}

QString describeConsequence(const RemedyPlan& plan)
{
    const Remedy& remedy = plan.remedy;
    const QString releaseEffect = findFormat(plan.format)->explainLock(plan.getReferenceNode().snapshot).releaseEffect;
    switch (remedy.kind) {
    case Remedy::Kind::Release:
        return Tr::tr("The holder's work continues: releasing does not stop it. %1").arg(releaseEffect);
    case Remedy::Kind::DropHold:
        return Tr::tr("The holder keeps the lock, with its count lower by one. If no unlock was missing, the lock is "
                      "released one unlock early, while its work continues.");
    case Remedy::Kind::SetExpiry:
        return Tr::tr("The lock expires in %1 unless it is released first. If the holder is still working by then, its "
                      "work continues. %2")
            .arg(formatDuration(remedy.expiry), releaseEffect);
    case Remedy::Kind::RemoveWaiter:
        return Tr::tr("The waiter is removed from the queue, and the next one becomes first. If it is alive, it queues "
                      "again on its next attempt.");
    case Remedy::Kind::Wake:
        return Tr::tr(
            "The waiters are notified that the lock is free. This is harmless: each still has to acquire it.");
    }
    std::unreachable();
}

QStringList buildPlanWarnings(const RemedyPlan& plan)
{
    const Remedy& remedy = plan.remedy;
    const NodeLockState& referenceNode = plan.getReferenceNode();
    if (remedy.kind == Remedy::Kind::Wake)
        return {};
    if (remedy.kind == Remedy::Kind::RemoveWaiter)
        return buildWaiterWarnings(referenceNode);

    QStringList warnings;
    if (!isHeldBy(referenceNode, remedy.owner))
        warnings += Tr::tr("This owner does not hold the lock now, so nothing is expected to change.");
    if (referenceNode.lock && mayBeData(referenceNode))
        warnings += Tr::tr("This key may be data and not a lock, and then this destroys it. The journal keeps a copy.");
    if (const QList<Client> clients = plan.lock.findClients(remedy.owner); !clients.isEmpty())
        warnings += formatClientLabel(clients) + ": " + formatPresence(clients);
    if (isHeldBy(referenceNode, remedy.owner))
        warnings += buildOwnerWarning(*std::ranges::find(referenceNode.lock->holders, remedy.owner, &Holder::owner),
                                      findFormat(plan.format)->traits().ownerUniqueness);
    if (const FindingExemption exemption = plan.lock.getExemption(); exemption != FindingExemption::JobMissing)
        warnings += describeExemption(exemption);
    if (const auto unreadableCount =
            std::ranges::count(plan.lock.nodeLocks, NodeLockState::State::Unknown, &NodeLockState::state))
        warnings += formatPlural(unreadableCount, Tr::tr("%1 node cannot be read, and may keep the lock."),
                                 Tr::tr("%1 nodes cannot be read, and may keep the lock."));
    warnings.removeAll(QString());
    return warnings;
}

QStringList summarizeByProcess(const PlanSet& planSet, const LockStore* store)
{
    constexpr qsizetype maxLineCount = 4;
    constexpr qsizetype maxLivenessChecks = 50; // Each check iterates over the timeline.
    QMap<QByteArray, QList<const RemedyPlan*>> plansByProcess;
    for (const RemedyPlan& plan : planSet.plans)
        plansByProcess[getOwnerProcess(plan.remedy.owner)].append(&plan);
    QList<QList<const RemedyPlan*>> groups = plansByProcess.values();
    std::ranges::stable_sort(groups, std::greater(), &QList<const RemedyPlan*>::size);

    QStringList lines;
    for (const QList<const RemedyPlan*>& plans : groups.mid(0, maxLineCount)) {
        const QByteArray& owner = plans.first()->remedy.owner;
        const QString processLabel = getOwnerProcess(owner) == stripOwnerRole(owner)
                                         ? formatPlanOwner(*plans.first())
                                         : token::formatProcessLabel(getOwnerProcess(owner));
        lines += formatProcessLabel(processLabel, plans.first()->lock.findClients(owner)) + ": "
                 + formatPlural(plans.size(), Tr::tr("%1 hold"), Tr::tr("%1 holds"));
        const auto isAlive = [store](const RemedyPlan* plan) {
            return estimateLiveness(*plan, *store, now()).estimate == Liveness::Estimate::Alive;
        };
        if (store && std::ranges::any_of(plans.mid(0, maxLivenessChecks), isAlive))
            lines.last() += " · " + Tr::tr("seems alive");
    }
    if (groups.size() > maxLineCount)
        lines += Tr::tr("Other owners: %1").arg(groups.size() - maxLineCount);
    return lines;
}

QStringList describeSkippedLocks(const PlanSet& planSet)
{
    QStringList messages;
    if (!planSet.unverifiedLocks.isEmpty()) {
        const QString reason = checkCompanionsReadable(planSet.unverifiedLocks.first(), {}).error().message;
        messages += formatPlural(planSet.unverifiedLocks.size(), Tr::tr("%1 unverified lock was skipped."),
                                 Tr::tr("%1 unverified locks were skipped."))
                    + u' ' + reason;
    }
    if (planSet.unverifiedLocks.isEmpty() && !planSet.verdict.isComplete())
        messages += Tr::tr("The search was not complete, so this owner may hold locks that are not listed.");
    if (planSet.possibleCount > 0)
        messages += formatPlural(
            planSet.possibleCount, Tr::tr("%1 possible lock was skipped: it may be data, so review it separately."),
            Tr::tr("%1 possible locks were skipped: they may be data, so review each separately."));
    return messages;
}

QString describeNodeLock(const NodeLockState& nodeLock, const Remedy& remedy)
{
    if (nodeLock.state == NodeLockState::State::Unknown)
        return Tr::tr("unknown: %1").arg(nodeLock.errorMessage);
    if (!nodeLock.lock)
        return nodeLock.snapshot.mainKey.exists() ? Tr::tr("not a lock") : Tr::tr("free");
    if (nodeLock.lock->holders.isEmpty())
        return Tr::tr("free, with %1 queued").arg(nodeLock.lock->queue.size());

    const QString leaseDescription =
        nodeLock.lock->ttl ? Tr::tr("%1 left").arg(formatDuration(*nodeLock.lock->ttl)) : Tr::tr("never expires");
    if (isHeldBy(nodeLock, remedy.owner) && nodeLock.lock->holders.size() == 1)
        return Tr::tr("held by this owner, %1").arg(leaseDescription);
    return Tr::tr("held by %1, %2").arg(describeHolders(nodeLock.lock->holders), leaseDescription);
}

QString formatPlanScript(const RemedyPlan& plan)
{
    QStringList lines;
    for (const auto& [tableName, values] : {std::pair{"KEYS", plan.call.keys}, {"ARGV", plan.call.argv}}) {
        for (qsizetype i = 0; i < values.size(); ++i)
            lines += QStringLiteral("%1[%2] = %3")
                         .arg(QLatin1String(tableName), QString::number(i + 1), toQuotedText(values[i]));
    }
    lines += u'\n' + QString::fromUtf8(plan.call.script).trimmed();

    const auto separateWakeWrite =
        std::ranges::find_if(plan.writes, [](const NodeWriteRequest& write) { return write.separateWake.has_value(); });
    if (separateWakeWrite != plan.writes.end()) {
        const Command& command = separateWakeWrite->separateWake->command;
        QStringList arguments;
        for (const QByteArray& argument : command.mid(2))
            arguments += toQuotedText(argument);
        lines += u'\n'
                 + Tr::tr("That script cannot notify the waiters. A second script follows, with: %1")
                       .arg(arguments.join(u' '));
        lines += u'\n' + QString::fromUtf8(command.at(1)).trimmed();
    }
    return lines.join(u'\n');
}

} // namespace lockscope
