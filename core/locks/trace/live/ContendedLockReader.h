#pragma once

#include "core/base/Callback.h"
#include "core/keys/LockRules.h"
#include "core/locks/inspect/Lock.h"

namespace lockscope {

class Deployment;

namespace trace {

/// Reads the locks that have waiters, and those in `additionalIds`. A holder with a fixed lease does not appear in
/// MONITOR, but is stored in the key.
void readContendedLocks(Deployment& deployment, const LockRules& rules, const QList<LockId>& additionalIds,
                        const Callback<QList<Lock>>& callback);

/// Returns how many of the waiters that the server counts for `lock` are not among `seenOwners`.
qint64 countUnseenWaiters(const LockState& lock, const QByteArrayList& seenOwners);

} // namespace trace

} // namespace lockscope
