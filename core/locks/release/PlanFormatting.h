#pragma once

#include "core/locks/formats/Remedy.h"
#include "core/locks/inspect/Lock.h"

/// Formats the text that the user sees about a remedy before it is executed.
namespace lockscope {

class LockStore;
struct RemedyPlan;
struct PlanSet;

/// Returns "Force release", "Drop one hold", etc.
QString getRemedyTitle(Remedy::Kind kind);

/// Returns the display label of the owner that `plan` targets. Returns an empty string for Remedy::Kind::Wake.
QString formatPlanOwner(const RemedyPlan& plan);

/// Describes the effect of `plan` on the holder or the waiters, for the lock's library.
QString describeConsequence(const RemedyPlan& plan);

/// Returns the risks of `plan`, most severe first.
QStringList buildPlanWarnings(const RemedyPlan& plan);

/// Returns one line per process whose holds `planSet` targets, by descending hold count. Only the first 4 processes are
/// listed. If `store` is not null, processes that appear to be alive are marked.
QStringList summarizeByProcess(const PlanSet& planSet, const LockStore* store = nullptr);

/// Returns messages that say how many locks were excluded from `planSet`, and why.
QStringList describeSkippedLocks(const PlanSet& planSet);

/// Describes the state of one node when the plan was created: "held by this owner, 24.1 s left".
QString describeNodeLock(const NodeLockState& nodeLock, const Remedy& remedy);

/// Returns the KEYS and ARGV of the plan's script, one per line, followed by the script source.
QString formatPlanScript(const RemedyPlan& plan);

} // namespace lockscope
