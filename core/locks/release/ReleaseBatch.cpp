#include "core/locks/release/ReleaseBatch.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/release/Journal.h"

namespace lockscope {
namespace {

bool hasReleased(const ReleaseResult& result)
{
    return result.entry.remedy.kind == Remedy::Kind::Release
           && std::ranges::count(result.entry.outcomes, WriteOutcome::Done, &NodeOutcome::outcome) > 0;
}

} // namespace

ReleaseBatch::ReleaseBatch(Deployment& deployment, LockRules rules, QObject* parent)
    : QObject(parent)
    , m_deployment(deployment)
    , m_rules(std::move(rules))
{
    m_pollTimer.setSingleShot(true);
    connect(&m_pollTimer, &QTimer::timeout, this, &ReleaseBatch::checkNextLock);
}

void ReleaseBatch::start(const QList<RemedyPlan>& plans, const QString& note, Millis watchDuration)
{
    m_plans = plans;
    m_requestedCount = plans.size();
    m_note = note;
    m_watchDuration = watchDuration;
    startNextPlan();
}

void ReleaseBatch::cancel()
{
    m_plans = m_plans.mid(0, m_results.size() + 1);
    m_watchDuration = {};
    m_watchDeadline.setRemainingTime(0);
}

SearchVerdict ReleaseBatch::getVerdict() const
{
    SearchVerdict verdict;
    verdict.gaps.setFlag(SearchVerdict::ReleaseUnfinished, m_results.size() < m_requestedCount);
    for (const ReleaseResult& result : m_results)
        verdict = verdict | result.getVerdict();
    return verdict;
}

void ReleaseBatch::startNextPlan()
{
    if (!hasExecutedAll()) {
        const auto* job = new ReleaseJob(m_deployment, m_plans.at(m_results.size()), m_rules, m_note,
                                         {this, &ReleaseBatch::onJobFinished});
        // A job outlives a destroyed batch, and needs write access until it completes.
        connect(job, &QObject::destroyed, &m_deployment, [batch = QPointer(this), deployment = &m_deployment] {
            if (!batch || batch->hasExecutedAll())
                deployment->expireWriteAccess();
        });
        return;
    }
    m_watchDeadline.setRemainingTime(m_watchDuration);
    m_pollTimer.start(0);
}

void ReleaseBatch::onJobFinished(const ReleaseResult& result)
{
    const qsizetype index = m_results.size();
    m_results += result;
    if (hasReleased(result) && !result.entry.hasReappeared) {
        m_watchedIndices += index;
        recordSuccessors(index, result.lockAfterWrite);
    }
    emit planExecuted(index);
    startNextPlan();
}

void ReleaseBatch::recordSuccessors(qsizetype index, const Lock& lock)
{
    QList<Holder>& successors = m_results[index].successors;
    if (!successors.isEmpty() || !lock.exists() || lock.countQuorum().leadingCount < lock.countQuorum().getQuorumSize())
        return;
    const QList<Holder> previousHolders = m_plans.at(index).lock.getHolders();
    std::ranges::copy_if(
        lock.getLeadingNode().lock->holders, std::back_inserter(successors), [&previousHolders](const Holder& holder) {
            return !holder.isNumber() && std::ranges::count(previousHolders, holder.owner, &Holder::owner) == 0;
        });
    if (!successors.isEmpty())
        emit successorObserved(index);
}

void ReleaseBatch::checkNextLock()
{
    if (m_watchedIndices.isEmpty() || m_watchDeadline.hasExpired()) {
        emit finished();
        return;
    }
    readLock(m_deployment, m_plans.at(m_watchedIndices.first()).lock.id, m_rules, {this, &ReleaseBatch::onChecked});
}

void ReleaseBatch::onChecked(const Lock& lock)
{
    const qsizetype index = m_watchedIndices.takeFirst();
    recordSuccessors(index, lock);
    JournalEntry& entry = m_results[index].entry;
    if (!hasLockReappeared(entry, lock)) {
        m_watchedIndices += index;
        return m_pollTimer.start(std::max<Millis>(10ms, 100ms / m_watchedIndices.size()));
    }
    entry.hasReappeared = true;
    m_results[index].lockAfterWrite = lock;
    appendToJournal(outcomeToJson(entry), {this, [this, index](const Result<void>& appendResult) {
                                               if (!appendResult)
                                                   m_results[index].journalError = appendResult.error().message;
                                               emit lockReappeared(index);
                                               checkNextLock();
                                           }});
}

QString summarizeResults(const QList<ReleaseResult>& results)
{
    QMap<QString, int> counts;
    for (const ReleaseResult& result : results)
        ++counts[result.entry.formatOutcome()];
    if (results.size() == 1)
        return counts.firstKey();
    QStringList parts;
    for (const auto& [text, count] : getKeyValuePairs(counts))
        parts += QStringLiteral("%1: %2").arg(text, QString::number(count));
    return parts.join(" · ");
}

QString describeSuccessors(const QList<ReleaseResult>& results, const ClientCache& clientCache)
{
    const auto releasedCount = std::ranges::count_if(
        results, [](const ReleaseResult& result) { return hasReleased(result) && !result.entry.hasReappeared; });
    const auto acquiredCount =
        std::ranges::count_if(results, [](const ReleaseResult& result) { return !result.successors.isEmpty(); });
    if (acquiredCount == 0)
        return releasedCount == 0 ? QString() : Tr::tr("No new holder has been seen yet. A short hold can be missed.");
    if (results.size() > 1)
        return Tr::tr("Seen with a new holder since: %1 of %2.").arg(acquiredCount).arg(results.size());
    const QList<Holder>& holders = results.first().successors;
    const QByteArray& owner = holders.first().owner;
    return Tr::tr("Next observed holder: %1.")
        .arg(holders.size() == 1 ? formatLabel(Participant{owner, clientCache.findClients(owner)})
                                 : describeHolders(holders));
}

QString getReappearanceAdvice()
{
    return Tr::tr("The lock reappeared with the same owner: a renewal recreated it, or that owner acquired it again. "
                  "If it is still stuck, stop the owner's process first.");
}

} // namespace lockscope
