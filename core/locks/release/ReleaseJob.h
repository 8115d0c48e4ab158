#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/inspect/SearchVerdict.h"
#include "core/locks/release/JournalEntry.h"
#include "core/locks/release/RemedyPlan.h"

namespace lockscope {

struct ReleaseResult {
    JournalEntry entry;
    Lock lockAfterWrite;      ///< The state read after the write. It has no nodes if no write was attempted.
    QList<Holder> successors; ///< The first new holders observed after the write.
    QString journalError;     ///< Why the entry, or only its outcome, could not be journaled. Empty on success.

    WriteOutcome getOutcome() const { return getOverallOutcome(entry.outcomes); }
    SearchVerdict getVerdict() const;
};

/// Executes one plan: reads the lock, journals the intent, writes to all nodes concurrently, reads the lock again, and
/// journals the outcome. The job is a child of the deployment and deletes itself, so it completes even if the
/// callback's context is destroyed.
class ReleaseJob : public QObject {
    Q_OBJECT

public:
    ReleaseJob(Deployment& deployment, RemedyPlan plan, LockRules rules, const QString& note,
               Callback<ReleaseResult> callback);

private:
    void onPreviousState(const Lock& lock);
    void onIntentRecorded(const Result<void>& appendResult);
    void onWritten(const QList<NodeOutcome>& outcomes);
    void onStateAfter(const Lock& lock);
    void onOutcomeRecorded(const Result<void>& appendResult);

    Deployment& m_deployment;
    RemedyPlan m_plan;
    LockRules m_rules;
    Callback<ReleaseResult> m_callback;
    ReleaseResult m_result;
    QList<std::optional<NodeOutcome>> m_rejections; ///< One per write. Nullopt if the write may be sent.
};

/// Returns whether the owner holds `lock` again on a node from which `entry` released it.
bool hasLockReappeared(const JournalEntry& entry, const Lock& lock);

} // namespace lockscope
