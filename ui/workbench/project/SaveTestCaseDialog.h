#pragma once

#include "core/script/run/RunReport.h"

#include <functional>

class QWidget;

namespace lockscope {

/// Previews the test case generated from the dry run `report`, and prompts for its name. After confirmation, appends it
/// to the cases of `scriptPath` and calls `onSaved`. `origin` names the server that the keys came from, and is empty
/// for a private server.
void promptToSaveTestCase(const RunReport& report, const QString& scriptPath, const QString& origin, QWidget* parent,
                          const std::function<void()>& onSaved);

} // namespace lockscope
