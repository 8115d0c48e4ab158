#include "core/locks/inspect/findings/Finding.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/inspect/observation/NodeState.h"

#include <array>

namespace lockscope {

RuleContext::RuleContext(const LockRecord& record, const Thresholds& thresholds)
    : record(record)
    , thresholds(thresholds)
    , holdPeriod(record.history.holdPeriod ? &*record.history.holdPeriod : nullptr)
{
}

bool RuleContext::checkReadAfter(Instant time)
{
    if (record.getOldestReadTime() >= time)
        return true;
    m_recheckAt = std::min(time, m_recheckAt.value_or(time));
    return false;
}

bool RuleContext::checkPersistsUntil(Instant time)
{
    const bool hasPersisted = checkReadAfter(time);
    m_hasPendingFinding = m_hasPendingFinding || !hasPersisted;
    return hasPersisted;
}

QString FindingRule::getGenericTitle() const
{
    return Tr::tr(title).replace("%1", Tr::tr("a long time"));
}

QString FindingRule::formatTitleForDuration(Millis holdDuration) const
{
    return Tr::tr(title).replace("%1", formatDuration(holdDuration));
}

QString FindingRule::formatTitleForRecord(const LockRecord& record) const
{
    return formatTitleForDuration(record.history.holdPeriod ? record.history.holdPeriod->getDuration() : 0ms);
}

Finding FindingRule::buildFinding(const LockRecord& record) const
{
    if (!record.lock.isStale())
        return {id, severity, formatTitleForRecord(record), buildText(record), false, record.getMuteState(this)};
    LockRecord lastKnownRecord = record;
    for (NodeLockState& nodeLock : lastKnownRecord.lock.nodeLocks)
        nodeLock.state = nodeLock.lock ? NodeLockState::State::Held : nodeLock.state;
    FindingText text = buildText(lastKnownRecord);
    text.evidence = Tr::tr("Stale: the lock cannot be read now. When it last could:") + u' ' + text.evidence;
    return {id, severity, formatTitleForRecord(record), text, true, record.getMuteState(this)};
}

std::optional<Instant> evaluateFindings(LockRecord& record, const Thresholds& thresholds)
{
    if (record.lock.isStale()) {
        record.hasPendingFinding = false;
        return std::nullopt;
    }
    RuleContext context(record, thresholds);
    QList<const FindingRule*> findings;
    for (const FindingRule& rule : getFindingRules()) {
        if (rule.isApplicable(context))
            findings.append(&rule);
    }
    record.findings = findings;
    record.hasPendingFinding = context.hasPendingFinding();
    return context.recheckAt();
}

QList<Finding> buildFindings(const LockRecord& record)
{
    QList<Finding> findings;
    for (const FindingRule* rule : record.findings)
        findings.append(rule->buildFinding(record));
    return findings;
}

QList<Finding> buildFindings(const NodeState& node)
{
    if (node.isReplica || node.evictionPolicy.isEmpty())
        return {};
    QString evidence = Tr::tr("This server evicts keys when it is full (%1).").arg(toDisplayText(node.evictionPolicy));
    if (node.evictedKeyCount > 0) {
        evidence += u' '
                    + formatPlural(node.evictedKeyCount, Tr::tr("It has evicted %1 key since it started."),
                                   Tr::tr("It has evicted %1 keys since it started."));
    }
    return {{evictableId,
             Severity::Warning,
             Tr::tr("Locks can be evicted"),
             {evidence, Tr::tr("A lock has a TTL, so any such policy can remove it while it is held."),
              Tr::tr("Keep locks on a server with maxmemory-policy noeviction, apart from the cache.")}}};
}

const char* getSeverityName(Severity severity)
{
    constexpr std::array names{"note", "warning", "critical"};
    return names.at(size_t(severity));
}

} // namespace lockscope
