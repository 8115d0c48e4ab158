#pragma once

#include "app/cli/Commands.h"
#include "core/script/callparser/ParsedEvalCommand.h"

namespace lockscope::cli {

struct ScriptInput {
    ParsedEvalCommand parsedCommand;
    QString fileError; ///< The error from reading the script file that the command references, or empty.
};

/// Parses one command from standard input, and loads its script file if it references one.
ScriptInput readScriptInput();

/// Prints why the input cannot be explained or run, and returns ExitCode::Refused.
ExitCode rejectInput(const QString& kind, const QString& message, bool isJson);

} // namespace lockscope::cli
