#pragma once

#include "core/locks/inspect/Lock.h"
#include "core/locks/trace/LockOperation.h"

namespace lockscope {

class Deployment;

/// Converts between trace keys and lock ids. MONITOR covers every database of a server, whereas a deployment has one
/// keyspace per database.
namespace trace {

DatabaseKey toDatabaseKey(const Deployment& deployment, const Lock& lock);
/// Returns nullopt if the deployment has no keyspace for the database of `key`.
std::optional<LockId> toLockId(const Deployment& deployment, const DatabaseKey& key);

} // namespace trace

} // namespace lockscope
