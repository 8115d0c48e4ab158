#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/Structures.h"

namespace lockscope {

namespace {

/// Symfony 5.2 and later: a sorted set that maps each token to its expiry time, with a `__write__` member if the holder
/// is a writer.
class SymfonyLock : public Format {
public:
    using Format::Format;

    bool isSignatureMember(const QByteArray& member) const override
    {
        return member == "__write__" || token::isBase64(member, 43, "=");
    }

    std::optional<LockState> decodeLock(const RecognitionContext& context) const override
    {
        const KeySnapshot& mainKey = context.getMainKey();
        const auto isMarker = [](const KeySnapshot::Member& member) { return member.name == "__write__"; };
        const auto isSymfonyMember = [this](const auto& member) { return isSignatureMember(member.name); };
        if (mainKey.type != KeyType::SortedSet || mainKey.members.isEmpty()
            || !(context.acceptsAnyOwner() || std::ranges::all_of(mainKey.members, isSymfonyMember))) {
            return std::nullopt;
        }

        const bool isExclusive = std::ranges::any_of(mainKey.members, isMarker);
        const qint64 maxExpiryMs = parseScore(std::ranges::max(mainKey.members, {}, parseScore));
        const bool expiresWithLatest = mainKey.ttl && abs(*mainKey.ttl - context.getTimeUntil(maxExpiryMs)) < 5s;
        if (!isExclusive && !expiresWithLatest && !context.isNamedAsLock())
            return std::nullopt;

        // The key expires with its last holder, so the TTL gives the current time by the server's clock instead of the
        // local clock.
        const qint64 serverNowMs = mainKey.ttl ? maxExpiryMs - mainKey.ttl->count() : 0;
        LockState state{.ttl = mainKey.ttl};
        for (const KeySnapshot::Member& member : mainKey.members) {
            if (isMarker(member) || parseScore(member) < serverNowMs)
                continue;
            Holder& holder = state.holders.emplaceBack(token::decodeHolder(member.name));
            if (!isExclusive) {
                holder.role = Holder::Role::Reader;
                holder.ttl =
                    mainKey.ttl ? Millis(parseScore(member) - serverNowMs) : context.getTimeUntil(parseScore(member));
            }
        }
        if (state.holders.isEmpty())
            state.holders += Holder{.owner = "__write__", .ownerKind = OwnerKind::WriteMarker, .hasExpired = true};
        if (!isExclusive && !context.isNamedAsLock() && isCommonDataName(context.name))
            state.confidence = Confidence::Possible;
        return state;
    }

    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate&) const override
    {
        return buildDefaultScript(snapshot.mainKey.key, remedy, "symfony");
    }
};

} // namespace

void addSymfonyLock(FormatList& formats)
{
    formats.push_back(std::make_unique<SymfonyLock>(Format::Traits{
        "symfony", "Symfony Lock", "Symfony",
        QT_TRANSLATE_NOOP("lockscope::Tr",
                          "It is a sorted set of Symfony's 44-character tokens to their expiry times."),
        QT_TRANSLATE_NOOP("lockscope::Tr",
                          "Its refresh() throws LockConflictedException, and its release() does nothing.")}));
}

} // namespace lockscope
