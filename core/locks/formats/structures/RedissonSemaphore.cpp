#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/formats/structures/Structures.h"

#include <utility>

namespace lockscope {

namespace {

/// RPermitExpirableSemaphore: a count of free permits, and a companion sorted set that maps each permit id to its
/// expiry time.
class RedissonSemaphore : public Format {
public:
    using Format::Format;

    const KeyNamingScheme* getNamingScheme() const override { return redisson::getNamingScheme(); }
    bool hasPerHolderExpiry() const override { return true; }

    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override
    {
        if (mainKey.type == KeyType::String && token::isNumber(mainKey.value)) {
            companions.keys += redisson::getPermitsKey(mainKey.key);
            if (mainKey.value.toLongLong() <= 0) // No client waits while permits are free.
                companions.channels += redisson::getSemaphoreChannel(mainKey.key);
        }
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (mainKey.type != KeyType::String || !context.mayHaveCompanions())
            return std::nullopt;
        const KeyReadResult readResult = getPermits(context);
        const KeySnapshot* permits = readResult.getSnapshot();
        if (!permits || permits->members.isEmpty() || !std::ranges::all_of(permits->members, isPermit))
            return std::nullopt;

        // An expired permit remains until the next acquisition reclaims it. It is listed with a TTL of zero.
        LockState state{.waiterCount = context.getSubscriberCount(redisson::getSemaphoreChannel(mainKey.key))};
        for (const KeySnapshot::Member& permit : permits->members) {
            Holder holder{permit.name, Holder::Role::Permit, OwnerKind::Permit};
            if (parseScore(permit) < noExpiryScore)
                holder.ttl = context.getTimeUntil(parseScore(permit));
            state.holders += holder;
        }
        if (std::ranges::all_of(state.holders, [](const Holder& holder) { return holder.ttl.has_value(); }))
            state.ttl = std::ranges::max(state.holders, {}, &Holder::ttl).ttl;
        return state;
    }

    /// Without the permit set, the count is decoded as a string lock, which a release would delete.
    QByteArrayList findUnreadableCompanions(const RecognitionContext& context, const Remedy&) const override
    {
        return mayBePermitCount(context.getMainKey().value) ? listUnreadableKeys({getPermits(context)})
                                                            : QByteArrayList();
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        const QByteArray& key = snapshot.mainKey.key;
        const QByteArrayList keys{key, redisson::getPermitsKey(key)};
        const ScriptFragment wake = redisson::buildWakeFragment(redisson::getSemaphoreChannel(key), "1");
        if (remedy.kind == Remedy::Kind::Release)
            return RemedyScript{{"permit", keys}, wake};
        if (remedy.kind == Remedy::Kind::SetExpiry)
            return RemedyScript{{"permit-expiry", keys, {QByteArray::number(qint64(remedy.expiry.count()))}}, wake};
        return std::nullopt;
    }

private:
    static constexpr qint64 noExpiryScore = 922'337'203'685'477;

    static KeyReadResult getPermits(const RecognitionContext& context)
    {
        return context.getCompanion(redisson::getPermitsKey(context.getMainKey().key), KeyType::SortedSet);
    }

    /// Redisson stores the permit count as a Java int. Timestamps are excluded, because many string locks store one in
    /// seconds or a finer unit.
    static bool mayBePermitCount(const QByteArray& value)
    {
        constexpr qint64 year2017 = 1'500'000'000;
        constexpr qint64 year2036 = 2'100'000'000;
        const std::optional<qint64> count = token::toInteger(value);
        return count && std::in_range<qint32>(*count) && (*count < year2017 || *count > year2036);
    }

    static bool isPermit(const KeySnapshot::Member& member)
    {
        constexpr qint64 year2001 = 1'000'000'000'000;
        return (member.name.size() == 16 || token::isHex32(member.name)) && parseScore(member) > year2001;
    }
};

} // namespace

void addRedissonSemaphore(FormatList& formats)
{
    formats.push_back(std::make_unique<RedissonSemaphore>(Format::Traits{
        "redisson-semaphore", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson permits"),
        QT_TRANSLATE_NOOP(
            "lockscope::Tr",
            "It is a count of free permits, with the sorted set of permit ids that Redisson keeps beside it."),
        QT_TRANSLATE_NOOP("lockscope::Tr", "Its release() throws a RedisException. The permit goes back to the "
                                           "semaphore, and the other permits stay.")}));
}

} // namespace lockscope
