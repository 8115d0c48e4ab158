#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/run/RunReport.h"

namespace lockscope {

class ScriptRunner;

enum class RunRequest {
    Run,          ///< EVAL, EVALSHA or FCALL on the user's server.
    Load,         ///< SCRIPT LOAD, or FUNCTION LOAD for a library.
    FetchLibrary, ///< Reads the library of the called function from the server.
    DryRun,
    Debug,
    ConfirmedWrite, ///< Resumes a Run or Load after the user has allowed writes.
};

struct RunDecision {
    enum class Action {
        Proceed,
        Ignore, ///< The command has a parse error or the runner is busy. The UI already displays both.
        Reject,
        ConfirmWrites, ///< The connection is read-only, and the request would send a script.
        /// The user must first review the library that FUNCTION LOAD replaces. That dialog also confirms writes.
        PreviewLibrary,
    };

    Action action = Action::Proceed;
    QString errorMessage; ///< Set only if `action` is Reject.
};

/// Decides whether `request` for `parsedCommand` may start on the deployment of `runner`. Sends no command.
RunDecision evaluateRunRequest(RunRequest request, const ParsedEvalCommand& parsedCommand, const ScriptRunner& runner);

/// Converts `parsedCommand` to an EVALSHA call. A library, or a command without a script, is returned unchanged.
ParsedEvalCommand convertToEvalSha(ParsedEvalCommand parsedCommand);

/// The action to offer after a run.
enum class RunFollowUp { None, CopyLargeKeys, LoadLibrary, ShowLocals, LoadScript };

/// Selects the follow-up for `report`. `currentCommand` is the editor's content, which may have changed since the run
/// started.
RunFollowUp selectFollowUp(const RunReport& report, const ParsedEvalCommand& currentCommand);

/// The line number at which the run failed. 0 if it did not fail, or if `currentScript` is not the script that ran.
int findFailedLine(const RunReport& report, const QByteArray& currentScript);

} // namespace lockscope
