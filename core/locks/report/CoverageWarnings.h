#pragma once

#include "core/locks/inspect/NodeStatus.h"

/// Messages that explain why a search may have missed locks, and how to fix each cause.
namespace lockscope {

class LockSource;

/// Returns the information that `node` did not provide, each with the required ACL permission.
QStringList listNodeLimitations(const NodeStatus& node);

/// Returns every reason why the lock list of `source` may be incomplete.
QStringList listCoverageWarnings(const LockSource& source);

} // namespace lockscope
