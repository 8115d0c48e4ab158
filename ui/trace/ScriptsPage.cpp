#include "ui/trace/ScriptsPage.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/trace/CommandPane.h"

#include <QVBoxLayout>

namespace lockscope {

ScriptsPage::ScriptsPage()
    : m_table(new ReadOnlyTable(5, 1))
    , m_sourcePane(new CommandPane(Tr::tr("No script was seen to act on a lock.")))
    , m_openButton(new QPushButton(Tr::tr("Open in workbench")))
{
    m_table->setObjectName("traceScripts");
    m_table->setAccessibleName(Tr::tr("Scripts"));
    m_table->setHeaderLabels({Tr::tr("What it does"), Tr::tr("Its first key, in one call"), {}, "SHA-1", {}});
    m_table->setHeaderHidden(false);
    m_sourcePane->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_openButton->setObjectName("openScriptButton");

    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(
        createParagraphLabel(Tr::tr("An argument that is not about the lock was dropped, and shows as \"...\"."),
                             "muted"),
        1);
    headerLayout->addWidget(m_openButton);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_table, 1);
    layout->addLayout(headerLayout);
    layout->addWidget(m_sourcePane, 1);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &ScriptsPage::showCurrentScript);
    connect(m_table, &QTreeWidget::itemActivated, this, &ScriptsPage::openCurrentScript);
    connect(m_openButton, &QPushButton::clicked, this, &ScriptsPage::openCurrentScript);
}

void ScriptsPage::refresh()
{
    const QByteArray id = getCurrentScript() ? getCurrentScript()->id : QByteArray();
    m_scripts.clear();
    QList<ReadOnlyTable::Row> rows;
    for (const trace::ScriptUsage& script : result().scripts) {
        const QString key = toDisplayText(script.toScriptCall().keys.value(0), 200);
        if (!matchesFilter(key))
            continue;
        m_scripts += script;
        rows += ReadOnlyTable::Row{
            {formatScriptRole(script)},
            {.text = key, .isCode = true},
            {script.source.isEmpty() ? Tr::tr("source not seen") : QString(), getTheme().muted},
            {toDisplayText(script.id, 13), getTheme().muted, true},
            {.text = formatPlural(script.callCount, Tr::tr("%1 call"), Tr::tr("%1 calls")), .isNumber = true}};
    }
    m_table->setRows(rows);
    const auto matchIt = std::ranges::find(m_scripts, id, &trace::ScriptUsage::id);
    if (const int row = matchIt == m_scripts.end() ? 0 : int(matchIt - m_scripts.begin());
        row != m_table->currentIndex().row())
        m_table->setCurrentItem(m_table->topLevelItem(row));
    showCurrentScript();
}

const trace::ScriptUsage* ScriptsPage::getCurrentScript() const
{
    const int row = m_table->currentIndex().row();
    return row >= 0 && row < m_scripts.size() ? &m_scripts.at(row) : nullptr;
}

void ScriptsPage::showCurrentScript()
{
    m_openButton->setEnabled(getCurrentScript() != nullptr);
    m_sourcePane->showText(getCurrentScript() ? QString::fromUtf8(getCurrentScript()->toScriptCall().script).trimmed()
                                              : QString());
}

void ScriptsPage::openCurrentScript()
{
    if (const trace::ScriptUsage* script = getCurrentScript())
        emit workbenchRequested(script->toScriptCall(), Tr::tr("Traced %1").arg(toDisplayText(script->id, 9)));
}

} // namespace lockscope
