#include "core/locks/inspect/LockRecord.h"

namespace lockscope {

MuteState LockRecord::getMuteState(const FindingRule* rule) const
{
    const qsizetype index = findings.indexOf(rule);
    if (index < std::ssize(getActiveFindings()))
        return MuteState::None;
    return index < findings.size() - mutedCount ? MuteState::Acknowledged : MuteState::Muted;
}

Instant LockRecord::getOldestReadTime() const
{
    if (lock.isStale())
        return lock.getLeadingNode().readAt;
    Instant oldestReadTime = Instant::max();
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        if (nodeLock.state != NodeLockState::State::Unknown)
            oldestReadTime = std::min(oldestReadTime, nodeLock.readAt);
    }
    return oldestReadTime == Instant::max() ? goneAt.value_or(Instant()) : oldestReadTime;
}

std::optional<Millis> LockRecord::computeTtlAt(Instant time) const
{
    if (goneAt)
        return 0ms;
    const std::optional<Instant> deadline = lock.getDeadline();
    return deadline ? std::optional(std::max(*deadline - (lock.isStale() ? getOldestReadTime() : time), 0ms))
                    : std::nullopt;
}

} // namespace lockscope
