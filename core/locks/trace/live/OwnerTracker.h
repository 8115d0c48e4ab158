#pragma once

#include "core/locks/inspect/Inspector.h"
#include "core/locks/trace/TraceResult.h"
#include "core/locks/trace/live/ClientList.h"

namespace lockscope::trace {

/// Reports the clients of each lock to an inspector, and then tracks whether they are still connected. It sends CLIENT
/// LIST only while some lock has a known client.
class OwnerTracker : public QObject {
    Q_OBJECT

public:
    /// `inspector` must outlive the tracker.
    explicit OwnerTracker(Inspector& inspector);

    /// `result` must come from a live trace of the inspector's deployment.
    void applyTraceResult(const TraceResult& result);
    /// Reports the clients whose name or host matches a holder of the lock `id`, without a trace.
    void guessHolders(const LockId& id, const Callback<ClientList>& callback);

private:
    QList<RecordPtr> getRecordsWithParticipants() const;
    void checkConnections();
    void onClients(const ClientList& clients);

    Inspector& m_inspector;
    QSet<DatabaseKey> m_reportedKeys; ///< Keys last reported with waiters or findings, which may have to be cleared.
    QTimer m_checkTimer;
};

} // namespace lockscope::trace
