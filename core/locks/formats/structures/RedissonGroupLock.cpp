#include "core/locks/formats/Leases.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/Counts.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/formats/structures/Structures.h"

namespace lockscope {

namespace {

/// getMultiLock(group, items): one hash with three fields for each item. All items of an owner count as one holder.
class RedissonGroupLock : public Format {
public:
    using Format::Format;

    const KeyNamingScheme* getNamingScheme() const override { return redisson::getNamingScheme(); }

    bool isSignatureField(const QByteArray& field) const override
    {
        return token::isBase64(field, itemSize, "") || !extractOwner(field).isEmpty();
    }

    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override
    {
        if (isGroup(mainKey))
            companions.channels += redisson::getLockChannel(mainKey.key);
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (!isGroup(mainKey))
            return std::nullopt;
        QHash<QByteArray, QByteArray> values;
        for (const KeySnapshot::Member& member : mainKey.members)
            values.insert(member.name, member.value);

        // If another owner took over an item, the previous owner's fields remain but represent no hold.
        QMap<QByteArray, Holder> holders;
        for (const KeySnapshot::Member& item : mainKey.members) {
            if (item.name.size() != itemSize)
                continue;
            const QByteArray fieldPrefix = item.name + ':' + item.value;
            Holder& holder = holders[item.value];
            holder.owner = item.value;
            holder.role = Holder::Role::Permit;
            setCount(holder, values.value(fieldPrefix + redisson::itemCountSuffix.toByteArray()));
            const Millis remainingTtl = context.getTimeUntil(
                values.value(fieldPrefix + redisson::itemDeadlineSuffix.toByteArray()).toLongLong());
            holder.ttl = std::max(holder.ttl, getShorterLease(remainingTtl, mainKey.ttl));
        }
        return LockState{.holders = holders.values(),
                         .waiterCount = context.getSubscriberCount(redisson::getLockChannel(mainKey.key)),
                         .ttl = mainKey.ttl};
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        if (remedy.kind != Remedy::Kind::Release)
            return std::nullopt;
        const QByteArray& key = snapshot.mainKey.key;
        return RemedyScript{{"group", {key}}, redisson::buildWakeFragment(redisson::getLockChannel(key), "0")};
    }

    std::optional<LockTransition> parseTransition(const TracedKeyAccess& keyAccess) const override
    {
        using enum LockTransition::Kind;
        const auto accessesItem = [](const Command& call) { return !extractOwner(call.value(2)).isEmpty(); };
        const auto owner = std::ranges::find_if(keyAccess.arguments, token::isUuidAndThread);
        if (owner == keyAccess.arguments.end() || std::ranges::none_of(keyAccess.calls, accessesItem))
            return std::nullopt;
        const auto acquiresItem = [&](const Command& call) {
            return call.first() == "hset" && call.value(3) == *owner;
        };
        const LockTransition::Kind kind = std::ranges::any_of(keyAccess.calls, acquiresItem) ? Acquired
                                          : keyAccess.findCall({"hdel"})                     ? Released
                                          : keyAccess.findCall({"hincrby"})                  ? NoChange
                                          : keyAccess.findCall({"hset"})                     ? Renewed
                                          : keyAccess.findCall({"exists"})                   ? Rejected
                                                                                             : NoChange;
        return LockTransition{kind, *owner, true};
    }

private:
    static constexpr qsizetype itemSize = 22;

    /// Returns the owner in `item:owner:lock_count` or `item:owner:expire_time`, or an empty view.
    static QByteArrayView extractOwner(QByteArrayView field)
    {
        for (const QByteArrayView suffix : {redisson::itemCountSuffix, redisson::itemDeadlineSuffix}) {
            if (field.size() <= itemSize + 1 + suffix.size() || !field.endsWith(suffix))
                continue;
            const QByteArrayView owner = field.sliced(itemSize + 1).chopped(suffix.size());
            return token::isUuidAndThread(owner) ? owner : QByteArrayView();
        }
        return {};
    }

    static bool isGroup(const KeySnapshot& mainKey)
    {
        const auto isItemMetadata = [](const KeySnapshot::Member& member) {
            return !extractOwner(member.name).isEmpty();
        };
        const auto isGroupField = [&](const KeySnapshot::Member& member) {
            return isItemMetadata(member) || (member.name.size() == itemSize && token::isUuidAndThread(member.value));
        };
        return mainKey.type == KeyType::Hash && std::ranges::all_of(mainKey.members, isGroupField)
               && std::ranges::any_of(mainKey.members, isItemMetadata);
    }
};

} // namespace

void addRedissonGroupLock(FormatList& formats)
{
    formats.push_back(std::make_unique<RedissonGroupLock>(Format::Traits{
        "redisson-group", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson group"),
        QT_TRANSLATE_NOOP("lockscope::Tr", "It is a hash of items, each with an owner, a count and a deadline, as "
                                           "Redisson's group multi-lock writes."),
        QT_TRANSLATE_NOOP("lockscope::Tr", "All this owner's items are released, and those of others are kept. Its "
                                           "unlock() throws IllegalMonitorStateException."),
        Format::OwnerUniqueness::Reused}));
}

} // namespace lockscope
