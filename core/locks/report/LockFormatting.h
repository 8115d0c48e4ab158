#pragma once

#include "core/locks/inspect/LockRecord.h"

/// Formats the properties of a lock for the GUI, the CLI and the reports.
namespace lockscope {

/// Returns describeHolders(), preceded by the client if there is one holder and its client is known.
QString formatLockOwners(const LockRecord& record);
/// Formats the holder's client, when it was identified, and whether it is still connected. Returns an empty string if
/// `clients` is empty.
QString formatClientDetails(const QList<Client>& clients);
/// Returns "24.1 s", "never expires", "free" or "gone".
QString formatLockLease(const LockRecord& record, Instant currentTime);
/// Returns "41 min", or "≥ 41 min" if the acquisition was not observed. Returns an empty string if the lock is not
/// held.
QString formatLockHoldTime(const LockRecord& record);
/// Returns "3", or "–" if Redis stores no hold count.
QString formatHoldCount(const LockRecord& record);
/// Returns "2", "≥2" if a node that may have more waiters did not respond, or "?" if the count is unknown.
QString formatWaiterCount(const LockRecord& record);
/// Returns the title of the most severe finding or else a transient state, such as "acquiring…", "stale" or "released".
/// Returns an empty string if there is neither.
QString formatLockStatus(const LockRecord& record);
/// Returns text such as "Seen held for at least 41 min. Renewed 246 times."
QString describeHoldHistory(const LockRecord& record);

/// Returns the stored value on one node (at most about `maxLength` characters), "free", or the reason why the value is
/// unknown.
QString formatNodeValue(const NodeLockState& nodeLock, qsizetype maxLength);

/// Returns an empty list for a lock that is gone.
QStringList getLockLibraries(const LockRecord& record);
/// Returns the title of the lock's format, followed by the libraries unless the title names them.
QString describeLockFormat(const LockRecord& record);

} // namespace lockscope
