#include "core/locks/trace/live/ClientList.h"

#include "core/base/Ascii.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope::trace {
namespace {

/// Whether `word` occurs in `text` and is not part of a longer word: `worker-1` does not occur in `worker-12`.
bool containsWholeWord(const QByteArray& text, const QByteArray& word)
{
    const auto isWordCharacter = [&text](qsizetype index) {
        return index >= 0 && index < text.size() && (ascii::isAlphanumeric(text.at(index)) || text.at(index) == '-');
    };
    const qsizetype index = text.indexOf(word);
    return word.size() >= 4 && index >= 0 && !isWordCharacter(index - 1) && !isWordCharacter(index + word.size());
}

QByteArray getField(const QByteArray& line, QByteArrayView name)
{
    const qsizetype index = line.indexOf(name);
    const qsizetype start = index + name.size();
    return index < 0 ? QByteArray() : line.mid(start, line.indexOf(' ', start) - start);
}

} // namespace

const Client* ClientList::findClient(const QString& address, const QString& server) const
{
    const auto [begin, end] = clients.equal_range(address);
    const auto matchingClients =
        std::find_if(begin, end, [&](const Client& client) { return server.isEmpty() || client.server == server; });
    return matchingClients == end ? nullptr : &*matchingClients;
}

Client ClientList::resolvePresence(Client client) const
{
    const bool isCovered = client.server.isEmpty() ? isComplete : servers.contains(client.server);
    client.presence =
        isCovered && !client.address.startsWith("unix:") ? Client::Presence::Disconnected : Client::Presence::Unknown;
    client.checkedEpochMs = epochMs;
    if (const Client* matchingClient = findClient(client.address, client.server);
        matchingClient
        && (client.id == 0 || (matchingClient->id == client.id && matchingClient->server == client.server))) {
        Client listedClient = *matchingClient;
        listedClient.isInferred = client.isInferred;
        listedClient.discoveredEpochMs = client.discoveredEpochMs;
        return listedClient;
    }
    const auto hasSameNameAndHost = [&client](const Client& other) {
        return other.name == client.name && extractHost(other.address) == extractHost(client.address);
    };
    if (!client.name.isEmpty() && std::ranges::any_of(clients, hasSameNameAndHost))
        client.presence = Client::Presence::SameNameConnected;
    return client;
}

QList<Client> ClientList::findClientsMatchingOwner(const QByteArray& owner) const
{
    const QByteArray text = unwrapValue(owner);
    const QByteArray process = getOwnerProcess(owner);
    QList<Client> matchingClients;
    for (Client client : token::isConstant(text) ? QList<Client>() : clients.values()) {
        const bool isMatch = containsWholeWord(text, client.name)
                             || (process.size() >= 8 && client.name.contains(process))
                             || containsWholeWord(text, extractHost(client.address).toUtf8());
        client.isInferred = true;
        if (isMatch && client.name != ownClientName)
            matchingClients += client;
    }
    std::ranges::sort(matchingClients, {}, &Client::id);
    return matchingClients;
}

QString ClientList::formatSummary() const
{
    constexpr qsizetype maxShownNames = 6;
    qsizetype clientCount = 0;
    QSet<QString> hosts;
    QMap<QByteArray, int> nameCounts;
    for (const Client& client : clients) {
        if (client.name == ownClientName)
            continue;
        ++clientCount;
        hosts += extractHost(client.address);
        if (!client.name.isEmpty())
            ++nameCounts[client.name];
    }
    if (servers.isEmpty()) {
        return isDenied
                   ? Tr::tr(
                         "CLIENT LIST is denied, so clients have no names here. It needs the permission +client|list.")
                   : Tr::tr("No server returned its client list.");
    }

    QStringList shownNames;
    for (const QByteArray& name : nameCounts.keys().mid(0, maxShownNames))
        shownNames += toDisplayText(name, 30);
    if (nameCounts.size() > maxShownNames)
        shownNames += QStringLiteral("…");
    const QString text =
        hosts.size() == 1
            ? Tr::tr("Other connections now: %1, all from %2.").arg(QString::number(clientCount), *hosts.begin())
            : Tr::tr("Other connections now: %1, from %2 hosts.").arg(clientCount).arg(hosts.size());
    return shownNames.isEmpty() ? text : text + u' ' + Tr::tr("Their names: %1").arg(shownNames.join(", "));
}

QList<Client> parseClientList(const QByteArray& text, const QString& server, qint64 epochMs)
{
    QList<Client> clients;
    for (const QByteArray& line : text.split('\n')) {
        const QByteArray library = getField(line, " lib-name=");
        if (line.startsWith("id=")) {
            clients +=
                Client{.address = toDisplayText(getField(line, " addr=")),
                       .name = getField(line, " name="),
                       .library = library.isEmpty() ? library
                                                    : (library + ' ' + getField(line.trimmed(), " lib-ver=")).trimmed(),
                       .server = server,
                       .id = getField(line, "id=").toLongLong(),
                       .discoveredEpochMs = epochMs,
                       .presence = Client::Presence::Connected,
                       .checkedEpochMs = epochMs};
        }
    }
    return clients;
}

void listClients(const Deployment& deployment, const Callback<ClientList>& callback)
{
    QStringList addresses;
    QList<Node*> masters;
    for (const Keyspace* keyspace : deployment.keyspaces()) {
        for (Node* master : keyspace->masters()) {
            if (!addresses.contains(master->formatAddress())) {
                addresses += master->formatAddress();
                masters += master;
            }
        }
    }

    const auto onReplies = [addresses, callback,
                            epochMs = QDateTime::currentMSecsSinceEpoch()](const QList<Result<Reply>>& replies) {
        ClientList clientList{.epochMs = epochMs};
        for (qsizetype i = 0; i < replies.size(); ++i) {
            const Result<Reply>& reply = replies.at(i);
            if (!reply || reply->isError()) {
                clientList.isComplete = false;
                clientList.isDenied |= reply && !parseRejection(*reply);
                continue;
            }
            clientList.servers += addresses.at(i);
            for (const Client& client : parseClientList(reply->bytes, addresses.at(i), epochMs))
                clientList.clients.insert(client.address, client);
        }
        callback(clientList);
    };
    const auto callbacks = gatherResults<Result<Reply>>(masters.size(), {callback.context(), onReplies});
    for (qsizetype i = 0; i < masters.size(); ++i)
        masters.at(i)->connection().send({"CLIENT", "LIST"}, callbacks.at(i));
}

} // namespace lockscope::trace
