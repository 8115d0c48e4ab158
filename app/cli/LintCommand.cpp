#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/project/LintReport.h"

#include <ranges>

namespace lockscope::cli {
namespace {

/// Uses the compiler diagnostic format, so that editors and CI logs link each finding to its source location.
void printFindings(const QList<LintedFile>& files)
{
    qsizetype findingCount = 0;
    for (const LintedFile& file : files) {
        for (const ScriptFinding& finding : file.findings) {
            const TextStyle style =
                finding.severity == ScriptFinding::Severity::Error ? TextStyle::Red : TextStyle::Yellow;
            printLine(QStringLiteral("%1:%2:%3: %4: %5 [%6]")
                          .arg(toDisplayText(file.path.toUtf8()), QString::number(finding.line),
                               QString::number(file.getColumn(finding)), applyStyle(style, finding.getSeverityName()),
                               finding.message, finding.id));
        }
        findingCount += file.findings.size();
    }
    printError(formatPlural(findingCount, "%1 finding", "%1 findings") + " in "
               + formatPlural(files.size(), "%1 script.", "%1 scripts."));
}

} // namespace

ExitCode runLintCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Checks Lua scripts, and exits with 1 where there is an error or a warning. It "
        "needs no server. The comment \"-- lockscope: ignore ID\" silences a rule on a line.");
    parser.addPositionalArgument("PATH", "A script, or a directory to search recursively for .lua files.", "PATH...");
    parser.addOption({"sarif", "Print SARIF 2.1.0, for code scanning."});
    parser.addOption({"ignore", "Silence this rule everywhere, such as arg-as-key. May be repeated.", "ID"});
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    if (parser.positionalArguments().isEmpty())
        return reportError(ExitCode::UsageError, "Specify a script or a directory, as in: lockscope-cli lint .");
    if (parser.isSet("json") && parser.isSet("sarif"))
        return reportError(ExitCode::UsageError, "Give --json or --sarif, not both.");
    const Result<QStringList> paths = collectScripts(parser.positionalArguments());
    if (!paths)
        return reportError(ExitCode::UsageError, paths.error().message);

    auto files = *paths | std::views::transform(LintedFile::fromPath) | std::ranges::to<QList<LintedFile>>();
    const QStringList ignoredRuleIds =
        parser.values("ignore").join(u',').toLower().remove(u' ').split(u',', Qt::SkipEmptyParts);
    for (const QString& id : ignoredRuleIds) {
        qsizetype findingCount = 0;
        for (LintedFile& file : files)
            findingCount += file.findings.removeIf([&](const ScriptFinding& finding) { return finding.id == id; });
        if (findingCount == 0)
            printError("--ignore " + toDisplayText(id.toUtf8(), 40) + " silenced nothing.");
    }
    if (parser.isSet("json"))
        printJson(lintToJson(files));
    else if (parser.isSet("sarif"))
        printJson(lintToSarif(files));
    else
        printFindings(files);
    const bool isClean = std::ranges::all_of(files, &QList<ScriptFinding>::isEmpty, &LintedFile::findings);
    return isClean ? ExitCode::Success : ExitCode::Refused;
}

} // namespace lockscope::cli
