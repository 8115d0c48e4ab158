#pragma once

#include "core/locks/report/Reports.h"

#include <QJsonObject>

namespace lockscope {

/// The events of a source in the order of `lockscope-cli watch`: "present" for each lock that the initial scan finds;
/// then "ready", the findings so far, and the deferred events of those locks; then each event as it occurs.
class EventStream : public QObject {
    Q_OBJECT

public:
    EventStream(const LockSource& source, bool includesPossible);

    /// Emits the events that are deferred until "ready". Call it if the watch ends before "ready".
    void flush();

    /// Announces all locks again, as at the start. Call it after the InspectionState has been restored.
    void restart();

signals:
    void eventEmitted(const QJsonObject& event);

private:
    bool isShown(const LockRecord& record) const;
    void onObserved(const Observation& observation);
    void onRecordChanged(const LockId& id);
    void announcePendingLocks();
    void onEvent(const Event& event);
    void emitReady(const Observation& observation);
    void emitServerFindings(const Observation& observation);
    void emitEvent(Event event, const LockRecord* record = nullptr);

    const LockSource& m_source;
    bool m_includesPossible;
    bool m_isReady = false;
    Timestamp m_timestamp;         ///< The timestamp for the events that this class creates.
    QSet<LockId> m_pendingLocks;   ///< Changed since the last announcePendingLocks().
    QSet<LockId> m_announcedLocks; ///< A lock stays in this set until it is gone.
    QList<QJsonObject> m_deferredEvents;
    ServerFindingTracker m_serverFindingTracker;
};

} // namespace lockscope
