#include "core/locks/formats/declarative/Heuristics.h"

#include "core/base/Ascii.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/RedissonNames.h"

namespace lockscope {
namespace {

/// Whether the value of a key with a lock name resembles an owner instead of a document or a counter.
bool isLikelyOwner(const RecognitionContext& context)
{
    const QByteArray& value = context.value;
    if (!context.getMainKey().ttl && isSettingName(context.name) && value.size() < 16)
        return false;
    if (token::isNumber(value)) {
        const bool isTimestamp = value.size() >= 10;
        return !isCounterName(context.name) && (value == "1" || isTimestamp || context.getMainKey().ttl);
    }
    if (value.startsWith('{')) {
        const auto hasField = [&](const char* field) { return value.contains(field); };
        return value.size() <= 1024
               && std::ranges::any_of(std::array{"\"owner", "\"holder", "\"token", "\"host", "\"pid"}, hasField);
    }
    return value.size() <= 256 && value.count(' ') <= 3 && !value.startsWith('[') && !value.startsWith('<');
}

/// Any field keeps the hash in existence and therefore blocks clients: a non-numeric field next to an owner, or the
/// `mode` field of a read-write lock whose owners were deleted manually.
bool isCorruptLock(const KeySnapshot& hash)
{
    const auto isCount = [](const KeySnapshot::Member& member) {
        return token::toInteger(unwrapValue(member.value)).has_value();
    };
    const auto isOwner = [&](const KeySnapshot::Member& member) {
        return token::isIdAndThread(unwrapValue(member.name)) && isCount(member);
    };
    if (hash.members.size() == 1)
        return redisson::isModeField(hash.members.first());
    return std::ranges::any_of(hash.members, isOwner) && !std::ranges::all_of(hash.members, isCount);
}

/// An arbitrary hash counts as a lock with an invalid count only if its name, its fields or a user rule also indicates
/// a lock.
bool areCountsPlausible(const RecognitionContext& context, const QList<Holder>& holders, bool hasThreads)
{
    if (std::ranges::none_of(holders, &Holder::hasInvalidCount) || (hasThreads && context.isNamedAsLock()))
        return true;
    const bool areNumbers = std::ranges::all_of(holders, [](const Holder& holder) { return holder.count.has_value(); });
    return areNumbers && (hasThreads ? !isCommonDataName(context.name) : context.isDeclared && holders.size() == 1);
}

} // namespace

std::optional<Confidence> classifyString(const RecognitionContext& context)
{
    if (context.isDeclared)
        return Confidence::Certain;
    if (context.isBareToken)
        return Confidence::Possible;
    // A holder count, such as Dramatiq's, remains at 0 while the lock is free.
    if (context.hint == NameHint::None || context.value == "0")
        return std::nullopt;
    const bool isOwner = isLikelyOwner(context);
    if (context.hint == NameHint::Strong && isOwner)
        return Confidence::Certain;
    if (isCommonDataName(context.name) || (context.hint == NameHint::Weak && !isOwner))
        return std::nullopt;
    return Confidence::Possible;
}

std::optional<Confidence> classifyRecord(const RecognitionContext& context, const LockState& state)
{
    if (!context.isNamedAsLock())
        return std::nullopt;
    // An application record of a door lock has an owner too, but has more fields and no TTL.
    return state.ttl || context.getMainKey().members.size() <= 3 ? Confidence::Certain : Confidence::Possible;
}

std::optional<Confidence> classifyCountHash(const RecognitionContext& context, const LockState& state)
{
    const QList<Holder>& holders = state.holders;
    const bool hasThreads = std::ranges::all_of(
        holders, [](const Holder& holder) { return token::isIdAndThread(unwrapValue(holder.owner)); });
    if (context.isNamedAsLock() && isCorruptLock(context.getMainKey()))
        return Confidence::Certain;
    if ((!hasThreads && !context.isNamedAsLock()) || !areCountsPlausible(context, holders, hasThreads))
        return std::nullopt;

    // An exclusive lock has one owner, so several fields are more often counters. A plain word with a high count and no
    // TTL is also a counter, such as `battery` = 87 in `smart_lock:9`.
    const Holder& firstHolder = holders.first();
    const bool isCounter = isCounterName(context.name)
                           || (!state.ttl && !context.isDeclared && firstHolder.count > 9
                               && std::ranges::all_of(firstHolder.owner, ascii::isLower));
    const bool isCertain =
        hasThreads ? holders.size() == 1 || context.isNamedAsLock() : holders.size() == 1 && !isCounter;
    if (!isCertain && !context.isNamedAsLock() && isCommonDataName(context.name))
        return std::nullopt;
    return isCertain ? Confidence::Certain : Confidence::Possible;
}

} // namespace lockscope
