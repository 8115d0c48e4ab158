#include "ui/locks/LeasePlot.h"

#include "core/base/Tr.h"
#include "ui/common/Theme.h"

#include <QPainter>
#include <QPainterPath>

#include <array>

namespace lockscope {

struct LeasePlot::Scale {
    QRectF area;
    Instant start;
    Millis span;
    Millis maxTtl;

    double mapTimeToX(Instant time) const
    {
        return area.left() + area.width() * double((time - start).count()) / double(span.count());
    }
    /// A `ttl` of nullopt, which means no expiry, maps to the top edge.
    double mapTtlToY(std::optional<Millis> ttl) const
    {
        return area.bottom() - area.height() * double(ttl.value_or(maxTtl).count()) / double(maxTtl.count());
    }
};

namespace {

/// Returns the shortest predefined span that covers `historyLength` or ten times `lease` (at least 30 s), whichever is
/// less.
Millis computeTimeSpan(Millis historyLength, Millis lease)
{
    constexpr std::array<Millis, 8> spans{10s, 30s, 1min, 2min, 5min, 15min, 1h, 6h};
    const auto* span = std::ranges::lower_bound(spans, std::min(historyLength, std::max<Millis>(lease * 10, 30s)));
    return span == spans.end() ? spans.back() : *span;
}

QString formatEventMarker(const Event& event)
{
    switch (event.kind) {
    case Event::Kind::CountChanged:
        return Tr::tr("count %1").arg(formatTotalCount(event.holders).value_or("?"));
    case Event::Kind::OwnerChanged:
        return Tr::tr("new owner");
    case Event::Kind::Written:
        return Tr::tr("our write");
    case Event::Kind::Failover:
        return Tr::tr("failover");
    default:
        return {};
    }
}

} // namespace

LeasePlot::LeasePlot(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(Tr::tr("Lease over time"));
    setAccessibleDescription(Tr::tr("The Timeline tab shows the same as text."));
}

void LeasePlot::setEvents(const QList<Event>& events, Instant lastReadTime, Instant end, const QString& endLabel)
{
    m_events = events;
    m_lastReadTime = lastReadTime;
    m_end = end;
    m_endLabel = endLabel;
    update();
}

QSize LeasePlot::minimumSizeHint() const
{
    return QSize(12, 7) * fontMetrics().height();
}

void LeasePlot::paintEvent(QPaintEvent*)
{
    Millis maxTtl = 0ms;
    for (const Event& event : std::as_const(m_events))
        maxTtl = std::max(maxTtl, event.hasLeaseInfo() ? event.ttl.value_or(0ms) : 0ms);
    maxTtl = maxTtl > 0ms ? std::chrono::ceil<std::chrono::seconds>(maxTtl) : Millis::max();
    const Millis span =
        computeTimeSpan(m_events.isEmpty() ? 0ms : m_end - m_events.first().time, std::min<Millis>(maxTtl, 1h));

    QPainter painter(this);
    painter.setFont(scaleFont(font(), 0.88));
    const int emSize = painter.fontMetrics().height();
    const Scale scale{QRectF(rect()).adjusted(3.4 * emSize, emSize / 2.0, -2, -1.4 * emSize), m_end - span, span,
                      maxTtl};

    paintAxes(painter, scale);
    painter.setClipRect(scale.area.adjusted(0, -2, 2, 2));
    painter.setRenderHint(QPainter::Antialiasing);
    paintOutages(painter, scale);
    paintLease(painter, scale);
    paintEventMarkers(painter, scale);
}

void LeasePlot::paintAxes(QPainter& painter, const Scale& scale) const
{
    const QRectF& area = scale.area;
    painter.setPen(getTheme().border);
    painter.drawPolyline(QPolygonF({area.topLeft(), area.bottomLeft(), area.bottomRight()}));

    const double emSize = painter.fontMetrics().height();
    const QRectF yLabelRect(0, area.top() - emSize / 2, area.left() - 6, area.height() + emSize);
    const QRectF xLabelRect(area.left(), area.bottom() + 3, area.width(), emSize);
    painter.setPen(getTheme().muted);
    painter.drawText(yLabelRect, Qt::AlignRight | Qt::AlignTop,
                     scale.maxTtl == Millis::max() ? "∞" : formatDuration(scale.maxTtl));
    painter.drawText(yLabelRect, Qt::AlignRight | Qt::AlignBottom, "0");
    painter.drawText(xLabelRect, Qt::AlignLeft, "−" + formatDuration(scale.span));
    painter.drawText(xLabelRect, Qt::AlignRight, m_endLabel);
}

void LeasePlot::paintOutages(QPainter& painter, const Scale& scale) const
{
    double nextFreeX = 0;
    const auto paintBand = [&](Instant from, Instant to, const QString& text) {
        const QRectF band(QPointF(std::max(scale.mapTimeToX(from), scale.area.left()), scale.area.top()),
                          QPointF(scale.mapTimeToX(to), scale.area.bottom()));
        if (band.width() <= 0)
            return;
        painter.fillRect(band, QBrush(getTheme().border, Qt::BDiagPattern));
        painter.setPen(getTheme().muted);
        // The label may overflow a narrow band, but must not leave the plot or overlap the previous label.
        const double width = painter.fontMetrics().horizontalAdvance(text) + 8;
        if (const double left = std::min(band.left(), scale.area.right() - width); left >= nextFreeX) {
            painter.drawText(QRectF(left, band.top(), width, band.height()), Qt::AlignCenter, text);
            nextFreeX = left + width;
        }
    };
    for (auto event = m_events.begin(); event != m_events.end(); ++event) {
        if (event->kind == Event::Kind::Gap)
            paintBand(event->time - event->duration, event->time, Tr::tr("not watching"));
        if (event->kind != Event::Kind::NodeDown)
            continue;
        const auto end = std::find_if(event, m_events.end(), [&](const Event& laterEvent) {
            return (laterEvent.kind == Event::Kind::NodeUp && laterEvent.lock == event->lock)
                   || (laterEvent.kind == Event::Kind::Failover && laterEvent.lock.keyspace == event->lock.keyspace);
        });
        paintBand(event->time, end == m_events.end() ? m_end : end->time, Tr::tr("node down"));
    }
}

void LeasePlot::paintLease(QPainter& painter, const Scale& scale) const
{
    QPainterPath line;
    const Event* lastEvent = nullptr;
    const auto extendLine = [&](Instant time) {
        if (lastEvent->ttl && time - lastEvent->time > *lastEvent->ttl)
            time = lastEvent->time + *lastEvent->ttl;
        line.lineTo(
            scale.mapTimeToX(time),
            scale.mapTtlToY(lastEvent->ttl ? std::optional(*lastEvent->ttl - (time - lastEvent->time)) : std::nullopt));
    };
    for (const Event& event : m_events) {
        if (!event.hasLeaseInfo() && event.kind != Event::Kind::Gone)
            continue;
        if (lastEvent)
            extendLine(event.time);
        else
            line.moveTo(scale.mapTimeToX(event.time),
                        scale.mapTtlToY(event.kind == Event::Kind::Acquired ? 0ms : event.ttl));
        lastEvent = event.hasLeaseInfo() ? &event : nullptr;
        line.lineTo(lastEvent ? scale.mapTimeToX(event.time) : line.currentPosition().x(),
                    scale.mapTtlToY(lastEvent ? event.ttl : 0ms));
    }
    if (lastEvent)
        extendLine(std::max(m_lastReadTime, lastEvent->time));
    painter.strokePath(line, QPen(getTheme().accent, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void LeasePlot::paintEventMarkers(QPainter& painter, const Scale& scale) const
{
    // A marker is skipped if it would overlap the previous one.
    double nextFreeX = scale.area.left();
    painter.setPen(getTheme().warning);
    for (const Event& event : m_events) {
        const QString text = formatEventMarker(event);
        const double x = scale.mapTimeToX(event.time);
        const double width = painter.fontMetrics().horizontalAdvance(text) + 4;
        const double left = x + width > scale.area.right() ? x - width : x + 4;
        if (text.isEmpty() || std::min(x, left) < nextFreeX)
            continue;
        painter.drawLine(QPointF(x, scale.area.center().y()), QPointF(x, scale.area.bottom()));
        painter.drawText(QPointF(left, scale.area.bottom() - 5), text);
        nextFreeX = left + width;
    }
}

} // namespace lockscope
