#include "ui/workbench/ActionBanner.h"

#include "ui/common/Widgets.h"

namespace lockscope {

void ActionBanner::showWithActions(Tone tone, const QString& headline, const QString& explanation,
                                   const QList<Action>& buttonActions)
{
    for (QWidget* button : std::exchange(m_buttons, {})) {
        button->hide();
        button->setObjectName({});
        button->deleteLater(); // Deferred, because this button's click may have triggered the call.
    }
    for (const Action& action : buttonActions) {
        auto* button = new QPushButton(escapeMnemonics(action.text));
        button->setObjectName(action.name);
        button->setFocusPolicy(
            Qt::TabFocus); // A click deletes the button, so the button must not take the focus on a click.
        connect(button, &QPushButton::clicked, this, action.handler);
        addButton(button);
        m_buttons.append(button);
    }
    showMessage(tone, headline, explanation);
}

} // namespace lockscope
