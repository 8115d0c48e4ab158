#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/RecordingInput.h"
#include "app/cli/Redaction.h"
#include "app/cli/SearchOptions.h"
#include "app/cli/SearchProgress.h"
#include "app/cli/WatchSinks.h"
#include "core/base/Bytes.h"
#include "core/base/Platform.h"
#include "core/deployment/TargetOptions.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "core/locks/release/LockName.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/EventStream.h"

namespace lockscope::cli {
namespace {

void printEventAsText(const QJsonObject& event)
{
    const QString name = event["event"].toString();
    const bool isMuted = event["muted"].toBool();
    const bool isAlert = name == "finding" || name == "node-down" || name == "overflow";
    const TextStyle style = isAlert && !isMuted ? TextStyle::Red : TextStyle::Plain;
    const QString time =
        QDateTime::fromString(event["time"].toString(), Qt::ISODateWithMs).toLocalTime().toString("HH:mm:ss.zzz");
    const QString key =
        event.contains("key")
            ? applyStyle(TextStyle::Bold, formatLockName(bytesFromJson(event["key"]), {event["database"].toInt()}))
                  + "  "
            : QString();
    printLine(QStringLiteral("%1  %2  %3%4")
                  .arg(applyStyle(TextStyle::Dim, time), applyStyle(style, name.leftJustified(13)), key,
                       (isMuted ? "(muted) " : "") + event["message"].toString()));
}

ExitCode replayRecording(const QCommandLineParser& parser, const RecordingReader& recording, RecordingPlayer& player)
{
    registerSecrets(player);
    EventStream stream(player, parser.isSet("possible"));
    QObject::connect(&player, &RecordingPlayer::keyframeRestored, &stream, &EventStream::restart);
    QObject::connect(&stream, &EventStream::eventEmitted,
                     [isJson = parser.isSet("json"), previousDate = QDate()](const QJsonObject& event) mutable {
                         if (isJson)
                             return printJson(event);
                         const QDate date =
                             QDateTime::fromString(event["time"].toString(), Qt::ISODateWithMs).toLocalTime().date();
                         if (std::exchange(previousDate, date) != date)
                             printLine(applyStyle(TextStyle::Bold, date.toString(Qt::ISODate)));
                         printEventAsText(event);
                     });
    const Result<void> playbackResult = player.playToEnd();
    stream.flush();
    if (!playbackResult)
        return reportError(ExitCode::Unknown, playbackResult.error().message);
    for (const QString& warning : listCoverageWarnings(player) + player.getWarnings())
        printError(warning);
    if (!recording.formatCorruption().isEmpty())
        player.addGap(SearchVerdict::RecordingCorrupt);
    return getExitCode(player.getVerdict(), ExitCode::Success);
}

} // namespace

ExitCode runWatchCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Prints a line for each lock event, until interrupted. Read-only.");
    addTargetOptions(parser);
    addListingOptions(parser);
    parser.addOption({"for", "Stop this long after the initial scan.", "SECONDS"});
    WatchSinks::addOptions(parser);
    if (const auto exitCode = parseArguments(parser, arguments, CommandCategory::Locks))
        return *exitCode;
    if (parser.isSet("recording"))
        return runWithRecording(parser, parseSearchSettings(parser, false),
                                std::bind_front(replayRecording, std::cref(parser)));
    const double seconds = parser.value("for").toDouble();
    const bool isValidDuration = seconds > 0 && seconds <= 2'000'000; // False for NaN.
    if (parser.isSet("for") && !isValidDuration)
        return reportError(ExitCode::UsageError, "--for takes a number of seconds, above 0 and up to 2,000,000.");
    const auto profile = resolveListingTarget(parser);
    const Result<SearchSettings> search = parseSearchSettings(parser, true);
    if (!profile || !search)
        return reportError(ExitCode::UsageError, profile ? search.error().message : profile.error().message);

    Deployment deployment(*profile);
    trackServerIdentities(deployment);
    Inspector inspector(deployment, *search);
    WatchSinks sinks(inspector);
    if (const Result<void> openResult = sinks.open(parser, profile->retention); !openResult)
        return reportError(ExitCode::UsageError, openResult.error().message);
    registerSecrets(inspector);
    enableQueuedOutput();
    EventStream stream(inspector, parser.isSet("possible"));
    const SearchProgress progress(inspector);
    QEventLoop loop;
    bool isTerminated = false;
    platform::installTerminationHandler(&loop, [&] {
        isTerminated = true;
        loop.quit();
    });

    // Prints each warning when it first occurs, so that the exit code always has a printed reason.
    QStringList printedWarnings;
    const auto printNewWarnings = [&] {
        const QStringList warnings = listCoverageWarnings(inspector) + inspector.getWarnings();
        for (const QString& warning : warnings) {
            if (!printedWarnings.contains(warning))
                printError(warning);
        }
        printedWarnings = warnings;
    };
    QTimer warningTimer;
    warningTimer.callOnTimeout(&loop, printNewWarnings);

    const auto printEvent = parser.isSet("json") ? printJson : printEventAsText;
    QObject::connect(&stream, &EventStream::eventEmitted, &loop, [&](const QJsonObject& event) {
        printEvent(event);
        sinks.processEvent(redact(event));
        if (event["event"] == "overflow")
            printNewWarnings();
    });
    qint64 reportedDropCount = 0;
    QTimer outputCheckTimer;
    outputCheckTimer.callOnTimeout(&loop, [&] {
        if (hasOutputFailed())
            loop.quit();
        if (const qint64 droppedCount = getDroppedLineCount() - reportedDropCount;
            droppedCount > 0 && isOutputDrained()) {
            reportedDropCount += droppedCount;
            printEvent(
                {{"event", "dropped"},
                 {"time", formatIsoTime(Timestamp::now().epochMs)},
                 {"count", droppedCount},
                 {"message",
                  QStringLiteral("%1 events were dropped, because the output was not read.").arg(droppedCount)}});
        }
    });
    outputCheckTimer.start(100ms);
    QObject::connect(&inspector, &Inspector::ready, &loop, [&] {
        printNewWarnings();
        warningTimer.start(500ms);
        if (parser.isSet("for"))
            QTimer::singleShot(Millis(qint64(seconds * 1000)), Qt::PreciseTimer, &loop, &QEventLoop::quit);
    });
    loop.exec();
    stream.flush();
    stream.disconnect();
    warningTimer.stop();
    const bool isComplete = inspector.isComplete();
    if (!isComplete) {
        inspector.cancelSearch();
        printNewWarnings();
    }
    const bool areSinksWritten = sinks.close();
    while (!isOutputDrained() && !isTerminated)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (getDroppedLineCount() > 0)
        return reportError(
            ExitCode::Unknown,
            QStringLiteral("%1 events were dropped, because the output was not read.").arg(getDroppedLineCount()));
    return areSinksWritten && isComplete ? ExitCode::Success : ExitCode::Unknown;
}

} // namespace lockscope::cli
