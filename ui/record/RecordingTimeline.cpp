#include "ui/record/RecordingTimeline.h"

#include "core/base/Tr.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace lockscope {
namespace {

constexpr double bandHeight = 5;

int getMaxBucketCount(const RecordingHistogram& histogram, int RecordingHistogram::Bucket::* countField)
{
    return histogram.buckets.isEmpty() ? 0 : std::ranges::max(histogram.buckets, {}, countField).*countField;
}

} // namespace

RecordingTimeline::RecordingTimeline(QWidget* parent)
    : QWidget(parent)
{
    setObjectName("strip");
    setAccessibleName(Tr::tr("The recording over time"));
    setAccessibleDescription(Tr::tr("The arrow keys move by a second, and Page Up and Page Down by a minute."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void RecordingTimeline::setHistogram(const RecordingHistogram& histogram, std::optional<qint64> cursorEpochMs)
{
    m_histogram = histogram;
    m_cursorEpochMs = cursorEpochMs;
    update();
}

QSize RecordingTimeline::sizeHint() const
{
    return {0, fontInfo().pixelSize() * 3 + fontMetrics().height()};
}

bool RecordingTimeline::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_histogram.buckets.isEmpty())
        return QWidget::event(event);
    const auto* helpEvent = static_cast<QHelpEvent*>(event);
    QToolTip::showText(helpEvent->globalPos(), formatPlainToolTip(formatToolTip(helpEvent->x())), this,
                       {helpEvent->x(), 0, 1, height()});
    return true;
}

void RecordingTimeline::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setFont(scaleFont(font(), 0.88));
    painter.fillRect(getPlotRect(), getTheme().surface);
    if (!m_histogram.buckets.isEmpty()) {
        paintCounts(painter);
        paintMarkers(painter);
        paintLegend(painter);
    }
    painter.setPen(hasFocus() ? getTheme().accent : getTheme().border);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(getPlotRect());
    if (m_cursorEpochMs)
        painter.fillRect(QRectF(mapTimeToX(*m_cursorEpochMs) - 1.5, 0, 3, getPlotRect().bottom() + 3), getTheme().text);
}

void RecordingTimeline::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void RecordingTimeline::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::LeftButton && !m_histogram.buckets.isEmpty())
        emit timeSelected(mapXToTime(event->position().x()));
}

void RecordingTimeline::keyPressEvent(QKeyEvent* event)
{
    const Millis totalDuration = m_histogram.timeRange.getDuration();
    const QHash<int, Millis> offsetsByKey{{Qt::Key_Left, -1s},
                                          {Qt::Key_Right, 1s},
                                          {Qt::Key_PageUp, -1min},
                                          {Qt::Key_PageDown, 1min},
                                          {Qt::Key_Home, -totalDuration},
                                          {Qt::Key_End, totalDuration}};
    if (!offsetsByKey.contains(event->key()) || m_histogram.buckets.isEmpty())
        return QWidget::keyPressEvent(event);
    emit timeSelected(m_cursorEpochMs.value_or(m_histogram.timeRange.toEpochMs) + offsetsByKey[event->key()].count());
}

QRectF RecordingTimeline::getPlotRect() const
{
    return QRectF(rect()).adjusted(2, 2, -3, -fontMetrics().height() - 1);
}

double RecordingTimeline::mapTimeToX(qint64 epochMs) const
{
    const double fraction = double(epochMs - m_histogram.timeRange.fromEpochMs)
                            / double(std::max(m_histogram.timeRange.getDuration(), 1ms).count());
    return getPlotRect().left() + getPlotRect().width() * std::clamp(fraction, 0.0, 1.0);
}

qint64 RecordingTimeline::mapXToTime(double x) const
{
    const double fraction = std::clamp((x - getPlotRect().left()) / getPlotRect().width(), 0.0, 1.0);
    return m_histogram.timeRange.fromEpochMs + qint64(fraction * double(m_histogram.timeRange.getDuration().count()));
}

QString RecordingTimeline::formatToolTip(double x) const
{
    constexpr qsizetype maxLines = 7;
    constexpr double hitTolerance = 3;
    const qint64 time = mapXToTime(x);
    const RecordingHistogram::Bucket& bucket = m_histogram.buckets.at(m_histogram.getBucketIndex(time));
    const bool isGap = std::ranges::any_of(
        m_histogram.gaps, [time](const TimeRange& gap) { return time > gap.fromEpochMs && time < gap.toEpochMs; });
    QStringList lines{formatDateTime(time), isGap ? Tr::tr("not recorded")
                                                  : Tr::tr("Held: %1. Waiters: %2. With findings: %3.")
                                                        .arg(bucket.peakHeldCount)
                                                        .arg(bucket.peakWaiterCount)
                                                        .arg(bucket.peakFindingCount)};
    if (bucket.hasUnreadableMaster && !isGap)
        lines += Tr::tr("A server could not be read.");
    for (auto bookmark =
             std::ranges::lower_bound(m_histogram.bookmarks, mapXToTime(x - hitTolerance), {}, &Bookmark::epochMs);
         bookmark != m_histogram.bookmarks.end() && bookmark->epochMs <= mapXToTime(x + hitTolerance)
         && lines.size() < maxLines;
         ++bookmark)
        lines += formatTimeOfDay(bookmark->epochMs) + u' ' + formatBookmark(*bookmark);
    return lines.join(u'\n');
}

void RecordingTimeline::paintCounts(QPainter& painter) const
{
    const QRectF area = getPlotRect();
    const double bucketWidth = area.width() / double(m_histogram.buckets.size());
    const double baselineY = area.bottom() - bandHeight;
    const auto createCountLine = [&](int RecordingHistogram::Bucket::* countField, double fraction) {
        const double scale =
            (area.height() - 2 * bandHeight) * fraction / std::max(getMaxBucketCount(m_histogram, countField), 1);
        QPolygonF line;
        for (double x = area.left(); const RecordingHistogram::Bucket& bucket : m_histogram.buckets) {
            line << QPointF(x, baselineY - bucket.*countField * scale);
            line << QPointF(x += bucketWidth, line.last().y());
        }
        return line;
    };
    const QPolygonF heldLine = createCountLine(&RecordingHistogram::Bucket::peakHeldCount, 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(getTheme().accentBackground);
    painter.drawPolygon(QPolygonF(heldLine) << QPointF(area.right(), baselineY) << QPointF(area.left(), baselineY));
    for (double x = area.left(); const RecordingHistogram::Bucket& bucket : m_histogram.buckets) {
        if (bucket.hasUnreadableMaster)
            painter.fillRect(QRectF(x, area.top(), bucketWidth + 1, area.height()), getTheme().dangerBackground);
        if (bucket.peakFindingCount > 0)
            painter.fillRect(QRectF(x, baselineY + 1, bucketWidth + 1, bandHeight - 1), getTheme().warning);
        x += bucketWidth;
    }
    painter.setPen(getTheme().accent);
    painter.drawPolyline(heldLine);
    if (getMaxBucketCount(m_histogram, &RecordingHistogram::Bucket::peakWaiterCount) > 0) {
        painter.setPen(getTheme().keyword);
        painter.drawPolyline(createCountLine(&RecordingHistogram::Bucket::peakWaiterCount, 0.6));
    }
}

void RecordingTimeline::paintMarkers(QPainter& painter) const
{
    const QRectF area = getPlotRect();
    for (const TimeRange& gap : m_histogram.gaps) {
        const QRectF band(mapTimeToX(gap.fromEpochMs), area.top(),
                          std::max(mapTimeToX(gap.toEpochMs) - mapTimeToX(gap.fromEpochMs), 2.0), area.height());
        painter.fillRect(band, getTheme().panel);
        painter.fillRect(band, QBrush(getTheme().border, Qt::BDiagPattern));
        painter.setPen(getTheme().muted);
        if (const QString text = Tr::tr("not recorded"); painter.fontMetrics().horizontalAdvance(text) < band.width())
            painter.drawText(band, Qt::AlignCenter, text);
    }
    const double bucketWidth = area.width() / double(m_histogram.buckets.size());
    for (double x = area.left() + bucketWidth / 2 - 1; const RecordingHistogram::Bucket& bucket : m_histogram.buckets) {
        if (bucket.hasNewFinding)
            painter.fillRect(QRectF(x, area.bottom() - 3 * bandHeight, 2, 3 * bandHeight), getTheme().warning);
        if (bucket.hasFailoverOrLoss)
            painter.fillRect(QRectF(x, area.top(), 2, area.height()), getTheme().danger);
        x += bucketWidth;
    }
}

void RecordingTimeline::paintLegend(QPainter& painter) const
{
    const QRectF legendRect(getPlotRect().left(), getPlotRect().bottom() + 1, getPlotRect().width(),
                            height() - getPlotRect().bottom());
    const QString startLabel = formatDateTime(m_histogram.timeRange.fromEpochMs);
    painter.setPen(getTheme().muted);
    painter.drawText(legendRect, Qt::AlignLeft | Qt::AlignVCenter, startLabel);
    painter.drawText(legendRect, Qt::AlignRight | Qt::AlignVCenter, formatDateTime(m_histogram.timeRange.toEpochMs));

    const QList<std::pair<QColor, QString>> legendEntries{
        {getTheme().accent, "━ "
                                + Tr::tr("held, up to %1")
                                      .arg(getMaxBucketCount(m_histogram, &RecordingHistogram::Bucket::peakHeldCount))},
        {getTheme().keyword,
         "━ "
             + Tr::tr("waiters, up to %1")
                   .arg(getMaxBucketCount(m_histogram, &RecordingHistogram::Bucket::peakWaiterCount))},
        {getTheme().warning, "▂ " + Tr::tr("findings")},
        {getTheme().danger, "┃ " + Tr::tr("failover or lost server")}};
    const auto getEntryWidth = [&painter](const QString& text) {
        return painter.fontMetrics().horizontalAdvance(text) + 16;
    };
    double width = 0;
    for (const auto& [color, text] : legendEntries)
        width += getEntryWidth(text);
    if (width + 2 * getEntryWidth(startLabel) > legendRect.width())
        return;
    for (double x = legendRect.center().x() - width / 2; const auto& [color, text] : legendEntries) {
        painter.setPen(color);
        painter.drawText(QRectF(x, legendRect.top(), getEntryWidth(text), legendRect.height()), Qt::AlignCenter, text);
        x += getEntryWidth(text);
    }
}

} // namespace lockscope
