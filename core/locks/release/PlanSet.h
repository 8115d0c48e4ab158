#pragma once

#include "core/locks/inspect/SearchVerdict.h"
#include "core/locks/release/RemedyPlan.h"
#include "core/locks/trace/TraceResult.h"

namespace lockscope {

class Inspector;

/// The remedy plans from which the user can choose.
struct PlanSet {
    QList<RemedyPlan> plans;
    QList<bool> isPreselected;   ///< One per element of `plans`.
    QList<Lock> unverifiedLocks; ///< Excluded because checkCompanionsReadable() failed.
    qsizetype possibleCount = 0; ///< The number of possible locks that were excluded.
    SearchVerdict verdict;       ///< Whether `plans` cover all the requested locks.
};

/// buildPlanSet() fails if it would exceed this number of plans.
constexpr qsizetype maxPlanCount = 1000;

/// Plans a remedy of `kind` for each holder of `locks`, or only for the holders that match `owner`, which may also be a
/// process id. If there are several locks, possible locks are excluded. If `owner` is given, every plan is preselected;
/// otherwise each lock has the same preselection as it would have alone. `searchVerdict` is the verdict of the search
/// that found `locks` by `owner`.
Result<PlanSet> buildPlanSet(const Deployment& deployment, const QList<Lock>& locks, Remedy::Kind kind,
                             const std::optional<QByteArray>& owner = {}, SearchVerdict searchVerdict = {});

/// Plans the releases that break a traced deadlock. Fails if one of the `victims` no longer holds its lock.
Result<PlanSet> planDeadlockReleases(const Inspector& inspector, const QList<trace::HeldLock>& victims);

/// Returns whether `ownerOrProcess` is the owner of a holder, or the process id in a holder's token. A client address
/// never matches.
bool isHeldByOwnerOrProcess(const Lock& lock, const QByteArray& ownerOrProcess);
/// Fails for a constant such as `1`, because the locks that store it have no owner in common.
Result<void> checkOwnerNotConstant(const QByteArray& ownerOrProcess);

} // namespace lockscope
