#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/inspect/LockStore.h"
#include "core/locks/inspect/NodeStore.h"

namespace lockscope {

/// The state of a deployment, derived only from the observations applied to it. It uses neither the network nor the
/// clock, so the same observations always give the same locks, events, findings and coverage.
class InspectionState {
public:
    /// A copy of the whole state except the timeline.
    struct Snapshot {
        InspectorSettings settings;
        bool isReady = false;
        LockStore::Snapshot locks;
        NodeStore nodes;
        QSet<QString> replacedMasters;
        QHash<std::pair<size_t, int>, QList<int>> aliasKeyspaces;
    };

    /// `setSize` is the number of members of a Redlock set, or 1.
    InspectionState(int setSize, LockRules rules, Thresholds thresholds, SearchSettings search = {});

    /// Returns whether `observation` contains a lock.
    bool applyObservation(const Observation& observation);

    /// See LockStore::applyUnchangedRead().
    void applyUnchangedRead(const Observation& observation)
    {
        m_locks.applyUnchangedRead(decodeNodeLock(observation, m_rules));
    }

    Snapshot takeSnapshot() const;
    void restore(const Snapshot& snapshot, Timeline timeline = {});

    InspectorSettings getSettings() const { return {m_rules, m_locks.thresholds(), m_search}; }
    const LockRules& rules() const { return m_rules; }
    const SearchSettings& search() const { return m_search; }
    /// Whether the initial scan has finished.
    bool isReady() const { return m_isReady; }

    SearchVerdict getVerdict() const;

    LockStore& locks() { return m_locks; }
    const LockStore& locks() const { return m_locks; }
    const NodeStore& nodes() const { return m_nodes; }

private:
    void applySettings(const InspectorSettings& settings, Timestamp time);
    bool applyKeyObservation(const Observation& observation, const KeyObservation& keyObservation, bool wasDenied);
    void applyRedacted(const Observation& observation, const RedactedObservation& redacted);
    void recordEvents(const Observation& observation);
    void addEvent(const Observation& observation, Event event);
    bool isTrackedInAlias(const NodeLockState& nodeLock);
    ReadContext buildReadContext(const Observation& observation, const NodeLockState& nodeLock,
                                 const LockRecord* existing) const;
    bool mayBeDetectedLate(const KeyObservation& keyObservation, const ReadContext& readContext,
                           const NodeLockState& nodeLock, const LockRecord* existing) const;

    LockRules m_rules;
    SearchSettings m_search;
    bool m_isReady = false;
    LockStore m_locks;
    NodeStore m_nodes;
    QSet<QString> m_replacedMasters; ///< The addresses of the masters that a failover replaced.
    /// By server hash and database: the keyspaces that refer to that database through URLs with different users.
    QHash<std::pair<size_t, int>, QList<int>> m_aliasKeyspaces;
    bool m_hasAliases = false;
};

} // namespace lockscope
