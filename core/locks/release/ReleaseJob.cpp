#include "core/locks/release/ReleaseJob.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/release/Journal.h"
#include "core/locks/release/NodeWrite.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/Preconditions.h"

#include <QUuid>

#include <ranges>

namespace lockscope {

namespace {

QStringList listPeerAddresses(const NodeLockState& nodeLock, const Keyspace& keyspace)
{
    auto addresses = keyspace.getNodes() | std::views::transform(&Node::formatAddress) | std::ranges::to<QStringList>();
    addresses.removeAll(nodeLock.address);
    return addresses;
}

QString describeCurrentHolder(const NodeLockState& nodeLock, const Remedy& remedy)
{
    if (nodeLock.state == NodeLockState::State::Unknown
        || !listUnreadableCompanions(nodeLock.snapshot, remedy).isEmpty())
        return Tr::tr("Nothing was changed.");
    if (!nodeLock.lock && nodeLock.snapshot.mainKey.exists())
        return Tr::tr("Nothing was changed. The key now holds something that is not a lock.");
    if (!nodeLock.lock || nodeLock.lock->holders.isEmpty())
        return Tr::tr("Nothing was changed. The lock is free now.");
    const QList<Holder>& holders = nodeLock.lock->holders;
    return Tr::tr("Nothing was changed. It is now held by %1.")
        .arg(holders.size() == 1 ? toDisplayText(holders.first().owner, 120) : describeHolders(holders));
}

} // namespace

SearchVerdict ReleaseResult::getVerdict() const
{
    return getOutcome() == WriteOutcome::Unknown ? SearchVerdict{SearchVerdict::OutcomeUnknown} : SearchVerdict();
}

ReleaseJob::ReleaseJob(Deployment& deployment, RemedyPlan plan, LockRules rules, const QString& note,
                       Callback<ReleaseResult> callback)
    : QObject(&deployment)
    , m_deployment(deployment)
    , m_plan(std::move(plan))
    , m_rules(std::move(rules))
    , m_callback(std::move(callback))
{
    m_result.entry = {.id = QUuid::createUuid().toString(QUuid::WithoutBraces),
                      .time = QDateTime::currentDateTimeUtc(),
                      .user = getCurrentUser(),
                      .connectionName = deployment.profile().getTitle(),
                      .key = m_plan.lock.id.key,
                      .format = m_plan.format,
                      .remedy = m_plan.remedy,
                      .ownerLabel = formatPlanOwner(m_plan),
                      .clients = m_plan.lock.findClients(m_plan.remedy.owner),
                      .note = note};
    // The plan may have been displayed for minutes, so the lock is read again: the preconditions must still hold, and
    // the journal must record the state that is really overwritten.
    readLock(m_deployment, m_plan.lock.id, m_rules, {this, &ReleaseJob::onPreviousState});
}

void ReleaseJob::onPreviousState(const Lock& lock)
{
    for (qsizetype i = 0; i < lock.nodeLocks.size(); ++i) {
        const NodeLockState& nodeLock = lock.nodeLocks.at(i);
        const bool isKnown = nodeLock.state != NodeLockState::State::Unknown;
        const LockSnapshot& snapshot = (isKnown ? nodeLock : m_plan.lock.nodeLocks.at(i)).snapshot;
        QList<KeySnapshot> keys = snapshot.companions;
        if (snapshot.mainKey.exists())
            keys.prepend(snapshot.mainKey);
        const QStringList peerAddresses = listPeerAddresses(nodeLock, *m_deployment.keyspaces().at(nodeLock.keyspace));
        m_result.entry.previousStates +=
            JournalEntry::PreviousState{nodeLock.address, nodeLock.database, isKnown, keys, peerAddresses};
        m_plan.writes[i].address = nodeLock.address; // A failover may have changed the address.
    }
    m_rejections = checkWritePreconditions(m_plan, lock);
    appendToJournal(intentToJson(m_result.entry), {this, &ReleaseJob::onIntentRecorded});
}

void ReleaseJob::onIntentRecorded(const Result<void>& appendResult)
{
    if (!appendResult) {
        for (const NodeWriteRequest& request : std::as_const(m_plan.writes))
            m_result.entry.outcomes +=
                NodeOutcome{request.address, WriteOutcome::Refused, {}, Tr::tr("Nothing was sent.")};
        return onOutcomeRecorded(appendResult);
    }
    const auto callbacks = gatherResults<NodeOutcome>(m_plan.writes.size(), {this, &ReleaseJob::onWritten});
    for (qsizetype i = 0; i < callbacks.size(); ++i) {
        const NodeWriteRequest& request = m_plan.writes.at(i);
        if (const std::optional<NodeOutcome>& rejection = m_rejections.at(i))
            callbacks.at(i).post(*rejection);
        else
            new NodeWrite(*m_deployment.keyspaces().at(request.keyspaceIndex), request, callbacks.at(i));
    }
}

void ReleaseJob::onWritten(const QList<NodeOutcome>& outcomes)
{
    m_result.entry.outcomes = outcomes;
    readLock(m_deployment, m_plan.lock.id, m_rules, {this, &ReleaseJob::onStateAfter});
}

void ReleaseJob::onStateAfter(const Lock& lock)
{
    m_result.lockAfterWrite = lock;
    for (qsizetype i = 0; i < lock.nodeLocks.size(); ++i) {
        if (NodeOutcome& node = m_result.entry.outcomes[i]; node.outcome == WriteOutcome::OwnerChanged)
            node.detail = describeCurrentHolder(lock.nodeLocks.at(i), m_plan.remedy);
    }
    m_result.entry.hasReappeared = hasLockReappeared(m_result.entry, lock);
    appendToJournal(outcomeToJson(m_result.entry), {this, &ReleaseJob::onOutcomeRecorded});
}

void ReleaseJob::onOutcomeRecorded(const Result<void>& appendResult)
{
    if (!appendResult)
        m_result.journalError = appendResult.error().message;
    deleteLater();
    m_callback(m_result);
}

bool hasLockReappeared(const JournalEntry& entry, const Lock& lock)
{
    for (qsizetype i = 0; entry.remedy.kind == Remedy::Kind::Release && i < lock.nodeLocks.size(); ++i) {
        const NodeLockState& nodeLock = lock.nodeLocks.at(i);
        if (entry.outcomes.at(i).outcome == WriteOutcome::Done && nodeLock.state == NodeLockState::State::Held
            && isHeldBy(nodeLock, entry.remedy.owner) && !nodeLock.lock->holders.first().isNumber()) {
            return true;
        }
    }
    return false;
}

} // namespace lockscope
