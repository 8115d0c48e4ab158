#pragma once

#include "core/locks/trace/TraceResult.h"

namespace lockscope::trace {

/// Cycle detection in a wait-for graph, whose nodes are actors.

/// Returns the edge indexes of each strongly connected component of `graph` that has a cycle. Only the edges that
/// satisfy `edgeFilter` are followed.
QList<QList<qsizetype>> findCyclicComponents(const QList<WaitForEdge>& graph,
                                             const std::function<bool(const WaitForEdge&)>& edgeFilter);

/// Returns a minimal set of holds whose release breaks every cycle in `componentEdges`. If a single hold suffices,
/// returns the most recent one, which loses the least work.
QList<HeldLock> selectDeadlockVictims(const QList<WaitForEdge>& componentEdges);

} // namespace lockscope::trace
