#include "ui/trace/FindingsPage.h"

#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/Banner.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/locks/LockDelegate.h"
#include "ui/trace/CommandPane.h"

#include <QVBoxLayout>

namespace lockscope {

FindingsPage::FindingsPage()
    : m_table(new ReadOnlyTable(3, 1))
    , m_explanationBanner(new Banner)
    , m_releaseButton(new QPushButton(Tr::tr("Release…")))
    , m_commandPane(new CommandPane({}))
{
    m_table->setObjectName("traceFindings");
    m_table->setAccessibleName(Tr::tr("Findings"));
    m_explanationBanner->setObjectName("traceFinding");
    m_releaseButton->setObjectName("cureButton");
    setRole(m_releaseButton, "danger");
    m_explanationBanner->addButton(m_releaseButton);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_table);
    layout->addWidget(m_explanationBanner);
    layout->addWidget(m_commandPane, 2);
    layout->addStretch();
    connect(m_table, &QTreeWidget::currentItemChanged, this, &FindingsPage::showCurrentFinding);
    connect(m_releaseButton, &QPushButton::clicked, this,
            [this] { emit releaseRequested(m_diagnostics.value(m_table->currentIndex().row()).deadlockVictims); });
}

void FindingsPage::refresh()
{
    const trace::TraceDiagnostic currentDiagnostic = m_diagnostics.value(m_table->currentIndex().row());
    m_diagnostics.clear();
    QList<ReadOnlyTable::Row> rows;
    int currentRow = 0;
    for (const trace::TraceDiagnostic& diagnostic : result().diagnostics) {
        const TraceFinding& finding = diagnostic.finding;
        QStringList lockNames;
        for (const trace::DatabaseKey& key : diagnostic.keys.mid(0, 10))
            lockNames += formatLockName(key);
        if (!matchesFilter(lockNames.join(u' ') + u' ' + finding.buildText().evidence))
            continue;
        if (finding.kind == currentDiagnostic.finding.kind
            && diagnostic.keys.value(0) == currentDiagnostic.keys.value(0))
            currentRow = int(rows.size());
        const TraceFindingInfo findingInfo = getTraceFindingInfo(finding.kind);
        const QString statusText = finding.hasEnded     ? Tr::tr("ended")
                                   : finding.isInferred ? Tr::tr("inferred")
                                                        : QString();
        rows +=
            ReadOnlyTable::Row{{getToneSymbol(getSeverityTone(findingInfo.severity)) + u' ' + Tr::tr(findingInfo.title),
                                getSeverityColor(findingInfo.severity)},
                               {.text = lockNames.join(", "), .isCode = true},
                               {statusText, getTheme().muted}};
        m_diagnostics += diagnostic;
    }
    m_table->setRows(rows);
    m_table->setFixedHeight(int(std::min<qsizetype>(rows.size(), 8)) * std::max(m_table->sizeHintForRow(0), 0) + 2);
    m_table->setCurrentItem(m_table->topLevelItem(currentRow));
    showCurrentFinding();
}

void FindingsPage::showCurrentFinding()
{
    const int row = m_table->currentIndex().row();
    const trace::TraceDiagnostic diagnostic = m_diagnostics.value(row);
    m_table->setVisible(!m_diagnostics.isEmpty());
    m_commandPane->setVisible(!diagnostic.evidence.isEmpty());
    m_commandPane->showCommands(diagnostic.evidence);
    m_releaseButton->setVisible(isLive() && !diagnostic.deadlockVictims.isEmpty());
    if (diagnostic.keys.isEmpty()) {
        return m_explanationBanner->showMessage(
            Banner::Tone::Info, result().diagnostics.isEmpty() ? Tr::tr("No finding in what the trace has seen.")
                                                               : Tr::tr("Nothing matches the filter."));
    }
    const FindingText text = diagnostic.finding.buildText();
    m_explanationBanner->showMessage(
        getSeverityTone(getTraceFindingInfo(diagnostic.finding.kind).severity),
        Tr::tr("As of %1:").arg(formatTimeOfDay(diagnostic.finding.epochMs)) + u' ' + text.evidence,
        (text.cause + u' ' + text.action + u'\n' + formatDeadlockVictims(diagnostic)).trimmed());
}

} // namespace lockscope
