#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/Redaction.h"
#include "core/base/Platform.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/TargetOptions.h"
#include "core/locks/report/TraceReport.h"
#include "core/locks/trace/FileTraceSession.h"
#include "core/locks/trace/live/LiveTraceSession.h"

#include <QCommandLineParser>

namespace lockscope::cli {
namespace {

QString formatOmittedCount(qsizetype count)
{
    return QStringLiteral("… and %1 more: --json has them all.").arg(count);
}

void printDiagnostic(const trace::TraceDiagnostic& diagnostic)
{
    constexpr qsizetype maxEvidenceCount = 12;
    const TraceFindingInfo findingInfo = getTraceFindingInfo(diagnostic.finding.kind);
    const FindingText text = diagnostic.finding.buildText();
    printLine(
        applyStyle(findingInfo.severity == Severity::Critical ? TextStyle::Red : TextStyle::Yellow, findingInfo.id)
        + "  " + text.evidence);
    printLine("  " + text.cause + u' ' + text.action);
    if (!diagnostic.deadlockVictims.isEmpty())
        printLine("  " + formatDeadlockVictims(diagnostic));
    for (const trace::CapturedCommandPtr& command : diagnostic.evidence.mid(0, maxEvidenceCount)) {
        for (const QString& line : command->formatLines())
            printLine(applyStyle(TextStyle::Dim, "    " + line));
    }
    if (diagnostic.evidence.size() > maxEvidenceCount)
        printLine(
            applyStyle(TextStyle::Dim, "    " + formatOmittedCount(diagnostic.evidence.size() - maxEvidenceCount)));
    printLine({});
}

void printTraceAsText(const trace::TraceResult& result)
{
    constexpr qsizetype maxRows = 50;
    QList<QList<Cell>> rows{{}};
    for (const char* title :
         {"LOCK", "TAKEN", "REFUSED", "HOLD p50 / p99 / max", "WAIT p50 / p99 / max", "HELD MOST BY"})
        rows.first() += Cell{title, TextStyle::Dim};
    constexpr qsizetype maxParticipantRows = 100;
    QList<QList<Cell>> participantRows;
    qsizetype participantCount = 0;
    for (const trace::LockResult& lock : result.locks) {
        const trace::Contention& contention = lock.contention;
        if (rows.size() <= maxRows) {
            rows += QList<Cell>{
                {formatLockName(lock.key), TextStyle::Bold},      {QString::number(contention.acquisitionCount)},
                {QString::number(contention.failedAttemptCount)}, {formatPercentiles(contention.holdTimes)},
                {formatPercentiles(contention.waitTimes)},        {formatTopClient(contention, result)}};
        }
        const bool hasUnknownHolder = lock.holders.isEmpty() && lock.hasUnknownHolder;
        participantCount += lock.holders.size() + lock.waiters.size() + (hasUnknownHolder ? 1 : 0);
        if (participantRows.size() >= maxParticipantRows)
            continue;
        if (hasUnknownHolder)
            participantRows +=
                QList<Cell>{{formatLockName(lock.key), TextStyle::Bold}, {"held by"}, {formatTraceHolders(lock)}};
        for (const auto& [role, contenders] : {std::pair{"held by", lock.holders}, {"awaited by", lock.waiters}}) {
            for (const trace::Contender& contender : contenders) {
                const QList<Client>& clients = contender.participant.clients;
                participantRows +=
                    QList<Cell>{{formatLockName(lock.key), TextStyle::Bold},
                                {(contender.isInferred ? "probably " : "") + QString(role)},
                                {formatLabel(Participant{contender.participant.owner})},
                                {clients.isEmpty() ? "no client seen" : describeClient(clients.first())}};
            }
        }
    }

    if (!result.locks.isEmpty()) {
        printTable(rows);
        printLine(result.locks.size() > maxRows ? formatOmittedCount(result.locks.size() - maxRows) + u'\n'
                                                : QString());
    }
    if (!participantRows.isEmpty()) {
        printLine(applyStyle(TextStyle::Dim, "AT THE END"));
        printTable(participantRows.mid(0, maxParticipantRows));
        printLine(participantCount > maxParticipantRows
                      ? formatOmittedCount(participantCount - maxParticipantRows) + u'\n'
                      : QString());
    }
    std::ranges::for_each(result.diagnostics, printDiagnostic);
}

ExitCode runTrace(trace::TraceSession& session, const QCommandLineParser& parser)
{
    QEventLoop loop;
    QObject::connect(&session, &trace::TraceSession::ended, &loop, &QEventLoop::quit);
    platform::installTerminationHandler(&loop, [&session] { session.stop(); });
    QTimer progressTimer;
    progressTimer.callOnTimeout(&loop, [&session] {
        printProgress(QStringLiteral("Tracing: %1%. Ctrl-C stops it.").arg(int(session.getProgress() * 100)));
    });
    progressTimer.start(250ms);
    loop.exec();

    using Cause = trace::TraceError::Cause;
    const trace::TraceResult& result = *session.result();
    for (const trace::LockResult& lock : result.locks)
        registerSecrets(lock.format, lock.key.name);
    const QList<trace::TraceError>& errors = session.errors();
    const auto hasErrorCause = [&](Cause cause) {
        return std::ranges::count(errors, cause, &trace::TraceError::cause) > 0;
    };
    if (hasErrorCause(Cause::Unreadable) && result.lineCount == 0)
        return reportError(ExitCode::UsageError, errors.first().formatMessage());

    if (parser.isSet("json")) {
        writeTraceJson(session, printBytes);
    } else {
        printTraceAsText(result);
        if (session.hasStarted())
            printLine(formatTraceSummary(session));
    }
    for (const QString& warning : listTraceWarnings(session))
        printError(warning);
    if (std::ranges::any_of(errors, &trace::TraceError::canBeOverridden))
        printError("To trace anyway, add --force.");

    if (hasErrorCause(Cause::Forbidden))
        return ExitCode::Refused;
    return getExitCode(session.getVerdict(),
                       parser.isSet("check") && !result.diagnostics.isEmpty() ? ExitCode::Refused : ExitCode::Success);
}

} // namespace

ExitCode runTraceCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Names the clients that hold locks and wait for them, and finds deadlocks.\n\n"
                                     + trace::formatOverheadWarning());
    addTargetOptions(parser);
    parser.addOptions({
        {"for", "Trace for this long (default 45, at most 3600).", "SECONDS"},
        {"file", "Instead, read saved output of redis-cli monitor. - is standard input.", "FILE"},
        {"check", "Exit with 1 if there is a finding."},
        {"force", "Start even if a server is busy, is low on memory or denies INFO."},
    });
    if (const auto exitCode = parseArguments(parser, arguments, CommandCategory::Locks))
        return *exitCode;

    if (parser.isSet("file")) {
        if (hasTarget(parser) || parser.isSet("for") || parser.isSet("force") || parser.values("file").size() > 1)
            return reportError(ExitCode::UsageError, "Give one --file, without a server, --for or --force.");
        LockRules rules;
        for (const QString& pattern : parser.values("pattern"))
            rules.locks.append({pattern.toUtf8()});
        trace::FileTraceSession session(parser.value("file"), rules);
        return runTrace(session, parser);
    }

    trace::LiveTraceSession::Options options{.skipsLoadCheck = parser.isSet("force")};
    if (parser.isSet("for")) {
        const std::chrono::duration<double> seconds(parser.value("for").toDouble());
        if (const bool isValidDuration = seconds.count() >= 0.001 && seconds <= trace::LiveTraceSession::maxDuration;
            !isValidDuration)
            return reportError(ExitCode::UsageError, "--for takes a number of seconds, above 0 and up to 3600.");
        options.duration = round<Millis>(seconds);
    }
    if (!hasTarget(parser))
        return reportError(ExitCode::UsageError,
                           "Name a server (a URL, host:port or --profile NAME), or a capture with --file.");
    const Result<Profile> profile = resolveGuardedTarget(parser, &Profile::isTraceForbidden);
    if (!profile)
        return reportTargetError(profile.error());
    Deployment deployment(*profile);
    trace::LiveTraceSession session(deployment, *profile, options);
    return runTrace(session, parser);
}

} // namespace lockscope::cli
