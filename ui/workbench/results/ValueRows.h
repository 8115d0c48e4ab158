#pragma once

#include "core/script/run/ValueNode.h"
#include "ui/common/ReadOnlyTable.h"

namespace lockscope {

/// Appends a row with the name and text of `value` to `parent` in `table`, with a child row for each nested value.
inline QTreeWidgetItem* addValueRow(ReadOnlyTable& table, const ValueNode& value, QTreeWidgetItem* parent = nullptr)
{
    QTreeWidgetItem* row = table.addRow({{value.name, &Theme::accent}, {value.getDisplayText()}}, parent);
    for (const ValueNode& child : value.children)
        addValueRow(table, child, row);
    return row;
}

} // namespace lockscope
