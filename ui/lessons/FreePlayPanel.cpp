#include "ui/lessons/FreePlayPanel.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace lockscope {

FreePlayPanel::FreePlayPanel(const Race& race)
{
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins(12, 4, 12, 4);
    const auto addClientButtons = [&](int client) {
        const auto addStepButton = [&](const QString& name, const QString& text, RaceStep::Action action) {
            auto* button = new QPushButton(text.arg(getClientName(client)));
            button->setObjectName(name + getClientName(client));
            connect(button, &QPushButton::clicked, this,
                    [this, action, client] { emit stepRequested({.action = action, .clientIndex = client}); });
            rowLayout->addWidget(button);
        };
        addStepButton("lock", Tr::tr("Lock as %1"), RaceStep::Action::Lock);
        addStepButton("unlock", Tr::tr("Unlock as %1"), RaceStep::Action::Unlock);
    };

    addClientButtons(0);
    rowLayout->addStretch();
    rowLayout->addWidget(createPlainLabel(Tr::tr("Running:"), "muted"));
    for (const int node : race.lockNodes) {
        auto* checkBox = new QCheckBox(escapeMnemonics(race.nodeNames.at(node)));
        checkBox->setObjectName("running-" + race.nodeNames.at(node));
        connect(checkBox, &QCheckBox::clicked, this, [this, node](bool isChecked) {
            emit stepRequested(
                {.action = isChecked ? RaceStep::Action::Start : RaceStep::Action::Stop, .nodeIndices = {node}});
        });
        m_nodeCheckBoxes.insert(node, checkBox);
        rowLayout->addWidget(checkBox);
    }
    rowLayout->addStretch();
    addClientButtons(1);
}

void FreePlayPanel::updateFromScene(const RaceEvent::LaneStates& scene)
{
    for (const auto& [node, checkBox] : getKeyValuePairs(m_nodeCheckBoxes))
        checkBox->setChecked(!scene.stoppedNodes.contains(node));
}

} // namespace lockscope
