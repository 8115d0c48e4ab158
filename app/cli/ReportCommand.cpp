#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/RecordingInput.h"
#include "app/cli/SearchProgress.h"
#include "core/deployment/TargetOptions.h"
#include "core/keys/Glob.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/IncidentReport.h"
#include "core/locks/report/Reports.h"
#include "core/locks/report/SearchSummary.h"

namespace lockscope::cli {
namespace {

ExitCode printIncidents(const QList<IncidentReport>& reports, bool isComplete, const QCommandLineParser& parser)
{
    const Result<JournalContents> journal = readJournal();
    const QString text = formatIncidentReports(reports, journal);
    if (parser.isSet("json"))
        printJson({{"complete", isComplete && journal}, {"markdown", text}});
    else
        printBytes(text.toUtf8());
    return isComplete && journal ? ExitCode::Success
                                 : reportError(ExitCode::Unknown, "The report is incomplete, and states the reason.");
}

ExitCode reportFromRecording(const QByteArray& key, const QCommandLineParser& parser, const RecordingReader& recording,
                             RecordingPlayer& player)
{
    if (const auto exitCode = seekToRequestedTime(parser, recording, player))
        return *exitCode;
    QList<IncidentReport> reports;
    for (const RecordPtr& record : player.getStore().records()) {
        if (matchesPrintedKey(escapeGlob(key), record->lock.id.key))
            reports.emplaceBack(player, *record);
    }
    if (reports.isEmpty())
        return reportError(ExitCode::Unknown,
                           "The recording does not have that key at that time. watch --recording shows when it does.");
    return printIncidents(reports, player.isComplete(), parser);
}

ExitCode reportFromServer(const QByteArray& key, const Profile& profile, const QCommandLineParser& parser)
{
    Deployment deployment(profile);
    Inspector inspector(
        deployment,
        {.matchPatterns = {escapeGlob(key)}, .isLive = false, .includesAllDatabases = parser.isSet("all-databases")});
    waitForInitialScan(inspector);

    QList<IncidentReport> reports;
    bool isComplete = inspector.isComplete();
    for (const RecordPtr& record : listHeldLocks(inspector, true))
        reports.emplaceBack(inspector, *record);
    const bool isFound = !reports.isEmpty();
    for (int keyspaceIndex = 0; !isFound && keyspaceIndex < deployment.keyspaces().size();
         keyspaceIndex += deployment.getLockSetSize()) {
        if (deployment.isDuplicate(deployment.keyspaces().at(keyspaceIndex)))
            continue;
        const LockId id{key, keyspaceIndex};
        const auto lock =
            waitForCallback<Lock>([&](const auto& callback) { readLock(deployment, id, profile.rules, callback); });
        isComplete = isComplete && lock.isFreeOnAllNodes();
        reports.emplaceBack(inspector, lock);
    }
    if (inspector.getStore().records().isEmpty() && !listUnsearchedDatabases(inspector.getNodeStatuses()).isEmpty())
        printError("--all-databases searches the other databases too.");
    return printIncidents(reports, isComplete, parser);
}

} // namespace

ExitCode runReportCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Prints one lock's state, findings and releases, as Markdown. Read-only.");
    addTargetOptions(parser);
    parser.addOption({"key", "The lock's key.", "KEY"});
    parser.addOption({"quoted-input", "Read KEY with redis-cli's quoting."});
    parser.addOption({"all-databases", "Search every database that has keys, even if the target names one."});
    parser.addOption(
        {"recording", "Read the recording FILE, from watch --record or the window, instead of a server.", "FILE"});
    parser.addOption({"at", "With --recording: the lock as it was at TIME, and not at its end.", "TIME"});
    if (const auto exitCode = parseArguments(parser, arguments, CommandCategory::Locks))
        return *exitCode;
    const Result<QByteArray> key =
        parser.isSet("key") ? readBytesOption(parser, "key") : fail("Specify the lock with --key.");
    if (!key)
        return reportError(ExitCode::UsageError, key.error().message);
    if (parser.isSet("recording"))
        return runWithRecording(parser, SearchSettings{.matchPatterns = {escapeGlob(*key)}},
                                std::bind_front(reportFromRecording, *key, std::cref(parser)));
    const Result<Profile> profile = resolveTarget(parser);
    return profile ? reportFromServer(*key, *profile, parser)
                   : reportError(ExitCode::UsageError, profile.error().message);
}

} // namespace lockscope::cli
