#include "ui/locks/LockTable.h"

#include "core/base/Tr.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Theme.h"
#include "ui/locks/LockDelegate.h"

#include <QHeaderView>
#include <QPainter>
#include <QResizeEvent>
#include <QScopedValueRollback>

namespace lockscope {
namespace {

/// Draws each node's label above its column of markers.
class LockHeader : public QHeaderView {
public:
    LockHeader(const LockModel& model, QWidget* parent)
        : QHeaderView(Qt::Horizontal, parent)
        , m_model(model)
    {
        setSectionsClickable(true);
        setSectionsMovable(true);
        setStretchLastSection(true);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        if (section != LockModel::NodesColumn || m_model.getRedlockSetSize() == 1)
            return QHeaderView::paintSection(painter, rect, section);

        painter->fillRect(rect, getTheme().surface);
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), getTheme().border);
        painter->setPen(getTheme().muted);
        const int pitch = LockDelegate::getMarkerPitch(fontMetrics());
        for (int i = 0; i < m_model.getRedlockSetSize(); ++i) {
            const QRect cell(rect.left() + LockDelegate::padding + i * pitch, rect.top(), pitch, rect.height());
            painter->drawText(cell & rect, Qt::AlignCenter, m_model.getNodeLabel({.keyspace = i}));
        }
    }

private:
    const LockModel& m_model;
};

/// Returns the unit of column widths. It is based on the font size, because the line height is much greater in a Korean
/// font.
int getColumnWidthUnit(const QWidget& table)
{
    return table.fontInfo().pixelSize() * 6 / 5;
}

int getDefaultColumnWidth(int column, const QWidget& table)
{
    constexpr std::array<double, LockModel::ColumnCount> widthsInUnits{12, 11, 4, 8.5, 4.6, 0, 7, 11, 6};
    return int(widthsInUnits.at(size_t(column)) * getColumnWidthUnit(table));
}

} // namespace

LockTable::LockTable(QWidget* parent)
    : QTableView(parent)
    , m_model(new LockModel(this))
{
    setObjectName("lockTable");
    setAccessibleName(Tr::tr("Locks"));
    setHorizontalHeader(new LockHeader(*m_model, this));
    setModel(m_model);
    setItemDelegate(new LockDelegate(*m_model, this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSortIndicator(LockModel::FindingColumn, Qt::AscendingOrder);
    setSortingEnabled(true);
    horizontalHeader()->moveSection(LockModel::HeldColumn, LockModel::LeaseColumn + 1);
    updateFontMetrics();

    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int oldWidth, int newWidth) {
        if (column
            == LockModel::KeyColumn) // The owner column absorbs the change, so that the other columns do not move.
            setColumnWidth(LockModel::OwnerColumn, columnWidth(LockModel::OwnerColumn) - (newWidth - oldWidth));
        if (column == LockModel::KeyColumn || column == LockModel::OwnerColumn)
            updateKeyWidthRatio();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &LockTable::onSelectionChanged);
    connect(m_model, &LockModel::headerDataChanged, this, [this, redlockSetSize = 0]() mutable {
        if (std::exchange(redlockSetSize, m_model->getRedlockSetSize()) != m_model->getRedlockSetSize())
            distributeColumnWidths();
    });
    connect(m_model, &LockModel::modelReset, this, &LockTable::onSelectionChanged);
    connect(m_model, &LockModel::recordsUpdated, this, &LockTable::onSelectionChanged);
    m_animationTimer.callOnTimeout(this, &LockTable::updateVisibleRows);
    m_animationTimer.start(100ms);
}

void LockTable::setSource(LockSource* source)
{
    m_model->setSource(source);
}

void LockTable::setCompact()
{
    m_isCompact = true;
    for (const int column :
         {LockModel::HeldColumn, LockModel::WaitersColumn, LockModel::FormatColumn, LockModel::FindingColumn})
        hideColumn(column);
    sortByColumn(LockModel::KeyColumn, Qt::AscendingOrder);
    updateFontMetrics();
}

void LockTable::persistColumns()
{
    persistLayout(horizontalHeader(), "lockTable");
    updateKeyWidthRatio();
}

void LockTable::updateKeyWidthRatio()
{
    const int keyWidth = columnWidth(LockModel::KeyColumn);
    m_keyWidthRatio = double(keyWidth) / std::max(keyWidth + columnWidth(LockModel::OwnerColumn), 1);
}

QList<RecordPtr> LockTable::getSelectedRecords() const
{
    QItemSelection ranges = selectionModel()->selection();
    std::ranges::sort(ranges, {}, &QItemSelectionRange::top);
    QList<RecordPtr> records;
    int nextRow = 0;
    for (const QItemSelectionRange& range : std::as_const(ranges)) {
        for (nextRow = std::max(nextRow, range.top()); range.isValid() && nextRow <= range.bottom(); ++nextRow)
            records.append(m_model->getRecord(nextRow));
    }
    return records;
}

void LockTable::changeEvent(QEvent* event)
{
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        updateFontMetrics();
}

void LockTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    distributeColumnWidths();
    if (m_selectedRecords.size() == 1 && event->size().height() < event->oldSize().height())
        scrollTo(currentIndex()); // The detail pane has opened and may cover the selected row.
}

void LockTable::updateFontMetrics()
{
    const int emSize = getColumnWidthUnit(*this);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + emSize * 7 / 8);
    for (int column = 0; column < LockModel::ColumnCount; ++column)
        setColumnWidth(column, getDefaultColumnWidth(column, *this));
    if (m_isCompact)
        setColumnWidth(LockModel::LeaseColumn, emSize * 15 / 2);
    distributeColumnWidths();
}

/// Hides the columns that do not fit; the detail pane shows the same data. Returns the width that remains for the key,
/// owner and finding columns.
int LockTable::hideOverflowColumns()
{
    using enum LockModel::Column;
    const int requiredWidth = getDefaultColumnWidth(KeyColumn, *this) + getDefaultColumnWidth(OwnerColumn, *this)
                              + getDefaultColumnWidth(FindingColumn, *this);
    int availableWidth = viewport()->width() - columnWidth(LeaseColumn);
    bool isFull = false;
    for (const int column : m_model->getRedlockSetSize() > 1
                                ? std::array{NodesColumn, WaitersColumn, HeldColumn, CountColumn, FormatColumn}
                                : std::array{WaitersColumn, HeldColumn, CountColumn, NodesColumn, FormatColumn}) {
        showColumn(column);
        isFull = isFull || availableWidth - columnWidth(column) < requiredWidth;
        setColumnHidden(column, isFull);
        availableWidth -= columnWidth(column);
    }
    return availableWidth;
}

void LockTable::distributeColumnWidths()
{
    using enum LockModel::Column;
    const int markerCount = std::max(m_model->getRedlockSetSize(), 3);
    const int markersWidth = markerCount * LockDelegate::getMarkerPitch(fontMetrics()) + 3 * LockDelegate::padding;
    setColumnWidth(NodesColumn, markersWidth);

    // The key and owner columns divide the spare width by `m_keyWidthRatio`, after width is reserved for the finding
    // column.
    const int flexibleWidth =
        m_isCompact ? viewport()->width() - columnWidth(CountColumn) - columnWidth(LeaseColumn) : hideOverflowColumns();
    const int keyAndOwnerWidth = std::max(
        flexibleWidth - (m_isCompact ? markersWidth : std::max(flexibleWidth * 3 / 10, 9 * getColumnWidthUnit(*this))),
        10 * getColumnWidthUnit(*this));
    const int minKeyWidth = m_isCompact ? 0
                                        : std::min(getDefaultColumnWidth(KeyColumn, *this),
                                                   keyAndOwnerWidth - 5 * getColumnWidthUnit(*this));
    const QScopedValueRollback ratioRollback(m_keyWidthRatio);
    setColumnWidth(KeyColumn, std::max(qRound(keyAndOwnerWidth * m_keyWidthRatio), minKeyWidth));
    setColumnWidth(OwnerColumn, keyAndOwnerWidth - columnWidth(KeyColumn));
    if (!m_isCompact)
        setColumnWidth(FindingColumn,
                       flexibleWidth
                           - keyAndOwnerWidth); // The last section stretches, but does not shrink automatically.
}

void LockTable::updateVisibleRows()
{
    if (!isVisible() || !m_model->source())
        return;
    for (const int column : {LockModel::LeaseColumn, LockModel::HeldColumn})
        viewport()->update(columnViewportPosition(column), 0, columnWidth(column), viewport()->height());

    QList<LockId> visibleIds;
    for (int row = std::max(rowAt(0), 0); row < m_model->rowCount() && rowViewportPosition(row) < viewport()->height();
         ++row)
        visibleIds.append(m_model->getRecord(row)->lock.id);
    if (m_selectedRecords.size() == 1)
        visibleIds.append(m_selectedRecords.first()->lock.id);
    m_model->source()->setFocus(visibleIds);
}

void LockTable::onSelectionChanged()
{
    constexpr qsizetype maxPinnedLocks = 1000;
    const QList<RecordPtr> records = getSelectedRecords();
    if (std::exchange(m_selectedRecords, records) == records)
        return;
    QSet<LockId> ids;
    for (const RecordPtr& record : records.mid(0, maxPinnedLocks))
        ids.insert(record->lock.id);
    m_model->setPinned(ids);
    emit selectedRecordsChanged();
}

} // namespace lockscope
