#pragma once

#include <QString>

namespace lockscope::test {

/// Returns the absolute path of a file in the source tree, such as "tests/data/eval-lines.jsonl".
QString getSourcePath(const QString& relativePath);

/// Returns the path of "lockscope" or "lockscope-cli" in the same build as the tests.
QString getProgramPath(const QString& name);

} // namespace lockscope::test
