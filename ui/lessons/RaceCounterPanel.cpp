#include "ui/lessons/RaceCounterPanel.h"

#include "core/base/Tr.h"
#include "core/lessons/runtime/RaceRunner.h"
#include "ui/common/Widgets.h"
#include "ui/lessons/LessonText.h"

#include <QGridLayout>

namespace lockscope {

RaceCounterPanel::RaceCounterPanel()
    : m_counterLabel(new LessonLabel("counter", {}, "x-large"))
    , m_jobCountLabel(new LessonLabel("jobs", {}, "x-large"))
    , m_warningLabel(createPlainLabel({}, "danger"))
{
    setRole(this, "panel");
    setMinimumWidth(220);
    m_warningLabel->setObjectName("alarm");
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(0);
    grid->setContentsMargins(10, 2, 10, 2);
    grid->addWidget(createSectionLabel(Tr::tr("Counter")), 0, 0);
    grid->addWidget(createSectionLabel(Tr::tr("Jobs done")), 0, 1);
    grid->addWidget(m_counterLabel, 1, 0);
    grid->addWidget(m_jobCountLabel, 1, 1);
    grid->addWidget(m_warningLabel, 2, 0, 1, 2);
}

void RaceCounterPanel::updateFromRunner(const RaceRunner& runner)
{
    if (runner.state() == RaceRunner::State::Busy) // The counter value is stale until the step ends.
        return;
    m_counterLabel->showText(LocalizedText::fromString(QString::number(runner.counter())));
    m_jobCountLabel->showText(LocalizedText::fromString(QString::number(runner.jobCount())));
    const qint64 lostUpdateCount = runner.jobCount() - runner.counter();
    if (lostUpdateCount > 0)
        m_warningLabel->setText(
            "■ " + formatPlural(lostUpdateCount, Tr::tr("%1 update is lost"), Tr::tr("%1 updates are lost")));
    else if (runner.getLaneStates().isContested())
        m_warningLabel->setText("■ " + Tr::tr("Both think they hold it"));
    else
        m_warningLabel->clear();
}

} // namespace lockscope
