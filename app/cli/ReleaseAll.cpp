#include "app/cli/ReleaseAll.h"

#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/Redaction.h"
#include "app/cli/ReleaseOutput.h"
#include "app/cli/SearchOptions.h"
#include "app/cli/SearchProgress.h"
#include "core/base/Bytes.h"
#include "core/deployment/TargetOptions.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/PlanSet.h"
#include "core/locks/release/ReleaseBatch.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/Reports.h"
#include "core/locks/report/SearchSummary.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace lockscope::cli {
namespace {

QStringList collectWarnings(const PlanSet& planSet)
{
    QStringList warnings;
    for (const RemedyPlan& plan : planSet.plans)
        warnings += buildPlanWarnings(plan);
    warnings.removeDuplicates();
    return warnings;
}

void printPlanSet(const PlanSet& planSet, void (*printFunction)(const QString&))
{
    QStringList consequences;
    for (const RemedyPlan& plan : planSet.plans) {
        printFunction(QStringLiteral("%1  %2  %3")
                          .arg(formatLockName(plan.lock), formatPlanOwner(plan),
                               describeNodeLock(plan.getReferenceNode(), plan.remedy)));
        consequences += describeConsequence(plan);
    }
    consequences.removeDuplicates();
    printFunction(u'\n' + (summarizeByProcess(planSet) + consequences + collectWarnings(planSet)).join(u'\n'));
}

/// Returns the processes that are printed as `printedName` or, if there are none, the matching owners.
QByteArrayList findStoredNames(const QByteArray& printedName, const QList<RecordPtr>& records)
{
    QList<Holder> holders;
    for (const RecordPtr& record : records)
        holders += record->getState().holders;
    const QByteArrayList processes = findPrintedProcesses(printedName, holders);
    return processes.isEmpty() ? findPrintedOwners(printedName, holders) : processes;
}

void printResults(const QList<ReleaseResult>& results, const PlanSet& planSet, SearchVerdict verdict, bool isJson)
{
    QJsonArray locksArray;
    QList<QList<Cell>> rows;
    for (qsizetype i = 0; i < planSet.plans.size(); ++i) {
        const RemedyPlan& plan = planSet.plans.at(i);
        QJsonObject json =
            i >= results.size() ? QJsonObject{{"outcome", "refused"}} : releaseResultToJson(results.at(i));
        json["key"] = bytesToJson(plan.lock.id.key);
        json["database"] = plan.lock.getDatabase();
        json["owner"] = bytesToJson(plan.remedy.owner);
        locksArray += json;
        if (i < results.size())
            rows += QList<Cell>{{formatLockName(plan.lock), TextStyle::Bold},
                                {formatPlanOwner(plan)},
                                {results.at(i).entry.formatOutcome()}};
    }
    if (isJson)
        return printJson({{"complete", verdict.isComplete()}, {"locks", locksArray}});
    printTable(rows);
    if (results.size() > 1)
        printLine(summarizeResults(results));
}

} // namespace

ExitCode releaseAllHeldBy(const QByteArray& printedName, const Profile& profile, Millis verifyDuration,
                          const QCommandLineParser& parser)
{
    const Result<SearchSettings> search = parseSearchSettings(parser, false);
    if (const Result<void> validationResult = checkOwnerNotConstant(printedName); !validationResult || !search)
        return reportError(ExitCode::UsageError,
                           validationResult ? search.error().message : validationResult.error().message);

    Deployment deployment(profile);
    auto inspector = std::make_unique<Inspector>(deployment, *search);
    waitForInitialScan(*inspector);
    registerSecrets(*inspector);
    const QList<RecordPtr> records = listHeldLocks(*inspector, true);
    const QByteArrayList storedNames = findStoredNames(printedName, records);
    const QByteArray ownerOrProcess = storedNames.size() == 1 ? storedNames.first() : printedName;
    QList<Lock> locks;
    QSet<QString> prefixMatches; // The processes whose names start with `ownerOrProcess`.
    for (const RecordPtr& record : records) {
        if (isHeldByOwnerOrProcess(record->lock, ownerOrProcess))
            locks += record->lock;
        for (const Holder& holder : record->getState().holders) {
            if (const QByteArray process = getOwnerProcess(holder.owner);
                process.toLower().startsWith(ownerOrProcess.toLower().replace("…", "")))
                prefixMatches += toDisplayText(process, 200);
        }
    }
    for (const QString& warning : listCoverageWarnings(*inspector) + inspector->getWarnings())
        printError(warning);
    const SearchVerdict searchVerdict = inspector->getVerdict();
    if (searchVerdict.gaps & SearchVerdict::KeysNotExamined)
        printError("Not every key was examined: add --deep to examine all.");
    if (!listUnsearchedDatabases(inspector->getNodeStatuses()).isEmpty())
        printError("Other databases have keys: --all-databases searches them too.");
    inspector.reset();

    const Result<PlanSet> planSet =
        locks.isEmpty() ? PlanSet()
                        : buildPlanSet(deployment, locks, Remedy::Kind::Release, ownerOrProcess, searchVerdict);
    const bool isJson = parser.isSet("json");
    const auto finishWithResults = [&](ExitCode exitCode, const ReleaseResults& results = {}) {
        const PlanSet effectivePlanSet = planSet.value_or(PlanSet());
        const SearchVerdict verdict = searchVerdict | effectivePlanSet.verdict | results.verdict;
        printResults(results.reports, effectivePlanSet, verdict, isJson);
        return getExitCode(verdict, exitCode);
    };
    if (!planSet)
        return finishWithResults(reportError(ExitCode::Refused, planSet.error().message));
    if (locks.isEmpty() && storedNames.size() > 1)
        return finishWithResults(reportError(ExitCode::Refused, "The name is ambiguous. Give one of these in full: "
                                                                    + toDisplayText(storedNames.mid(0, 5).join(", "))));
    if (locks.isEmpty() && !prefixMatches.isEmpty())
        return finishWithResults(
            reportError(ExitCode::Refused, "The name matches only as a prefix. Give it in full: "
                                               + QStringList(prefixMatches.values().mid(0, 5)).join(", ")));
    if (locks.isEmpty()) {
        const bool isAddress =
            QString::fromUtf8(ownerOrProcess).contains(QRegularExpression(R"(\A(\d+(\.\d+){3}|\[.*\])(:\d+)?\z)"));
        return finishWithResults(
            isAddress ? reportError(ExitCode::Refused,
                                    "No token contains that address. Processes behind NAT share an address, "
                                    "so a release never matches by it: give the owner, or its process.")
                      : reportError(ExitCode::Success, "No lock was found that has this owner or process."));
    }

    const QStringList notes = describeSkippedLocks(*planSet);
    std::ranges::for_each(notes, printError);
    if (const Result<void> confirmationResult = checkWriteConfirmed(parser, profile); !confirmationResult)
        return finishWithResults(reportError(ExitCode::Refused, confirmationResult.error().message));
    if (parser.isSet("yes")) {
        for (const QString& warning : collectWarnings(*planSet))
            printError("Warning: " + warning);
    } else {
        printPlanSet(*planSet, isJson ? printError : printLine);
        if (!promptForConfirmation())
            return finishWithResults(
                reportError(ExitCode::Refused, "Nothing was sent. To skip the confirmation prompt, add --yes."));
    }

    const ReleaseResults results =
        executePlans(deployment, profile.rules, planSet->plans, parser.value("note"), verifyDuration);
    if (results.verdict.gaps & SearchVerdict::ReleaseUnfinished) {
        printError(QStringLiteral("Interrupted after %1 of %2 locks. Nothing was sent for the others.")
                       .arg(results.reports.size())
                       .arg(planSet->plans.size()));
    }
    ExitCode exitCode = notes.isEmpty() ? ExitCode::Success : ExitCode::Refused;
    for (const ReleaseResult& result : results.reports)
        exitCode = std::max(exitCode, reportReleaseOutcome(result));
    return finishWithResults(exitCode, results);
}

} // namespace lockscope::cli
