#pragma once

#include "core/locks/inspect/LockSource.h"

/// Locks that have no finding and may still be stuck. While there is one, no output is an all-clear.
namespace lockscope {

/// The possible locks that never expire and are not muted. If one is a lock, it is stuck.
QList<RecordPtr> findUnclassifiedLocks(const LockSource& source);

/// Whether `record` has no TTL by design, was already held when first seen, and has no `no-expiry` finding yet.
/// Redis stores no acquisition time, so it may be a second or a week old.
bool hasUnknownAge(const LockRecord& record);

/// The locks for which hasUnknownAge() holds and that are not muted, sorted by key.
QList<RecordPtr> findLocksOfUnknownAge(const LockSource& source);

/// Returns the number of unclassified locks and locks of unknown age. While it is not 0, "no finding" is not known.
qsizetype countUndecidedLocks(const LockSource& source);

} // namespace lockscope
