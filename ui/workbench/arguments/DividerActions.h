#pragma once

#include <QList>

#include <functional>

class QAction;
class QObject;

namespace lockscope {

class ScriptDocument;

/// Returns the two actions that decrement and increment numkeys. `getDocument` is called each time an action is
/// triggered.
QList<QAction*> createDividerActions(const std::function<ScriptDocument&()>& getDocument, QObject* parent);

} // namespace lockscope
