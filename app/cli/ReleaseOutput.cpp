#include "app/cli/ReleaseOutput.h"

#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/base/Bytes.h"
#include "core/base/Platform.h"
#include "core/deployment/Deployment.h"
#include "core/locks/release/ReleaseBatch.h"

#include <QJsonArray>

#include <ranges>

namespace lockscope::cli {

bool promptForConfirmation()
{
    if (!platform::isTerminal(fileno(stdin)))
        return false;
    QTextStream(stderr) << "Go ahead? [y/N] ";
    const QString userInput = QTextStream(stdin).readLine().trimmed().toLower();
    return userInput == "y" || userInput == "yes";
}

QJsonObject releaseResultToJson(const ReleaseResult& result)
{
    const JournalEntry& entry = result.entry;
    QJsonArray nodes;
    for (qsizetype i = 0; i < entry.outcomes.size(); ++i) {
        QJsonObject node = toJson(entry.outcomes.at(i), entry.remedy.kind);
        if (const int database = entry.previousStates.at(i).database; database != 0)
            node["database"] = database;
        if (entry.outcomes.at(i).outcome == WriteOutcome::OwnerChanged) {
            const auto owners = result.lockAfterWrite.nodeLocks.at(i).lock.value_or(LockState()).holders
                                | std::views::transform(&Holder::owner) | std::ranges::to<QByteArrayList>();
            node["owners"] = bytesToJson(owners);
        }
        nodes.append(node);
    }
    QJsonObject object{{"outcome", getStableId(result.getOutcome(), entry.remedy.kind)}, {"nodes", nodes}};
    if (entry.hasReappeared)
        object["came_back"] = true;
    return object;
}

ExitCode reportReleaseOutcome(const ReleaseResult& result)
{
    const bool hasSucceeded = result.getOutcome() == WriteOutcome::Done || result.getOutcome() == WriteOutcome::Absent;
    const ExitCode exitCode = getExitCode(result.getVerdict(), hasSucceeded ? ExitCode::Success : ExitCode::Refused);
    if (result.entry.hasReappeared)
        reportError(exitCode, getReappearanceAdvice());
    return result.journalError.isEmpty() ? exitCode : reportError(exitCode, result.journalError);
}

ReleaseResults executePlans(Deployment& deployment, const LockRules& rules, const QList<RemedyPlan>& plans,
                            const QString& note, Millis verifyDuration)
{
    deployment.setAccess(Access::ReadWrite);
    ReleaseBatch batch(deployment, rules);
    QEventLoop loop;
    QObject::connect(&batch, &ReleaseBatch::finished, &loop, &QEventLoop::quit);
    platform::installTerminationHandler(&batch, [&batch] { batch.cancel(); });
    batch.start(plans, note, verifyDuration);
    loop.exec();
    if (std::ranges::any_of(batch.results(), [](const ReleaseResult& result) { return !result.successors.isEmpty(); }))
        printError(describeSuccessors(batch.results(), {}));
    return {batch.results(), batch.getVerdict()};
}

} // namespace lockscope::cli
