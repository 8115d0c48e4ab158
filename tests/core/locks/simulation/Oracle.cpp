#include "tests/core/locks/simulation/Oracle.h"

#include "tests/core/locks/simulation/KeyLayout.h"

#include <QJsonArray>

namespace lockscope::test::simulation {
namespace {

enum ExitStatus { SuccessStatus = 0, FailureStatus = 1, UnknownStatus = 3 };

} // namespace

const QMap<ReportedState::Kind, QString>& getStateKindNames()
{
    using enum ReportedState::Kind;
    static const QMap<ReportedState::Kind, QString> names{{Free, "free"},
                                                          {Gone, "gone"},
                                                          {ReleaseObserved, "released by its holder"},
                                                          {Released, "released"},
                                                          {OwnerAbsent, "absent or owner-changed"},
                                                          {Complete, "complete"},
                                                          {LockCount, "lock count"}};
    return names;
}

QList<int> getCheckStatuses(const QJsonObject& json)
{
    int status = json["complete"].toBool() ? SuccessStatus : UnknownStatus;
    for (const char* field : {"locks", "nodes"}) {
        for (const QJsonValue lockJson : json[field].toArray()) {
            if (lockJson["confidence"] == "possible" && lockJson["ttl_ms"].isNull())
                status = UnknownStatus;
            if (!lockJson["findings"].toArray().isEmpty())
                status = std::max<int>(status, FailureStatus);
        }
    }
    return {status};
}

QList<int> getReleaseStatuses(const QJsonObject& json)
{
    static const QHash<QString, QList<int>> statuses{{"released", {SuccessStatus}},
                                                     {"absent", {SuccessStatus}},
                                                     {"refused", {FailureStatus}},
                                                     {"owner-changed", {FailureStatus}},
                                                     {"unknown", {UnknownStatus}}};
    return statuses.value(json["outcome"].toString());
}

QList<int> getReleaseAllStatuses(const QJsonObject& json)
{
    if (!json["complete"].toBool())
        return {UnknownStatus};
    const QJsonArray locks = json["locks"].toArray();
    if (locks.isEmpty()) // The release is refused if the owner holds only possible locks.
        return {SuccessStatus, FailureStatus};
    int status = SuccessStatus;
    for (const QJsonValue lock : locks)
        status = std::max(status, getReleaseStatuses(lock.toObject()).value(0, UnknownStatus));
    return status == UnknownStatus ? QList<int>() : QList<int>{status};
}

QStringList Oracle::validateStates(SteadyTimePoint auditTime)
{
    QStringList violations = std::exchange(m_objections, {});
    for (const OwnershipInterval& lostOwnership : m_log.lostOwnerships())
        violations += "Removed, though nobody had asked for that: " + formatOwnership(lostOwnership);
    for (const ReportedState& state : std::exchange(m_pendingStates, {})) {
        if (state.interval.to > auditTime) {
            m_pendingStates.append(state);
            continue;
        }
        ++m_validatedCounts[state.kind];
        if (const QString violation = findViolation(state); !violation.isEmpty()) {
            violations +=
                QStringLiteral("%1 said \"%2\" between %3 and %4, but %5")
                    .arg(state.source, getStateKindNames().value(state.kind), m_log.formatTime(state.interval.from),
                         m_log.formatTime(state.interval.to), violation);
        }
    }
    return violations;
}

QString Oracle::findViolation(const ReportedState& state)
{
    if (state.kind == ReportedState::Kind::Complete)
        return findListingViolation(state);
    if (state.kind == ReportedState::Kind::LockCount)
        return checkLockCount(state);
    if (state.kind == ReportedState::Kind::ReleaseObserved)
        return findReleaseViolation(state);

    for (const OwnershipInterval& ownership : m_log.getOwnerships(state.key)) {
        if (ownership.isData() || (!state.owner.isEmpty() && ownership.owner != state.owner))
            continue;
        if (ownership.coversInterval(state.interval))
            return formatOwnership(ownership);
        if (state.kind == ReportedState::Kind::Released && ownership.isEndedByWorker)
            return "it was the worker that ended this: " + formatOwnership(ownership);
    }
    return {};
}

QString Oracle::findListingViolation(const ReportedState& state) const
{
    for (const QByteArray& key : m_log.getKeys()) {
        for (const OwnershipInterval& ownership : m_log.getOwnerships(key)) {
            if (ownership.isData() || !ownership.coversInterval(state.interval))
                continue;
            if (!state.listedOwners.value(key).contains(ownership.owner))
                return "it left this out: " + formatOwnership(ownership);
            if (ownership.lease == noExpiry && !state.keysWithFindings.contains(key))
                return "it has no finding for this lock without a TTL: " + formatOwnership(ownership);
        }
    }
    return {};
}

QString Oracle::checkLockCount(const ReportedState& state) const
{
    const auto isHeldThroughout = [&state](const OwnershipInterval& ownership) {
        return !ownership.isData() && ownership.coversInterval(state.interval);
    };
    QByteArrayList heldKeys = state.keys;
    heldKeys.removeIf(
        [&](const QByteArray& key) { return std::ranges::none_of(m_log.getOwnerships(key), isHeldThroughout); });
    if (heldKeys.size() <= state.count)
        return {};
    return QStringLiteral("its value is %1, and %2 were held").arg(QString::number(state.count), heldKeys.join(' '));
}

/// An event does not identify the released owner, and the inspector may miss releases. The number of reported releases
/// must still not exceed the actual number.
QString Oracle::findReleaseViolation(const ReportedState& state)
{
    const auto mayBeReleased = [&state](const OwnershipInterval& ownership) {
        const bool wasSeenLater = ownership.lastSeenAt > state.interval.to;
        return ownership.releaseRequestedAt && *ownership.releaseRequestedAt <= state.interval.to && !wasSeenLater;
    };
    const auto maxReleaseCount = std::ranges::count_if(m_log.getOwnerships(state.key), mayBeReleased);
    if (const int reportedCount = ++m_reportedReleaseCounts[{state.source, state.key}]; reportedCount > maxReleaseCount)
        return QStringLiteral("that makes %1 for %2, which had at most %3")
            .arg(reportedCount)
            .arg(state.key)
            .arg(maxReleaseCount);
    return {};
}

QString Oracle::formatOwnership(const OwnershipInterval& ownership) const
{
    return QStringLiteral("%1 had %2 from %3 until at least %4")
        .arg(ownership.key, ownership.owner, m_log.formatTime(ownership.acquisition.to),
             m_log.formatTime(ownership.lastSeenAt));
}

} // namespace lockscope::test::simulation
