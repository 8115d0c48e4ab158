#pragma once

#include "core/locks/record/read/RecordingHistogram.h"

#include <QWidget>

namespace lockscope {

/// Plots the held locks, waiters, findings and failovers of a whole recording, with a draggable cursor.
class RecordingTimeline : public QWidget {
    Q_OBJECT

public:
    explicit RecordingTimeline(QWidget* parent = nullptr);

    /// `cursorEpochMs` is nullopt while the live state is shown.
    void setHistogram(const RecordingHistogram& histogram, std::optional<qint64> cursorEpochMs);

    QSize sizeHint() const override;

signals:
    void timeSelected(qint64 epochMs);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF getPlotRect() const;
    double mapTimeToX(qint64 epochMs) const;
    qint64 mapXToTime(double x) const;
    QString formatToolTip(double x) const;
    void paintCounts(QPainter& painter) const;
    void paintMarkers(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    RecordingHistogram m_histogram;
    std::optional<qint64> m_cursorEpochMs;
};

} // namespace lockscope
