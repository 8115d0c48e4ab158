#pragma once

#include "core/deployment/Thresholds.h"
#include "core/locks/inspect/LockRecord.h"
#include "core/locks/inspect/findings/FindingText.h"

namespace lockscope {

struct NodeState;

struct Finding {
    const char* id;
    Severity severity;
    QString title; ///< A short title for the table.
    FindingText text;
    bool isStale = false; ///< The finding applied at the last successful read of the lock.
    MuteState muteState = MuteState::None;

    QString formatMessage() const { return text.joinSentences(); }
};

/// The input of a finding rule: a record and the thresholds. It also collects the rule's request for another read.
class RuleContext {
public:
    RuleContext(const LockRecord& record, const Thresholds& thresholds);

    const LockRecord& record;
    const Thresholds& thresholds;
    const HoldPeriod* holdPeriod; ///< Null unless the lock is held.

    /// Whether all reads of the lock are from `time` or later. If not, schedules another read at `time`.
    bool checkReadAfter(Instant time);
    /// Like checkReadAfter(), for a condition that already holds and only has to persist. Also marks the finding as
    /// pending, so that a one-off search waits for it.
    bool checkPersistsUntil(Instant time);
    /// Whether the lock state has been unchanged for `duration`, which excludes the transient states of an acquisition.
    bool checkStableFor(Millis duration) { return checkPersistsUntil(record.history.stableSince + duration); }

    std::optional<Instant> recheckAt() const { return m_recheckAt; }
    bool hasPendingFinding() const { return m_hasPendingFinding; }

private:
    std::optional<Instant> m_recheckAt;
    bool m_hasPendingFinding = false;
};

/// One kind of finding. getFindingRules() lists all of them.
struct FindingRule {
    const char* id;
    Severity severity;
    const char* title; ///< Marked for translation. %1 is the hold duration.
    bool (*isApplicable)(RuleContext&);
    FindingText (*buildText)(const LockRecord&);

    /// Returns the title without reference to a specific lock.
    QString getGenericTitle() const;
    QString formatTitleForDuration(Millis holdDuration) const;
    QString formatTitleForRecord(const LockRecord& record) const;
    Finding buildFinding(const LockRecord& record) const;
};

/// Sets the findings of `record`, and returns the time at which the rules need another read. A stale lock keeps its
/// findings.
std::optional<Instant> evaluateFindings(LockRecord& record, const Thresholds& thresholds);

/// Builds the texts of the findings of `record`, the most severe first. A record stores only the rules, to keep 100,000
/// records small.
QList<Finding> buildFindings(const LockRecord& record);

constexpr const char* evictableId = "evictable";

/// Builds the findings that affect every lock on `node`, which are reported once per server.
QList<Finding> buildFindings(const NodeState& node);

/// Returns the untranslated name: "note", "warning" or "critical".
const char* getSeverityName(Severity severity);

} // namespace lockscope
