#include "core/keys/Serialised.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/Structures.h"

#include <string_view>

namespace lockscope {

namespace {

constexpr const char* readersSuffix = ".readers";
constexpr const char* writerKeySuffix = ".writer";
constexpr const char* waitingSuffix = "_WRITERWAITING";
constexpr const char* lostHandleMessage =
    QT_TRANSLATE_NOOP("lockscope::Tr", "Its HandleLostToken is cancelled at its next renewal. Other holders stay.");

bool hasMachineIds(const KeySnapshot& keySnapshot)
{
    return !keySnapshot.members.isEmpty()
           && std::ranges::all_of(keySnapshot.members, token::isMachineAndPid, &KeySnapshot::Member::name);
}

/// Returns the id of a holding or waiting writer, or an empty array.
QByteArray extractWriterId(const QByteArray& value)
{
    const QByteArray id = value.chopped(value.endsWith(waitingSuffix) ? qstrlen(waitingSuffix) : 0);
    return token::isMachineAndPid(id) ? id : QByteArray();
}

class DistributedLockNamingScheme : public KeyNamingScheme {
public:
    void addParentLockKeys(const QByteArray& key, QByteArrayList& locks) const override
    {
        // Unlike Qt's comparisons, these are inlined, which is measurable over a million keys.
        for (const std::string_view suffix : {readersSuffix, writerKeySuffix}) {
            if (std::string_view(key.constData(), key.size()).ends_with(suffix))
                locks += key.chopped(std::ssize(suffix));
        }
    }

    bool isCompanion(const KeySnapshot& keySnapshot) const override
    {
        return keySnapshot.key.endsWith(writerKeySuffix) && !extractWriterId(unwrapValue(keySnapshot.value)).isEmpty();
    }

    QByteArray stripOwnerRole(const QByteArray& owner) const override
    {
        const QByteArray id = extractWriterId(owner);
        return id.isEmpty() ? owner : id;
    }
};

/// The lock name itself is not a key: the lock consists of the set `name.readers` and the string `name.writer`.
class DistributedReaderWriterLock : public Format {
public:
    using Format::Format;

    const KeyNamingScheme* getNamingScheme() const override { return &m_namingScheme; }

    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override
    {
        if (!mainKey.exists())
            companions.keys += {mainKey.key + readersSuffix, mainKey.key + writerKeySuffix};
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        if (context.getMainKey().exists())
            return std::nullopt;

        LockState state;
        const auto [writerKey, readersKey] = getWriterAndReaders(context);
        const KeySnapshot* writer = writerKey.getSnapshot();
        if (const QByteArray id = writer ? extractWriterId(writer->value) : QByteArray(); !id.isEmpty()) {
            state.ttl = writer->ttl;
            if (id == writer->value)
                state.holders += token::decodeHolder(id);
            else
                state.queue += Waiter{writer->value};
        }
        const KeySnapshot* readers = readersKey.getSnapshot();
        if (readers && hasMachineIds(*readers)) {
            state.ttl = readers->ttl;
            for (const KeySnapshot::Member& reader : readers->members)
                state.holders.emplaceBack(token::decodeHolder(reader.name)).role = Holder::Role::Reader;
            std::ranges::sort(state.holders, {}, &Holder::owner);
        }
        if (state.holders.isEmpty() && state.queue.isEmpty())
            return std::nullopt;
        return state;
    }

    /// Any absent key could be such a lock, so report unreadable companions only if the other companion is valid or
    /// `remedy.owner` has this library's syntax.
    QByteArrayList findUnreadableCompanions(const RecognitionContext& context, const Remedy& remedy) const override
    {
        if (extractWriterId(remedy.owner).isEmpty() && !decodeLock(context))
            return {};
        const auto [writerKey, readersKey] = getWriterAndReaders(context);
        return listUnreadableKeys({writerKey, readersKey});
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        const QByteArray writerKey = snapshot.mainKey.key + writerKeySuffix;
        if (remedy.kind == Remedy::Kind::RemoveWaiter)
            return RemedyScript{{"string", {writerKey}}};
        if (std::ranges::count(snapshot.companions, remedy.owner, &KeySnapshot::value) > 0)
            return buildDefaultScript(writerKey, remedy, "string");
        return buildDefaultScript(snapshot.mainKey.key + readersSuffix, remedy, "set");
    }

private:
    static std::pair<KeyReadResult, KeyReadResult> getWriterAndReaders(const RecognitionContext& context)
    {
        const QByteArray& key = context.getMainKey().key;
        return {context.getCompanion(key + writerKeySuffix, KeyType::String),
                context.getCompanion(key + readersSuffix, KeyType::Set)};
    }

    DistributedLockNamingScheme m_namingScheme;
};

/// A sorted set that maps each holder to its expiry time.
class DistributedSemaphore : public Format {
public:
    using Format::Format;

    bool isSignatureMember(const QByteArray& member) const override { return token::isMachineAndPid(member); }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (mainKey.type != KeyType::SortedSet || !hasMachineIds(mainKey))
            return std::nullopt;

        LockState state{.ttl = 0ms};
        for (const KeySnapshot::Member& member : mainKey.members) {
            Holder& holder = state.holders.emplaceBack(token::decodeHolder(member.name));
            holder.role = Holder::Role::Permit;
            holder.ttl = context.getTimeUntil(parseScore(member));
            state.ttl = std::max(state.ttl, holder.ttl);
        }
        return state;
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        return buildDefaultScript(snapshot.mainKey.key, remedy, "sorted-set");
    }
};

} // namespace

void addDistributedLockSets(FormatList& formats)
{
    formats.push_back(std::make_unique<DistributedReaderWriterLock>(Format::Traits{
        "distributedlock-rw", "DistributedLock", QT_TRANSLATE_NOOP("lockscope::Tr", "DistributedLock RW"),
        QT_TRANSLATE_NOOP("lockscope::Tr",
                          "Its .readers or .writer key holds a machine, process and id, as DistributedLock writes."),
        lostHandleMessage}));
    formats.push_back(std::make_unique<DistributedSemaphore>(Format::Traits{
        "distributedlock-semaphore", "DistributedLock", QT_TRANSLATE_NOOP("lockscope::Tr", "DistributedLock permits"),
        QT_TRANSLATE_NOOP(
            "lockscope::Tr",
            "It is a sorted set of machines, processes and ids, as DistributedLock writes for a semaphore."),
        lostHandleMessage}));
}

} // namespace lockscope
