#pragma once

#include "core/locks/release/JournalEntry.h"

#include <QAbstractTableModel>

namespace lockscope {

/// A table model of the journal entries, newest first.
class JournalModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Time, Action, Key, Owner, Result, ConnectionName, User, Note, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// `entries` must be ordered oldest first. The journal is append-only, so existing rows and their selection are
    /// normally preserved.
    void setEntries(const QList<JournalEntry>& entries);
    const JournalEntry& getEntry(int row) const { return m_entries.at(m_entries.size() - 1 - row); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<JournalEntry> m_entries;
};

} // namespace lockscope
