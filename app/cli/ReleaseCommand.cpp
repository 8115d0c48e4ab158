#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/Redaction.h"
#include "app/cli/ReleaseAll.h"
#include "app/cli/ReleaseOutput.h"
#include "app/cli/SearchOptions.h"
#include "core/base/Bytes.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/TargetOptions.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/LockResolver.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/Preconditions.h"
#include "core/locks/release/ReleaseBatch.h"
#include "core/script/callparser/CommandTokenizer.h"

#include <QJsonArray>
#include <QTextStream>

#include <ranges>

namespace lockscope::cli {
namespace {

struct ReleaseRequest {
    QByteArray key;
    Remedy remedy;
    QByteArray format;
    Millis verifyDuration{};
};

void addReleaseOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription("Releases a lock, if it still has the specified owner, and wakes its waiters.");
    addTargetOptions(parser);
    parser.addOptions({
        {"key", "The lock's key.", "KEY"},
        {"owner", "The lock's owner, as printed in any output.", "OWNER"},
        {"yes", "Do not ask."},
        {"quoted-input", "KEY and OWNER are the stored bytes, in redis-cli's quoting."},
        {"note", "The reason, recorded in the journal.", "TEXT"},
        {"format", "KEY is a lock of this format, such as spring.", "FORMAT"},
        {"verify", "Watch this long for a renewal that recreates the lock (default 0.3).", "SECONDS", "0.3"},
        {"drop-hold", "Instead, decrement OWNER's count by one."},
        {"expire", "Instead, set this TTL on a lock that has none.", "SECONDS"},
        {"remove-waiter", "Instead, remove OWNER from the head of the queue."},
        {"wake", "Instead, wake the waiters of a lock that no longer exists. Takes no OWNER."},
        {"all-of", "Instead of one key, search for all locks that this owner or process holds.", "OWNER-OR-PROCESS"},
    });
    addSearchOptions(parser);
}

Result<Millis> readDurationOption(const QCommandLineParser& parser, const QString& name, double minSeconds)
{
    constexpr double secondsPerYear = 365 * 24 * 3600;
    bool isNumber = false;
    const double seconds = parser.value(name).toDouble(&isNumber);
    if (isNumber && seconds >= minSeconds && seconds <= secondsPerYear)
        return Millis(qRound64(seconds * 1000));
    return fail(QStringLiteral("--%1 takes a number of seconds, from %2 up to a year.").arg(name).arg(minSeconds));
}

Result<Remedy> readRemedy(const QCommandLineParser& parser)
{
    using enum Remedy::Kind;
    Remedy remedy;
    for (const auto& [option, kind] :
         {std::pair{"drop-hold", DropHold}, {"expire", SetExpiry}, {"remove-waiter", RemoveWaiter}, {"wake", Wake}}) {
        if (parser.isSet(option) && std::exchange(remedy.kind, kind) != Release)
            return fail("Give only one of --drop-hold, --expire, --remove-waiter and --wake.");
    }
    if (remedy.kind == Wake)
        return parser.isSet("owner") ? Result<Remedy>(fail("--wake takes no --owner.")) : remedy;

    const Result<QByteArray> owner = readBytesOption(parser, "owner");
    const Result<Millis> expiry = remedy.kind == SetExpiry ? readDurationOption(parser, "expire", 0.001) : Millis();
    if (!owner || !expiry)
        return fail(owner ? expiry.error() : owner.error());
    return Remedy{remedy.kind, *owner, *expiry};
}

Result<ReleaseRequest> readReleaseRequest(const QCommandLineParser& parser)
{
    const Result<QByteArray> key = readBytesOption(parser, "key");
    const Result<Remedy> remedy = readRemedy(parser);
    const Result<Millis> verifyDuration = readDurationOption(parser, "verify", 0);
    if (!key || !remedy || !verifyDuration)
        return fail(!key ? key.error() : !remedy ? remedy.error() : verifyDuration.error());

    const QByteArray format = parser.value("format").toLower().toUtf8();
    const auto formats =
        getFormatChoices() | std::views::transform(&FormatChoice::id) | std::ranges::to<QByteArrayList>();
    if (parser.isSet("format") && !formats.contains(format))
        return fail("--format takes one of: " + formats.join(", ") + '.');
    return ReleaseRequest{*key, *remedy, format, *verifyDuration};
}

/// `printFunction` selects the stream, so that the plan does not corrupt JSON on standard output.
void printPlan(const RemedyPlan& plan, void (*printFunction)(const QString&))
{
    printFunction(QStringLiteral("%1: %2 (%3)")
                      .arg(getRemedyTitle(plan.remedy.kind), formatLockName(plan.lock), formatTitle(plan.format)));
    if (plan.remedy.kind != Remedy::Kind::Wake)
        printFunction("  owner  " + toDisplayText(plan.remedy.owner));
    for (const NodeLockState& nodeState : plan.lock.nodeLocks)
        printFunction(
            QStringLiteral("  node   %1  %2")
                .arg(formatNodeName(nodeState.address, nodeState.database), describeNodeLock(nodeState, plan.remedy)));
    printFunction(u'\n' + formatPlanScript(plan) + u'\n');
    printFunction(describeConsequence(plan));
    if (plan.remedy.kind == Remedy::Kind::Release)
        printFunction(
            "A single read cannot show whether the holder is alive. watch shows its renewals, and trace its client.");
    for (const QString& warning : buildPlanWarnings(plan))
        printFunction("Warning: " + warning);
}

/// Explains why `remedy` cannot be applied to `lock`, which does not exist.
QString describeMissingLock(const Lock& lock, const Remedy& remedy)
{
    if (remedy.kind == Remedy::Kind::Wake)
        return "The library of its waiters cannot be detected: specify it with --format.";
    const LockRules matchAllRules{.locks = {{"*"}}};
    const auto isLockIfDeclared = [&](const NodeLockState& nodeState) {
        return recogniseLock(nodeState.snapshot, matchAllRules).has_value();
    };
    return std::ranges::any_of(lock.nodeLocks, isLockIfDeclared)
               ? "The key is not recognised as a lock. If it is one, declare it with --pattern."
               : "The key matches no known lock format, so its owner cannot be identified.";
}

ExitCode printReleaseResult(const ReleaseResult& result, bool isJson)
{
    constexpr std::array styles{TextStyle::Yellow, TextStyle::Red, TextStyle::Red, TextStyle::Green, TextStyle::Plain};
    if (isJson) {
        printJson(releaseResultToJson(result));
    } else {
        QList<QList<Cell>> rows;
        for (qsizetype i = 0; const NodeOutcome& node : result.entry.outcomes)
            rows.append({Cell{result.entry.formatNode(i++)},
                         Cell{describeNodeOutcome(node, result.entry.remedy.kind), styles.at(size_t(node.outcome))}});
        printTable(rows);
    }

    return reportReleaseOutcome(result);
}

/// Reports an error that is not specific to one node.
ExitCode reportUnresolvedLock(const Error& error, bool isJson)
{
    ReleaseResult result;
    result.entry.outcomes +=
        NodeOutcome{.outcome = error.kind == Error::Kind::Rejected ? WriteOutcome::Refused : WriteOutcome::Unknown};
    if (isJson)
        printJson({{"outcome", getStableId(result.getOutcome(), Remedy::Kind::Release)},
                   {"nodes", QJsonArray()},
                   {"message", error.message}});
    return reportError(reportReleaseOutcome(result), error.message);
}

ExitCode runReleaseAll(const QCommandLineParser& parser)
{
    for (const char* option : {"key", "owner", "format", "drop-hold", "expire", "remove-waiter", "wake"}) {
        if (parser.isSet(option))
            return reportError(ExitCode::UsageError,
                               QStringLiteral("--%1 cannot be combined with --all-of.").arg(option));
    }
    const Result<QByteArray> ownerOrProcess = readBytesOption(parser, "all-of");
    const Result<Millis> verifyDuration = readDurationOption(parser, "verify", 0);
    if (!ownerOrProcess || !verifyDuration)
        return reportError(ExitCode::UsageError,
                           (ownerOrProcess ? verifyDuration.error() : ownerOrProcess.error()).message);
    const Result<Profile> profile = resolveGuardedTarget(parser);
    if (!profile)
        return reportTargetError(profile.error());
    return releaseAllHeldBy(parser.isSet("quoted-input") ? *ownerOrProcess : ownerOrProcess->trimmed(), *profile,
                            *verifyDuration, parser);
}

} // namespace

ExitCode runReleaseCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    addReleaseOptions(parser);
    if (const auto exitCode = parseArguments(parser, arguments, CommandCategory::Locks))
        return *exitCode;
    if (parser.isSet("all-of"))
        return runReleaseAll(parser);
    if (const Result<SearchSettings> search = parseSearchSettings(parser, false);
        search != SearchSettings{.isLive = false})
        return reportError(ExitCode::UsageError, "Search options require --all-of.");
    Result<ReleaseRequest> request = readReleaseRequest(parser);
    if (!request)
        return reportError(ExitCode::UsageError, request.error().message);
    const Result<Profile> profile = resolveGuardedTarget(parser);
    if (!profile)
        return reportTargetError(profile.error());
    if (profile->endpoints.size() > 1 && !profile->isRedlock)
        return reportError(ExitCode::UsageError, "release takes one URL, or several with --redlock.");

    const bool isJson = parser.isSet("json");
    registerSecrets(request->format, request->key);
    Deployment deployment(*profile);
    const auto owner = request->remedy.kind == Remedy::Kind::Wake ? std::nullopt : std::optional(request->remedy.owner);
    const Result<ResolvedLock> resolvedLock =
        resolveLock(deployment, {request->key, owner, request->format, parser.isSet("quoted-input")});
    if (!resolvedLock)
        return reportUnresolvedLock(resolvedLock.error(), isJson);
    const Lock& lock = resolvedLock->lock;
    request->remedy.owner = resolvedLock->owner;
    const QByteArray storedFormat = lock.exists() ? lock.getLeadingNode().lock->format : request->format;
    registerSecrets(storedFormat, lock.id.key);
    const auto reportRefusal = [&](const QString& reason) {
        ReleaseResult result{.entry = {.remedy = request->remedy}};
        result.entry.outcomes = buildUnsentOutcomes(deployment, lock, request->remedy, reason);
        for (const NodeLockState& nodeState : lock.nodeLocks)
            result.entry.previousStates += JournalEntry::PreviousState{nodeState.address, nodeState.database};
        if (result.getOutcome() == WriteOutcome::Absent) {
            result.entry.outcomes.first().detail = describeMissingKey(deployment, request->key);
            if (!isJson) {
                printLine(result.entry.outcomes.first().detail);
                return ExitCode::Success;
            }
        }
        return printReleaseResult(result, isJson);
    };

    if (const Result<void> preconditionResult = checkCompanionsReadable(lock, request->remedy); !preconditionResult)
        return reportRefusal(preconditionResult.error().message);
    const bool hasData = !lock.exists() && std::ranges::any_of(lock.nodeLocks, [](const NodeLockState& nodeState) {
        return nodeState.snapshot.mainKey.exists();
    });
    if (!request->format.isEmpty() && (hasData || storedFormat != request->format))
        return reportRefusal(QStringLiteral("The key does not have the layout of the format %1. Nothing was sent.")
                                 .arg(request->format));
    if (!lock.exists() && (request->remedy.kind != Remedy::Kind::Wake || request->format.isEmpty()))
        return reportRefusal(describeMissingLock(lock, request->remedy));
    const Result<RemedyPlan> plan = planRemedy(deployment, lock, request->remedy, request->format);
    if (!plan)
        return reportRefusal(plan.error().message);
    if (const Result<void> confirmationResult = checkWriteConfirmed(parser, *profile); !confirmationResult)
        return reportRefusal(confirmationResult.error().message);
    if (parser.isSet("yes")) {
        for (const QString& warning : buildPlanWarnings(*plan))
            printError("Warning: " + warning);
    } else {
        printPlan(*plan, isJson ? printError : printLine);
        if (!promptForConfirmation())
            return reportRefusal("Nothing was sent. To skip the confirmation prompt, add --yes.");
    }

    return printReleaseResult(
        executePlans(deployment, resolvedLock->rules, {*plan}, parser.value("note"), request->verifyDuration)
            .reports.first(),
        isJson);
}

} // namespace lockscope::cli
