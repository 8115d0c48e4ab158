#include "core/base/KeyValuePairs.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/formats/structures/Structures.h"

#include <QSet>

namespace lockscope {

namespace {

/// A semaphore of the redis-semaphore library: a sorted set of holders. A holder with several permits is stored as
/// `uuid_0`, `uuid_1` and so on. Without a UUID, `worker_0` and `worker_1` are more likely two holders.
class NodeSemaphore : public Format {
public:
    using Format::Format;

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        if (mainKey.type != KeyType::SortedSet || mainKey.members.isEmpty())
            return std::nullopt;
        const auto hasUuidName = [](const KeySnapshot::Member& member) { return token::startsWithUuid(member.name); };
        const bool isMatch = context.name.contains("semaphore:") && std::ranges::all_of(mainKey.members, hasUuidName);
        // The permit set of a Redisson semaphore may also match the user's pattern, and this format must not modify it.
        if (!isMatch && (!context.isDeclared || !redisson::getParentLockKeys(mainKey.key).isEmpty()))
            return std::nullopt;

        QSet<QByteArray> names;
        for (const KeySnapshot::Member& member : mainKey.members)
            names += member.name;
        QMap<QByteArray, qint64> permitCounts;
        for (const QByteArray& name : std::as_const(names)) {
            const QByteArray baseName = name.left(name.lastIndexOf('_'));
            const bool isNumberedPermit = token::startsWithUuid(baseName) && names.contains(baseName + "_0")
                                          && token::isNumber(name.mid(baseName.size() + 1));
            ++permitCounts[isNumberedPermit ? baseName : name];
        }

        LockState state{.ttl = mainKey.ttl};
        for (const auto& [owner, count] : getKeyValuePairs(permitCounts)) {
            Holder& holder = state.holders.emplaceBack(token::decodeHolder(owner));
            holder.role = Holder::Role::Permit;
            if (!names.contains(owner))
                holder.count = count;
        }
        return state;
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        std::optional<RemedyScript> remedyScript = buildDefaultScript(snapshot.mainKey.key, remedy, "sorted-set");
        if (remedy.kind == Remedy::Kind::Release && token::startsWithUuid(remedy.owner))
            remedyScript->mutation.argv += "numbered";
        return remedyScript;
    }
};

} // namespace

void addNodeSemaphore(FormatList& formats)
{
    formats.push_back(std::make_unique<NodeSemaphore>(Format::Traits{
        "redis-semaphore", "redis-semaphore", "redis-semaphore",
        QT_TRANSLATE_NOOP("lockscope::Tr",
                          "It is a sorted set of holders, as redis-semaphore writes under semaphore:."),
        QT_TRANSLATE_NOOP("lockscope::Tr", "Its next renewal throws LostLockError, which crashes the Node process "
                                           "unless it has an onLockLost handler. Other holders stay.")}));
}

} // namespace lockscope
