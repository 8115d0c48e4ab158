#pragma once

#include "core/script/project/ScriptTestRunner.h"

#include <QJsonObject>

namespace lockscope {

/// Returns a summary such as "3 passed, 1 failed.", with the counts of scripts that have no tests or whose tests could
/// not run.
QString formatTestSummary(const QList<ScriptTestResult>& results);
/// Returns a message that lists the lines that no test case executed. Empty if `result` has no cases or no such lines.
QString formatLineCoverage(const ScriptTestResult& result);

QJsonObject testResultsToJson(const QList<ScriptTestResult>& results);
QByteArray testResultsToJUnit(const QList<ScriptTestResult>& results);

} // namespace lockscope
