#pragma once

#include "core/lab/BlockingServer.h"

#include <QMap>

#include <deque>

namespace lockscope::lab {

/// One key, with the lab's metadata about the clients that wrote it.
struct ModelKey {
    QByteArray type;
    QByteArray dump;
    QMap<QByteArray, QByteArray> fields; ///< The fields or members. A string has one field with an empty name.
    qint64 leaseMs = 0;                  ///< The TTL as it was set. 0 if the key does not expire.

    int leaseOrder = 0;                   ///< The rank of the lease: a lease that was set later has a higher rank.
    bool isRenewed = false;               ///< Whether `renew` was the last function to set the lease.
    uint writerMask = 0;                  ///< One bit for each client that has modified the key.
    QMap<QByteArray, int> writersByField; ///< The client that wrote each field.

    bool operator==(const ModelKey&) const = default;
};

struct ModelKeyspace : QMap<QByteArray, ModelKey> { };

size_t qHash(const ModelKeyspace& keys, size_t seed = 0);

/// The replies and the effects of a list of commands.
struct CommandResult {
    Replies replies;
    ModelKeyspace keys;              ///< The keys after the commands, without the lab's metadata.
    QByteArrayList keysWithNewLease; ///< The keys whose TTL the commands set.
};

/// Runs commands on the private server against any given keyspace, as if no time passed. Each result is computed once
/// and cached.
class CommandCache {
public:
    explicit CommandCache(BlockingServer& server)
        : m_server(server)
    {
    }

    /// Returns one shared address for all equal keyspaces, so that states are small and fast to compare.
    const ModelKeyspace* internKeyspace(ModelKeyspace keys);

    /// Runs `commands` atomically against `keys`. `line` is the source line to report in an error.
    const CommandResult& executeCommands(const ModelKeyspace* keys, const QList<Command>& commands, int line);

private:
    CommandResult runOnServer(const ModelKeyspace& keys, const QList<Command>& commands, bool& isWithinOneMs);

    BlockingServer& m_server;
    std::deque<ModelKeyspace> m_keyspaces;
    QHash<ModelKeyspace, const ModelKeyspace*> m_internedKeyspaces;
    QHash<std::pair<const ModelKeyspace*, QList<Command>>, const CommandResult*> m_resultsByKeyspace;
    QHash<QList<Command>, const CommandResult*> m_resultsByCommands;
    std::deque<CommandResult> m_results;
};

} // namespace lockscope::lab
