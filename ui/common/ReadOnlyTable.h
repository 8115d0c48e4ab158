#pragma once

#include "ui/common/Theme.h"

#include <QColor>
#include <QTreeWidget>

#include <optional>
#include <variant>

namespace lockscope {

/// A read-only table of text cells. Rows may have child rows. A cell's tooltip shows its full text, and Ctrl+C copies
/// that text.
class ReadOnlyTable : public QTreeWidget {
    Q_OBJECT

public:
    struct Cell {
        QString text;
        /// A fixed colour, or a member of Theme, which tracks theme changes. An invalid colour means Theme::text.
        std::variant<QColor, QColor Theme::*> color;
        bool isCode = false;
        bool isNumber = false;

        bool operator==(const Cell&) const = default;
    };
    using Row = QList<Cell>;

    /// Columns are as wide as their contents, except that `stretchColumn` takes the remaining width.
    ReadOnlyTable(int columnCount, std::optional<int> stretchColumn, QWidget* parent = nullptr);
    /// A compact table in the monospace font, which never scrolls horizontally. fitColumns() sets its column widths.
    static ReadOnlyTable* createCodeTable(const QString& objectName, const QString& accessibleName, int columnCount);

    /// Replaces the top-level rows. The scroll position and the current row are preserved.
    void setRows(const QList<Row>& rows);
    /// Appends a row to `parent`, or to the top level if `parent` is null.
    QTreeWidgetItem* addRow(const Row& cells, QTreeWidgetItem* parent = nullptr);
    /// `hint` is shown while there are no rows.
    void setHint(const QString& hint);
    /// Divides the width of a code table among its columns. Call it after adding rows.
    void fitColumns();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    explicit ReadOnlyTable(QWidget* parent);

    QString m_hint;
    bool m_isCodeTable = false;
};

} // namespace lockscope
