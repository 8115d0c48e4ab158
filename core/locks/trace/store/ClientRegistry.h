#pragma once

#include "core/locks/inspect/clients/Client.h"
#include "core/locks/trace/live/ClientList.h"
#include "core/locks/trace/store/LockRequest.h"

#include <QCache>

namespace lockscope::trace {

/// Stores information about the connections in a trace and the processes that use them.
class ClientRegistry {
public:
    static constexpr qsizetype maxEntries = 20'000;

    /// Returns the id that identifies the connection from `address` to `server` in all other functions. A host can use
    /// one source port for connections to several servers: the first has the id `address`, and the others
    /// "address@host/port". `server` is empty for a capture file.
    QString resolveConnectionId(const QString& address, const QString& server);

    /// Merges `client` into the entry for its address.
    void updateClient(const Client& client);
    /// Registers each client of `clientList`, which was requested at `time`. A client that is not listed has
    /// disconnected.
    void setClientList(const ClientList& clientList, Micros time);
    /// Associates the client of `operation` with the process that its owner names. `operation` must have an owner.
    void recordOwnerUse(const LockOperation& operation);
    void markShared(const QString& address);

    bool isOwnConnection(const QString& address) const;
    /// Returns whether the connection has carried more than one thread, so that it cannot identify a thread.
    bool isShared(const QString& address) const;
    /// Returns whether every known connection of `request`, and the latest connection of its process, is closed.
    bool isDisconnected(const LockRequest& request) const;
    bool hasProxy() const { return m_hasProxy; }

    Client getClient(const QString& address, Micros seenAt) const;
    /// Returns the owner of `request` with its connections or, if it has none, the connection that its process last
    /// used for another lock.
    Participant getParticipant(const LockRequest& request) const;

private:
    struct Entry {
        Client client;
        QByteArray process; ///< The latest process that used the connection.
        QByteArray previousProcess;
        bool isShared = false;
    };

    Entry& getOrCreateEntry(const QString& address);

    QCache<QString, Entry> m_entries{maxEntries};
    QCache<QByteArray, std::pair<QString, Micros>> m_latestUseByProcess{maxEntries};
    ClientList m_clientList;
    std::optional<Micros> m_listedAt; ///< Empty for a capture file.
    bool m_hasProxy = false;
};

} // namespace lockscope::trace
