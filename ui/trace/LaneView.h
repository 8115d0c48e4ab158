#pragma once

#include "core/locks/trace/TimelineLane.h"

#include <QAbstractScrollArea>

namespace lockscope {

/// The trace timeline, with a lane of waits and holds for each client. Ctrl+wheel zooms, Shift+wheel pans, and a click
/// or an arrow key selects a span.
class LaneView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit LaneView(QWidget* parent = nullptr);

    void setResult(std::shared_ptr<const trace::TraceResult> result, const QString& filter);
    /// Returns null if no span is selected.
    const trace::TimelineSpan* getSelectedSpan() const;
    /// Returns viewport coordinates. `index` is an index into the timeline spans of the TraceResult.
    QRect getSpanRect(qsizetype index) const;

    /// Zooms around the selection if it is visible, and otherwise around the center.
    void zoomBy(double factor);
    void zoomToFit();

signals:
    void selectionChanged();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    struct Row {
        QString label; ///< Set only on the first row of a lane.
        QList<qsizetype> spanIndexes;
    };

    int getRowHeight() const;
    int getLabelWidth() const;
    QRect getPlotRect() const;
    Micros getTotalDuration() const;
    Micros getVisibleDuration() const { return m_visibleDuration.value_or(getTotalDuration()); }
    double mapTimeToX(Micros time) const;
    Micros mapXToTime(double x) const;
    QRect getSpanRect(const trace::TimelineSpan& timelineSpan, int row) const;
    /// Returns -1 if there is no span at `point`.
    qsizetype findSpanAt(QPoint point) const;
    int findRow(qsizetype index) const;
    void setVisibleRange(Micros start, Micros duration);
    void zoomAt(double x, double factor);
    void selectSpan(qsizetype index);
    void paintAxis(QPainter& painter) const;
    void paintSpan(QPainter& painter, const trace::TimelineSpan& timelineSpan, const QRect& area) const;

    std::shared_ptr<const trace::TraceResult> m_result = std::make_shared<const trace::TraceResult>();
    QList<Row> m_rows;
    qsizetype m_selectedIndex = -1;
    Micros m_origin{};                       ///< The start of the whole timeline.
    Micros m_visibleStart{};                 ///< The start of the visible range.
    std::optional<Micros> m_visibleDuration; ///< If nullopt, the whole timeline is visible, even as it grows.
};

} // namespace lockscope
