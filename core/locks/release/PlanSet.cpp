#include "core/locks/release/PlanSet.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/Preconditions.h"
#include "core/locks/trace/live/KeyMapping.h"

namespace lockscope {

namespace {

/// Returns whether another owner has the quorum, so that the keys of `owner` are leftovers.
bool isMinorityOwner(const Lock& lock, const QByteArray& owner)
{
    const QuorumCounts quorumCounts = lock.countQuorum();
    return quorumCounts.leadingCount >= quorumCounts.getQuorumSize() && !isHeldBy(lock.getLeadingNode(), owner);
}

/// If there are several readers or permits, a holder is preselected only if its own lease has expired.
bool isPreselectedByDefault(const Lock& lock, const Remedy& remedy)
{
    if (lock.countQuorum().competingCount > 0 && remedy.kind == Remedy::Kind::Release)
        return isMinorityOwner(lock, remedy.owner);
    const QList<Holder>& holders = lock.getLeadingNode().lock->holders;
    const auto holder = std::ranges::find(holders, remedy.owner, &Holder::owner);
    if (holder == holders.end())
        return remedy.kind == Remedy::Kind::RemoveWaiter || remedy.kind == Remedy::Kind::Wake;
    return holders.size() == 1 || holder->hasExpired || holder->role == Holder::Role::Exclusive;
}

bool matchesOwnerOrProcess(const QByteArray& owner, const QByteArray& ownerOrProcess)
{
    const QByteArray process = token::parseOrigin(stripOwnerRole(owner)).process;
    const Qt::CaseSensitivity sensitivity =
        token::isUuid(ownerOrProcess) || token::isHex32(ownerOrProcess) ? Qt::CaseInsensitive : Qt::CaseSensitive;
    return stripOwnerRole(owner) == stripOwnerRole(ownerOrProcess) || unwrapValue(owner) == ownerOrProcess
           || (!process.isEmpty() && process.compare(ownerOrProcess, sensitivity) == 0);
}

} // namespace

bool isHeldByOwnerOrProcess(const Lock& lock, const QByteArray& ownerOrProcess)
{
    return std::ranges::any_of(lock.getHolders(), [&ownerOrProcess](const Holder& holder) {
        return !holder.isAnonymous() && matchesOwnerOrProcess(holder.owner, ownerOrProcess);
    });
}

Result<PlanSet> planDeadlockReleases(const Inspector& inspector, const QList<trace::HeldLock>& victims)
{
    PlanSet planSet;
    for (const auto& [key, holder] : victims) {
        const QString name = formatLockName(key.name, {key.database});
        const std::optional<LockId> id = trace::toLockId(inspector.deployment(), key);
        const RecordPtr record = id ? inspector.getStore().findRecord(*id) : nullptr;
        if (!record)
            return fail(Tr::tr("The Locks screen does not list %1. It may be gone, or need a pattern or its database "
                               "in the search.")
                            .arg(name));
        if (record->goneAt || !isHeldByOwnerOrProcess(record->lock, holder.owner))
            return fail(Tr::tr("%1 no longer holds %2, so that deadlock is over.").arg(formatLabel(holder), name));
        const Result<RemedyPlan> plan =
            planRemedy(inspector.deployment(), record->lock, {Remedy::Kind::Release, holder.owner});
        if (!plan)
            return fail(plan.error());
        planSet.plans += *plan;
        planSet.isPreselected += true;
    }
    return planSet;
}

Result<void> checkOwnerNotConstant(const QByteArray& ownerOrProcess)
{
    if (token::isConstant(unwrapValue(ownerOrProcess)))
        return fail(Tr::tr("%1 does not identify an owner: every owner may store that value.")
                        .arg(toQuotedText(ownerOrProcess)));
    return {};
}

Result<PlanSet> buildPlanSet(const Deployment& deployment, const QList<Lock>& locks, Remedy::Kind kind,
                             const std::optional<QByteArray>& owner, SearchVerdict searchVerdict)
{
    constexpr Millis defaultExpiry = 60s;
    const bool isBulk = locks.size() > 1 || owner;
    PlanSet planSet{.verdict = searchVerdict};
    for (const Lock& lock : locks) {
        if (const Result<void> checkResult = checkCompanionsReadable(lock, {}); !checkResult) {
            if (!isBulk)
                return fail(checkResult.error());
            planSet.unverifiedLocks += lock;
            planSet.verdict.gaps |= SearchVerdict::LocksUnreadable;
            continue;
        }
        if (isBulk && lock.exists() && lock.getLeadingNode().lock->confidence == Confidence::Possible) {
            ++planSet.possibleCount;
            continue;
        }
        for (Remedy remedy : listApplicableRemedies(lock, kind)) {
            if (owner && !matchesOwnerOrProcess(remedy.owner, *owner))
                continue;
            if (planSet.plans.size() == maxPlanCount)
                return fail(Tr::tr("The selection has more than %1 holders. Select fewer locks, or pass one holder to "
                                   "lockscope-cli release.")
                                .arg(maxPlanCount));
            remedy.expiry = defaultExpiry;
            if (const Result<RemedyPlan> plan = planRemedy(deployment, lock, remedy)) {
                planSet.plans += *plan;
                planSet.isPreselected += owner || isPreselectedByDefault(lock, remedy);
            }
        }
    }
    if (!planSet.plans.isEmpty())
        return planSet;
    const QStringList messages = describeSkippedLocks(planSet);
    return fail(messages.isEmpty() ? Tr::tr("This remedy no longer applies to any selected lock.")
                                   : messages.join(u'\n'));
}

} // namespace lockscope
