#include "ui/lab/ScheduleToolBar.h"

#include "core/base/Tr.h"
#include "core/lab/LabFormatting.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QMenu>

namespace lockscope {

ScheduleToolBar::ScheduleToolBar(lab::Lab& lab)
    : m_lab(lab)
    , m_backAction(createAction("stepBack", Tr::tr("Back"), this, Qt::ALT | Qt::Key_Left))
    , m_clearAction(createAction("clearSchedule", Tr::tr("Clear"), this, Qt::ALT | Qt::Key_Home))
    , m_otherActionsMenu(new QMenu(Tr::tr("Other moves"), this))
{
    setRole(this, "bar");
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins(8, 4, 8, 4);
    for (int client = 0; client < lab::maxClients; ++client) {
        const lab::ScheduleAction scheduleAction{lab::ScheduleAction::Kind::Step, client};
        QAction* stepAction =
            m_stepActions.emplaceBack(createAction("step" + lab::getClientName(client), getTitle(scheduleAction), this,
                                                   Qt::ALT | Qt::Key(Qt::Key_1 + client)));
        connect(stepAction, &QAction::triggered, &lab, [&lab, scheduleAction] { lab.appendAction(scheduleAction); });
        rowLayout->addWidget(m_stepButtons.emplaceBack(createActionButton(stepAction)));
    }
    m_otherActionsMenu->setObjectName("otherMoves");
    rowLayout->addWidget(createMenuButton(m_otherActionsMenu));
    rowLayout->addStretch();
    rowLayout->addWidget(createActionButton(m_backAction, "flat"));
    rowLayout->addWidget(createActionButton(m_clearAction, "flat"));
    addActions(m_stepActions + QList{m_otherActionsMenu->menuAction(), m_backAction, m_clearAction});

    connect(m_backAction, &QAction::triggered, &lab, &lab::Lab::undoAction);
    connect(m_clearAction, &QAction::triggered, &lab, [&lab] { lab.setSchedule({}); });
    connect(m_otherActionsMenu, &QMenu::aboutToShow, this, &ScheduleToolBar::populateOtherActionsMenu);
    connect(&lab, &lab::Lab::changed, this, &ScheduleToolBar::updateFromLab);
    updateFromLab();
}

void ScheduleToolBar::updateFromLab()
{
    const lab::ExecutionTrace& executionTrace = m_lab.trace();
    for (int client = 0; client < lab::maxClients; ++client) {
        const bool isParticipant = client < m_lab.experiment().scenario.clientCount;
        m_stepButtons[client]->setVisible(isParticipant);
        m_stepActions[client]->setVisible(isParticipant);
        m_stepActions[client]->setEnabled(
            executionTrace.enabledActions.contains(lab::ScheduleAction{lab::ScheduleAction::Kind::Step, client}));
    }
    m_backAction->setEnabled(!executionTrace.steps.isEmpty());
    m_clearAction->setEnabled(!m_lab.experiment().schedule.isEmpty());
}

void ScheduleToolBar::populateOtherActionsMenu()
{
    m_otherActionsMenu->clear();
    for (const lab::ScheduleAction& scheduleAction : m_lab.trace().enabledActions) {
        if (scheduleAction.kind != lab::ScheduleAction::Kind::Step)
            m_otherActionsMenu->addAction(escapeMnemonics(getTitle(scheduleAction)), &m_lab,
                                          [this, scheduleAction] { m_lab.appendAction(scheduleAction); });
    }
    if (m_otherActionsMenu->isEmpty())
        m_otherActionsMenu->addAction(Tr::tr("No chosen fault can happen yet"))->setEnabled(false);
}

} // namespace lockscope
