#include "core/locks/inspect/clients/Client.h"

#include "core/base/Bytes.h"
#include "core/base/Time.h"
#include "core/base/Tr.h"
#include "core/locks/formats/LockState.h"

namespace lockscope {
namespace {

constexpr qsizetype maxClientNameLength = 60;

const Client& findMostConnected(const QList<Client>& clients)
{
    return *std::ranges::max_element(clients, {}, &Client::presence);
}

} // namespace

QString extractHost(const QString& address)
{
    return address.startsWith("unix:") ? address : address.left(address.lastIndexOf(u':'));
}

QString formatClientLabel(const QList<Client>& clients)
{
    if (clients.isEmpty())
        return {};
    const auto namedClient = std::ranges::find_if_not(clients, &QByteArray::isEmpty, &Client::name);
    const QString text =
        namedClient == clients.end() ? clients.first().address : toDisplayText(namedClient->name, maxClientNameLength);
    return clients.first().isInferred ? text + u'?' : text;
}

QString describeClient(const Client& client)
{
    const QString location =
        client.name.isEmpty() ? client.address
                              : Tr::tr("%1 at %2").arg(toDisplayText(client.name, maxClientNameLength), client.address);
    return client.library.isEmpty() ? location
                                    : location + " (" + toDisplayText(client.library, maxClientNameLength) + u')';
}

QString formatLabel(const Participant& participant)
{
    const QString client = formatClientLabel(participant.clients);
    if (participant.owner.isEmpty())
        return client.isEmpty() ? Tr::tr("an unknown client") : client;
    const QString owner = formatLabel(Holder{participant.owner});
    return client.isEmpty() ? owner : owner + " (" + client + u')';
}

QString formatClientOrigin(const QList<Client>& clients)
{
    if (clients.isEmpty())
        return {};
    const Client& client = clients.first();
    const QString text =
        client.isInferred ? Tr::tr("possibly %1: its name matches the token, as of %2") : Tr::tr("%1, traced at %2");
    return text.arg(describeClient(client), formatTimeOfDay(client.discoveredEpochMs));
}

Client::Presence getPresence(const QList<Client>& clients)
{
    return clients.isEmpty() ? Client::Presence::Unknown : findMostConnected(clients).presence;
}

QString formatPresence(const QList<Client>& clients)
{
    if (clients.isEmpty())
        return {};
    const Client& client = findMostConnected(clients);
    const QString time = formatTimeOfDay(client.checkedEpochMs);
    switch (client.presence) {
    case Client::Presence::Connected:
        return client.isInferred
                   ? Tr::tr("That client was connected at %1. If it is the holder, it may still be working.").arg(time)
                   : Tr::tr("It was still connected at %1, so it may still be working.").arg(time);
    case Client::Presence::SameNameConnected:
        return Tr::tr("At %1 that connection was closed, but another from its host had the same name: it may still be "
                      "working.")
            .arg(time);
    case Client::Presence::Disconnected:
        return Tr::tr("At %1 it was no longer connected. That does not mean that it is dead: it may have reconnected, "
                      "or be partitioned and still working.")
            .arg(time);
    case Client::Presence::Unknown:
        break;
    }
    return Tr::tr("Whether it is still connected is not known.");
}

} // namespace lockscope
