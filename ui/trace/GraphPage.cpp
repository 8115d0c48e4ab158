#include "ui/trace/GraphPage.h"

#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"
#include "ui/trace/GraphView.h"

#include <QVBoxLayout>

namespace lockscope {

GraphPage::GraphPage()
    : m_banner(new Banner)
    , m_releaseButton(new QPushButton(Tr::tr("Release…")))
    , m_graphView(new GraphView)
{
    m_banner->setObjectName("cycleBanner");
    m_releaseButton->setObjectName("cycleCureButton");
    setRole(m_releaseButton, "danger");
    m_banner->addButton(m_releaseButton);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_banner);
    layout->addWidget(m_graphView, 1);
    layout->addWidget(
        createParagraphLabel(Tr::tr("An arrow goes from a waiter to the holder of the lock that it waits for. "
                                    "A dashed arrow is inferred. At most 150 are drawn."),
                             "muted"));
    connect(m_releaseButton, &QPushButton::clicked, this, [this] { emit releaseRequested(m_deadlockVictims); });
}

void GraphPage::refresh()
{
    QList<trace::WaitForEdge> graph = result().waitForGraph;
    graph.removeIf([this](const trace::WaitForEdge& edge) {
        return !filter().isEmpty() && !edge.isInCycle
               && !matchesFilter(formatLockName(edge.key) + u' ' + formatContenderLabel(edge.waiter) + u' '
                                 + (edge.holder ? formatContenderLabel(*edge.holder) : QString()));
    });
    m_graphView->setGraph(graph);

    m_deadlockVictims.clear();
    qsizetype cycleCount = 0;
    qsizetype inferredCount = 0;
    for (const trace::TraceDiagnostic& diagnostic : result().diagnostics) {
        if (diagnostic.finding.kind != TraceFinding::Kind::Deadlock || diagnostic.finding.hasEnded)
            continue;
        ++cycleCount;
        inferredCount += diagnostic.finding.isInferred ? 1 : 0;
        m_deadlockVictims += diagnostic.deadlockVictims;
    }
    m_releaseButton->setVisible(isLive() && !m_deadlockVictims.isEmpty());
    if (cycleCount == 0)
        return m_banner->hide();
    QString headline = formatPlural(cycleCount, Tr::tr("%1 deadlock"), Tr::tr("%1 deadlocks"));
    if (inferredCount > 0)
        headline = inferredCount == cycleCount
                       ? Tr::tr("%1 (inferred)").arg(headline)
                       : Tr::tr("%1, of which inferred: %2").arg(headline, QString::number(inferredCount));
    m_banner->showMessage(Banner::Tone::Danger,
                          Tr::tr("As of %1:").arg(formatTimeOfDay(floor<Millis>(result().endTime).count())) + u' '
                              + headline,
                          formatDeadlockVictims({.deadlockVictims = m_deadlockVictims}));
}

} // namespace lockscope
