#pragma once

#include "core/locks/inspect/history/Event.h"

#include <QWidget>

namespace lockscope {

/// Plots a lock's TTL over time. Watchdog renewals form a sawtooth, and a dead holder's TTL falls to zero. Count and
/// owner changes, outages, failovers and Lockscope's own writes are marked on the same axis.
class LeasePlot : public QWidget {
    Q_OBJECT

public:
    explicit LeasePlot(QWidget* parent = nullptr);

    /// `lastReadTime` is the time of the latest read. The line is not drawn past it.
    void setEvents(const QList<Event>& events, Instant lastReadTime, Instant end, const QString& endLabel);

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Scale;

    void paintAxes(QPainter& painter, const Scale& scale) const;
    void paintOutages(QPainter& painter, const Scale& scale) const;
    void paintLease(QPainter& painter, const Scale& scale) const;
    void paintEventMarkers(QPainter& painter, const Scale& scale) const;

    QList<Event> m_events;
    Instant m_lastReadTime;
    Instant m_end;
    QString m_endLabel;
};

} // namespace lockscope
