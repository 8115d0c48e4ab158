#include "core/locks/trace/store/ClientRegistry.h"

#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/redis/Connection.h"

namespace lockscope::trace {

QString ClientRegistry::resolveConnectionId(const QString& address, const QString& server)
{
    if (server.isEmpty())
        return address;
    Client& firstClient = getOrCreateEntry(address).client;
    if (firstClient.server == server)
        return address;
    QString qualifiedId =
        address + u'@' + QString(server).replace(u':', u'/'); // extractHost() splits at the last colon.
    // The entry of `address` may have been evicted from the cache since `qualifiedId` was assigned.
    if (firstClient.server.isEmpty() && !m_entries.contains(qualifiedId)) {
        firstClient.server = server;
        return address;
    }
    Client& other = getOrCreateEntry(qualifiedId).client;
    other.address = address;
    other.server = server;
    return qualifiedId;
}

void ClientRegistry::updateClient(const Client& client)
{
    Client& existing = getOrCreateEntry(resolveConnectionId(client.address, client.server)).client;
    Client mergedClient = client;
    mergedClient.name = client.name.isEmpty() ? existing.name : client.name;
    mergedClient.library = client.library.isEmpty() ? existing.library : client.library;
    existing = mergedClient;
}

void ClientRegistry::setClientList(const ClientList& clientList, Micros time)
{
    for (const Client& client : clientList.clients)
        updateClient(client);
    m_clientList = clientList;
    m_listedAt = time;
}

bool ClientRegistry::isDisconnected(const LockRequest& request) const
{
    if (!m_listedAt || request.clients.isEmpty())
        return false;
    const auto isClosed = [](const Client& client) {
        return client.presence == Client::Presence::Disconnected
               || client.presence == Client::Presence::SameNameConnected;
    };
    if (!std::ranges::all_of(getParticipant(request).clients, isClosed))
        return false;
    const auto* latestUse = m_latestUseByProcess[getOwnerProcess(request.owner)];
    return !latestUse || isClosed(getClient(latestUse->first, latestUse->second));
}

void ClientRegistry::recordOwnerUse(const LockOperation& operation)
{
    const QByteArray process = token::parseOrigin(stripOwnerRole(operation.owner)).process;
    // Any client can release with the owner's token, such as an operator or another Lockscope.
    if (process.isEmpty() || operation.mayBeRelease())
        return;
    m_latestUseByProcess.insert(process, new std::pair(operation.client(), operation.time()));
    if (Entry& entry = getOrCreateEntry(operation.client()); entry.process != process) {
        // Only a return to the previous process proves a proxy. A single change may be a new connection from the same
        // port, or a client with a new id per acquisition.
        m_hasProxy |= entry.previousProcess == process && operation.isAttempt() && operation.isHash;
        entry.previousProcess = std::exchange(entry.process, process);
    }
}

void ClientRegistry::markShared(const QString& address)
{
    getOrCreateEntry(address).isShared = true;
}

bool ClientRegistry::isOwnConnection(const QString& address) const
{
    const Entry* entry = m_entries[address];
    return entry && entry->client.name == ownClientName;
}

bool ClientRegistry::isShared(const QString& address) const
{
    const Entry* entry = m_entries[address];
    return (entry && entry->isShared) || address.startsWith("unix:");
}

Client ClientRegistry::getClient(const QString& address, Micros seenAt) const
{
    const Entry* entry = m_entries[address];
    Client client = entry ? entry->client : Client{address};
    client.discoveredEpochMs = floor<Millis>(seenAt).count();
    // A connection that was never listed may have been opened after the latest list.
    constexpr Micros clockSkew = 250ms;
    if (m_listedAt && !m_clientList.findClient(client.address, client.server)
        && (client.id != 0 || seenAt + clockSkew < *m_listedAt))
        return m_clientList.resolvePresence(client);
    return client;
}

Participant ClientRegistry::getParticipant(const LockRequest& request) const
{
    Participant participant{request.owner};
    for (const QString& address : request.clients)
        participant.clients += getClient(address, request.commands.last()->time);
    if (const auto* latestUse =
            participant.clients.isEmpty() ? m_latestUseByProcess[getOwnerProcess(request.owner)] : nullptr)
        participant.clients += getClient(latestUse->first, latestUse->second);
    return participant;
}

ClientRegistry::Entry& ClientRegistry::getOrCreateEntry(const QString& address)
{
    if (!m_entries.contains(address))
        m_entries.insert(address, new Entry{{address}});
    return *m_entries[address];
}

} // namespace lockscope::trace
