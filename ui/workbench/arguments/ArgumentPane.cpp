#include "ui/workbench/arguments/ArgumentPane.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "ui/common/Widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace lockscope {
namespace {

class ArgumentDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex&) const override
    {
        auto* field = new QLineEdit(parent);
        field->setMaxLength(std::numeric_limits<int>::max()); // QLineEdit's default maximum length would silently
                                                              // truncate a long value.
        field->setToolTip(
            formatPlainToolTip(Tr::tr(R"(Write \n for a new line, \xff for any byte, and \\ for a backslash.)")));
        return field;
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(8, 8);
    }
};

} // namespace

ArgumentPane::ArgumentPane(ScriptDocument& document, ArgumentTable table, QWidget* parent)
    : QFrame(parent)
    , m_model(document, table)
    , m_view(new QTreeView)
{
    const QString title = table == ArgumentTable::Keys ? "KEYS" : "ARGV";
    const char* role = table == ArgumentTable::Keys ? "keys" : "argv";
    setRole(this, "card");

    m_view->setObjectName(role);
    m_view->setAccessibleName(title);
    m_view->setModel(&m_model);
    m_view->setItemDelegate(new ArgumentDelegate(m_view));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setAllColumnsShowFocus(true);
    m_view->setHeaderHidden(true);
    m_view->setMinimumHeight(40);
    m_view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked
                            | QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setMinimumSectionSize(16);
    m_view->header()->setResizeContentsPrecision(0);
    m_view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    // Stretch the remaining columns equally, so that the usage column cannot displace the value in a narrow pane.
    for (int column = ArgumentModel::ValueColumn; column < m_view->header()->count(); ++column)
        m_view->header()->setSectionResizeMode(column, QHeaderView::Stretch);
    // Keep the value cell current, so that typing always edits the value.
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && index.column() != ArgumentModel::ValueColumn)
            m_view->selectionModel()->setCurrentIndex(index.siblingAtColumn(ArgumentModel::ValueColumn),
                                                      QItemSelectionModel::NoUpdate);
    });

    const auto addContextAction = [this](const QString& text, const QKeySequence& shortcut, auto handler) {
        m_view->addAction(text, shortcut, this, handler)->setShortcutContext(Qt::WidgetShortcut);
    };
    addContextAction(Tr::tr("Add"), Qt::Key_Insert, &ArgumentPane::addValue);
    addContextAction(Tr::tr("Edit as several lines…"), Qt::SHIFT | Qt::Key_F2, &ArgumentPane::openMultilineEditor);
    addContextAction(Tr::tr("Move up"), Qt::ALT | Qt::Key_Up, [this] { moveValue(-1); });
    addContextAction(Tr::tr("Move down"), Qt::ALT | Qt::Key_Down, [this] { moveValue(1); });
    addContextAction(Tr::tr("Remove"), QKeySequence::Delete, &ArgumentPane::removeValue);

    auto* headerFrame = new QFrame;
    setRole(headerFrame, "toolbar");
    auto* rowLayout = new QHBoxLayout(headerFrame);
    rowLayout->setContentsMargins(8, 2, 2, 2);
    rowLayout->setSpacing(0);
    rowLayout->addWidget(createPlainLabel(title, role), 1);
    const auto addButton = [&](const QString& text, const QString& name, const QString& description,
                               void (ArgumentPane::*handler)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(role + name);
        button->setAccessibleName(description.arg(title));
        button->setToolTip(button->accessibleName());
        button->setFocusPolicy(Qt::TabFocus);
        setRole(button, "flat");
        connect(button, &QPushButton::clicked, this, handler);
        rowLayout->addWidget(button);
    };
    addButton("−", "RemoveButton", Tr::tr("Remove the selected value from %1"), &ArgumentPane::removeValue);
    addButton(Tr::tr("+ Add"), "AddButton", Tr::tr("Add a value to %1"), &ArgumentPane::addValue);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 0, 2, 3);
    column->setSpacing(2);
    column->addWidget(headerFrame);
    column->addWidget(m_view, 1);
}

void ArgumentPane::commitInput()
{
    if (const auto* field = m_view->findChild<QLineEdit*>(); field && field->isVisible())
        m_view->setFocus();
}

int ArgumentPane::getCurrentBoundRow() const
{
    const int row = m_view->currentIndex().row();
    return row < m_model.values().size() ? row : -1;
}

void ArgumentPane::addValue()
{
    commitInput();
    m_model.setValues(m_model.values() + QByteArrayList{QByteArray()});
    m_view->setCurrentIndex(m_model.index(int(m_model.values().size()) - 1, ArgumentModel::ValueColumn));
    m_view->edit(m_view->currentIndex());
}

void ArgumentPane::removeValue()
{
    commitInput();
    QByteArrayList values = m_model.values();
    if (getCurrentBoundRow() < 0)
        return;
    values.removeAt(getCurrentBoundRow());
    m_model.setValues(values);
}

void ArgumentPane::moveValue(int offset)
{
    QByteArrayList values = m_model.values();
    const int targetRow = getCurrentBoundRow() + offset;
    if (getCurrentBoundRow() < 0 || targetRow < 0 || targetRow >= values.size())
        return;
    values.move(getCurrentBoundRow(), targetRow);
    m_model.setValues(values);
    m_view->setCurrentIndex(m_model.index(targetRow, ArgumentModel::ValueColumn));
}

void ArgumentPane::openMultilineEditor()
{
    const int row = m_view->currentIndex().row();
    if (row < 0)
        return;
    QStringList lines;
    for (const QByteArray& line : m_model.values().value(row).split('\n'))
        lines.append(toDisplayText(line));

    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setWindowTitle(m_view->accessibleName());
    dialog->setLabelText(Tr::tr(R"(Write \xff for any byte, and \\ for a backslash.)"));
    dialog->setTextValue(lines.join(u'\n'));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, row](const QString& text) { m_model.setValue(row, fromDisplayText(text)); });
    dialog->open();
}

} // namespace lockscope
