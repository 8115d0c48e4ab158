#pragma once

#include "core/base/Callback.h"
#include "core/locks/inspect/clients/Client.h"

#include <QHash>
#include <QSet>

namespace lockscope {

class Deployment;

namespace trace {

/// The merged CLIENT LIST replies of the masters of a deployment.
struct ClientList {
    QMultiHash<QString, Client> clients; ///< Keyed by client address.
    QSet<QString> servers;               ///< The addresses of the servers that replied.
    bool isComplete = true;              ///< Every master replied.
    bool isDenied = false;
    qint64 epochMs = 0;

    /// Returns the connection from `address` to `server`, or to any server if `server` is empty. Returns null if there
    /// is none.
    const Client* findClient(const QString& address, const QString& server) const;
    /// Returns `client` with its presence updated, and with its name if that was unknown.
    Client resolvePresence(Client client) const;
    /// Returns the clients whose name or host occurs in `owner`, or whose name contains its process id. They are marked
    /// as guesses.
    QList<Client> findClientsMatchingOwner(const QByteArray& owner) const;
    /// Describes the number, hosts and names of the clients, excluding Lockscope's own.
    QString formatSummary() const;
};

QList<Client> parseClientList(const QByteArray& text, const QString& server, qint64 epochMs);

void listClients(const Deployment& deployment, const Callback<ClientList>& callback);

} // namespace trace

} // namespace lockscope
