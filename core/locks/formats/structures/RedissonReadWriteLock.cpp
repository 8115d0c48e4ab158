#include "core/locks/formats/Leases.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/Counts.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/formats/structures/Structures.h"

namespace lockscope {

namespace {

/// A hash with `mode`, the readers and at most one writer. Each read hold has a separate key whose TTL is its lease.
class RedissonReadWriteLock : public Format {
public:
    using Format::Format;

    const KeyNamingScheme* getNamingScheme() const override { return redisson::getNamingScheme(); }
    bool isSignatureField(const QByteArray& field) const override
    {
        return field == "mode" || token::isUuidAndThread(getNamingScheme()->stripOwnerRole(field));
    }
    bool isWakeable() const override { return true; }

    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override
    {
        const QList<Holder> holders = decodeHolders(mainKey);
        if (holders.isEmpty())
            return;
        companions.channels += redisson::getReadWriteChannel(mainKey.key);
        for (const Holder& holder : holders)
            companions.keys += getLeaseKeys(mainKey.key, holder);
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        QList<Holder> holders = decodeHolders(mainKey);
        if (holders.isEmpty())
            return std::nullopt;

        for (Holder& holder : holders) {
            if (holder.role == Holder::Role::Reader)
                updateReaderLease(holder, context);
        }
        // The `mode` field counts towards the lease like any other field: it blocks clients even as the only field of
        // the hash.
        return LockState{.holders = holders,
                         .waiterCount = context.getSubscriberCount(redisson::getReadWriteChannel(mainKey.key)),
                         .ttl = computeLease(mainKey)};
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        const QByteArray& key = snapshot.mainKey.key;
        if (remedy.kind == Remedy::Kind::DropHold)
            return buildDropHoldScript(snapshot.mainKey, remedy);
        // After the last reader, message 0 wakes one writer. After a writer, message 1 wakes all readers.
        const bool wakesOneWriter =
            remedy.kind == Remedy::Kind::Release && !remedy.owner.endsWith(redisson::writerSuffix);
        return buildDefaultScript(
            key, remedy, "read-write",
            redisson::buildWakeFragment(redisson::getReadWriteChannel(key), wakesOneWriter ? "0" : "1"));
    }

private:
    /// The writer is sorted first.
    static QList<Holder> decodeHolders(const KeySnapshot& mainKey)
    {
        if (mainKey.type != KeyType::Hash || std::ranges::none_of(mainKey.members, redisson::isModeField))
            return {};

        QList<Holder> holders = decodeCountedHolders(mainKey, "mode");
        for (Holder& holder : holders) {
            const bool isWriter = holder.owner.endsWith(redisson::writerSuffix);
            if (!token::isUuidAndThread(redisson::getNamingScheme()->stripOwnerRole(holder.owner)))
                return {};
            holder.role = isWriter ? Holder::Role::Exclusive : Holder::Role::Reader;
        }
        std::ranges::sort(holders, {}, [](const Holder& holder) { return std::tie(holder.role, holder.owner); });
        return holders;
    }

    /// Leaves `reader` unchanged if any of its lease keys is unreadable.
    static void updateReaderLease(Holder& reader, const RecognitionContext& context)
    {
        bool hasHold = false;
        std::optional<Millis> maxTtl;
        for (const QByteArray& key : getLeaseKeys(context.getMainKey().key, reader)) {
            const KeyReadResult hold = context.getCompanion(key, KeyType::String);
            if (hold.getError())
                return;
            if (const KeySnapshot* keySnapshot = hold.getSnapshot()) {
                hasHold = true;
                maxTtl = std::max(maxTtl, keySnapshot->ttl);
            }
        }
        reader.hasExpired = !hasHold;
        reader.ttl = getShorterLease(reader.ttl, maxTtl);
    }

    /// Returns the keys of only the last `maxHoldCount` holds, because a count can grow without bound. Those holds have
    /// the longest leases. If the count is invalid, returns the keys of the first holds.
    static QByteArrayList getLeaseKeys(const QByteArray& key, const Holder& holder)
    {
        constexpr qsizetype maxHoldCount = 8;
        QByteArrayList keys;
        if (holder.role == Holder::Role::Reader) {
            const qint64 lastHoldNumber = holder.hasInvalidCount ? maxHoldCount : *holder.count;
            for (qint64 holdNumber = lastHoldNumber; holdNumber > 0 && keys.size() < maxHoldCount; --holdNumber)
                keys += redisson::getReadHoldKey(key, holder.owner, holdNumber);
        }
        return keys;
    }
};

} // namespace

void addRedissonReadWriteLock(FormatList& formats)
{
    formats.push_back(std::make_unique<RedissonReadWriteLock>(
        Format::Traits{"redisson-rw", "Redisson", QT_TRANSLATE_NOOP("lockscope::Tr", "Redisson RW"),
                       QT_TRANSLATE_NOOP("lockscope::Tr", "It is a hash of a mode, and of client ids and threads to "
                                                          "counts, as Redisson writes for a read-write lock."),
                       QT_TRANSLATE_NOOP("lockscope::Tr", "Its renewal stops silently, and its unlock() throws "
                                                          "IllegalMonitorStateException. Other holders keep the lock."),
                       Format::OwnerUniqueness::Reused}));
}

} // namespace lockscope
