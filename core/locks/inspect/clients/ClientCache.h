#pragma once

#include "core/locks/inspect/LockRecord.h"

#include <QCache>

namespace lockscope {

/// Caches the clients of known processes and owners. A client that was discovered for one lock therefore appears on
/// every lock whose token identifies the same process.
class ClientCache {
public:
    static constexpr qsizetype maxEntries = 10'000;
    static constexpr qsizetype maxClients = 8;

    void addParticipants(const QByteArray& key, const LockParticipants& participants);
    /// `owner` may be an owner token or a process id.
    QList<Client> findClients(const QByteArray& owner) const;

    /// Returns the participants of `record`, which succeeds `before`: its holders with their currently known clients,
    /// and the waiters and findings that are still valid. Returns null if there are none.
    std::shared_ptr<const LockParticipants> computeParticipants(const LockRecord& record, const LockRecord* before,
                                                                Timestamp timestamp) const;

    using Entries = QHash<QByteArray, QList<Client>>;
    Entries getEntries() const;
    void assign(const Entries& entries);

private:
    QCache<QByteArray, QList<Client>> m_clients{maxEntries};
};

} // namespace lockscope
