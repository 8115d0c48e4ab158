#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/base/ApplicationInfo.h"
#include "core/base/Platform.h"
#include "core/sandbox/ServerDirectory.h"

#include <QCoreApplication>

#include <array>
#include <ranges>

namespace lockscope::cli {
namespace {

struct Subcommand {
    const char* name;
    ExitCode (*handler)(const QStringList&);
    const char* summary;
};

constexpr std::array subcommands{
    Subcommand{"locks", runLocksCommand, "List the locks, with their owners, leases and findings"},
    Subcommand{"watch", runWatchCommand, "Print lock events as they occur"},
    Subcommand{"trace", runTraceCommand, "Name the clients that hold locks and wait for them, and find deadlocks"},
    Subcommand{"release", runReleaseCommand, "Release one lock, or all locks of a process, if the owner is unchanged"},
    Subcommand{"report", runReportCommand, "Write one lock's incident report, as Markdown"},
    Subcommand{"journal", runJournalCommand, "List the releases that were made from this account"},
    Subcommand{"explain", runExplainCommand, "Explain the EVAL command on standard input; needs no server"},
    Subcommand{"eval", runEvalCommand, "Run the EVAL command on standard input, for real or on a copy"},
    Subcommand{"lint", runLintCommand, "Check the Lua scripts of a project; needs no server"},
    Subcommand{"check", runCheckCommand, "Run the test cases of a project's scripts, on a private server"},
    Subcommand{"race", runRaceCommand, "Find the schedule that breaks a lock that is written in Lua"},
    Subcommand{"grade", runGradeCommand, "Grade a directory of learners' answers, by rerunning them"},
    Subcommand{"test", runTestCommand, "Test each connection stage, and suggest a fix for a failure"},
};

ExitCode printHelp()
{
    QList<QList<Cell>> rows;
    for (const Subcommand& subcommand : subcommands)
        rows.append({{}, {subcommand.name, TextStyle::Bold}, {subcommand.summary}});
    printLine("Usage: lockscope-cli COMMAND [options]\n");
    printTable(rows);
    printLine("\nlockscope-cli COMMAND --help lists a command's options.");
    return ExitCode::Success;
}

ExitCode dispatchSubcommand(const QStringList& arguments)
{
    const QString name = arguments.value(1);
    if (name == "--help" || name == "-h" || name == "help")
        return printHelp();
    if (name == "--version" || name == "-v") {
        printLine("lockscope-cli " + QCoreApplication::applicationVersion());
        return ExitCode::Success;
    }
    for (const Subcommand& subcommand : subcommands) {
        if (name == subcommand.name)
            return subcommand.handler(QStringList{"lockscope-cli " + name} + arguments.mid(2));
    }
    const auto names = subcommands | std::views::transform(&Subcommand::name) | std::ranges::to<QStringList>();
    // The argument is not echoed, because it may be a URL with a password.
    return reportError(ExitCode::UsageError, "Start with a command: " + names.join(", ") + ". See --help.");
}

} // namespace
} // namespace lockscope::cli

int main(int argc, char** argv)
{
    using namespace lockscope;
    const QCoreApplication application(argc, argv);
    setApplicationInfo();
    platform::ignoreFileSizeSignal();
    ServerDirectory::removeOrphans();
    return int(cli::finalizeExitCode(cli::dispatchSubcommand(QCoreApplication::arguments())));
}
