#include "core/locks/inspect/clients/ClientCache.h"

#include "core/base/KeyValuePairs.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope {
namespace {

/// How long a trace finding about a past event remains on a lock.
constexpr Millis traceFindingRetention = 10min;

bool isConstantOwner(const QByteArray& owner)
{
    return token::isConstant(unwrapValue(owner));
}

QByteArray makeCacheKey(const QByteArray& key, const QByteArray& owner)
{
    return isConstantOwner(owner) ? owner + '\n' + key : getOwnerProcess(owner);
}

/// Whether the waiters of `before` may have stopped waiting by the time of `after`.
bool mayHaveEndedWaits(const LockRecord& before, const LockRecord& after)
{
    const auto getHoldStart = [](const LockRecord& record) {
        return record.history.holdPeriod ? std::optional(record.history.holdPeriod->startedAt) : std::nullopt;
    };
    return getHoldStart(before) != getHoldStart(after)
           || (before.getState().waiterCount > 0 && after.getState().waiterCount == 0);
}

} // namespace

void ClientCache::addParticipants(const QByteArray& key, const LockParticipants& participants)
{
    for (const Participant& participant : participants.holders + participants.waiters) {
        const QByteArray cacheKey = makeCacheKey(key, participant.owner);
        // A constant value that all owners store identifies only the current holder of this lock.
        const bool isConstant = isConstantOwner(participant.owner);
        if (participant.clients.isEmpty() || (isConstant && !participants.holders.contains(participant)))
            continue;
        QList<Client> clients = participant.clients;
        for (const Client& cachedClient :
             !isConstant && m_clients.contains(cacheKey) ? *m_clients[cacheKey] : QList<Client>()) {
            const auto newClient = std::ranges::find(clients, cachedClient.address, &Client::address);
            if (newClient == clients.end()) {
                clients += cachedClient;
            } else if (newClient->isInferred && !cachedClient.isInferred) {
                *newClient = cachedClient;
            } else if (newClient->checkedEpochMs < cachedClient.checkedEpochMs
                       && newClient->discoveredEpochMs < cachedClient.checkedEpochMs) {
                newClient->presence = cachedClient.presence;
                newClient->checkedEpochMs = cachedClient.checkedEpochMs;
            }
        }
        if (!std::ranges::all_of(clients, &Client::isInferred))
            clients.removeIf([](const Client& client) { return client.isInferred; });
        std::ranges::stable_sort(clients, std::greater(), &Client::discoveredEpochMs);
        m_clients.insert(cacheKey, new QList<Client>(clients.mid(0, maxClients)));
    }
}

QList<Client> ClientCache::findClients(const QByteArray& owner) const
{
    const QList<Client>* clients = m_clients.isEmpty() ? nullptr : m_clients[getOwnerProcess(owner)];
    return clients ? *clients : QList<Client>();
}

std::shared_ptr<const LockParticipants>
ClientCache::computeParticipants(const LockRecord& record, const LockRecord* before, Timestamp timestamp) const
{
    const std::shared_ptr<const LockParticipants>& previous = record.lock.participants;
    if (!previous && m_clients.isEmpty())
        return nullptr;

    LockParticipants participants =
        previous ? LockParticipants{{}, previous->waiters, previous->findings} : LockParticipants();
    const std::optional<HoldPeriod>& holdPeriod = record.history.holdPeriod;
    for (const Holder& holder : record.getState().holders) {
        const QList<Client>* clients = m_clients[makeCacheKey(record.lock.id.key, holder.owner)];
        const bool isOfEarlierHolder =
            clients && isConstantOwner(holder.owner) && holdPeriod
            && clients->first().discoveredEpochMs < timestamp.withInstant(holdPeriod->startedAt - 2s).epochMs;
        if (clients && !isOfEarlierHolder)
            participants.holders += Participant{holder.owner, *clients};
    }

    const bool haveWaitsEnded = before && mayHaveEndedWaits(*before, record);
    if (haveWaitsEnded)
        participants.waiters.clear();
    participants.findings.removeIf([&](const TraceFinding& finding) {
        return finding.isOngoing() ? haveWaitsEnded
                                   : Millis(timestamp.epochMs - finding.epochMs) > traceFindingRetention;
    });
    if (participants.isEmpty())
        return nullptr;
    return previous && *previous == participants ? previous
                                                 : std::make_shared<const LockParticipants>(std::move(participants));
}

ClientCache::Entries ClientCache::getEntries() const
{
    Entries entries;
    for (const QByteArray& name : m_clients.keys())
        entries.insert(name, *m_clients[name]);
    return entries;
}

void ClientCache::assign(const Entries& entries)
{
    m_clients.clear();
    for (const auto& [name, clients] : getKeyValuePairs(entries))
        m_clients.insert(name, new QList<Client>(clients));
}

} // namespace lockscope
