#pragma once

#include "core/script/run/RunReport.h"
#include "core/script/testcase/ScriptTestCase.h"

/// The test cases of NAME.lua are in NAME.test.json in the same directory. docs/script-tests.md describes the format.
namespace lockscope {

inline constexpr auto testFileSuffix = ".test.json";

struct NamedTestCase {
    QString name;
    QByteArray function; ///< The library function to call. If empty, the first registered function is called.
    ScriptTestCase testCase;
};

QString getTestFilePath(const QString& scriptPath);

Result<QList<NamedTestCase>> readTestCases(const QString& path);

/// Creates an unnamed test case that expects the results of the dry run in `report`. Fails if the run has no reply, or
/// if a key cannot be expressed as commands.
Result<NamedTestCase> createTestCase(const RunReport& report);

/// Returns the JSON text of `namedCase` as it is written to the test file.
QByteArray serializeTestCase(const NamedTestCase& namedCase);

/// Appends `namedCase` to the file at `path`, creating it if necessary. The existing text keeps its formatting.
Result<void> appendTestCase(const QString& path, const NamedTestCase& namedCase);

} // namespace lockscope
