#pragma once

#include "app/cli/Commands.h"
#include "core/locks/release/ReleaseJob.h"

#include <QJsonObject>

/// Functions shared by `release --key` and `release --all-of`.
namespace lockscope::cli {

/// Prompts on the terminal. Returns false if standard input is not a terminal.
bool promptForConfirmation();

QJsonObject releaseResultToJson(const ReleaseResult& result);
/// Returns the exit code for `result`. Also prints an error if the lock reappeared or the journal could not be written.
ExitCode reportReleaseOutcome(const ReleaseResult& result);

struct ReleaseResults {
    QList<ReleaseResult> reports;
    SearchVerdict verdict;
};

/// Enables writes, executes `plans`, and waits until the verification period `verifyDuration` has ended.
ReleaseResults executePlans(Deployment& deployment, const LockRules& rules, const QList<RemedyPlan>& plans,
                            const QString& note, Millis verifyDuration);

} // namespace lockscope::cli
