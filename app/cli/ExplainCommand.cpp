#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/ScriptInput.h"
#include "core/base/Bytes.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/lint/Lint.h"

#include <QRegularExpression>

namespace lockscope::cli {
namespace {

QJsonObject explanationToJson(const ParsedEvalCommand& parsedCommand, const QList<ScriptFinding>& findings)
{
    QJsonArray findingsArray;
    for (const ScriptFinding& finding : findings) {
        QJsonObject entry{{"id", finding.id},
                          {"line", finding.line > 0 ? QJsonValue(finding.line) : QJsonValue()},
                          {"severity", finding.getSeverityName()},
                          {"message", finding.message}};
        if (finding.fix)
            entry["fix"] = finding.fix->label;
        findingsArray.append(entry);
    }
    QJsonObject explanation{
        {"script", parsedCommand.hasScript() ? bytesToJson(parsedCommand.call.script) : QJsonValue()},
        {"sha1", parsedCommand.getScriptSha().isEmpty() ? QJsonValue() : bytesToJson(parsedCommand.getScriptSha())},
        {"numkeys", parsedCommand.call.keys.size()},
        {"keys", bytesToJson(parsedCommand.call.keys)},
        {"argv", bytesToJson(parsedCommand.call.argv)},
        {"findings", findingsArray}};
    if (!parsedCommand.call.function.isEmpty())
        explanation["function"] = bytesToJson(parsedCommand.call.function);
    return explanation;
}

QString describeMissingScript(const ParsedEvalCommand& parsedCommand, const QString& fileError)
{
    if (!fileError.isEmpty() || !parsedCommand.missingScriptReason.isEmpty())
        return QString(fileError + parsedCommand.missingScriptReason).remove(QRegularExpression(R"(\.$)")) + u'.';
    return parsedCommand.call.function.isEmpty() ? "EVALSHA contains only the script's SHA1, not its source."
                                                 : "FCALL contains only the function's name, not its source.";
}

void printExplanation(const ParsedEvalCommand& parsedCommand, const QList<ScriptFinding>& findings)
{
    printLine(describeSplit(parsedCommand.call) + u'\n');
    QList<QList<Cell>> rows{{{"numkeys", TextStyle::Bold}, {QString::number(parsedCommand.call.keys.size())}}};
    for (const ArgumentTable table : {ArgumentTable::Keys, ArgumentTable::Argv}) {
        qint64 index = 0;
        for (const QByteArray& value : getTableValues(parsedCommand.call, table))
            rows.append({{formatReference(table, ++index), TextStyle::Bold}, {toQuotedText(value)}});
    }
    if (!parsedCommand.getScriptSha().isEmpty())
        rows.append({{"SHA1", TextStyle::Dim}, {toDisplayText(parsedCommand.getScriptSha()), TextStyle::Dim}});
    printTable(rows);

    rows.clear();
    for (const ScriptFinding& finding : findings) {
        rows.append(
            {{finding.line > 0 ? QStringLiteral("line %1").arg(finding.line) : QString()},
             {finding.id, finding.severity == ScriptFinding::Severity::Error ? TextStyle::Red : TextStyle::Yellow},
             {finding.message}});
        if (finding.fix)
            rows.append({{}, {}, {"Fix: " + finding.fix->label, TextStyle::Green}});
    }
    printLine({});
    findings.isEmpty() ? printLine(applyStyle(TextStyle::Green, "No findings.")) : printTable(rows);
}

} // namespace

ExitCode runExplainCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Reads one call of a script on standard input, and shows how numkeys splits its "
                                     "arguments and what is wrong with its script. It needs no server.");
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    if (!parser.positionalArguments().isEmpty())
        return reportError(ExitCode::UsageError,
                           "explain reads the command on standard input, and takes no arguments.");

    const auto [parsedCommand, fileError] = readScriptInput();
    if (parsedCommand.error)
        return rejectInput(parsedCommand.error->getId(), parsedCommand.error->formatMessage(), parser.isSet("json"));

    QList<ScriptFinding> findings =
        analyseScript(parsedCommand.call, LintOptions::fromParsedCommand(parsedCommand)).findings;
    for (const EvalParseWarning& parseWarning : parsedCommand.warnings)
        findings.append({.id = parseWarning.id, .message = parseWarning.message});
    if (!parsedCommand.hasScript())
        findings.append(
            {.id = "script-unknown",
             .message = describeMissingScript(parsedCommand, fileError) + " Only the arguments were checked."});
    parser.isSet("json") ? printJson(explanationToJson(parsedCommand, findings))
                         : printExplanation(parsedCommand, findings);
    return ExitCode::Success;
}

} // namespace lockscope::cli
