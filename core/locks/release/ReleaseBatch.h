#pragma once

#include "core/locks/inspect/clients/ClientCache.h"
#include "core/locks/release/ReleaseJob.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace lockscope {

/// Executes plans sequentially, and then polls the released locks for `watchDuration` to detect new holders and
/// renewals that recreate a lock. On a production connection, write access is revoked after the last plan.
/// Destroying the batch skips the plans that have not started. The batch must not outlive the deployment.
class ReleaseBatch : public QObject {
    Q_OBJECT

public:
    ReleaseBatch(Deployment& deployment, LockRules rules, QObject* parent = nullptr);

    void start(const QList<RemedyPlan>& plans, const QString& note, Millis watchDuration);
    /// Discards the plans that have not started, and stops polling. finished() is emitted after the current plan has
    /// completed.
    void cancel();

    /// One per completed plan, in execution order.
    const QList<ReleaseResult>& results() const { return m_results; }
    bool hasExecutedAll() const { return m_results.size() == m_plans.size(); }
    /// The verdict is complete once every plan that was passed to start() has a known outcome.
    SearchVerdict getVerdict() const;

signals:
    void planExecuted(qsizetype index);
    void lockReappeared(qsizetype index);
    void successorObserved(qsizetype index);
    /// Emitted when all plans have completed and polling has ended.
    void finished();

private:
    void startNextPlan();
    void onJobFinished(const ReleaseResult& result);
    void recordSuccessors(qsizetype index, const Lock& lock);
    void checkNextLock();
    void onChecked(const Lock& lock);

    Deployment& m_deployment;
    LockRules m_rules;
    QList<RemedyPlan> m_plans;
    qsizetype m_requestedCount = 0; ///< Includes the plans that cancel() dropped.
    QString m_note;
    Millis m_watchDuration{};
    QList<ReleaseResult> m_results;

    QList<qsizetype>
        m_watchedIndices; ///< A round-robin queue of indices into `m_results`. The first lock is being read.
    QDeadlineTimer m_watchDeadline;
    QTimer m_pollTimer;
};

/// Returns "Released" for one result, or "Owner changed: 1 · Released: 3" for several.
QString summarizeResults(const QList<ReleaseResult>& results);

/// Describes the new holders observed for the released locks. Returns an empty string if no lock was released.
QString describeSuccessors(const QList<ReleaseResult>& results, const ClientCache& clientCache);

/// Explains why a released lock can reappear, and what the user should do.
QString getReappearanceAdvice();

} // namespace lockscope
