#pragma once

#include "core/script/project/ScriptDirectory.h"

#include <QJsonObject>

namespace lockscope {

/// Returns the output of `lint --json`.
QJsonObject lintToJson(const QList<LintedFile>& files);

/// Returns a SARIF 2.1.0 log, which code hosts display as annotations on a diff.
QJsonObject lintToSarif(const QList<LintedFile>& files);

} // namespace lockscope
