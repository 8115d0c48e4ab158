#pragma once

#include "core/locks/inspect/findings/Finding.h"
#include "ui/common/Banner.h"

#include <QStyledItemDelegate>

namespace lockscope {

class LockModel;

/// Paints LockModel cells: the TTL as a progress bar, and a marker for each node whose shape indicates its state.
class LockDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    static constexpr int padding = 8;

    LockDelegate(const LockModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    /// Returns the distance between adjacent node markers, in pixels.
    static int getMarkerPitch(const QFontMetrics& metrics) { return metrics.height() + 1; }

private:
    void paintLease(QPainter& painter, const QRect& area, const LockRecord& record, const QString& text) const;
    void paintNodeMarkers(QPainter& painter, const QRect& area, const LockRecord& record) const;

    const LockModel& m_model;
};

Banner::Tone getSeverityTone(Severity severity);
QColor getSeverityColor(Severity severity);

} // namespace lockscope
