#include "ui/lab/ScenarioBar.h"

#include "core/base/Tr.h"
#include "core/lab/LabFormatting.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace lockscope {

ScenarioBar::ScenarioBar(lab::Lab& lab)
    : m_lab(lab)
{
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins({});
    rowLayout->setSpacing(12);
    rowLayout->addWidget(createSectionLabel(Tr::tr("Faults")));
    for (int i = 0; i < lab::faultIds.size(); ++i)
        m_faultCheckBoxes.append(addCheckBox(lab::faultIds[i], getTitle(lab::Fault(i)), describeFault(lab::Fault(i))));
    rowLayout->addSpacing(12);
    rowLayout->addWidget(createSectionLabel(Tr::tr("Clients")));
    m_threeClientsCheckBox = addCheckBox("three", Tr::tr("Three"), Tr::tr("Three clients, not two."));
    m_reentryCheckBox =
        addCheckBox("twice", Tr::tr("Take it twice"), Tr::tr("A client that holds the lock may call acquire again."));
    m_overlapCheckBox =
        addCheckBox("overlap", Tr::tr("May overlap"),
                    Tr::tr("Two clients in the critical section after a lease expired is not a violation."));
    rowLayout->addStretch();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&lab, &lab::Lab::edited, this, &ScenarioBar::updateFromLab);
    updateFromLab();
}

QCheckBox* ScenarioBar::addCheckBox(const QString& name, const QString& text, const QString& description)
{
    auto* checkBox = new QCheckBox(text);
    checkBox->setObjectName(name + "Switch");
    checkBox->setToolTip(description);
    connect(checkBox, &QCheckBox::clicked, this, &ScenarioBar::applyScenario);
    layout()->addWidget(checkBox);
    return checkBox;
}

void ScenarioBar::updateFromLab()
{
    const lab::Scenario& scenario = m_lab.experiment().scenario;
    for (int i = 0; i < m_faultCheckBoxes.size(); ++i)
        m_faultCheckBoxes[i]->setChecked(scenario.hasFault(lab::Fault(i)));
    m_threeClientsCheckBox->setChecked(scenario.clientCount == 3);
    m_reentryCheckBox->setChecked(scenario.allowsReentry);
    m_overlapCheckBox->setChecked(scenario.ignoredViolations.contains(lab::ViolationKind::Overlap));
}

void ScenarioBar::applyScenario()
{
    lab::Scenario scenario{m_threeClientsCheckBox->isChecked() ? 3 : 2, {}, m_reentryCheckBox->isChecked()};
    for (int i = 0; i < m_faultCheckBoxes.size(); ++i) {
        if (m_faultCheckBoxes[i]->isChecked())
            scenario.faults.append(lab::Fault(i));
    }
    const lab::Scenario& previous = m_lab.experiment().scenario;
    scenario.hasFailoverLimitations = scenario.faults == previous.faults
                                          ? previous.hasFailoverLimitations
                                          : scenario.faults == lab::createDefaultScenario().faults;
    scenario.ignoredViolations =
        previous.ignoredViolations; // A lesson's scenario may tolerate violations that have no check box.
    scenario.ignoredViolations.removeAll(lab::ViolationKind::Overlap);
    if (m_overlapCheckBox->isChecked())
        scenario.ignoredViolations.prepend(lab::ViolationKind::Overlap);
    m_lab.setScenario(scenario);
}

} // namespace lockscope
