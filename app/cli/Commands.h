#pragma once

#include "core/locks/inspect/SearchVerdict.h"

#include <QStringList>

namespace lockscope::cli {

enum class ExitCode {
    Success = 0,
    /// Also used for a changed owner, an error reply, an invalid EVAL command, or findings with --check.
    Refused = 1,
    UsageError = 2,
    Unknown = 3, ///< A node could not be read, or an outcome is unknown. Takes precedence over Refused.
};

inline ExitCode getExitCode(const SearchVerdict& verdict, ExitCode exitCodeIfComplete)
{
    return verdict.isComplete() ? exitCodeIfComplete : ExitCode::Unknown;
}

// Each function takes the subcommand's `arguments`, whose first element is "lockscope-cli <command>".
ExitCode runLocksCommand(const QStringList& arguments);
ExitCode runWatchCommand(const QStringList& arguments);
ExitCode runTraceCommand(const QStringList& arguments);
ExitCode runReleaseCommand(const QStringList& arguments);
ExitCode runReportCommand(const QStringList& arguments);
ExitCode runJournalCommand(const QStringList& arguments);
ExitCode runExplainCommand(const QStringList& arguments);
ExitCode runEvalCommand(const QStringList& arguments);
ExitCode runLintCommand(const QStringList& arguments);
ExitCode runCheckCommand(const QStringList& arguments);
ExitCode runRaceCommand(const QStringList& arguments);
ExitCode runGradeCommand(const QStringList& arguments);
ExitCode runTestCommand(const QStringList& arguments);

} // namespace lockscope::cli
