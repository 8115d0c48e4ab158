#include "ui/workbench/arguments/DividerActions.h"

#include "core/base/Tr.h"
#include "core/script/model/ScriptDocument.h"
#include "ui/common/Widgets.h"

#include <QAction>

namespace lockscope {

QList<QAction*> createDividerActions(const std::function<ScriptDocument&()>& getDocument, QObject* parent)
{
    const auto createNumkeysAction = [&](const QString& name, const QString& text, Qt::Key key, int numkeysDelta) {
        QAction* action = createAction(name, text, parent, Qt::ALT | key);
        QObject::connect(action, &QAction::triggered, parent, [getDocument, numkeysDelta] {
            ScriptDocument& document = getDocument();
            document.setNumkeys(document.call().keys.size() + numkeysDelta);
        });
        return action;
    };
    return {createNumkeysAction("fewerKeys", Tr::tr("Move the divider left"), Qt::Key_Left, -1),
            createNumkeysAction("moreKeys", Tr::tr("Move the divider right"), Qt::Key_Right, 1)};
}

} // namespace lockscope
