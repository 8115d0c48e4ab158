#include "core/locks/trace/store/WaitForGraph.h"

#include <QSet>

#include <ranges>

namespace lockscope::trace {
namespace {

using AdjacencyList = std::vector<std::vector<int>>;

/// Appends the nodes reachable from `startNode` in depth-first post-order. It is iterative, since a long chain could
/// overflow the stack.
void appendPostOrder(const AdjacencyList& successors, int startNode, std::vector<bool>& isVisited,
                     std::vector<int>& postOrder)
{
    if (isVisited[startNode])
        return;
    isVisited[startNode] = true;
    std::vector<std::pair<int, size_t>> stack{{startNode, 0}};
    while (!stack.empty()) {
        auto& [node, edgeIndex] = stack.back();
        if (edgeIndex == successors[node].size()) {
            postOrder.push_back(node);
            stack.pop_back();
        } else if (const int target = successors[node][edgeIndex++]; !isVisited[target]) {
            isVisited[target] = true;
            stack.emplace_back(target, 0);
        }
    }
}

/// Returns the id of each node's strongly connected component, by Kosaraju's algorithm.
std::vector<int> computeComponentIds(const AdjacencyList& forwardEdges, const AdjacencyList& reverseEdges)
{
    std::vector<bool> isVisited(forwardEdges.size());
    std::vector<int> postOrder;
    for (int node = 0; node < std::ssize(forwardEdges); ++node)
        appendPostOrder(forwardEdges, node, isVisited, postOrder);

    std::vector<int> componentIds(forwardEdges.size());
    isVisited.flip();
    for (const int root : postOrder | std::views::reverse) {
        std::vector<int> members;
        appendPostOrder(reverseEdges, root, isVisited, members);
        for (const int member : members)
            componentIds[member] = root;
    }
    return componentIds;
}

} // namespace

QList<QList<qsizetype>> findCyclicComponents(const QList<WaitForEdge>& graph,
                                             const std::function<bool(const WaitForEdge&)>& edgeFilter)
{
    QHash<QByteArray, int> nodeIds;
    const auto getNodeId = [&](const Contender& contender) {
        return nodeIds.contains(contender.actor) ? nodeIds[contender.actor]
                                                 : *nodeIds.insert(contender.actor, int(nodeIds.size()));
    };
    std::vector<std::tuple<qsizetype, int, int>> edges;
    for (qsizetype i = 0; i < graph.size(); ++i) {
        if (graph[i].holder && edgeFilter(graph[i]))
            edges.emplace_back(i, getNodeId(graph[i].waiter), getNodeId(*graph[i].holder));
    }
    AdjacencyList forwardEdges(nodeIds.size());
    AdjacencyList reverseEdges(nodeIds.size());
    for (const auto& [index, from, to] : edges) {
        forwardEdges[from].push_back(to);
        reverseEdges[to].push_back(from);
    }

    const std::vector<int> componentIds = computeComponentIds(forwardEdges, reverseEdges);
    QMap<int, QList<qsizetype>> edgesByComponent;
    for (const auto& [index, from, to] : edges) {
        if (componentIds[from] == componentIds[to])
            edgesByComponent[componentIds[from]] += index;
    }
    return edgesByComponent.values();
}

QList<HeldLock> selectDeadlockVictims(const QList<WaitForEdge>& componentEdges)
{
    constexpr qsizetype maxCandidates = 200;
    using HoldId = std::pair<DatabaseKey, QByteArray>;
    const auto getHoldId = [](const WaitForEdge& edge) { return HoldId(edge.key, edge.holder->participant.owner); };
    const auto breaksAllCycles = [&](const QSet<HoldId>& releasedHolds) {
        return findCyclicComponents(componentEdges,
                                    [&](const WaitForEdge& edge) { return !releasedHolds.contains(getHoldId(edge)); })
            .isEmpty();
    };

    QList<WaitForEdge> candidates = componentEdges;
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const WaitForEdge& edge) { return edge.holder->startTime; });
    candidates = candidates.mid(0, maxCandidates);
    QSet<HoldId> releasedHolds;
    if (const auto singleVictim = std::ranges::find_if(
            candidates, [&](const WaitForEdge& edge) { return breaksAllCycles({getHoldId(edge)}); });
        singleVictim != candidates.end()) {
        releasedHolds = {getHoldId(*singleVictim)};
    } else {
        for (const WaitForEdge& edge : std::as_const(candidates))
            releasedHolds += getHoldId(edge);
        if (!breaksAllCycles(releasedHolds))
            return {};
        for (const WaitForEdge& edge : candidates | std::views::reverse) {
            if (releasedHolds.remove(getHoldId(edge)) && !breaksAllCycles(releasedHolds))
                releasedHolds += getHoldId(edge);
        }
    }

    QList<HeldLock> victims;
    for (const WaitForEdge& edge : std::as_const(candidates)) {
        if (releasedHolds.remove(getHoldId(edge)))
            victims += HeldLock{edge.key, edge.holder->participant};
    }
    return victims;
}

} // namespace lockscope::trace
