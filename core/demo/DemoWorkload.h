#pragma once

#include "core/locks/engine/QuorumResult.h"

namespace lockscope {

/// Simulates a small online shop on five `masters`, with data keys, healthy workers and several stuck locks. `parent`
/// owns the workers.
void startDemoWorkload(const MasterConnections& masters, QObject* parent);

} // namespace lockscope
