#include "ui/workbench/results/VariableView.h"

#include "core/base/Tr.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/results/ValueRows.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollBar>

namespace lockscope {
namespace {

enum VariableRole { FrameLineRole = Qt::UserRole, IsWatchRole };

QString getValuePath(const QTreeWidgetItem* row)
{
    return row && !row->data(0, FrameLineRole).isValid() ? getValuePath(row->parent()) + u'/' + row->text(0)
                                                         : QString();
}

} // namespace

VariableView::VariableView(QWidget* parent)
    : QWidget(parent)
    , m_locationLabel(createPlainLabel({}, "muted"))
    , m_watchEdit(new QLineEdit)
    , m_variableTable(ReadOnlyTable::createCodeTable("variables", Tr::tr("Watches, call stack and locals"), 2))
{
    QPushButton* closeButton = createCloseButton("closeVariablesButton", Tr::tr("Close the variables"));
    m_closeButton = closeButton;
    m_locationLabel->setObjectName("variablesPlace");
    m_locationLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_watchEdit->setObjectName("newWatch");
    m_watchEdit->setAccessibleName(Tr::tr("New watch"));
    m_watchEdit->setPlaceholderText(Tr::tr("Watch an expression, such as ARGV[1] or #items"));
    m_variableTable->setRootIsDecorated(true);

    QAction* removeAction = createAction("removeWatch", Tr::tr("Remove the watch"), this, QKeySequence::Delete);
    removeAction->setShortcutContext(Qt::WidgetShortcut);
    m_variableTable->addAction(removeAction);
    m_variableTable->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(createSectionLabel(Tr::tr("Variables")));
    headerLayout->addWidget(m_locationLabel, 1);
    headerLayout->addWidget(closeButton);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins({});
    columnLayout->addLayout(headerLayout);
    columnLayout->addWidget(m_variableTable, 1);
    columnLayout->addWidget(m_watchEdit);

    connect(closeButton, &QPushButton::clicked, this, &VariableView::closeRequested);
    connect(removeAction, &QAction::triggered, this, &VariableView::removeCurrentWatch);
    connect(m_watchEdit, &QLineEdit::returnPressed, this, &VariableView::addWatch);
    connect(m_variableTable, &QTreeWidget::itemExpanded, this,
            [this](const QTreeWidgetItem* row) { m_expandedPaths.insert(getValuePath(row)); });
    connect(m_variableTable, &QTreeWidget::itemCollapsed, this,
            [this](const QTreeWidgetItem* row) { m_expandedPaths.remove(getValuePath(row)); });
    connect(m_variableTable, &QTreeWidget::currentItemChanged, this, [this, removeAction](const QTreeWidgetItem* row) {
        removeAction->setEnabled(row && row->data(0, IsWatchRole).toBool());
        if (const int line = row ? row->data(0, FrameLineRole).toInt() : 0)
            emit lineSelected(line);
    });
}

void VariableView::showStack(const RunReport& report, bool isPaused)
{
    const int line = report.stack.value(0).line;
    m_locationLabel->setText(isPaused ? Tr::tr("paused before line %1, on a private copy of the keys").arg(line)
                                      : Tr::tr("as they were before line %1, which failed").arg(line));
    m_watchEdit->setVisible(isPaused);
    m_closeButton->setVisible(!isPaused);

    const int scrollPosition = m_variableTable->verticalScrollBar()->value();
    m_variableTable->clear();
    for (const ValueNode& watch : report.watches) {
        QTreeWidgetItem* row = addValueRow(*m_variableTable, watch);
        row->setData(0, IsWatchRole, true);
        restoreExpansion(row);
    }
    for (const StackFrame& frame : report.stack) {
        const bool isInnermost = &frame == &report.stack.first();
        const QString locationFormat = isInnermost ? Tr::tr("line %1") : Tr::tr("calls it on line %1");
        QTreeWidgetItem* row = m_variableTable->addRow(
            {{frame.function.isEmpty() ? Tr::tr("the script") : frame.function + "()", &Theme::muted},
             {locationFormat.arg(frame.line), &Theme::muted}});
        row->setData(0, FrameLineRole, frame.line);
        for (const ValueNode& local : frame.locals)
            restoreExpansion(addValueRow(*m_variableTable, local, row));
        row->setExpanded(isInnermost);
    }
    m_variableTable->fitColumns();
    m_variableTable->verticalScrollBar()->setValue(scrollPosition);
}

void VariableView::restoreExpansion(QTreeWidgetItem* row)
{
    if (!m_expandedPaths.contains(getValuePath(row)))
        return;
    row->setExpanded(true);
    for (int i = 0; i < row->childCount(); ++i)
        restoreExpansion(row->child(i));
}

void VariableView::addWatch()
{
    const QByteArray expression = m_watchEdit->text().trimmed().toUtf8();
    m_watchEdit->clear();
    if (expression.isEmpty() || m_watches.contains(expression))
        return;
    m_watches.append(expression);
    m_variableTable->scrollToTop();
    emit watchesChanged();
}

void VariableView::removeCurrentWatch()
{
    const QTreeWidgetItem* row = m_variableTable->currentItem();
    if (!row || !row->data(0, IsWatchRole).toBool())
        return;
    m_watches.removeAll(row->text(0).toUtf8());
    delete row;
    emit watchesChanged();
}

} // namespace lockscope
