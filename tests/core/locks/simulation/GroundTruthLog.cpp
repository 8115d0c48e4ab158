#include "tests/core/locks/simulation/GroundTruthLog.h"

namespace lockscope::test::simulation {

void GroundTruthLog::recordTransition(const KeyTransition& transition)
{
    constexpr Millis maxClockDrift = 50ms; // The server measures leases with the wall clock, not the steady clock.
    const auto isNew = [&transition](const QByteArray& owner) { return !transition.ownersBefore.contains(owner); };
    const auto isNewData = [&](const QByteArray& owner) {
        return isNew(owner) && OwnershipInterval{.owner = owner}.isData();
    };
    const bool isOverwrite = std::ranges::any_of(transition.ownersAfter, isNewData);

    QList<OwnershipInterval>& ownerships = m_ownerships[transition.key];
    for (OwnershipInterval& ownership : ownerships) {
        if (ownership.hasEnded)
            continue;
        ownership.hasEnded = !transition.ownersAfter.contains(ownership.owner);
        if (transition.ownersBefore.contains(ownership.owner)) {
            ownership.lastSeenAt = transition.interval.from;
            ownership.isEndedByWorker = ownership.hasEnded;
            if (ownership.hasEnded) // The worker removed the owner, so any release request to Lockscope is void.
                ownership.releaseRequestedAt = isOverwrite ? std::nullopt : std::optional(transition.interval.from);
        } else if (const bool isEvicted = transition.isAfterEviction && !ownership.isData();
                   !isEvicted && !ownership.releaseRequestedAt
                   && transition.interval.to < ownership.acquisition.from + ownership.lease - maxClockDrift) {
            m_lostOwnerships.append(ownership);
        }
    }
    for (const QByteArray& owner : transition.ownersAfter) {
        if (isNew(owner))
            ownerships.append({transition.key, owner, transition.interval, transition.lease, transition.interval.from});
    }
}

void GroundTruthLog::allowRelease(const QByteArray& key, const QByteArray& owner, SteadyTimePoint timePoint)
{
    for (OwnershipInterval& ownership : m_ownerships[key]) {
        if (ownership.owner == owner && !ownership.isData() && !ownership.hasEnded && !ownership.releaseRequestedAt)
            ownership.releaseRequestedAt = timePoint;
    }
}

QByteArrayList GroundTruthLog::getCurrentOwners(const QByteArray& key) const
{
    QByteArrayList owners;
    for (const OwnershipInterval& ownership : getOwnerships(key)) {
        if (!ownership.hasEnded && !ownership.isData())
            owners.append(ownership.owner);
    }
    return owners;
}

void GroundTruthLog::recordStep(const QString& step)
{
    m_steps.append(formatTime(Clock::now()).rightJustified(8) + "  " + step);
}

QString GroundTruthLog::formatTime(SteadyTimePoint timePoint) const
{
    return QString::number(std::chrono::duration<double>(timePoint - m_startTime).count(), 'f', 3);
}

} // namespace lockscope::test::simulation
