#include "core/script/model/RunPolicy.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/script/functions/FunctionLibrary.h"
#include "core/script/lua/Syntax.h"
#include "core/script/model/ScriptRunner.h"
#include "core/script/run/ReplyFormatting.h"

#include <utility>

namespace lockscope {
namespace {

bool requiresScriptSource(RunRequest request, const ParsedEvalCommand& parsedCommand)
{
    switch (request) {
    case RunRequest::Run:
        return !parsedCommand.isCalledByName();
    case RunRequest::DryRun:
        return parsedCommand.call.function.isEmpty(); // The dry run fetches a function's library.
    case RunRequest::Load:
    case RunRequest::Debug:
        return true;
    case RunRequest::FetchLibrary:
    case RunRequest::ConfirmedWrite:
        return false;
    }
    std::unreachable();
}

/// Returns the error message of the first failed precondition, or an empty string if all hold.
QString findPreconditionError(RunRequest request, const ParsedEvalCommand& parsedCommand, const ScriptRunner& runner)
{
    if (!runner.deployment())
        return Tr::tr("There is no connection. Connect to a server, or start the sandbox.");
    if (requiresScriptSource(request, parsedCommand) && !parsedCommand.hasScript())
        return Tr::tr("This action needs the script's source. Paste it into the editor.");
    if (parsedCommand.call.script.size() > maxScriptSize)
        return Tr::tr("The script is larger than the limit of 1 MiB.");
    if (parsedCommand.call.keys.size() + parsedCommand.call.argv.size() > maxArgumentCount)
        return Tr::tr("There are more arguments than the limit of 100,000.");
    if (QString mismatch = parsedCommand.describeDatabaseMismatch(runner.getDatabase()); !mismatch.isEmpty())
        return mismatch;
    if (request == RunRequest::Run && parsedCommand.hasPlaceholders())
        return Tr::tr("Fill in each ⟨value⟩ in the KEYS and ARGV panes first. A dry run uses them literally.");
    return {};
}

} // namespace

RunDecision evaluateRunRequest(RunRequest request, const ParsedEvalCommand& parsedCommand, const ScriptRunner& runner)
{
    using Action = RunDecision::Action;
    if (parsedCommand.error || runner.state() != ScriptRunner::State::Idle)
        return {Action::Ignore};
    if (const QString errorMessage = findPreconditionError(request, parsedCommand, runner); !errorMessage.isEmpty())
        return {Action::Reject, errorMessage};
    if (request == RunRequest::Load && isLibrary(parsedCommand.call.script))
        return {Action::PreviewLibrary};
    const bool sendsScript = request == RunRequest::Run || request == RunRequest::Load;
    return {sendsScript && runner.deployment()->access() != Access::ReadWrite ? Action::ConfirmWrites
                                                                              : Action::Proceed};
}

ParsedEvalCommand convertToEvalSha(ParsedEvalCommand parsedCommand)
{
    if (parsedCommand.hasScript() && !isLibrary(parsedCommand.call.script))
        parsedCommand.sha = parsedCommand.call.computeSha();
    return parsedCommand;
}

RunFollowUp selectFollowUp(const RunReport& report, const ParsedEvalCommand& currentCommand)
{
    const QByteArray& script = currentCommand.call.script;
    if (report.needsLargeKeys)
        return RunFollowUp::CopyLargeKeys;
    if (report.needsLoad)
        return RunFollowUp::LoadLibrary;
    if (report.mode == RunReport::Mode::Dry && findFailedLine(report, script) > 0 && !lua::checkSyntax(script))
        return RunFollowUp::ShowLocals;
    if (report.reply && report.reply->isError("NOSCRIPT") && currentCommand.hasScript())
        return RunFollowUp::LoadScript;
    return RunFollowUp::None;
}

int findFailedLine(const RunReport& report, const QByteArray& currentScript)
{
    return report.reply && report.call.script == currentScript ? parseErrorLine(*report.reply) : 0;
}

} // namespace lockscope
