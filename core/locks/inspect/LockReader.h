#pragma once

#include "core/base/Callback.h"
#include "core/keys/LockRules.h"
#include "core/locks/inspect/Lock.h"

namespace lockscope {

class Deployment;

/// Reads the lock `id` on each of its keyspaces. An unreadable keyspace gives a node state of State::Unknown.
void readLock(Deployment& deployment, const LockId& id, const LockRules& rules, const Callback<Lock>& callback);

} // namespace lockscope
