#pragma once

#include "core/locks/alert/Alert.h"
#include "core/locks/report/Reports.h"

#include <QTimer>

namespace lockscope {

/// Derives alerts from the events of a live LockSource.
class AlertMonitor : public QObject {
    Q_OBJECT

public:
    /// The maximum number of finding alerts per batch. Further findings are only counted.
    static constexpr qsizetype maxBatchSize = 100;

    /// `source` must outlive the monitor.
    AlertMonitor(const LockSource& source, QString connectionName);

    void setConnectionName(const QString& name) { m_connectionName = name; }

    /// Returns the number of locks that need attention plus the number of unreachable masters.
    qsizetype countActiveIssues() const;

    /// A pinned lock raises one alert, when it is freed or its owner changes, and is then unpinned.
    bool isPinned(const LockId& id) const { return m_pinnedLocks.contains(id); }
    void setPinned(const LockId& id, bool isPinned);

signals:
    /// Emitted at most once every 300 ms.
    void alertsRaised(const QList<lockscope::Alert>& alerts);

private:
    void onEvent(const Event& event);
    void onObserved(const Observation& observation);
    void queueAlert(Alert alert);
    void flushAlerts();

    const LockSource& m_source;
    QString m_connectionName;
    QSet<LockId> m_pinnedLocks;
    QSet<QByteArray>
        m_downAddresses; ///< Keyed by address, so a server with several watched databases raises one alert.
    ServerFindingTracker m_serverFindingTracker;
    QList<Alert> m_pendingAlerts;
    qsizetype m_droppedCount = 0;
    QTimer m_flushTimer;
};

} // namespace lockscope
