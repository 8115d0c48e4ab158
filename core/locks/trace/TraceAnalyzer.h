#pragma once

#include "core/locks/trace/capture/CaptureReader.h"
#include "core/locks/trace/store/TraceStore.h"

#include <map>

namespace lockscope::trace {

/// Combines the MONITOR lines of any number of servers into one TraceResult.
class TraceAnalyzer {
public:
    static constexpr qsizetype maxScripts = 200;

    /// The `lockSetSize` members of a Redlock set store the same locks, and are tracked separately.
    explicit TraceAnalyzer(const LockRules& rules = {}, int lockSetSize = 1);
    ~TraceAnalyzer();

    /// Adds a server that belongs to `keyspace`, and returns the reader for its lines. `address` is the value for
    /// Client::server.
    CaptureReader& addServer(int keyspace = 0, Micros clockOffset = {}, const QString& address = {});
    void updateClient(const Client& client) { m_clientRegistry.updateClient(client); }
    /// See ClientRegistry::setClientList().
    void setClientList(const ClientList& list, Micros time) { m_clientRegistry.setClientList(list, time); }
    /// Queues `state`, which was read at `time`. `keyspace` is that of the server that was read, while `key.keyspace`
    /// is the first keyspace of its Redlock set.
    void applySnapshot(const DatabaseKey& key, int keyspace, LockState state, Micros time, Micros latency = {});

    /// Applies the queued updates up to `time`. Updates are queued because the lines of several servers do not arrive
    /// in timestamp order.
    void applyPendingUpTo(Micros time);
    /// Flushes the readers and applies the queued updates. Call it after the last line.
    void finish();

    TraceResult buildResult();
    /// Returns the sum of CaptureValidator::getLostLineCount() over all servers.
    qint64 getLostLineCount() const;
    /// Returns UntracedLockDetector::getLockNames() of all servers, sorted and without duplicates.
    QByteArrayList getUntracedLockNames() const;

private:
    class SetMember;
    class ServerSink;

    void applyOperation(SetMember& member, const LockOperation& operation);
    void recordScriptUse(const LockOperation& operation);
    std::optional<Micros> getStartTime() const;

    ClientRegistry m_clientRegistry;
    std::vector<std::unique_ptr<SetMember>> m_members;
    std::vector<std::unique_ptr<ServerSink>> m_servers;
    std::multimap<Micros, std::function<void()>> m_pendingUpdates;
    QCache<QByteArray, QByteArray> m_scriptSources{2 * 1024 * 1024}; ///< By SHA-1. The capacity is in bytes.
    QMap<QByteArray, ScriptUsage> m_scripts;
    CapturedCommandPtr m_latestScriptCommand;
    bool m_hasOmittedScripts = false;
};

} // namespace lockscope::trace
