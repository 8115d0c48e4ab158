#pragma once

#include "core/locks/inspect/Lock.h"
#include "core/locks/trace/TraceResult.h"

namespace lockscope::trace {

/// Infers a deadlock from two reads of the locks, for waiters that were not observed: holders that each keep a
/// contended lock across both reads may be waiting for each other.
QList<TraceDiagnostic> findPossibleDeadlocks(const QList<Lock>& earlierLocks, const QList<Lock>& laterLocks);

} // namespace lockscope::trace
