#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/formats/structures/Structures.h"

namespace lockscope {

namespace {

/// RSemaphore and RCountDownLatch: a plain integer that only a waiter's subscription identifies as a lock.
class RedissonCounter : public Format {
public:
    RedissonCounter(OwnerKind kind, const Traits& traits)
        : Format(traits)
        , m_kind(kind)
    {
    }

    const KeyNamingScheme* getNamingScheme() const override { return redisson::getNamingScheme(); }
    bool isPersistentByDesign() const override { return true; }

    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override
    {
        // Most integers are neither, so count subscribers only if the value could block a client.
        const std::optional<qint64> number = token::toInteger(mainKey.value);
        if (number && (isLatch() ? *number > 0 && !mainKey.ttl : *number <= 0))
            companions.channels += getWakeChannel(mainKey.key);
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (!token::toInteger(mainKey.value))
            return std::nullopt;
        const std::optional<qint64> waiterCount = context.getSubscriberCount(getWakeChannel(mainKey.key));
        if (!context.isFormatAssigned && waiterCount.value_or(0) == 0)
            return std::nullopt;
        return LockState{.holders = {{mainKey.value, Holder::Role::Exclusive, m_kind}},
                         .waiterCount = waiterCount,
                         .ttl = mainKey.ttl};
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        if (remedy.kind != Remedy::Kind::Release)
            return std::nullopt;
        const QByteArray& key = snapshot.mainKey.key;
        return RemedyScript{{isLatch() ? "string" : "add-permit", {key}},
                            redisson::buildWakeFragment(getWakeChannel(key), isLatch() ? "0" : "1")};
    }

    std::optional<LockTransition> parseTransition(const TracedKeyAccess& keyAccess) const override
    {
        using enum LockTransition::Kind;
        if ((!keyAccess.isFormatAssigned && !keyAccess.arguments.contains(getWakeChannel(keyAccess.key)))
            || keyAccess.arguments.contains(redisson::getPermitsKey(keyAccess.key)))
            return std::nullopt;
        LockTransition transition{.isShared = true, .isIdentifiedByClient = true};
        if (isLatch())
            transition.kind = keyAccess.findCall({"set"})   ? Acquired
                              : keyAccess.findCall({"del"}) ? Released
                                                            : NoChange;
        else if (keyAccess.findCall({"decrby"}))
            transition.kind = Acquired;
        else if (keyAccess.findCall({"incrby"}))
            transition.kind = Released;
        else if (keyAccess.findCall({"get"}) && keyAccess.arguments.size() == 2
                 && keyAccess.arguments.first() == keyAccess.key && token::isNumber(keyAccess.arguments.last()))
            transition.kind = Rejected;
        return transition;
    }

private:
    bool isLatch() const { return m_kind == OwnerKind::Latch; }

    QByteArray getWakeChannel(const QByteArray& key) const
    {
        return isLatch() ? redisson::getLatchChannel(key) : redisson::getSemaphoreChannel(key);
    }

    OwnerKind m_kind;
};

} // namespace

void addRedissonCounters(FormatList& formats)
{
    formats.push_back(std::make_unique<RedissonCounter>(
        OwnerKind::FreePermits,
        Format::Traits{"redisson-plain-semaphore", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson semaphore"),
                       QT_TRANSLATE_NOOP("lockscope::Tr",
                                         "It is a number of free permits, and a client waits on the channel of "
                                         "Redisson's RSemaphore."),
                       QT_TRANSLATE_NOOP("lockscope::Tr",
                                         "One permit is added. Redis does not store who holds the others: if all of "
                                         "them are released, the semaphore permanently has one extra permit.")}));
    formats.push_back(std::make_unique<RedissonCounter>(
        OwnerKind::Latch,
        Format::Traits{
            "redisson-latch", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson latch"),
            QT_TRANSLATE_NOOP("lockscope::Tr", "It is a count, and a client waits on the channel of "
                                               "Redisson's RCountDownLatch."),
            QT_TRANSLATE_NOOP(
                "lockscope::Tr",
                "The latch opens: all its waiters resume, although the work that they waited for has not finished.")}));
}

} // namespace lockscope
