#pragma once

#include "core/base/Time.h"

#include <QByteArrayList>
#include <QMap>

#include <optional>

namespace lockscope::test::simulation {

using SteadyTimePoint = Clock::time_point;

/// The interval from a request to its reply. The server executed the command at an unknown time within the interval.
struct TimeInterval {
    SteadyTimePoint from;
    SteadyTimePoint to;
};

/// The period in which one owner held one key. Owners are never reused, so an owner observed at two times held the key
/// between them.
struct OwnershipInterval {
    QByteArray key;
    QByteArray owner;
    TimeInterval acquisition;
    Millis lease{};
    SteadyTimePoint lastSeenAt;                        ///< The owner still held the key at this time or later.
    std::optional<SteadyTimePoint> releaseRequestedAt; ///< When the worker or Lockscope was asked to release the owner.
    bool hasEnded = false;
    bool isEndedByWorker = false;

    /// Data values are tracked like owners, and are recognised by their leading brace.
    bool isData() const { return owner.startsWith('{'); }
    bool coversInterval(const TimeInterval& interval) const
    {
        return acquisition.to <= interval.from && interval.to <= lastSeenAt;
    }
};

/// The owners of a key before and after one atomic script of a worker.
struct KeyTransition {
    QByteArray key;
    TimeInterval interval;
    QByteArrayList ownersBefore;
    QByteArrayList ownersAfter;
    Millis lease{}; ///< The lease of the owners that the script added.
    /// Whether the server has evicted the locks that have a TTL since the previous transition.
    bool isAfterEviction = false;
};

/// Records the workers' transitions as ground truth, and the steps of the run. No data comes from Lockscope.
class GroundTruthLog {
public:
    void recordTransition(const KeyTransition& transition);
    /// Records that Lockscope is about to be asked to release `owner`, so that its removal is legitimate from
    /// `timePoint` on.
    void allowRelease(const QByteArray& key, const QByteArray& owner, SteadyTimePoint timePoint);

    /// Returns the ownership intervals of `key`, oldest first.
    QList<OwnershipInterval> getOwnerships(const QByteArray& key) const { return m_ownerships.value(key); }
    QByteArrayList getKeys() const { return m_ownerships.keys(); }
    /// Returns the owners of `key` after the latest transition, excluding data values.
    QByteArrayList getCurrentOwners(const QByteArray& key) const;
    /// The ownerships that ended without a release request and before their lease expired.
    const QList<OwnershipInterval>& lostOwnerships() const { return m_lostOwnerships; }

    void recordStep(const QString& step);
    const QStringList& steps() const { return m_steps; }
    /// Formats `timePoint` as seconds since the start of the run.
    QString formatTime(SteadyTimePoint timePoint) const;

private:
    SteadyTimePoint m_startTime = Clock::now();
    QMap<QByteArray, QList<OwnershipInterval>> m_ownerships;
    QList<OwnershipInterval> m_lostOwnerships;
    QStringList m_steps;
};

} // namespace lockscope::test::simulation
