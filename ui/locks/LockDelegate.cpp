#include "ui/locks/LockDelegate.h"

#include "ui/common/Theme.h"
#include "ui/locks/LockModel.h"

#include <QPainter>

namespace lockscope {
namespace {

/// A lock whose last read is older than this is not drawn as live.
constexpr Millis maxLiveReadAge = 5s;

void drawElidedText(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment alignment = Qt::AlignLeft,
                    Qt::TextElideMode mode = Qt::ElideRight)
{
    painter.drawText(area, int(alignment | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(text, mode, area.width()));
}

} // namespace

Banner::Tone getSeverityTone(Severity severity)
{
    return severity == Severity::Critical ? Banner::Tone::Danger : Banner::Tone::Warning;
}

QColor getSeverityColor(Severity severity)
{
    return severity == Severity::Critical ? getTheme().danger : getTheme().warning;
}

LockDelegate::LockDelegate(const LockModel& model, QObject* parent)
    : QStyledItemDelegate(parent)
    , m_model(model)
{
}

void LockDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const RecordPtr record = m_model.getRecord(index.row());
    const bool isFaded = record->goneAt || record->lock.isStale();
    const QRect area = option.rect.adjusted(padding, 0, -padding, 0);

    painter->save();
    painter->setClipRect(option.rect);
    painter->fillRect(option.rect,
                      option.state & QStyle::State_Selected ? getTheme().accentBackground : getTheme().surface);
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), getTheme().panel);
    if (option.state & QStyle::State_HasFocus)
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), getTheme().accent);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(option.font);
    painter->setPen(isFaded ? getTheme().muted : getTheme().text);

    const QString text = index.column() == LockModel::NodesColumn ? QString() : index.data().toString();
    switch (index.column()) {
    case LockModel::KeyColumn:
        painter->setFont(getMonospaceFont());
        drawElidedText(*painter, area, text, Qt::AlignLeft, Qt::ElideMiddle);
        break;
    case LockModel::LeaseColumn:
        paintLease(*painter, area, *record, text);
        break;
    case LockModel::NodesColumn:
        paintNodeMarkers(*painter, area, *record);
        break;
    case LockModel::FindingColumn:
        if (!record->getActiveFindings().empty()) {
            const Severity severity = record->findings.first()->severity;
            painter->setPen(getSeverityColor(severity));
            drawElidedText(*painter, area, getToneSymbol(getSeverityTone(severity)) + u' ' + text);
            break;
        }
        [[fallthrough]];
    case LockModel::FormatColumn:
        painter->setPen(getTheme().muted);
        [[fallthrough]];
    default:
        drawElidedText(*painter, area, text, index.data(Qt::TextAlignmentRole).value<Qt::Alignment>());
    }
    painter->restore();
}

void LockDelegate::paintLease(QPainter& painter, const QRect& area, const LockRecord& record, const QString& text) const
{
    const std::optional<HoldPeriod>& holdPeriod = record.history.holdPeriod;
    const std::optional<Millis> ttl = record.computeTtlAt(m_model.getDisplayTime());
    if (!holdPeriod)
        return drawElidedText(painter, area, text);
    if (!ttl) {
        painter.setPen(getTheme().danger);
        return drawElidedText(painter, area, "∞  " + text);
    }

    const QFontMetrics metrics = painter.fontMetrics();
    const int textWidth = std::max(metrics.horizontalAdvance("000 ms"), metrics.horizontalAdvance(text)) + padding;
    drawElidedText(painter, area, text, Qt::AlignRight);
    if (area.width() <= textWidth)
        return;

    // Redis does not store the requested lease, so a full bar is the maximum observed TTL.
    const double remainingFraction =
        std::min(1.0, double(ttl->count()) / double(std::max(holdPeriod->lease, 1ms).count()));
    const bool isLive =
        !record.lock.isStale() && m_model.getDisplayTime() - record.getOldestReadTime() < maxLiveReadAge;
    QRectF bar(area.left(), area.center().y() - 3, area.width() - textWidth, 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(getTheme().border);
    painter.drawRoundedRect(bar, 4, 4);
    bar.setWidth(bar.width() * remainingFraction);
    painter.setBrush(isLive ? getTheme().accent : getTheme().muted);
    painter.drawRoundedRect(bar, 4, 4);
}

void LockDelegate::paintNodeMarkers(QPainter& painter, const QRect& area, const LockRecord& record) const
{
    const int pitch = getMarkerPitch(painter.fontMetrics());
    const double radius = pitch * 0.31;
    QRect cell(area.left(), area.top(), pitch, area.height());
    for (const NodeLockState& nodeState : record.lock.nodeLocks) {
        const QPointF center = QRectF(cell).center();
        painter.setPen(QPen(getTheme().muted, 1.3));
        painter.setBrush(Qt::NoBrush);
        if (nodeState.state == NodeLockState::State::Unknown) {
            painter.drawText(cell, Qt::AlignCenter, "?");
        } else if (nodeState.state == NodeLockState::State::Free || nodeState.lock->holders.isEmpty()) {
            painter.drawEllipse(center, radius - 0.6, radius - 0.6);
        } else if (nodeState.hasSameOwnerAs(record.lock.getLeadingNode())) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(getTheme().good);
            painter.drawEllipse(center, radius, radius);
        } else {
            const QPointF halfSize(radius * 0.9, radius * 0.9);
            painter.fillRect(QRectF(center - halfSize, center + halfSize), getTheme().warning);
        }
        cell.translate(pitch, 0);
    }
    if (record.lock.nodeLocks.size() == 1) {
        painter.setPen(getTheme().muted);
        drawElidedText(painter, area.adjusted(pitch + 4, 0, 0, 0), m_model.getNodeLabel(record.lock.nodeLocks.first()));
    }
}

} // namespace lockscope
