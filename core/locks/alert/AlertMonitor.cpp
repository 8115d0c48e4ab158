#include "core/locks/alert/AlertMonitor.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/findings/FindingRules.h"

namespace lockscope {

AlertMonitor::AlertMonitor(const LockSource& source, QString connectionName)
    : m_source(source)
    , m_connectionName(std::move(connectionName))
{
    connect(&source.getStore(), &LockStore::eventAdded, this, &AlertMonitor::onEvent);
    connect(&source, &LockSource::observed, this, &AlertMonitor::onObserved);
    m_flushTimer.setSingleShot(true);
    m_flushTimer.callOnTimeout(this, &AlertMonitor::flushAlerts);
}

qsizetype AlertMonitor::countActiveIssues() const
{
    QSet<QString> downAddresses;
    for (const NodeStatus& node : m_source.getNodeStatuses()) {
        if (node.isDown() && !node.isReplica)
            downAddresses += node.address;
    }
    return m_source.getStore().counts().needsAttentionCount + downAddresses.size();
}

void AlertMonitor::setPinned(const LockId& id, bool isPinned)
{
    if (isPinned)
        m_pinnedLocks.insert(id);
    else
        m_pinnedLocks.remove(id);
}

void AlertMonitor::onEvent(const Event& event)
{
    using enum Event::Kind;
    Alert alert{.kind = event.kind, .epochMs = event.epochMs, .subject = event.lock.key};
    if (event.kind == Finding) {
        const RecordPtr record = m_source.getStore().findRecord(event.lock);
        const FindingRule* rule = findRule(event.code);
        alert.isMuted = record->getMuteState(rule) != MuteState::None;
        if (!record->isCertain() && !record->needsAttention())
            return;
        if (m_pendingAlerts.size() >= (alert.isMuted ? maxBatchSize / 2 : maxBatchSize)) {
            m_droppedCount += alert.isMuted ? 0 : 1;
            return;
        }
        alert.database = record->lock.getDatabase();
        alert.findingId = rule->id;
        alert.message = rule->buildFinding(*record).formatMessage();
        return queueAlert(alert);
    }

    const bool hasHoldEnded = (event.kind == Gone || event.kind == OwnerChanged) && *event.code != '\0';
    if (hasHoldEnded && m_pinnedLocks.remove(event.lock))
        alert.database = m_source.getStore().findRecord(event.lock)->lock.getDatabase();
    else if (event.kind == NodeDown && !m_downAddresses.contains(event.lock.key))
        m_downAddresses += event.lock.key;
    else if (const bool hasRecovered = event.kind == NodeUp && m_downAddresses.remove(event.lock.key);
             !hasRecovered && event.kind != Failover)
        return;
    alert.findingId = event.code;
    alert.message = describeEvent(event);
    queueAlert(alert);
}

void AlertMonitor::onObserved(const Observation& observation)
{
    for (const auto& [address, finding] : m_serverFindingTracker.collectNewFindings(observation, m_source)) {
        queueAlert({.epochMs = observation.timestamp.epochMs,
                    .subject = address.toUtf8(),
                    .findingId = finding.id,
                    .message = finding.formatMessage(),
                    .isMuted = finding.muteState != MuteState::None});
    }
}

void AlertMonitor::queueAlert(Alert alert)
{
    alert.connectionName = m_connectionName;
    m_pendingAlerts += std::move(alert);
    if (!m_flushTimer.isActive())
        m_flushTimer.start(300ms);
}

void AlertMonitor::flushAlerts()
{
    if (const qsizetype droppedCount = std::exchange(m_droppedCount, 0); droppedCount > 0) {
        m_pendingAlerts += Alert{
            .kind = Event::Kind::Overflow,
            .epochMs = m_source.getCurrentTime().epochMs,
            .connectionName = m_connectionName,
            .message = Tr::tr("%1 more alerts occurred at the same time, and are not listed here.").arg(droppedCount)};
    }
    emit alertsRaised(std::exchange(m_pendingAlerts, {}));
}

} // namespace lockscope
