#include "core/locks/inspect/Lock.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/observation/Observation.h"

#include <QSet>
#include <QVarLengthArray>

#include <algorithm>

namespace lockscope {
namespace {

bool isHeld(const NodeLockState& nodeLock)
{
    return nodeLock.state == NodeLockState::State::Held;
}

std::optional<QByteArray> findExclusiveOwner(const LockState& state)
{
    const auto holder = std::ranges::find(state.holders, Holder::Role::Exclusive, &Holder::role);
    return holder == state.holders.end() ? std::nullopt : std::optional(holder->owner);
}

/// Wide enough for the maximum number of holders, each with the maximum 64-bit count.
using WideCount = __int128;

std::optional<WideCount> sumCounts(const QList<Holder>& holders)
{
    std::optional<WideCount> sum;
    for (const Holder& holder : holders) {
        if (holder.count)
            sum = sum.value_or(0) + *holder.count;
    }
    return sum;
}

} // namespace

NodeLockState decodeNodeLock(const Observation& observation, const LockRules& rules)
{
    const ObservationSource& source = observation.source;
    const auto& keyObservation = std::get<KeyObservation>(observation.payload);
    NodeLockState nodeLock{.keyspace = source.keyspace,
                           .database = source.database,
                           .address = source.address,
                           .serverHash = computeStableHash(source.serverId),
                           .snapshot = toLockSnapshot(keyObservation)};
    if (const KeyReadError* readError = keyObservation.mainKey.getError()) {
        nodeLock.errorMessage = formatReadError(*readError, source);
        return nodeLock;
    }
    nodeLock.readAt = observation.timestamp.monotonic;
    nodeLock.maxLatency = keyObservation.maxLatency;
    nodeLock.lock = recogniseLockEvenIfFree(nodeLock.snapshot, rules);
    if (nodeLock.lock && nodeLock.lock->isFree()) { // The key exists, but the lock is free.
        nodeLock.lock.reset();
        nodeLock.snapshot = {.mainKey = {keyObservation.mainKey.key}};
    }
    nodeLock.state = nodeLock.lock ? NodeLockState::State::Held : NodeLockState::State::Free;
    if (nodeLock.isOnlyPossible()) {
        for (Holder& holder : nodeLock.lock->holders)
            holder.mayBeData = true;
    }
    if (nodeLock.lock && keyObservation.isSubscriberCountPartial) {
        nodeLock.isWaiterCountPartial = nodeLock.lock->waiterCount && nodeLock.lock->queue.isEmpty();
        for (Waiter& waiter : nodeLock.lock->queue) {
            if (waiter.isListening == false)
                waiter.isListening.reset();
        }
    }
    return nodeLock;
}

bool NodeLockState::hasSameOwnerAs(const NodeLockState& other) const
{
    return lock && other.lock && findExclusiveOwner(*lock) == findExclusiveOwner(*other.lock);
}

bool Lock::exists() const
{
    return std::ranges::any_of(nodeLocks, isHeld) || isStale();
}

bool Lock::isStale() const
{
    return std::ranges::none_of(nodeLocks, isHeld)
           && std::ranges::any_of(nodeLocks, [](const NodeLockState& nodeLock) { return nodeLock.lock.has_value(); })
           && std::ranges::count(nodeLocks, NodeLockState::State::Free, &NodeLockState::state) <= nodeLocks.size() / 2;
}

const NodeLockState& Lock::getLeadingNode() const
{
    return *std::ranges::max_element(nodeLocks, {}, [this](const NodeLockState& candidate) {
        const auto isHeldBySameOwner = [&](const NodeLockState& nodeLock) {
            return isHeld(nodeLock) && nodeLock.hasSameOwnerAs(candidate);
        };
        return std::tuple(isHeld(candidate), candidate.lock.has_value(),
                          std::ranges::count_if(nodeLocks, isHeldBySameOwner));
    });
}

const NodeLockState& Lock::getQuorumExpiryNode() const
{
    const NodeLockState& leadingNode = getLeadingNode();
    QVarLengthArray<const NodeLockState*, 8> sameOwnerNodes;
    for (const NodeLockState& nodeLock : nodeLocks) {
        if (&nodeLock == &leadingNode || (nodeLock.state == leadingNode.state && nodeLock.hasSameOwnerAs(leadingNode)))
            sameOwnerNodes.append(&nodeLock);
    }
    std::ranges::sort(sameOwnerNodes, std::greater(),
                      [](const NodeLockState* nodeLock) { return nodeLock->getDeadline().value_or(Instant::max()); });
    return *sameOwnerNodes.at(std::min(nodeLocks.size() / 2, sameOwnerNodes.size() - 1));
}

FindingExemption Lock::getExemption() const
{
    return exists() ? getLockExemption(*getLeadingNode().lock, getLeadingNode().snapshot) : FindingExemption::None;
}

QuorumCounts Lock::countQuorum() const
{
    const NodeLockState& leadingNode = getLeadingNode();
    QuorumCounts counts;
    for (const NodeLockState& nodeLock : nodeLocks) {
        if (isHeld(nodeLock))
            ++(nodeLock.hasSameOwnerAs(leadingNode) ? counts.leadingCount : counts.competingCount);
        else
            ++(nodeLock.state == NodeLockState::State::Free ? counts.freeCount : counts.unknownCount);
    }
    return counts;
}

QList<Holder> Lock::getHolders() const
{
    if (!exists())
        return {};
    QList<Holder> holders = getLeadingNode().lock->holders;
    if (nodeLocks.size() == 1)
        return holders;

    QSet<QByteArray> owners;
    for (const Holder& holder : std::as_const(holders))
        owners.insert(holder.owner);
    for (const NodeLockState& nodeLock : nodeLocks) {
        for (const Holder& holder : isHeld(nodeLock) ? nodeLock.lock->holders : QList<Holder>()) {
            if (!owners.contains(holder.owner))
                holders.append(holder);
            owners.insert(holder.owner);
        }
    }
    return holders;
}

QList<Client> Lock::findClients(const QByteArray& owner) const
{
    for (const Participant& participant :
         participants ? participants->holders + participants->waiters : QList<Participant>()) {
        if (participant.owner == owner)
            return participant.clients;
    }
    return {};
}

std::optional<Instant> Lock::getDeadline() const
{
    return getQuorumExpiryNode().getDeadline();
}

std::optional<qint64> computeTotalCount(const QList<Holder>& holders)
{
    using Limits = std::numeric_limits<qint64>;
    const std::optional<WideCount> sum = sumCounts(holders);
    return sum ? std::optional(qint64(std::clamp<WideCount>(*sum, Limits::min(), Limits::max()))) : std::nullopt;
}

std::optional<QString> formatTotalCount(const QList<Holder>& holders)
{
    constexpr qint64 lowPartModulus = 1'000'000'000'000'000'000;
    const std::optional<WideCount> sum = sumCounts(holders);
    if (!sum)
        return std::nullopt;
    const auto high = qint64(*sum / lowPartModulus);
    const auto low = qint64(*sum % lowPartModulus);
    return high == 0 ? QString::number(low)
                     : QString::number(high) + QString::number(qAbs(low)).rightJustified(18, u'0');
}

QString describeHolders(const QList<Holder>& holders)
{
    if (holders.isEmpty())
        return Tr::tr("nobody");
    if (holders.size() == 1)
        return formatLabel(holders.first());
    if (std::ranges::count(holders, Holder::Role::Reader, &Holder::role) == holders.size())
        return Tr::tr("%1 readers").arg(holders.size());
    if (holders.first().ownerKind == OwnerKind::FieldName)
        return Tr::tr("%1 locks").arg(holders.size());
    if (std::ranges::count(holders, Holder::Role::Permit, &Holder::role) == holders.size())
        return Tr::tr("%1 permits").arg(holders.size());
    return holders.size() == 2 ? Tr::tr("2 owners") : Tr::tr("%1 owners").arg(holders.size());
}

} // namespace lockscope
