#include "core/locks/trace/live/OwnerTracker.h"

#include "core/base/KeyValuePairs.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/trace/capture/OwnerRedaction.h"
#include "core/locks/trace/live/KeyMapping.h"

namespace lockscope::trace {
namespace {

constexpr Millis checkInterval = 3s;
/// Limits the work of one update, so that the UI thread does not stall.
constexpr qsizetype maxLocksPerUpdate = 2000;

QList<Participant> collectParticipants(const QList<Contender>& contenders)
{
    QList<Participant> participants;
    for (const Contender& contender : contenders.mid(0, 100)) {
        // A presumed acquisition does not identify the client that stored a constant value.
        const bool isUnproven = contender.isInferred && token::isConstant(unwrapValue(contender.participant.owner));
        if (!contender.participant.clients.isEmpty() && !isUnproven)
            participants += contender.participant;
    }
    return participants;
}

/// Replaces each holder's masked owner with the owner that the inspector has read from the key.
LockParticipants resolveMaskedHolders(LockParticipants participants, const RecordPtr& record)
{
    for (Participant& participant : participants.holders) {
        if (!record || !participant.owner.contains("masked-"))
            continue;
        for (const Holder& holder : record->getState().holders)
            participant.owner = computeOwnerMask(holder.owner) == participant.owner ? holder.owner : participant.owner;
    }
    return participants;
}

} // namespace

OwnerTracker::OwnerTracker(Inspector& inspector)
    : m_inspector(inspector)
{
    m_checkTimer.setSingleShot(true);
    m_checkTimer.callOnTimeout(this, &OwnerTracker::checkConnections);
}

void OwnerTracker::applyTraceResult(const TraceResult& result)
{
    QHash<DatabaseKey, LockParticipants> participantsByKey;
    for (const TraceDiagnostic& diagnostic : result.diagnostics) {
        for (const DatabaseKey& key : diagnostic.keys)
            participantsByKey[key].findings += diagnostic.finding;
    }
    const Deployment& deployment = m_inspector.deployment();
    for (qsizetype reportedCount = 0; const LockResult& lock : result.locks) {
        if (reportedCount >= maxLocksPerUpdate)
            break;
        LockParticipants participants{collectParticipants(lock.holders), collectParticipants(lock.waiters),
                                      participantsByKey.value(lock.key).findings};
        if (!participants.isEmpty() || m_reportedKeys.contains(lock.key)) {
            participantsByKey[lock.key] = participants;
            ++reportedCount;
        }
    }

    m_reportedKeys.clear();
    for (const auto& [key, participants] : getKeyValuePairs(std::as_const(participantsByKey))) {
        const std::optional<LockId> id = toLockId(deployment, key);
        if (!id)
            continue;
        if (!m_inspector.getStore().findRecord(*id) && !participants.findings.isEmpty())
            m_inspector.lookUpKey(key.name);
        m_inspector.recordParticipants(*id, resolveMaskedHolders(participants, m_inspector.getStore().findRecord(*id)));
        if (!participants.waiters.isEmpty() || !participants.findings.isEmpty())
            m_reportedKeys += key;
    }
    if (!m_checkTimer.isActive())
        m_checkTimer.start(checkInterval);
}

void OwnerTracker::guessHolders(const LockId& id, const Callback<ClientList>& callback)
{
    const auto onClientList = [this, id, callback](const ClientList& clients) {
        if (const RecordPtr record = m_inspector.getStore().findRecord(id)) {
            LockParticipants participants = record->lock.participants ? *record->lock.participants : LockParticipants();
            for (const Holder& holder : record->getState().holders.mid(0, 100))
                participants.holders += Participant{holder.owner, clients.findClientsMatchingOwner(holder.owner)};
            m_inspector.recordParticipants(id, participants);
        }
        onClients(clients);
        callback(clients);
    };
    listClients(m_inspector.deployment(), {this, onClientList});
}

QList<RecordPtr> OwnerTracker::getRecordsWithParticipants() const
{
    QList<RecordPtr> records;
    for (const RecordPtr& record : m_inspector.getStore().records()) {
        if (record->lock.participants && !record->goneAt && records.size() < maxLocksPerUpdate)
            records += record;
    }
    return records;
}

void OwnerTracker::checkConnections()
{
    // Keep the timer running: a lock that is acquired later may belong to a known process.
    if (getRecordsWithParticipants().isEmpty())
        return m_checkTimer.start(checkInterval);
    listClients(m_inspector.deployment(), {this, &OwnerTracker::onClients});
}

void OwnerTracker::onClients(const ClientList& clients)
{
    for (const RecordPtr& record : getRecordsWithParticipants()) {
        LockParticipants participants = *record->lock.participants;
        for (QList<Participant>* participantList : {&participants.holders, &participants.waiters}) {
            for (Participant& participant : *participantList) {
                for (Client& client : participant.clients)
                    client = clients.resolvePresence(client);
            }
        }
        m_inspector.recordParticipants(record->lock.id, participants);
    }
    // CLIENT LIST is O(N) on the server, and each denial adds an entry to its ACL log.
    m_checkTimer.start(clients.isDenied && clients.servers.isEmpty() ? 10min
                                                                     : checkInterval + Millis(clients.clients.size()));
}

} // namespace lockscope::trace
