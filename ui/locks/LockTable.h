#pragma once

#include "ui/locks/LockModel.h"

#include <QTableView>
#include <QTimer>

namespace lockscope {

/// The table view that lists locks and updates as they change.
class LockTable : public QTableView {
    Q_OBJECT

public:
    explicit LockTable(QWidget* parent = nullptr);

    /// `source` may be null. It must be replaced before it is destroyed.
    void setSource(LockSource* source);
    /// Shows only the key, owner, count, lease and node columns, for narrow layouts.
    void setCompact();

    /// Restores the saved column layout, and saves later changes.
    void persistColumns();

    LockModel& getLockModel() const { return *m_model; }
    /// Returns the selected records in row order.
    QList<RecordPtr> getSelectedRecords() const;

signals:
    /// Emitted when the selection changes or a selected record is updated.
    void selectedRecordsChanged();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void updateFontMetrics();
    void updateKeyWidthRatio();
    int hideOverflowColumns();
    void distributeColumnWidths();
    void updateVisibleRows();
    void onSelectionChanged();

    LockModel* m_model;
    QTimer m_animationTimer;
    QList<RecordPtr> m_selectedRecords;
    double m_keyWidthRatio = 12.0 / 23; ///< The key column's fraction of the combined key and owner width.
    bool m_isCompact = false;
};

} // namespace lockscope
