#include "core/keys/Serialised.h"
#include "core/locks/formats/Leases.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/Counts.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/formats/structures/Structures.h"

#include <QHash>

namespace lockscope {

namespace {

/// RLock and its fair and fenced types. All three use the same hash, and differ only in their companions.
class RedissonLock : public Format {
public:
    enum class LockType { Fair, Fenced, Plain };

    RedissonLock(LockType lockType, const Traits& traits)
        : Format(traits)
        , m_lockType(lockType)
    {
    }

    const KeyNamingScheme* getNamingScheme() const override { return redisson::getNamingScheme(); }
    bool isSignatureField(const QByteArray& field) const override { return token::isUuidAndThread(field); }
    bool isWakeable() const override { return m_lockType == LockType::Plain; }

    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override
    {
        if (mainKey.exists() && !isHeld(mainKey))
            return;
        if (m_lockType == LockType::Fair) {
            companions.keys += {redisson::getQueueKey(mainKey.key), redisson::getDeadlinesKey(mainKey.key)};
            if (!mainKey.exists() && !mainKey.key.contains('{'))
                companions.keys += addHashTagBraces(mainKey.key);
        } else if (mainKey.exists() && m_lockType == LockType::Fenced) {
            companions.keys += redisson::getFencingTokenKey(mainKey.key);
        } else if (mainKey.exists()) {
            companions.channels += redisson::getLockChannel(mainKey.key);
        }
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (mainKey.exists() ? !isHeld(mainKey) : !isOnlyQueued(context))
            return std::nullopt;

        const KeyReadResult queue = getQueue(context);
        LockState state{.holders = decodeCountedHolders(mainKey)};
        if (std::ranges::any_of(state.holders, &Holder::hasInvalidCount) && isLikelyData(context))
            return std::nullopt;
        if (const KeySnapshot* list = queue.getSnapshot())
            state.queue = decodeWaiters(*list, context);
        state.waiterCount = state.queue.isEmpty() ? context.getSubscriberCount(redisson::getLockChannel(mainKey.key))
                                                  : state.queue.size();
        if (queue.getError() && state.waiterCount == 0)
            state.waiterCount.reset(); // The waiters of a fair lock subscribe to separate channels.
        state.ttl = mainKey.exists() ? computeLease(mainKey) : getTimeUntilLastDeadline(context, state.queue);

        // If its companion is unreadable, a fair or fenced lock is reported as a plain lock, which has the same release
        // script.
        const KeyReadResult fencingToken =
            context.getCompanion(redisson::getFencingTokenKey(mainKey.key), KeyType::String);
        const LockType detectedType = !state.queue.isEmpty()       ? LockType::Fair
                                      : fencingToken.getSnapshot() ? LockType::Fenced
                                                                   : LockType::Plain;
        if (detectedType != m_lockType && (!context.isFormatAssigned || detectedType != LockType::Plain))
            return std::nullopt;
        return state;
    }

    QByteArrayList findUnreadableCompanions(const RecognitionContext& context, const Remedy& remedy) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (m_lockType != LockType::Fair)
            return {};
        const KeyReadResult queue = getQueue(context);
        // A queue without its lock may belong to the braced key name, and only the deadline set determines its
        // lifetime.
        if (!mainKey.exists() && queue.getSnapshot())
            return listUnreadableKeys(
                {context.getCompanion(addHashTagBraces(mainKey.key), KeyType::Hash), getDeadlines(context)});
        if (remedy.kind == Remedy::Kind::RemoveWaiter && token::isUuidAndThread(remedy.owner))
            return listUnreadableKeys({queue, getDeadlines(context)});
        return {};
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate& canAccessKey) const override
    {
        const QByteArray& key = snapshot.mainKey.key;
        if (remedy.kind == Remedy::Kind::DropHold)
            return buildDropHoldScript(snapshot.mainKey, remedy);

        // A fair lock has a queue only once a client waits, which may happen before the script runs.
        const QByteArrayList queueKeys{redisson::getQueueKey(key), redisson::getDeadlinesKey(key)};
        const bool canAccessQueue = std::ranges::all_of(queueKeys, canAccessKey);
        ScriptFragment wake{"wake/redisson", queueKeys, {redisson::getLockChannel(key)}};
        if (!canAccessQueue) {
            const QByteArray channel = getWaiterChannels(snapshot).value(0, redisson::getLockChannel(key));
            wake = redisson::buildWakeFragment(channel, "0");
        }

        if (remedy.kind == Remedy::Kind::RemoveWaiter)
            return canAccessQueue ? std::optional(RemedyScript{{"remove-waiter", {key}}, wake}) : std::nullopt;
        return buildDefaultScript(key, remedy, "hash", wake);
    }

private:
    static QByteArray addHashTagBraces(const QByteArray& key) { return '{' + key + '}'; }

    static KeyReadResult getQueue(const RecognitionContext& context)
    {
        return context.getCompanion(redisson::getQueueKey(context.getMainKey().key), KeyType::List);
    }

    static KeyReadResult getDeadlines(const RecognitionContext& context)
    {
        return context.getCompanion(redisson::getDeadlinesKey(context.getMainKey().key), KeyType::SortedSet);
    }

    /// Ignores the count, because Redisson checks only that the key exists. Redisson never serialises a count.
    static bool isHeld(const KeySnapshot& mainKey)
    {
        if (mainKey.type != KeyType::Hash || mainKey.members.size() != 1)
            return false;
        const KeySnapshot::Member& field = mainKey.members.first();
        return token::isUuidAndThread(field.name) && unwrapValue(field.value) == field.value;
    }

    /// Whether a field without a valid count is more likely a map entry than a corrupt lock.
    static bool isLikelyData(const RecognitionContext& context)
    {
        const QByteArray& value = context.getMainKey().members.first().value;
        const bool isDocument = value.size() > 32 || value.startsWith('{') || value.startsWith('[');
        return !context.isNamedAsLock() && (isDocument || isCommonDataName(context.name));
    }

    /// The locks `a` and `{a}` share one queue. It is attributed to the lock that is held, or to `a` if neither is
    /// known to be held.
    static bool isOnlyQueued(const RecognitionContext& context)
    {
        const QByteArray& key = context.getMainKey().key;
        const KeyReadResult queue = getQueue(context);
        const KeyReadResult bracedLock = context.getCompanion(addHashTagBraces(key), KeyType::Hash);
        return queue.getSnapshot() && !bracedLock.getSnapshot()
               && (context.isDeclared || redisson::getParentLockKeys(queue.key).value(0) == key);
    }

    static QList<Waiter> decodeWaiters(const KeySnapshot& list, const RecognitionContext& context)
    {
        QHash<QByteArray, qint64> deadlines;
        if (const KeyReadResult deadlineSet = getDeadlines(context); deadlineSet.getSnapshot()) {
            for (const KeySnapshot::Member& member : deadlineSet.getSnapshot()->members)
                deadlines.insert(member.name, parseScore(member));
        }
        QList<Waiter> queue;
        for (const KeySnapshot::Member& member : list.members) {
            Waiter& waiter = queue.emplaceBack(Waiter{member.name});
            if (deadlines.contains(member.name))
                waiter.deadlineEpochMs = deadlines.value(member.name);
            if (const auto subscriberCount =
                    context.getSubscriberCount(redisson::getWaiterChannel(context.getMainKey().key, member.name)))
                waiter.isListening = *subscriberCount > 0;
        }
        return queue;
    }

    static Millis getTimeUntilLastDeadline(const RecognitionContext& context, const QList<Waiter>& queue)
    {
        qint64 lastDeadlineMs = 0;
        for (const Waiter& waiter : queue)
            lastDeadlineMs = std::max(lastDeadlineMs, waiter.deadlineEpochMs.value_or(0));
        return context.getTimeUntil(lastDeadlineMs);
    }

    LockType m_lockType;
};

} // namespace

void addRedissonLocks(FormatList& formats)
{
    const auto addFormat = [&](RedissonLock::LockType lockType, const Format::Traits& traits) {
        formats.push_back(std::make_unique<RedissonLock>(lockType, traits));
    };
    addFormat(
        RedissonLock::LockType::Plain,
        {"redisson", "Redisson", "Redisson",
         QT_TRANSLATE_NOOP("lockscope::Tr", "It is a hash of one client id and thread to a count, as Redisson writes."),
         QT_TRANSLATE_NOOP("lockscope::Tr",
                           "Its renewal stops silently, and its unlock() throws IllegalMonitorStateException. If it "
                           "took several locks as one MultiLock, the others then stay held and renewed: release all "
                           "that this owner holds."),
         Format::OwnerUniqueness::Reused});
    addFormat(
        RedissonLock::LockType::Fair,
        {"redisson-fair", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson fair"),
         QT_TRANSLATE_NOOP("lockscope::Tr", "It has the queue of waiting threads that Redisson keeps for a fair lock."),
         QT_TRANSLATE_NOOP("lockscope::Tr", "Its renewal stops silently. Its unlock() throws "
                                            "IllegalMonitorStateException if another thread has the lock by then."),
         Format::OwnerUniqueness::Reused});
    addFormat(
        RedissonLock::LockType::Fenced,
        {"redisson-fenced", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson fenced"),
         QT_TRANSLATE_NOOP("lockscope::Tr", "It is a Redisson lock with a fencing token beside it."),
         QT_TRANSLATE_NOOP("lockscope::Tr", "Its unlock() throws IllegalMonitorStateException. The fencing token is "
                                            "kept, so the next holder gets a higher one."),
         Format::OwnerUniqueness::Reused});
}

} // namespace lockscope
