#include "core/locks/trace/store/FindingAggregator.h"

#include "core/locks/inspect/discovery/Prefixes.h"

namespace lockscope::trace {

void FindingAggregator::addMisuse(const DatabaseKey& key, const LockMisuse& misuse)
{
    using enum TraceFinding::Kind;
    // These kinds result from client code, which behaves the same for every key with the same prefix.
    const bool isGroupedByPrefix = misuse.kind == NonAtomicAcquire || misuse.kind == NonAtomicRelease
                                   || misuse.kind == Spinning || misuse.kind == ReleaseMismatch;
    const QByteArray groupKey =
        QByteArray::number(key.database) + ' ' + (isGroupedByPrefix ? getGroupPrefix(key.name) : key.name);
    QMap<QByteArray, Aggregate>& aggregates = m_aggregates[misuse.kind];
    if (aggregates.size() == maxFindingsPerKind && !aggregates.contains(groupKey)) {
        ++m_droppedCount;
        return;
    }

    Aggregate& aggregate = aggregates[groupKey];
    aggregate.latestTime = misuse.evidence.last()->time;
    const auto instance = std::ranges::find(aggregate.instances, key, &std::pair<DatabaseKey, LockMisuse>::first);
    // These two kinds are reported repeatedly while they last, and count as one occurrence.
    const bool isOngoing =
        (misuse.kind == Starving || misuse.kind == Spinning) && instance != aggregate.instances.end();
    aggregate.occurrenceCount += isOngoing ? 0 : 1;
    if (instance == aggregate.instances.end()) {
        if (aggregate.instances.size() < maxKeysPerFinding)
            aggregate.instances.append({key, misuse});
        else
            m_hasOmittedKeys = true;
    } else if ((instance->second.isInferred && !misuse.isInferred)
               || (isOngoing && misuse.metricValue > instance->second.metricValue)) {
        instance->second = misuse;
    }
}

void FindingAggregator::addBrokenDeadlock(const TraceDiagnostic& diagnostic)
{
    const auto isSame = [&](const TraceDiagnostic& existing) {
        return existing.finding.kind == diagnostic.finding.kind
               && std::ranges::is_permutation(existing.keys, diagnostic.keys);
    };
    if (const auto existing = std::ranges::find_if(m_deadlocks, isSame); existing != m_deadlocks.end())
        ++existing->finding.occurrenceCount;
    else if (m_deadlocks.size() < maxFindingsPerKind)
        m_deadlocks += diagnostic;
    else
        ++m_droppedCount;
}

QList<TraceDiagnostic> FindingAggregator::buildDiagnostics(const ClientRegistry& clientRegistry) const
{
    QList<TraceDiagnostic> diagnostics = m_deadlocks;
    for (const auto& [kind, aggregates] : m_aggregates) {
        for (const Aggregate& aggregate : aggregates) {
            const LockMisuse& firstMisuse = aggregate.instances.first().second;
            TraceDiagnostic diagnostic{.finding = {.kind = kind,
                                                   .epochMs = floor<Millis>(aggregate.latestTime).count(),
                                                   .occurrenceCount = aggregate.occurrenceCount,
                                                   .metricValue = firstMisuse.metricValue,
                                                   .duration = floor<Millis>(firstMisuse.duration),
                                                   .isInferred = firstMisuse.isInferred},
                                       .evidence = firstMisuse.evidence};
            for (const auto& [key, misuse] : aggregate.instances) {
                diagnostic.finding.steps +=
                    TraceFinding::Step{key.name, clientRegistry.getParticipant(misuse.offender),
                                       clientRegistry.getParticipant(misuse.victim), misuse.mismatchedKey};
                diagnostic.keys += key;
            }
            diagnostics += diagnostic;
        }
    }
    return diagnostics;
}

} // namespace lockscope::trace
