#pragma once

#include "core/locks/trace/TraceResult.h"
#include "core/locks/trace/store/ClientRegistry.h"

namespace lockscope::trace {

/// Records which locks were attempted while others were held. Two locks that were attempted in both orders can
/// deadlock, even if they have not yet.
class LockOrderGraph {
public:
    static constexpr qsizetype maxPairs = 20'000;

    /// Records that an actor made `attempt` on `key` while it held the locks in `holds`.
    void recordAttempt(const DatabaseKey& key, const LockRequest& attempt,
                       const QList<std::pair<DatabaseKey, LockRequest>>& holds);

    /// Removes the edges that only `hold`, a presumed hold of `key`, has added.
    void retractHold(const DatabaseKey& key, const LockRequest& hold);

    QList<TraceDiagnostic> findInversions(const ClientRegistry& clientRegistry) const;

private:
    struct Nesting {
        LockRequest outer;
        LockRequest inner;
        /// The other locks held at every occurrence. A lock common to both orders prevents the deadlock.
        QList<DatabaseKey> gateLocks;
    };
    using KeyPair = std::pair<DatabaseKey, DatabaseKey>;

    QCache<KeyPair, Nesting> m_nestings{maxPairs};
    QList<KeyPair> m_invertedPairs;
    /// The inner keys of the nestings that each presumed hold has added, keyed by the hold's key and
    /// LockRequest::heldSince in microseconds.
    QCache<std::pair<DatabaseKey, qint64>, QList<DatabaseKey>> m_presumedNestings{maxPairs};
};

} // namespace lockscope::trace
