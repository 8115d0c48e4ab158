#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

namespace lockscope {

/// One client connection to a server. Unknown members are empty.
struct Client {
    /// In ascending order of evidence that the client is alive.
    enum class Presence {
        Disconnected, ///< The connection is closed, but its process may still be running.
        Unknown,
        SameNameConnected, ///< The connection is closed, but another one from the same host has the same name.
        Connected,
    };

    /// The address as the server reports it. Behind a proxy or NAT, it differs from the process's own address.
    QString address;
    QByteArray name;
    QByteArray library;
    QString server;
    qint64 id = 0; ///< The server's client id, which unlike an address is never reused.
    /// The client was matched by its name, and was not observed sending commands for the owner.
    bool isInferred = false;
    qint64 discoveredEpochMs = 0;
    Presence presence = Presence::Unknown;
    qint64 checkedEpochMs = 0; ///< When `presence` was determined.

    bool operator==(const Client&) const = default;
};

/// An owner and the connections that act for it, the most recent first.
struct Participant {
    QByteArray owner; ///< Empty for a client that sent no token.
    QList<Client> clients;

    bool operator==(const Participant&) const = default;
};

/// Returns `address` without its port.
QString extractHost(const QString& address);

/// Returns a client name such as "billing-2", or else the address, with a question mark if the client is inferred.
/// Empty if `clients` is empty.
QString formatClientLabel(const QList<Client>& clients);
/// Returns text such as "billing-2 at 10.0.3.7:51122 (redis-py 8.0.0)".
QString describeClient(const Client& client);
/// Returns text such as "8743c9c0… thread 57 (billing-2)".
QString formatLabel(const Participant& participant);
/// Describes the first client, and how and when it was discovered. Empty if `clients` is empty.
QString formatClientOrigin(const QList<Client>& clients);
Client::Presence getPresence(const QList<Client>& clients);
/// Describes whether any of `clients` is still connected, and what that implies. Empty if `clients` is empty.
QString formatPresence(const QList<Client>& clients);

} // namespace lockscope
