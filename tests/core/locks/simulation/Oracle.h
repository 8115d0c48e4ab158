#pragma once

#include "tests/core/locks/simulation/GroundTruthLog.h"

#include <QHash>
#include <QJsonObject>
#include <QSet>

namespace lockscope::test::simulation {

/// A report by Lockscope that a lock is free or released, or that a lock list is complete.
struct ReportedState {
    enum class Kind {
        Free,            ///< A read found no lock in `key`.
        Gone,            ///< An event reported that the lock in `key` is gone.
        ReleaseObserved, ///< An event reported that a holder of `key` released the lock.
        Released,        ///< A release reported that it removed `owner`.
        OwnerAbsent,     ///< A release reported "absent" or "owner-changed".
        Complete,        ///< No locks exist other than `listedOwners`.
        LockCount,       ///< A metric reports that at most `count` of `keys` are held.
    };

    Kind kind = Kind::Free;
    QString source;
    TimeInterval interval; ///< The report is correct if it was true at any time in this interval.
    QByteArray key;
    QByteArray owner;
    QHash<QByteArray, QByteArrayList> listedOwners; ///< The listed owners of each key.
    QSet<QByteArray> keysWithFindings;              ///< The keys in `listedOwners` that fail `locks --check`.
    QByteArrayList keys;
    qint64 count = 0;
};

const QMap<ReportedState::Kind, QString>& getStateKindNames();

/// Returns the exit codes that the manual allows for the output `json`, or an empty list if `json` is inconsistent.
QList<int> getCheckStatuses(const QJsonObject& json);
QList<int> getReleaseStatuses(const QJsonObject& json);
QList<int> getReleaseAllStatuses(const QJsonObject& json);

/// Validates reported states against the ground truth log. Reports a violation only if the state is false in every
/// order that the intervals allow, so a slow machine can cause a false negative but no false positive.
class Oracle {
public:
    explicit Oracle(const GroundTruthLog& log)
        : m_log(log)
    {
    }

    void addReportedState(const ReportedState& state) { m_pendingStates.append(state); }
    /// Records `violation` for output that is invalid regardless of the ground truth log.
    void addObjection(const QString& violation) { m_objections.append(violation); }
    /// Validates the states reported up to `auditTime`. Each key must have been read since `auditTime`. Returns the
    /// violations, including one for each lost ownership in the log.
    QStringList validateStates(SteadyTimePoint auditTime);
    int getValidatedCount(ReportedState::Kind kind) const { return m_validatedCounts.value(kind); }

private:
    QString findViolation(const ReportedState& state);
    QString findListingViolation(const ReportedState& state) const;
    QString checkLockCount(const ReportedState& state) const;
    QString findReleaseViolation(const ReportedState& state);
    QString formatOwnership(const OwnershipInterval& ownership) const;

    const GroundTruthLog& m_log;
    QList<ReportedState> m_pendingStates;
    QStringList m_objections;
    QMap<ReportedState::Kind, int> m_validatedCounts;
    QHash<std::pair<QString, QByteArray>, int> m_reportedReleaseCounts; ///< Indexed by source and key.
};

} // namespace lockscope::test::simulation
