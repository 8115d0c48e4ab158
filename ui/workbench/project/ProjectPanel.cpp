#include "ui/workbench/project/ProjectPanel.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/WorkbenchColors.h"

#include <QBoxLayout>
#include <QDir>
#include <QScrollBar>
#include <QTreeWidget>

namespace lockscope {
namespace {

enum ProjectRole { NameRole = Qt::UserRole, PathRole, LineRole };

QTreeWidgetItem* addProjectRow(QTreeWidgetItem* parent, const QString& text, const QString& toolTip)
{
    auto* row = new QTreeWidgetItem(parent, {text});
    row->setToolTip(0, formatPlainToolTip(toolTip));
    return row;
}

} // namespace

ProjectPanel::ProjectPanel(QWidget* parent)
    : QFrame(parent)
    , m_titleLabel(createPlainLabel({}, "strong"))
    , m_summaryLabel(createParagraphLabel({}, "muted"))
    , m_tree(new QTreeWidget)
{
    m_titleLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_summaryLabel->setObjectName("projectSummary");
    m_tree->setObjectName("projectTree");
    m_tree->setAccessibleName(Tr::tr("Scripts in the directory"));
    m_tree->setHeaderHidden(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);

    QPushButton* closeButton = createCloseButton("closeFolderButton", Tr::tr("Close the directory"));
    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(m_titleLabel, 1);
    headerLayout->addWidget(closeButton);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins(12, 6, 4, 6);
    columnLayout->addLayout(headerLayout);
    columnLayout->addWidget(m_summaryLabel);
    columnLayout->addWidget(m_tree, 1);

    const auto selectRow = [this](const QTreeWidgetItem* row) {
        if (row->data(0, PathRole).isValid())
            emit scriptSelected(row->data(0, PathRole).toString(), row->data(0, LineRole).toInt());
    };
    connect(m_tree, &QTreeWidget::itemClicked, this, selectRow);
    connect(m_tree, &QTreeWidget::itemActivated, this, selectRow);
    connect(m_tree, &QTreeWidget::itemCollapsed, this,
            [this](const QTreeWidgetItem* row) { m_collapsedPaths.insert(row->data(0, NameRole).toString()); });
    connect(m_tree, &QTreeWidget::itemExpanded, this,
            [this](const QTreeWidgetItem* row) { m_collapsedPaths.remove(row->data(0, NameRole).toString()); });
    connect(closeButton, &QPushButton::clicked, this, [this] { setDirectory({}); });
    connect(&m_watcher, &ScriptWatcher::changed, this, &ProjectPanel::repopulate);
    hide();
}

void ProjectPanel::setDirectory(const QString& directory)
{
    if (std::exchange(m_directory, directory) == directory)
        return;
    m_titleLabel->setText(QDir(directory).dirName());
    m_titleLabel->setToolTip(formatPlainToolTip(directory));
    m_summaryLabel->setText(Tr::tr("Reading…"));
    m_tree->clear();
    m_collapsedPaths.clear();
    m_watcher.setPaths(directory.isEmpty() ? QStringList() : QStringList{directory});
    setVisible(!directory.isEmpty());
    emit directoryChanged(directory);
}

QTreeWidgetItem* ProjectPanel::getOrCreateDirectoryRow(const QString& relativePath,
                                                       QHash<QString, QTreeWidgetItem*>& directoryRows)
{
    if (!directoryRows.contains(relativePath)) {
        QTreeWidgetItem* row = addProjectRow(getOrCreateDirectoryRow(relativePath.section(u'/', 0, -2), directoryRows),
                                             relativePath.section(u'/', -1) + u'/', relativePath);
        row->setData(0, NameRole, relativePath);
        row->setForeground(0, getTheme().muted);
        row->setExpanded(!m_collapsedPaths.contains(relativePath));
        directoryRows.insert(relativePath, row);
    }
    return directoryRows[relativePath];
}

void ProjectPanel::repopulate()
{
    const int scrollPosition = m_tree->verticalScrollBar()->value();
    m_tree->clear();
    QHash<QString, QTreeWidgetItem*> directoryRows{{QString(), m_tree->invisibleRootItem()}};
    qsizetype findingCount = 0;
    for (const auto& [path, script] : getKeyValuePairs(m_watcher.scripts())) {
        const QString name = QDir(m_directory).relativeFilePath(path);
        QTreeWidgetItem* row = addProjectRow(getOrCreateDirectoryRow(name.section(u'/', 0, -2), directoryRows),
                                             name.section(u'/', -1), name);
        row->setData(0, NameRole, name);
        row->setData(0, PathRole, path);
        for (const ScriptFinding& finding : script.file.findings) {
            const bool isError = finding.severity == ScriptFinding::Severity::Error;
            const QString text = Tr::tr("Line %1: %2").arg(QString::number(finding.line), finding.message);
            QTreeWidgetItem* findingRow =
                addProjectRow(row, getToneSymbol(isError ? Banner::Tone::Danger : Banner::Tone::Warning) + u' ' + text,
                              QStringLiteral("%1 [%2]").arg(text, finding.id));
            findingRow->setForeground(0, isError ? getTheme().danger : getTheme().warning);
            findingRow->setData(0, PathRole, path);
            findingRow->setData(0, LineRole, finding.line);
        }
        row->setExpanded(!m_collapsedPaths.contains(name));
        findingCount += script.file.findings.size();
    }
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrollPosition);
    m_summaryLabel->setText(!m_watcher.errorMessage().isEmpty()
                                ? m_watcher.errorMessage()
                                : formatPlural(m_watcher.scripts().size(), Tr::tr("%1 script"), Tr::tr("%1 scripts"))
                                      + " · "
                                      + formatPlural(findingCount, Tr::tr("%1 finding"), Tr::tr("%1 findings")));
}

void ProjectPanel::changeEvent(QEvent* event)
{
    QFrame::changeEvent(event);
    if (isAppearanceChange(event) && !m_directory.isEmpty())
        repopulate();
}

} // namespace lockscope
