#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/ScriptInput.h"
#include "core/base/Bytes.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/TargetOptions.h"
#include "core/script/dryrun/DryRun.h"
#include "core/script/lint/Lint.h"
#include "core/script/run/FieldChanges.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/run/ScriptRun.h"

namespace lockscope::cli {
namespace {

template <class Runner>
RunReport waitForReport(Runner&& runner)
{
    return waitForCallback<RunReport>(
        [&](const auto& callback) { QObject::connect(&runner, &Runner::finished, callback.context(), callback); });
}

void printSection(const QString& title, const QList<QList<Cell>>& rows)
{
    if (rows.isEmpty())
        return;
    printLine(u'\n' + applyStyle(TextStyle::Bold, title));
    printTable(rows);
}

void printRunReport(const RunReport& report)
{
    if (report.reply)
        printLine(applyStyle(report.reply->isError() ? TextStyle::Red : TextStyle::Plain,
                             formatRedisCliReply(*report.reply)));
    else
        reportError(ExitCode::Refused, report.reply.error().message);
    if (report.luaValue && !report.conversions.isEmpty())
        printError("The Lua value was " + toDisplayText(*report.luaValue, 400));
    for (const QString& sentence : explainReply(report))
        printError(sentence);

    QList<QList<Cell>> calls;
    for (const TracedCall& call : report.calls) {
        calls.append({{call.line > 0 ? QString::number(call.line) : "?", TextStyle::Dim},
                      {formatBrief(call.arguments, 70)},
                      {"→ " + (call.reply ? formatBrief(*call.reply) : "?"),
                       call.reply && call.reply->isError() ? TextStyle::Red : TextStyle::Plain}});
    }
    QList<QList<Cell>> keys;
    for (const KeyChange& change : report.keyChanges) {
        keys.append({{toDisplayText(change.key, 60)},
                     {formatBrief(change.before), TextStyle::Dim},
                     change.isChanged ? Cell{"→ " + formatBrief(change.after)} : Cell{"unchanged", TextStyle::Dim}});
        const FieldChangeList fields = change.isChanged ? computeFieldChanges(change) : FieldChangeList();
        for (const FieldChange& field : fields.changes)
            keys.append({{"  " + field.name},
                         {field.before.value_or("absent"), TextStyle::Dim},
                         {"→ " + field.after.value_or("absent")}});
        if (fields.omittedCount > 0)
            keys.append({{"  …"}, {}, {fields.formatOmission() + " --json has every value.", TextStyle::Yellow}});
    }
    QList<QList<Cell>> warnings;
    for (const QString& warning : report.warnings)
        warnings.append({{warning, TextStyle::Yellow}});
    QList<QList<Cell>> output;
    for (const ScriptOutput& scriptOutput : report.output)
        output.append({{QString::number(scriptOutput.line), TextStyle::Dim}, {scriptOutput.text}});
    printSection("Calls", calls);
    printSection("Output", output);
    printSection("Keys, on the copy", keys);
    printSection("Warnings", warnings);
}

ExitCode getRunExitCode(const RunReport& report)
{
    if (report.reply)
        return report.reply->isError() ? ExitCode::Refused : ExitCode::Success;
    const Error::Kind kind = report.reply.error().kind;
    return kind == Error::Kind::NotSent || kind == Error::Kind::OutcomeUnknown ? ExitCode::Unknown : ExitCode::Refused;
}

} // namespace

ExitCode runEvalCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Reads one script call from standard input, and runs it.");
    addTargetOptions(parser);
    parser.addOption({"write", "Run the script on the server. It can modify data."});
    parser.addOption({"dry-run", "Run it on a private copy of its keys. The server only serves reads."});
    parser.addOption({"large-keys", "With --dry-run, also copy keys of more than 1 MiB."});
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    const bool isWriteMode = parser.isSet("write");
    if (isWriteMode == parser.isSet("dry-run"))
        return reportError(ExitCode::UsageError,
                           "Specify either --write, to run the script on the server, or --dry-run.");
    if (isWriteMode && parser.isSet("large-keys"))
        return reportError(ExitCode::UsageError, "--large-keys requires --dry-run.");

    const Result<Profile> profile = isWriteMode ? resolveGuardedTarget(parser) : resolveTarget(parser);
    if (!profile)
        return reportTargetError(profile.error());
    if (profile->endpoints.size() != 1)
        return reportError(ExitCode::UsageError, "eval runs on one server: give one URL.");

    const bool isJson = parser.isSet("json");
    if (const Result<void> confirmationResult = isWriteMode ? checkWriteConfirmed(parser, *profile) : Result<void>();
        !confirmationResult)
        return rejectInput("not-run", confirmationResult.error().message, isJson);
    const auto [parsedCommand, fileError] = readScriptInput();
    if (parsedCommand.error)
        return rejectInput(parsedCommand.error->getId(), parsedCommand.error->formatMessage(), isJson);
    if (!fileError.isEmpty() || !parsedCommand.missingScriptReason.isEmpty())
        return rejectInput("not-run", fileError + parsedCommand.missingScriptReason, isJson);
    if (parsedCommand.isBareLua && isLibrary(parsedCommand.call.script))
        return rejectInput("not-run", "The input is a function library. Give an FCALL of one of its functions.",
                           isJson);
    if (const QString parseWarning = isWriteMode ? getFirstParseWarning(parsedCommand) : QString();
        !parseWarning.isEmpty())
        return rejectInput("not-run", parseWarning + " An ambiguous call is not run with --write.", isJson);
    if (const QString mismatch = parsedCommand.describeDatabaseMismatch(profile->endpoints.first().database);
        !mismatch.isEmpty())
        return rejectInput("not-run", mismatch, isJson);

    Deployment deployment(*profile);
    deployment.setAccess(isWriteMode ? Access::ReadWrite : Access::ReadOnly);
    Keyspace& keyspace = *deployment.keyspaces().first();
    RunReport report =
        isWriteMode ? waitForReport(ScriptRun(parsedCommand, keyspace))
                    : waitForReport(DryRun(parsedCommand, keyspace, {.allowsLargeKeys = parser.isSet("large-keys")}));
    for (const EvalParseWarning& parseWarning : parsedCommand.warnings)
        report.warnings.append(parseWarning.message);
    if (report.needsLargeKeys)
        report.reply.error().message += " Add --large-keys to copy it anyway.";
    isJson ? printJson(reportToJson(report)) : printRunReport(report);
    return getRunExitCode(report);
}

} // namespace lockscope::cli
