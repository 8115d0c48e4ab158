#include "ui/trace/LaneView.h"

#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lockscope {
namespace {

constexpr Micros minVisibleDuration = 1ms;
/// The number of horizontal scroll bar steps in the whole timeline.
constexpr int scrollStepCount = 10'000'000;

Micros computeTickInterval(Micros minInterval)
{
    for (Micros tick = 100us;; tick *= 10) {
        for (const int multiple : {1, 2, 5}) {
            if (tick * multiple >= minInterval)
                return tick * multiple;
        }
    }
}

} // namespace

LaneView::LaneView(QWidget* parent)
    : QAbstractScrollArea(parent)
{
    setObjectName("laneView");
    setAccessibleName(Tr::tr("Timeline"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void LaneView::setResult(std::shared_ptr<const trace::TraceResult> result, const QString& filter)
{
    const std::optional<trace::TimelineSpan> previousSpan =
        getSelectedSpan() ? std::optional(*getSelectedSpan()) : std::nullopt;
    if (result->startTime != m_result->startTime)
        m_visibleDuration.reset();
    m_result = std::move(result);
    m_rows.clear();
    m_selectedIndex = -1;
    m_origin = m_result->evictedSpanCount > 0 && !m_result->spans.isEmpty() ? m_result->spans.first().endTime
                                                                            : m_result->startTime;
    for (const trace::TimelineLane& lane : trace::buildTimelineLanes(*m_result, filter)) {
        for (QString label = lane.label; const QList<qsizetype>& spanIndexes : lane.rows) {
            m_rows += Row{std::exchange(label, {}), spanIndexes};
            for (const qsizetype index : spanIndexes) {
                const trace::TimelineSpan& timelineSpan = m_result->spans.at(index);
                if (previousSpan && timelineSpan.request.startTime == previousSpan->request.startTime
                    && timelineSpan.key == previousSpan->key
                    && timelineSpan.request.actor == previousSpan->request.actor)
                    m_selectedIndex = index;
            }
        }
    }
    setVisibleRange(m_visibleStart, getVisibleDuration());
    emit selectionChanged();
}

const trace::TimelineSpan* LaneView::getSelectedSpan() const
{
    return m_selectedIndex < 0 ? nullptr : &m_result->spans.at(m_selectedIndex);
}

QRect LaneView::getSpanRect(qsizetype index) const
{
    return getSpanRect(m_result->spans.at(index), findRow(index));
}

void LaneView::zoomBy(double factor)
{
    const QRect visibleRect = getSelectedSpan() ? getSpanRect(m_selectedIndex) & getPlotRect() : QRect();
    zoomAt((visibleRect.isEmpty() ? getPlotRect() : visibleRect).center().x(), factor);
}

void LaneView::zoomToFit()
{
    setVisibleRange(m_origin, getTotalDuration());
}

bool LaneView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* helpEvent = static_cast<QHelpEvent*>(event);
    const qsizetype index = findSpanAt(helpEvent->pos());
    QToolTip::showText(
        helpEvent->globalPos(),
        index < 0 ? QString() : formatPlainToolTip(describeTimelineSpan(m_result->spans.at(index), *m_result)), this);
    return true;
}

void LaneView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), getTheme().surface);
    if (m_rows.isEmpty()) {
        painter.setPen(getTheme().muted);
        return painter.drawText(viewport()->rect(), Qt::AlignCenter, Tr::tr("No hold or wait to show."));
    }
    paintAxis(painter);

    const QRect plotRect = getPlotRect();
    const int firstRow = verticalScrollBar()->value() / getRowHeight();
    for (int row = firstRow; row < m_rows.size() && row <= firstRow + plotRect.height() / getRowHeight() + 1; ++row) {
        const int top = plotRect.top() + row * getRowHeight() - verticalScrollBar()->value();
        if (const QString& label = m_rows.at(row).label; !label.isEmpty()) {
            painter.setClipRect(0, plotRect.top(), viewport()->width(), plotRect.height());
            painter.fillRect(0, top, viewport()->width(), 1, getTheme().border);
            painter.setPen(getTheme().text);
            painter.drawText(QRect(4, top, getLabelWidth() - 12, getRowHeight()), Qt::AlignVCenter,
                             fontMetrics().elidedText(label, Qt::ElideMiddle, getLabelWidth() - 12));
        }
        painter.setClipRect(plotRect);
        QRect previousRect;
        for (const qsizetype index : m_rows.at(row).spanIndexes) {
            const trace::TimelineSpan& timelineSpan = m_result->spans.at(index);
            if (const QRect area = getSpanRect(timelineSpan, row);
                area.intersects(plotRect) && std::exchange(previousRect, area) != area)
                paintSpan(painter, timelineSpan, area);
        }
    }
    if (getSelectedSpan()) {
        painter.setPen(QPen(getTheme().text, 2));
        painter.drawRect(getSpanRect(m_selectedIndex).adjusted(-1, -1, 1, 1));
    }
}

void LaneView::paintAxis(QPainter& painter) const
{
    const QRect plotRect = getPlotRect();
    const int tickLabelWidth = fontMetrics().horizontalAdvance("00:00:00.000") * 3 / 2;
    const Micros tick =
        std::max<Micros>(computeTickInterval(getVisibleDuration() * tickLabelWidth / plotRect.width()), 1ms);
    for (Micros time = (m_visibleStart / tick + 1) * tick; time < m_visibleStart + getVisibleDuration(); time += tick) {
        const int x = int(mapTimeToX(time));
        painter.fillRect(x, plotRect.top(), 1, plotRect.height(), getTheme().panel);
        painter.setPen(getTheme().muted);
        painter.drawText(QRect(x - tickLabelWidth / 2, 0, tickLabelWidth, plotRect.top()), Qt::AlignCenter,
                         QDateTime::fromMSecsSinceEpoch(floor<Millis>(time).count())
                             .toString(tick < 1s ? "HH:mm:ss.zzz" : "HH:mm:ss"));
    }
}

void LaneView::paintSpan(QPainter& painter, const trace::TimelineSpan& timelineSpan, const QRect& area) const
{
    const trace::LockRequest& request = timelineSpan.request;
    QRect holdRect = area;
    holdRect.setLeft(request.heldSince
                         ? std::clamp(int(mapTimeToX(timelineSpan.waitEndTime)), area.left(), area.right() - 1)
                         : area.right() + 1);
    const QRect waitRect(area.topLeft(), QPoint(holdRect.left() - 1, area.bottom()));
    // A wait is drawn as an outline, so that it differs from a hold without relying on color.
    if (request.refusalCount > 0 && !waitRect.isEmpty()) {
        painter.fillRect(waitRect, getTheme().warningBackground);
        painter.setPen(getTheme().warning);
        painter.drawRect(waitRect.adjusted(0, 0, -1, -1));
    }
    const bool isLost = request.endReason == trace::LockRequest::EndReason::Expired
                        || request.endReason == trace::LockRequest::EndReason::Removed;
    if (request.heldSince)
        painter.fillRect(holdRect, isLost                     ? getTheme().danger
                                   : request.isPresumedHeld() ? getTheme().muted
                                                              : getTheme().accent);

    for (const auto& [partRect, color] : {std::pair(holdRect, getTheme().surface), {waitRect, getTheme().text}}) {
        const QRect textRect =
            (partRect & getPlotRect().adjusted(0, -getRowHeight(), 0, getRowHeight())).adjusted(4, 0, -4, 0);
        if (partRect.isEmpty() || textRect.width() < 40)
            continue;
        const QString key = formatLockName(timelineSpan.key);
        const QString fullLabel = key + " · " + formatLabel(Participant{request.owner});
        const bool isThreadShown = request.isThread && fontMetrics().horizontalAdvance(fullLabel) <= textRect.width();
        painter.setPen(color);
        return painter.drawText(
            textRect, Qt::AlignVCenter,
            fontMetrics().elidedText(isThreadShown ? fullLabel : key, Qt::ElideMiddle, textRect.width()));
    }
}

void LaneView::resizeEvent(QResizeEvent*)
{
    setVisibleRange(m_visibleStart, getVisibleDuration());
}

void LaneView::wheelEvent(QWheelEvent* event)
{
    const double wheelSteps = event->angleDelta().y() / 120.0;
    if (event->modifiers() & Qt::ControlModifier)
        zoomAt(event->position().x(), std::pow(1.5, wheelSteps));
    else if (event->modifiers() & Qt::ShiftModifier)
        setVisibleRange(m_visibleStart - round<Micros>(getVisibleDuration() * wheelSteps / 10), getVisibleDuration());
    else
        QAbstractScrollArea::wheelEvent(event);
}

void LaneView::mousePressEvent(QMouseEvent* event)
{
    selectSpan(findSpanAt(event->position().toPoint()));
}

void LaneView::mouseDoubleClickEvent(QMouseEvent*)
{
    if (const trace::TimelineSpan* timelineSpan = getSelectedSpan()) {
        const Micros length = std::max(timelineSpan->endTime - timelineSpan->request.startTime, minVisibleDuration);
        setVisibleRange(timelineSpan->request.startTime - length / 2, length * 2);
    }
}

void LaneView::keyPressEvent(QKeyEvent* event)
{
    const int horizontalStep = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    const int verticalStep = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (m_rows.isEmpty() || (horizontalStep == 0 && verticalStep == 0))
        return QAbstractScrollArea::keyPressEvent(event);

    const int row =
        std::clamp(getSelectedSpan() ? findRow(m_selectedIndex) + verticalStep : 0, 0, int(m_rows.size()) - 1);
    const QList<qsizetype>& spanIndexes = m_rows.at(row).spanIndexes;
    const Micros time = getSelectedSpan() ? getSelectedSpan()->request.startTime : m_visibleStart;
    const auto getDistance = [&](qsizetype index) { return abs(m_result->spans.at(index).request.startTime - time); };
    const qsizetype position = getSelectedSpan() && verticalStep == 0
                                   ? spanIndexes.indexOf(m_selectedIndex) + horizontalStep
                                   : std::ranges::min_element(spanIndexes, {}, getDistance) - spanIndexes.begin();
    selectSpan(spanIndexes.at(std::clamp<qsizetype>(position, 0, spanIndexes.size() - 1)));

    const int top = row * getRowHeight();
    verticalScrollBar()->setValue(
        std::min(top, std::max(verticalScrollBar()->value(), top + getRowHeight() - getPlotRect().height())));
    if (!getSpanRect(m_selectedIndex).intersects(getPlotRect()))
        setVisibleRange(getSelectedSpan()->request.startTime - getVisibleDuration() / 2, getVisibleDuration());
}

void LaneView::scrollContentsBy(int dx, int)
{
    if (dx != 0)
        m_visibleStart =
            m_origin + round<Micros>(getTotalDuration() * (double(horizontalScrollBar()->value()) / scrollStepCount));
    viewport()->update();
}

int LaneView::getRowHeight() const
{
    return fontMetrics().height() + 10;
}

int LaneView::getLabelWidth() const
{
    return fontMetrics().horizontalAdvance("255.255.255.255:65535") + 8;
}

QRect LaneView::getPlotRect() const
{
    return {getLabelWidth(), getRowHeight(), std::max(viewport()->width() - getLabelWidth() - 4, 1),
            viewport()->height() - getRowHeight()};
}

Micros LaneView::getTotalDuration() const
{
    return std::max(m_result->endTime - m_origin, minVisibleDuration);
}

/// The result is clamped to one plot width beyond each edge, to avoid coordinate overflow in QPainter.
double LaneView::mapTimeToX(Micros time) const
{
    const QRect plotRect = getPlotRect();
    return plotRect.left()
           + plotRect.width()
                 * std::clamp(double((time - m_visibleStart).count()) / double(getVisibleDuration().count()), -1.0,
                              2.0);
}

Micros LaneView::mapXToTime(double x) const
{
    return m_visibleStart + round<Micros>(getVisibleDuration() * ((x - getPlotRect().left()) / getPlotRect().width()));
}

QRect LaneView::getSpanRect(const trace::TimelineSpan& timelineSpan, int row) const
{
    const int left = int(mapTimeToX(timelineSpan.request.startTime));
    const int top = getPlotRect().top() + row * getRowHeight() - verticalScrollBar()->value();
    return {left, top + 4, std::max(int(mapTimeToX(timelineSpan.endTime)) - left - 1, 2), getRowHeight() - 7};
}

qsizetype LaneView::findSpanAt(QPoint point) const
{
    constexpr int hitTolerance = 6;
    const int row = (point.y() - getPlotRect().top() + verticalScrollBar()->value()) / getRowHeight();
    const QList<qsizetype> spanIndexes =
        getPlotRect().contains(point) ? m_rows.value(row).spanIndexes : QList<qsizetype>();
    const auto getDistance = [&](qsizetype index) {
        const QRect area = getSpanRect(m_result->spans.at(index), row);
        return std::max({area.left() - point.x(), point.x() - area.right(), 0});
    };
    const auto nearest = std::ranges::min_element(spanIndexes, {}, getDistance);
    return nearest != spanIndexes.end() && getDistance(*nearest) <= hitTolerance ? *nearest : -1;
}

int LaneView::findRow(qsizetype index) const
{
    return int(std::ranges::find_if(m_rows, [index](const Row& row) { return row.spanIndexes.contains(index); })
               - m_rows.begin());
}

void LaneView::setVisibleRange(Micros start, Micros duration)
{
    m_visibleDuration =
        duration < getTotalDuration() ? std::optional(std::max(duration, minVisibleDuration)) : std::nullopt;
    const Micros clampedStart = std::clamp(start, m_origin, m_origin + getTotalDuration() - getVisibleDuration());
    const auto toScrollSteps = [this](Micros interval) {
        return int(double(interval.count()) / double(getTotalDuration().count()) * scrollStepCount);
    };
    horizontalScrollBar()->setRange(0, toScrollSteps(getTotalDuration() - getVisibleDuration()));
    horizontalScrollBar()->setPageStep(toScrollSteps(getVisibleDuration()));
    horizontalScrollBar()->setSingleStep(toScrollSteps(getVisibleDuration()) / 20 + 1);
    horizontalScrollBar()->setValue(toScrollSteps(clampedStart - m_origin));
    m_visibleStart = clampedStart; // Assigned last, because the scroll bar sets a rounded value.
    verticalScrollBar()->setRange(0, std::max(int(m_rows.size()) * getRowHeight() - getPlotRect().height(), 0));
    verticalScrollBar()->setPageStep(getPlotRect().height());
    verticalScrollBar()->setSingleStep(getRowHeight());
    viewport()->update();
}

void LaneView::zoomAt(double x, double factor)
{
    const Micros anchorTime = mapXToTime(x);
    const Micros duration = std::max(round<Micros>(getVisibleDuration() / factor), minVisibleDuration);
    setVisibleRange(
        anchorTime
            - round<Micros>(duration
                            * (double((anchorTime - m_visibleStart).count()) / double(getVisibleDuration().count()))),
        duration);
}

void LaneView::selectSpan(qsizetype index)
{
    m_selectedIndex = index;
    viewport()->update();
    emit selectionChanged();
}

} // namespace lockscope
