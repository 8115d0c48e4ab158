#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/RecordingInput.h"
#include "app/cli/Redaction.h"
#include "app/cli/SearchOptions.h"
#include "app/cli/SearchProgress.h"
#include "core/base/Bytes.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/deployment/TargetOptions.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "core/keys/Serialised.h"
#include "core/locks/release/LockName.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/Reports.h"
#include "core/locks/report/SearchSummary.h"
#include "core/locks/report/UndecidedLocks.h"

#include <cstdlib>

namespace lockscope::cli {
namespace {

TextStyle getSeverityStyle(Severity severity)
{
    return severity == Severity::Critical ? TextStyle::Red : TextStyle::Yellow;
}

QString formatNodes(const LockRecord& record)
{
    if (record.lock.nodeLocks.size() == 1)
        return record.lock.nodeLocks.first().address;
    const QuorumCounts counts = record.lock.countQuorum();
    const QString ratioText = QStringLiteral("%1 of %2").arg(counts.leadingCount).arg(counts.getNodeCount());
    return counts.unknownCount == 0 ? ratioText : ratioText + QStringLiteral(", %1 unknown").arg(counts.unknownCount);
}

QString formatOwner(const QByteArray& owner)
{
    constexpr qsizetype maxSize = 100;
    const QByteArray text = redact(unwrapValue(owner));
    return formatCliArgument(text.size() > maxSize ? text.first(maxSize) + "…" : text);
}

void printLockTable(const QList<RecordPtr>& records, bool includesDatabase, Instant currentTime)
{
    // One line per owner, so that each owner can be pasted into `release`.
    QList<std::pair<const LockRecord*, qsizetype>> lines(1);
    for (const RecordPtr& record : records) {
        for (qsizetype holderIndex = 0; holderIndex == 0 || holderIndex < record->getState().holders.size();
             ++holderIndex)
            lines.append({record.get(), holderIndex});
    }
    const auto buildCells = [currentTime](const LockRecord* record, qsizetype holderIndex) -> QList<Cell> {
        if (!record) {
            QList<Cell> titles;
            for (const char* title :
                 {"LOCK", "DB", "OWNER", "COUNT", "LEASE LEFT", "WAITERS", "NODES", "FORMAT", "FINDING"})
                titles.append({title, TextStyle::Dim});
            return titles;
        }
        const QList<Holder>& holders = record->getState().holders;
        const Cell owner{holders.isEmpty() ? "nobody" : formatOwner(holders.at(holderIndex).owner)};
        if (holderIndex > 0)
            return {{}, {}, owner};
        return {{formatCliArgument(unwrapKey(record->lock.id.key)), TextStyle::Bold},
                {QString::number(record->lock.getDatabase())},
                owner,
                {formatHoldCount(*record)},
                {formatLockLease(*record, currentTime)},
                {formatWaiterCount(*record)},
                {formatNodes(*record)},
                {record->getState().format + (record->isCertain() ? "" : " (possible)")},
                {formatLockStatus(*record), record->getActiveFindings().empty()
                                                ? TextStyle::Dim
                                                : getSeverityStyle(record->findings.first()->severity)}};
    };
    printTable(lines.size(), [&](qsizetype index) {
        QList<Cell> cells = std::apply(buildCells, lines.at(index));
        if (!includesDatabase)
            cells.removeAt(1);
        return cells;
    });
}

/// Prints the locks that have waiters during the scan, because the table is printed only at the end.
void printContendedLocks(const Inspector& inspector)
{
    registerSecrets(inspector);
    constexpr qsizetype maxLockCount = 20;
    QList<RecordPtr> records = listHeldLocks(inspector, false);
    records.removeIf([](const RecordPtr& record) { return record->getState().waiterCount.value_or(0) == 0; });
    for (const RecordPtr& record : records.mid(0, maxLockCount)) {
        printError(QStringLiteral("So far: %1 is held by %2, with %3 waiting.")
                       .arg(formatLockName(record->lock), describeHolders(record->getState().holders),
                            formatWaiterCount(*record)));
    }
}

void printLocksAsText(const LockSource& source, const QList<RecordPtr>& records, bool includesPossible)
{
    const auto printFinding = [](const QString& subject, const Finding& finding) {
        printLine(QStringLiteral("\n%1 %2\n  %3\n  %4\n  %5")
                      .arg(applyStyle(getSeverityStyle(finding.severity), finding.id), subject, finding.text.evidence,
                           finding.text.cause, finding.text.action));
    };
    if (!records.isEmpty())
        printLockTable(records, source.getSummary().spansDatabases, source.getCurrentTime().monotonic);

    // Each finding type is explained once, for the first lock that has it.
    QSet<QByteArray> explainedRuleIds;
    for (const RecordPtr& record : records) {
        for (const FindingRule* rule : record->getActiveFindings()) {
            if (!explainedRuleIds.contains(rule->id))
                printFinding(formatLockName(record->lock), rule->buildFinding(*record));
            explainedRuleIds += rule->id;
        }
    }
    for (const auto& [address, finding] : listServerFindings(source))
        printFinding(appendMuteState(address, finding.muteState), finding);

    printLine((records.isEmpty() ? "" : "\n") + buildSearchSummary(source).formatLine());
    if (const qsizetype possibleCount = source.getStore().counts().possibleCount;
        possibleCount > 0 && !includesPossible)
        printLine(formatPlural(possibleCount, "%1 more key may be a lock", "%1 more keys may be locks")
                  + " (see --possible).");
}

/// Prints `message` with the key names of `records` in place of %1. Prints nothing if `records` is empty.
void printUndecidedLocks(const QList<RecordPtr>& records, const QString& message)
{
    constexpr qsizetype maxNameCount = 10;
    if (records.isEmpty())
        return;
    QStringList names;
    for (const RecordPtr& record : records.mid(0, maxNameCount))
        names += formatLockName(record->lock);
    if (records.size() > maxNameCount)
        names += QStringLiteral("and %1 more").arg(records.size() - maxNameCount);
    printError(message.arg(names.join(", ")));
}

bool hasFindings(const LockSource& source, const QList<RecordPtr>& records)
{
    return std::ranges::any_of(records, [](const RecordPtr& record) { return !record->getActiveFindings().empty(); })
           || std::ranges::any_of(listServerFindings(source), [](const auto& serverFinding) {
                  return serverFinding.second.muteState == MuteState::None;
              });
}

/// Returns false if the user interrupted the scan.
bool runInitialScan(Inspector& inspector)
{
    QEventLoop loop;
    const SearchProgress progress(inspector);
    QObject::connect(&inspector, &Inspector::ready, &loop, &QEventLoop::quit);
    platform::installTerminationHandler(&loop, [&] {
        inspector.cancelSearch();
        loop.exit(1);
    });
    QTimer::singleShot(1s, &loop, [&inspector] {
        if (!inspector.isInitialScanDone() && platform::isTerminal(fileno(stderr)))
            printContendedLocks(inspector);
    });
    return loop.exec() == 0;
}

ExitCode printLocks(const LockSource& source, const QCommandLineParser& parser)
{
    const QList<RecordPtr> records = listHeldLocks(source, parser.isSet("possible"));
    registerSecrets(source);
    if (parser.isSet("json"))
        writeLocksJson(source, records, printBytes);
    else if (parser.isSet("csv"))
        printBytes(locksToCsv(records, source.getCurrentTime().monotonic,
                              source.isLive() ? QString() : formatIsoTime(source.getCurrentTime().epochMs)));
    else
        printLocksAsText(source, records, parser.isSet("possible"));
    for (const QString& warning : listCoverageWarnings(source) + source.getWarnings())
        printError(warning);
    const SearchVerdict verdict = source.getVerdict();
    if ((verdict.gaps & SearchVerdict::KeysNotExamined) && source.isLive())
        printError("--match examines the keys that you name, and --deep every key.");
    if (!listUnsearchedDatabases(source.getNodeStatuses()).isEmpty() && records.isEmpty() && source.isLive())
        printError("--all-databases searches the other databases too.");
    const QList<RecordPtr> unclassifiedLocks = findUnclassifiedLocks(source);
    printUndecidedLocks(unclassifiedLocks,
                        "Possible locks that never expire: %1. Declare a lock with --pattern, and mute "
                        "any other key with --mute.");
    const QList<RecordPtr> unknownAgeLocks = findLocksOfUnknownAge(source);
    printUndecidedLocks(unknownAgeLocks, "Locks without a TTL whose age is unknown: %1. They may be stuck. watch "
                                         "measures how long they stay held, and --mute accepts them.");

    if (!verdict.isComplete() || (parser.isSet("check") && !(unclassifiedLocks.isEmpty() && unknownAgeLocks.isEmpty())))
        return ExitCode::Unknown;
    return parser.isSet("check") && hasFindings(source, records) ? ExitCode::Refused : ExitCode::Success;
}

ExitCode printRecordedLocks(const QCommandLineParser& parser, const RecordingReader& recording, RecordingPlayer& player)
{
    if (const auto exitCode = seekToRequestedTime(parser, recording, player))
        return *exitCode;
    if (!parser.isSet("json") && !parser.isSet("csv"))
        printLine(applyStyle(TextStyle::Bold, QStringLiteral("Recording of %1, as of %2\n")
                                                  .arg(toDisplayText(player.getSummary().title.toUtf8()),
                                                       formatDateTime(player.getCurrentTime().epochMs))));
    if (!player.inspectionState().isReady()) {
        printError("The watch had just started, so some findings may be missing.");
        player.addGap(SearchVerdict::FindingsPending);
    }
    if (!parser.isSet("at") && !recording.formatCorruption().isEmpty())
        player.addGap(SearchVerdict::RecordingCorrupt);
    return printLocks(player, parser);
}

} // namespace

ExitCode runLocksCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Lists the locks, with the findings that a single scan can detect. Read-only.");
    addTargetOptions(parser);
    addListingOptions(parser);
    parser.addOption(
        {"check",
         "Exit with 1 on any finding that is not muted, and with 3 on a key without a TTL that may be a stuck lock."});
    parser.addOption({"csv", "Print CSV, with session ids masked."});
    parser.addOption({"at", "With --recording: the locks as they were at TIME, and not at its end.", "TIME"});
    if (const auto earlyExitCode = parseArguments(parser, arguments, CommandCategory::Locks))
        return *earlyExitCode;
    if (parser.isSet("recording"))
        return runWithRecording(parser, parseSearchSettings(parser, false),
                                std::bind_front(printRecordedLocks, std::cref(parser)));
    const auto profile = resolveListingTarget(parser);
    const Result<SearchSettings> search = parseSearchSettings(parser, false);
    if (!profile || !search)
        return reportError(ExitCode::UsageError, profile ? search.error().message : profile.error().message);

    Deployment deployment(*profile);
    trackServerIdentities(deployment);
    Inspector inspector(deployment, *search);
    const bool isScanFinished = runInitialScan(inspector);

    const ExitCode exitCode = printLocks(inspector, parser);
    // All output is flushed and no cleanup is needed. Freeing each record would take as long as printing it.
    std::quick_exit(int(finalizeExitCode(isScanFinished ? exitCode : ExitCode::Unknown)));
}

} // namespace lockscope::cli
