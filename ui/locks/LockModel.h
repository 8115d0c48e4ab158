#pragma once

#include "core/locks/inspect/LockFilter.h"
#include "core/locks/inspect/LockSource.h"
#include "ui/locks/IncrementalSortIndex.h"

#include <QAbstractTableModel>
#include <QPointer>
#include <QQueue>
#include <QTimer>

namespace lockscope {

/// A filtered and sorted table model of a LockSource. It is reset only when the source changes, so updates preserve the
/// selection.
class LockModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column {
        KeyColumn,
        OwnerColumn,
        CountColumn,
        LeaseColumn,
        WaitersColumn,
        NodesColumn,
        FormatColumn,
        FindingColumn,
        /// Saved layouts use these column numbers, so a new column must be appended here regardless of its visual
        /// position.
        HeldColumn,
        ColumnCount
    };

    explicit LockModel(QObject* parent = nullptr);

    /// `source` may be null. It must be replaced before it is destroyed.
    void setSource(LockSource* source);
    LockSource* source() const { return m_source; }

    const LockFilter& filter() const { return m_filter; }
    void setFilter(const LockFilter& filter);
    /// The locks in `ids` stay listed after they are released or leave the scope, so that selected rows do not
    /// disappear.
    void setPinned(const QSet<LockId>& ids);

    /// Freezes the rows and the display time. The source keeps running, and its changes are applied on resume.
    void setPaused(bool isPaused);
    /// Returns the time that the table shows.
    Instant getDisplayTime() const
    {
        return m_pausedAt.value_or(m_source ? m_source->getCurrentTime().monotonic : now());
    }

    RecordPtr getRecord(int row) const { return m_rows.at(row)->record; }
    QList<RecordPtr> getRecords() const;
    /// Returns the number of members of the Redlock set, or 1 if there is no set.
    int getRedlockSetSize() const { return m_source ? m_source->getStore().setSize() : 1; }
    /// Returns the label of the node of `nodeState`, such as "A".
    QString getNodeLabel(const NodeLockState& nodeState) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    /// Emitted when rows may have new records, even if their displayed values are unchanged.
    void recordsUpdated();

private:
    std::optional<IncrementalSortIndex::SortKey> computeSortKey(const IncrementalSortIndex::Entry& entry) const;
    QString formatCell(const LockRecord& record, int column) const;
    QString formatToolTip(const LockRecord& record, int column) const;
    void onTopologyChanged();
    void onRecordChanged(const LockId& id);
    void onStoreRestored();
    void rebuildIndex();
    void flush();
    bool applyPendingChanges();
    void publishRows();

    QPointer<LockSource> m_source;
    LockFilter m_filter;
    QSet<LockId> m_pinnedIds;
    int m_sortColumn = FindingColumn;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::optional<Instant> m_pausedAt;

    IncrementalSortIndex m_sortIndex;
    std::vector<const IncrementalSortIndex::Entry*> m_rows; ///< The rows as last published to views.
    bool m_isRebuilding = false;
    bool m_hasOrderChanged = false;
    QSet<LockId> m_changedIds;
    QList<LockId> m_idsToCompare; ///< Locks that may have changed when the store was restored.
    QQueue<std::pair<Instant, LockId>> m_removalQueue;
    QTimer m_flushTimer;
    DeploymentSummary m_deploymentSummary;
};

} // namespace lockscope
