#include "core/locks/formats/structures/RedissonNames.h"

#include "core/locks/formats/Tokens.h"

namespace lockscope::redisson {

namespace {

constexpr const char* lockChannelPrefix = "redisson_lock__channel:";
constexpr const char* readWriteChannelPrefix = "redisson_rwlock:";
constexpr const char* semaphoreChannelPrefix = "redisson_sc:";
constexpr const char* latchChannelPrefix = "redisson_countdownlatch__channel__";
constexpr const char* queuePrefix = "redisson_lock_queue:";
constexpr const char* deadlinesPrefix = "redisson_lock_timeout:";
constexpr const char* livenessPrefix = "redisson_lock_alive:";
constexpr const char* tokenPrefix = "redisson_lock_token:";
constexpr const char* unlockLatchPrefix = "redisson_unlock_latch:";
constexpr const char* permitsSuffix = ":timeout";
constexpr const char* readHoldInfix = ":rwlock_timeout:";
constexpr qsizetype colonAndUuidSize = 37;

QByteArray addHashTag(const QByteArray& name)
{
    return name.contains('{') ? name : '{' + name + '}';
}

QByteArrayList getNamesForHashTag(const QByteArray& tag)
{
    if (tag.lastIndexOf('{') == 0 && tag.endsWith('}'))
        return {tag.sliced(1).chopped(1), tag};
    return tag.contains('{') ? QByteArrayList{tag} : QByteArrayList{};
}

class RedissonNamingScheme : public KeyNamingScheme {
public:
    void addParentLockKeys(const QByteArray& key, QByteArrayList& locks) const override
    {
        if (key.contains('{'))
            locks += redisson::getParentLockKeys(key);
    }

    QByteArray getCompanionFirstBytes() const override { return "r{"; }

    bool isCompanion(const KeySnapshot& keySnapshot) const override
    {
        const QByteArray& key = keySnapshot.key;
        return key.contains('{')
               && (key.startsWith(queuePrefix) || key.startsWith(deadlinesPrefix) || key.startsWith(tokenPrefix)
                   || key.startsWith(livenessPrefix) || key.startsWith(unlockLatchPrefix)
                   || key.contains(readHoldInfix));
    }

    bool hasCustomTransitions(QByteArrayView name) const override
    {
        const std::string_view text(name.data(), name.size());
        return text.size() > 12
               && (text.starts_with(semaphoreChannelPrefix) || text.starts_with(latchChannelPrefix)
                   || (text.back() == 'e' && name.endsWith(itemDeadlineSuffix))
                   || (text.back() == 't' && name.endsWith(itemCountSuffix)));
    }

    /// Use one glob for all channel types, because the server iterates over all its channels for each glob.
    QByteArrayList getWaiterChannelGlobs() const override { return {"redisson_*"}; }

    QByteArrayList getAwaitedLockKeys(const QByteArray& channel) const override
    {
        for (const char* prefix :
             {lockChannelPrefix, readWriteChannelPrefix, semaphoreChannelPrefix, latchChannelPrefix}) {
            if (!channel.startsWith(prefix))
                continue;
            const QByteArray tag = channel.sliced(qstrlen(prefix));
            const qsizetype waiterOffset = tag.lastIndexOf(':') - colonAndUuidSize;
            const bool hasWaiterSuffix = waiterOffset > 0 && token::isUuidAndThread(tag.sliced(waiterOffset + 1));
            return hasWaiterSuffix ? getNamesForHashTag(tag.first(waiterOffset)) + getNamesForHashTag(tag)
                                   : getNamesForHashTag(tag);
        }
        return {};
    }

    QByteArrayList getWaiterChannels(const LockSnapshot& snapshot) const override
    {
        QByteArrayList channels;
        const auto queue = std::ranges::find(snapshot.companions, getQueueKey(snapshot.mainKey.key), &KeySnapshot::key);
        if (queue != snapshot.companions.end()) {
            for (const KeySnapshot::Member& waiter : queue->members)
                channels += getWaiterChannel(snapshot.mainKey.key, waiter.name);
        }
        return channels;
    }

    QByteArray stripOwnerRole(const QByteArray& owner) const override
    {
        const bool isWriter =
            owner.endsWith(writerSuffix) && token::isUuidAndThread(QByteArrayView(owner).chopped(writerSuffix.size()));
        return isWriter ? owner.chopped(writerSuffix.size()) : owner;
    }
};

} // namespace

const KeyNamingScheme* getNamingScheme()
{
    static const RedissonNamingScheme instance;
    return &instance;
}

QByteArray getLockChannel(const QByteArray& name)
{
    return lockChannelPrefix + addHashTag(name);
}

QByteArray getWaiterChannel(const QByteArray& name, const QByteArray& waiter)
{
    return getLockChannel(name) + ':' + waiter;
}

QByteArray getReadWriteChannel(const QByteArray& name)
{
    return readWriteChannelPrefix + addHashTag(name);
}

QByteArray getSemaphoreChannel(const QByteArray& name)
{
    return semaphoreChannelPrefix + addHashTag(name);
}

QByteArray getLatchChannel(const QByteArray& name)
{
    return latchChannelPrefix + ('{' + name + '}');
}

ScriptFragment buildWakeFragment(const QByteArray& channel, const QByteArray& message)
{
    return {"wake/channels", {}, {channel, message}, channel};
}

QByteArray getQueueKey(const QByteArray& name)
{
    return queuePrefix + addHashTag(name);
}

QByteArray getDeadlinesKey(const QByteArray& name)
{
    return deadlinesPrefix + addHashTag(name);
}

QByteArray getFencingTokenKey(const QByteArray& name)
{
    return tokenPrefix + addHashTag(name);
}

QByteArray getPermitsKey(const QByteArray& name)
{
    return addHashTag(name) + permitsSuffix;
}

QByteArray getReadHoldKey(const QByteArray& name, const QByteArray& reader, qint64 holdNumber)
{
    return addHashTag(name) + ':' + reader + readHoldInfix + QByteArray::number(holdNumber);
}

QByteArrayList getParentLockKeys(const QByteArray& key)
{
    for (const char* prefix : {queuePrefix, deadlinesPrefix, tokenPrefix}) {
        if (key.startsWith(prefix))
            return getNamesForHashTag(key.sliced(qstrlen(prefix)));
    }
    if (key.endsWith(permitsSuffix))
        return getNamesForHashTag(key.chopped(qstrlen(permitsSuffix)));
    if (const qsizetype infixIndex = key.lastIndexOf(readHoldInfix); infixIndex > 0) {
        return getNamesForHashTag(key.left(key.lastIndexOf(':', infixIndex - 1) - colonAndUuidSize));
    }
    return {};
}

bool isFairLockAttempt(const QByteArrayList& keys)
{
    const auto hasPrefix = [&keys](const char* prefix) {
        return std::ranges::any_of(keys, [prefix](const QByteArray& key) { return key.startsWith(prefix); });
    };
    return hasPrefix(livenessPrefix) && !hasPrefix(unlockLatchPrefix);
}

} // namespace lockscope::redisson
