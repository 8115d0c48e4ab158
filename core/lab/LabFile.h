#pragma once

#include "core/base/Files.h"
#include "core/lab/Scenario.h"

/// lab.json stores the lab's latest code and scenario between starts of the application.
namespace lockscope::lab {

/// lab.json for `windowNumber` 1, and lab-2.json and so on for windows that use the lab at the same time.
QString getLabFilePath(int windowNumber);

/// Returns an experiment with empty code if `path` does not exist. After a failure, the caller must not overwrite the
/// file.
Result<Experiment> readLabFile(const QString& path);
Result<void> writeLabFile(const QString& path, const Experiment& experiment);

/// Returns `scenario` in the format of lab.json and of lesson files.
QJsonObject scenarioToJson(const Scenario& scenario);

} // namespace lockscope::lab
