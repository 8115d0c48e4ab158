#include "ui/common/ReadOnlyTable.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>
#include <utility>

namespace lockscope {
namespace {

QColor resolveCellColor(const ReadOnlyTable::Cell& cell)
{
    if (const auto* themeMember = std::get_if<QColor Theme::*>(&cell.color))
        return getTheme().**themeMember;
    const auto& color = std::get<QColor>(cell.color);
    return color.isValid() ? color : getTheme().text;
}

/// Computes each cell's tooltip and style on demand, so that hidden rows cost little and colours track the theme.
class TableRowItem : public QTreeWidgetItem {
public:
    explicit TableRowItem(bool isCodeRow)
        : m_isCodeRow(isCodeRow)
    {
    }

    void setCells(const ReadOnlyTable::Row& cells, int columnCount)
    {
        const bool isChanged = std::exchange(m_cells, cells) != cells;
        for (int column = 0; column < columnCount; ++column)
            setText(column, cells.value(column).text);
        if (isChanged)
            emitDataChanged();
    }

    QVariant data(int column, int role) const override
    {
        const ReadOnlyTable::Cell cell = m_cells.value(column);
        switch (role) {
        case Qt::ToolTipRole:
            return formatPlainToolTip(cell.text);
        case Qt::FontRole:
            return m_isCodeRow || cell.isCode ? QVariant(getMonospaceFont()) : QVariant();
        case Qt::ForegroundRole:
            return QBrush(resolveCellColor(cell));
        case Qt::TextAlignmentRole:
            return (Qt::AlignVCenter | (cell.isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
        default:
            return QTreeWidgetItem::data(column, role);
        }
    }

private:
    ReadOnlyTable::Row m_cells;
    bool m_isCodeRow;
};

/// Increases the row height, because a line with Korean text exceeds the font's height and its underscores would be
/// clipped.
class RowHeightDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() * 5 / 4});
    }
};

} // namespace

ReadOnlyTable::ReadOnlyTable(QWidget* parent)
    : QTreeWidget(parent)
{
    setFrameShape(NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setHeaderHidden(true);
}

ReadOnlyTable::ReadOnlyTable(int columnCount, std::optional<int> stretchColumn, QWidget* parent)
    : ReadOnlyTable(parent)
{
    setRole(this, "facts");
    setColumnCount(columnCount);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setResizeContentsPrecision(50);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    if (stretchColumn)
        header()->setSectionResizeMode(*stretchColumn, QHeaderView::Stretch);
}

ReadOnlyTable* ReadOnlyTable::createCodeTable(const QString& objectName, const QString& accessibleName, int columnCount)
{
    auto* table = new ReadOnlyTable(nullptr);
    table->m_isCodeTable = true;
    table->setObjectName(objectName);
    table->setAccessibleName(accessibleName);
    table->setColumnCount(columnCount);
    table->setIndentation(12);
    table->setItemDelegate(new RowHeightDelegate(table));
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return table;
}

void ReadOnlyTable::setRows(const QList<Row>& rows)
{
    while (topLevelItemCount() > rows.size())
        delete takeTopLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < rows.size(); ++row) {
        if (row < topLevelItemCount())
            static_cast<TableRowItem*>(topLevelItem(row))->setCells(rows.at(row), columnCount());
        else
            addRow(rows.at(row));
    }
}

QTreeWidgetItem* ReadOnlyTable::addRow(const Row& cells, QTreeWidgetItem* parent)
{
    auto* item = new TableRowItem(m_isCodeTable);
    item->setCells(cells, columnCount());
    (parent ? parent : invisibleRootItem())->addChild(item);
    return item;
}

void ReadOnlyTable::setHint(const QString& hint)
{
    m_hint = hint;
    viewport()->update();
}

void ReadOnlyTable::fitColumns()
{
    // Limit each column's width, so that enough remains for the last column, which stretches.
    int availableWidth = viewport()->width();
    for (int column = 0; column + 1 < columnCount(); ++column) {
        const int maxWidth = column + 2 == columnCount() ? availableWidth * 6 / 10 : availableWidth * 3 / 10;
        setColumnWidth(column, std::min(sizeHintForColumn(column) + 8, maxWidth));
        availableWidth -= columnWidth(column);
    }
}

QSize ReadOnlyTable::sizeHint() const
{
    return m_isCodeTable ? QSize(200, 60) : QTreeWidget::sizeHint();
}

QSize ReadOnlyTable::minimumSizeHint() const
{
    return m_isCodeTable ? QSize(60, 20) : QTreeWidget::minimumSizeHint();
}

void ReadOnlyTable::paintEvent(QPaintEvent* event)
{
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(getTheme().muted);
    painter.drawText(viewport()->rect(), Qt::TextWordWrap, m_hint);
}

void ReadOnlyTable::resizeEvent(QResizeEvent* event)
{
    QTreeWidget::resizeEvent(event);
    if (m_isCodeTable)
        fitColumns();
}

} // namespace lockscope
