#pragma once

#include "app/cli/Commands.h"
#include "core/base/WaitFor.h"
#include "core/deployment/Profile.h"

#include <QCommandLineParser>

#include <optional>

/// Argument parsing, target resolution and exit handling shared by all subcommands.
namespace lockscope::cli {

/// A command in the Locks category loads the user's format definitions.
enum class CommandCategory { Locks, Other };

/// Adds --json, --verbose and --help, and parses `arguments`. Returns an exit code if the command must stop, after
/// showing help or on a usage error.
std::optional<ExitCode> parseArguments(QCommandLineParser& parser, const QStringList& arguments,
                                       CommandCategory category = CommandCategory::Other);

/// Prints `message` on standard error and returns `exitCode`.
ExitCode reportError(ExitCode exitCode, const QString& message);
/// Reports an error of resolveGuardedTarget(). It is a usage error, unless the server did not respond.
ExitCode reportTargetError(const Error& error);

/// Drains queued output and returns `exitCode`. If output was lost, prints an error and returns ExitCode::Unknown.
ExitCode finalizeExitCode(ExitCode exitCode);

/// Returns the bytes of the option `name`. With --quoted-input, parses redis-cli quoting.
Result<QByteArray> readBytesOption(const QCommandLineParser& parser, const QString& name);

/// Returns the profile for TARGET. `parser` must have the options of addTargetOptions(). Prompts on the terminal for a
/// missing password.
Result<Profile> resolveTarget(const QCommandLineParser& parser);
/// Like resolveTarget(), for a command that writes or traces. The result includes the safety flags that any saved
/// connection sets for the same servers. `safetyFlag` is the flag that guards the command.
Result<Profile> resolveGuardedTarget(const QCommandLineParser& parser,
                                     Profile::SafetyFlag safetyFlag = &Profile::isProduction);

} // namespace lockscope::cli
