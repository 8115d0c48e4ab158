#pragma once

#include "core/locks/inspect/Groups.h"
#include "core/locks/inspect/LockFilter.h"
#include "ui/common/ReadOnlyTable.h"

namespace lockscope {

/// Lock statistics grouped by owner, key prefix, process or host: held count, acquisition count and hold time.
class GroupTable : public ReadOnlyTable {
    Q_OBJECT

public:
    /// Only this many groups are shown, in sort order. The others can be found with the filter.
    static constexpr qsizetype maxGroups = 200;

    explicit GroupTable(QWidget* parent = nullptr);

    /// Shows the groups whose label matches all `terms`.
    void refresh(const LockStore& store, Grouping grouping, const QList<FilterTerm>& terms);

signals:
    void groupSelected(const lockscope::LockFilter::GroupSelection& group, const QString& label);
    void sortOrderChanged();

private:
    Grouping m_groupingComboBox = Grouping::Owner;
    QByteArrayList m_groupNames; ///< Indexed by row.
};

} // namespace lockscope
