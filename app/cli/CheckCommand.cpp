#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/base/Bytes.h"
#include "core/base/Files.h"
#include "core/base/Unprintable.h"
#include "core/lessons/format/LessonFormat.h"
#include "core/lessons/grading/LessonGrader.h"
#include "core/script/project/ScriptDirectory.h"
#include "core/script/project/TestReport.h"

#include <QFileInfo>

namespace lockscope::cli {
namespace {

void printScriptResult(const ScriptTestResult& scriptResult)
{
    if (scriptResult.cases.isEmpty() && scriptResult.errorMessage.isEmpty())
        return;
    printLine(applyStyle(TextStyle::Bold, toDisplayText(scriptResult.path.toUtf8())));
    if (!scriptResult.errorMessage.isEmpty())
        printLine("  " + applyStyle(TextStyle::Red, "error") + ' ' + escapeUnprintable(scriptResult.errorMessage));
    for (const TestCaseResult& testCase : scriptResult.cases) {
        printLine("  "
                  + (testCase.mismatches.isEmpty() ? applyStyle(TextStyle::Green, "ok   ")
                                                   : applyStyle(TextStyle::Red, "FAIL "))
                  + ' ' + toDisplayText(testCase.name.toUtf8()));
        for (const QString& mismatch : testCase.mismatches)
            printLine("        " + escapeUnprintable(mismatch));
    }
    if (const QString coverage = formatLineCoverage(scriptResult); !coverage.isEmpty())
        printLine("  " + applyStyle(TextStyle::Yellow, coverage));
}

Result<QList<ScriptTestResult>> runAllTests(const QStringList& paths)
{
    QList<ScriptTestResult> lessonResults;
    QStringList scriptPaths;
    for (const QString& path : paths) {
        const QString directory = QFileInfo(path).fileName() == lessonFileName ? QFileInfo(path).path() : path;
        if (containsLessons(directory))
            lessonResults += LessonGrader().validateLessons(readCourse(directory));
        if (!containsLessons(directory) || !listScripts(directory, testFileSuffix).value_or(QStringList()).isEmpty())
            scriptPaths.append(path);
    }
    if (scriptPaths.isEmpty())
        return lessonResults;
    return findScriptsToTest(scriptPaths).and_then([&](const QStringList& scripts) {
        const ScriptTestRunner runner(scripts);
        return waitForCallback<Result<QList<ScriptTestResult>>>([&](const auto& callback) {
                   QObject::connect(&runner, &ScriptTestRunner::finished, callback.context(), callback);
               })
            .transform([&](const QList<ScriptTestResult>& scriptResults) { return lessonResults + scriptResults; });
    });
}

} // namespace

ExitCode runCheckCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Runs the test cases in each NAME.test.json against NAME.lua, on a private "
                                     "server, and exits with 1 if one fails.");
    parser.addPositionalArgument(
        "PATH", "A script, its test case file, a directory to search recursively, or a lesson directory.", "PATH...");
    parser.addOption({"junit", "Also write the results to this file, as JUnit XML.", "FILE"});
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    if (parser.positionalArguments().isEmpty())
        return reportError(ExitCode::UsageError, "Specify a script or a directory, as in: lockscope-cli check .");
    if (const Result<void> checkResult =
            checkReplaceable(parser.value("junit"), R"(\s*(<\?xml[^>]*>\s*)?<testsuite)", "JUnit XML");
        !checkResult)
        return reportError(ExitCode::UsageError, checkResult.error().message);
    const Result<QList<ScriptTestResult>> scripts = runAllTests(parser.positionalArguments());
    if (!scripts)
        return reportError(scripts.error().kind == Error::Kind::NotSent ? ExitCode::Unknown : ExitCode::UsageError,
                           scripts.error().message);
    if (parser.isSet("json")) {
        printJson(testResultsToJson(*scripts));
    } else {
        std::ranges::for_each(*scripts, printScriptResult);
        printLine(formatTestSummary(*scripts));
    }
    if (parser.isSet("junit")) {
        if (const Result<void> writeResult = writeFile(parser.value("junit"), testResultsToJUnit(*scripts));
            !writeResult)
            return reportError(ExitCode::Unknown, writeResult.error().message);
    }
    return std::ranges::all_of(*scripts, &ScriptTestResult::hasPassed) ? ExitCode::Success : ExitCode::Refused;
}

} // namespace lockscope::cli
