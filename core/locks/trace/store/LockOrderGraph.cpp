#include "core/locks/trace/store/LockOrderGraph.h"

namespace lockscope::trace {
namespace {

constexpr qsizetype maxInversions = 200;
constexpr qsizetype maxInnerKeys = 16; ///< Per presumed hold.

/// Copies only the fields that the finding shows, to limit memory use.
LockRequest summarizeRequest(const LockRequest& request, bool isOuter)
{
    return {.owner = request.owner,
            .isThread = request.isThread,
            .isReader = request.isReader,
            .clients = request.clients,
            .attemptClient = request.attemptClient,
            .lastAttemptAt = request.lastAttemptAt,
            .commands =
                request.commands.mid(isOuter && !request.isAcquisitionSeen() ? 0 : request.commands.size() - 1, 1)};
}

} // namespace

void LockOrderGraph::recordAttempt(const DatabaseKey& key, const LockRequest& attempt,
                                   const QList<std::pair<DatabaseKey, LockRequest>>& holds)
{
    for (const auto& [heldKey, hold] : holds) {
        const KeyPair keyPair(heldKey, key);
        const Nesting* knownNesting = m_nestings[keyPair];
        auto nesting =
            std::make_unique<Nesting>(Nesting{summarizeRequest(hold, true), summarizeRequest(attempt, false)});
        for (const auto& [gateKey, gateHold] : holds) {
            if (gateKey != heldKey && !gateHold.isReader
                && (!knownNesting || knownNesting->gateLocks.contains(gateKey)))
                nesting->gateLocks += gateKey;
        }
        if (knownNesting) {
            nesting->outer.isReader &= knownNesting->outer.isReader;
            nesting->inner.isReader &= knownNesting->inner.isReader;
        } else if (m_nestings.contains({key, heldKey}) && m_invertedPairs.size() < maxInversions
                   && !m_invertedPairs.contains(KeyPair(key, heldKey))) {
            m_invertedPairs += KeyPair(key, heldKey);
        }
        if (!knownNesting && hold.isPresumedHeld()) {
            const std::pair<DatabaseKey, qint64> holdId(heldKey, hold.heldSince->count());
            if (QList<DatabaseKey>* innerKeys = m_presumedNestings[holdId])
                *innerKeys = innerKeys->mid(innerKeys->size() - maxInnerKeys + 1) += key;
            else
                m_presumedNestings.insert(holdId, new QList<DatabaseKey>{key});
        }
        m_nestings.insert(keyPair, nesting.release());
    }
}

void LockOrderGraph::retractHold(const DatabaseKey& key, const LockRequest& hold)
{
    const std::unique_ptr<QList<DatabaseKey>> innerKeys(m_presumedNestings.take({key, hold.heldSince->count()}));
    for (const DatabaseKey& innerKey : innerKeys ? *innerKeys : QList<DatabaseKey>()) {
        m_nestings.remove({key, innerKey});
        m_invertedPairs.removeAll(KeyPair(key, innerKey));
        m_invertedPairs.removeAll(KeyPair(innerKey, key));
    }
}

QList<TraceDiagnostic> LockOrderGraph::findInversions(const ClientRegistry& clientRegistry) const
{
    QList<TraceDiagnostic> diagnostics;
    for (const auto& [firstKey, secondKey] : m_invertedPairs) {
        const Nesting* forwardNesting = m_nestings[{firstKey, secondKey}];
        const Nesting* reverseNesting = m_nestings[{secondKey, firstKey}];
        if (!forwardNesting || !reverseNesting || !forwardNesting->outer.conflictsWith(reverseNesting->inner)
            || !reverseNesting->outer.conflictsWith(forwardNesting->inner)
            || std::ranges::find_first_of(forwardNesting->gateLocks, reverseNesting->gateLocks)
                   != forwardNesting->gateLocks.end())
            continue;
        const auto usesSharedConnection = [&clientRegistry](const Nesting* nesting) {
            return !nesting->inner.isThread && clientRegistry.isShared(nesting->inner.attemptClient);
        };
        if (usesSharedConnection(forwardNesting) || usesSharedConnection(reverseNesting))
            continue;

        const TraceFinding finding{
            .kind = TraceFinding::Kind::LockOrder,
            .steps = {{secondKey.name, clientRegistry.getParticipant(forwardNesting->inner), {}, firstKey.name},
                      {firstKey.name, clientRegistry.getParticipant(reverseNesting->inner), {}, secondKey.name}},
            .epochMs = floor<Millis>(std::max(forwardNesting->inner.lastAttemptAt, reverseNesting->inner.lastAttemptAt))
                           .count(),
            .isInferred = !forwardNesting->inner.isThread || !reverseNesting->inner.isThread};
        diagnostics += TraceDiagnostic{finding,
                                       {firstKey, secondKey},
                                       forwardNesting->outer.commands + forwardNesting->inner.commands
                                           + reverseNesting->outer.commands + reverseNesting->inner.commands};
    }
    return diagnostics;
}

} // namespace lockscope::trace
