#pragma once

#include "core/locks/trace/TraceResult.h"
#include "core/locks/trace/store/ClientRegistry.h"
#include "core/locks/trace/store/LockTracker.h"

namespace lockscope::trace {

/// Aggregates past lock misuses and deadlocks into findings, each with an occurrence count.
class FindingAggregator {
public:
    static constexpr qsizetype maxFindingsPerKind = 100;
    static constexpr qsizetype maxKeysPerFinding = 10;

    void addMisuse(const DatabaseKey& key, const LockMisuse& misuse);
    void addBrokenDeadlock(const TraceDiagnostic& diagnostic);

    /// Builds the diagnostics, using the current client names in `clientRegistry`.
    QList<TraceDiagnostic> buildDiagnostics(const ClientRegistry& clientRegistry) const;
    qint64 droppedCount() const { return m_droppedCount; }
    bool hasOmittedKeys() const { return m_hasOmittedKeys; }

private:
    struct Aggregate {
        QList<std::pair<DatabaseKey, LockMisuse>> instances; ///< One for each of the first maxKeysPerFinding keys.
        qint64 occurrenceCount = 0;
        Micros latestTime{};
    };

    std::map<TraceFinding::Kind, QMap<QByteArray, Aggregate>> m_aggregates;
    QList<TraceDiagnostic> m_deadlocks;
    qint64 m_droppedCount = 0;
    bool m_hasOmittedKeys = false;
};

} // namespace lockscope::trace
