#include "app/cli/Invocation.h"

#include "app/cli/Console.h"
#include "app/cli/Redaction.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/TargetOptions.h"
#include "core/deployment/profiles/SafetyFlagVerification.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "core/locks/formats/FormatFiles.h"
#include "core/locks/record/format/Frames.h"
#include "core/redis/Log.h"
#include "core/script/callparser/CommandTokenizer.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QThread>

namespace lockscope::cli {

std::optional<ExitCode> parseArguments(QCommandLineParser& parser, const QStringList& arguments,
                                       CommandCategory category)
{
    parser.addOption({"json", "Print JSON, for programs."});
    parser.addOption({"verbose", "Log each step of connecting to standard error, without passwords."});
    if (category == CommandCategory::Locks) {
        parser.addOption(
            {"formats", "Also read the lock formats in PATH, a file or a directory. May be repeated.", "PATH"});
        parser.addOption({"show-secrets", "Do not mask the session ids in keys and owners."});
    }
    parser.addOption({{"h", "help"}, "Show this help."});
    if (!parseWithTarget(parser, arguments))
        return reportError(ExitCode::UsageError,
                           QStringLiteral("%1 See %2 --help.").arg(parser.errorText(), arguments.first()));
    if (parser.isSet("verbose"))
        enableVerboseLogging();
    if (parser.isSet("help")) {
        printLine(parser.helpText().replace(QCoreApplication::arguments().first(), arguments.first()).trimmed());
        return ExitCode::Success;
    }
    if (parser.optionNames().contains("csv") && parser.isSet("json"))
        return reportError(ExitCode::UsageError, "Give either --csv or --json.");
    if (category != CommandCategory::Locks)
        return std::nullopt;
    if (!parser.isSet("show-secrets"))
        enableRedaction();
    // An invalid format file is fatal, because a search without that format could falsely report no locks.
    setFormatDirectories(parser.values("formats"));
    const QStringList errors = loadFormats();
    return errors.isEmpty() ? std::nullopt : std::optional(reportError(ExitCode::UsageError, errors.join(u'\n')));
}

ExitCode reportError(ExitCode exitCode, const QString& message)
{
    printError("lockscope-cli: " + message);
    return exitCode;
}

ExitCode finalizeExitCode(ExitCode exitCode)
{
    // A stalled reader must not prevent the process from exiting.
    const auto drainOutput = [](Millis timeout) {
        const QDeadlineTimer deadline(timeout);
        while (!isOutputDrained() && !deadline.hasExpired())
            QThread::msleep(2);
        return isOutputDrained();
    };
    if (drainOutput(2s) && !hasOutputFailed())
        return exitCode;
    if (hasOutputFailed())
        printOutputFailure();
    else
        printError("The last lines were not read from standard output, and are lost.");
    drainOutput(500ms);
    return ExitCode::Unknown;
}

Result<QByteArray> readBytesOption(const QCommandLineParser& parser, const QString& name)
{
    if (parser.values(name).size() != 1)
        return fail(QStringLiteral("Give --%1 once.").arg(name));
    if (parser.value(name).contains(QChar::ReplacementCharacter))
        return fail(
            QStringLiteral("--%1 is not valid text. Write its bytes as \"\\xff\", with --quoted-input.").arg(name));
    QByteArray text = parser.value(name).toUtf8();
    if (!parser.isSet("quoted-input"))
        return text;

    QByteArrayView remainder = text;
    const Result<QByteArrayList> tokens = tokenizePromptCommand(remainder);
    if (!tokens)
        return fail(QStringLiteral("--%1: %2").arg(name, tokens.error().message));
    if (tokens->size() != 1 || !remainder.isEmpty())
        return fail(QStringLiteral("With --quoted-input, --%1 must be one word: put it in double quotes.").arg(name));
    return tokens->first();
}

Result<Profile> resolveTarget(const QCommandLineParser& parser)
{
    if (parser.optionNames().contains("at"))
        return fail("--at requires --recording.");
    if (const QString firstArgument = parser.positionalArguments().value(0);
        QFileInfo(firstArgument).isFile() && isRecording(firstArgument))
        return fail("The file is a recording. Pass it with --recording to locks, watch or report.");
    auto profile = waitForCallback<Result<Profile>>([&](const auto& callback) { readTarget(parser, callback); });
    if (!profile)
        return profile;
    for (Endpoint& endpoint : profile->endpoints) {
        if (endpoint.isPasswordMissing)
            endpoint.password = platform::promptForSecret(Tr::tr("Password for %1: ").arg(endpoint.formatAddress()));
        endpoint.isPasswordMissing &= endpoint.password.isEmpty();
    }
    return profile;
}

ExitCode reportTargetError(const Error& error)
{
    return reportError(error.kind == Error::Kind::NotSent ? ExitCode::Unknown : ExitCode::UsageError, error.message);
}

Result<Profile> resolveGuardedTarget(const QCommandLineParser& parser, Profile::SafetyFlag safetyFlag)
{
    Result<Profile> profile = resolveTarget(parser);
    if (const Result<void> readable = checkSafetyFlagsReadable(); profile && !readable)
        return fail(readable.error());
    if (!profile || !needsSafetyFlagVerification(*profile, safetyFlag))
        return profile;
    const Deployment deployment(*profile);
    const auto safetyFlags = waitForCallback<Result<ServerSafetyFlags>>(
        [&](const auto& callback) { verifyServerSafetyFlags(deployment, safetyFlag, callback); });
    if (!safetyFlags)
        return fail(safetyFlags.error());
    profile->isTraceForbidden |= safetyFlags->isTraceForbidden;
    if (!safetyFlags->productionName.isEmpty() && !std::exchange(profile->isProduction, true))
        profile->name = safetyFlags->productionName;
    return profile;
}

} // namespace lockscope::cli
