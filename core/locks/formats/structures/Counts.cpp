#include "core/locks/formats/structures/Counts.h"

#include "core/keys/Serialised.h"
#include "core/locks/formats/Leases.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope {

void setCount(Holder& holder, const QByteArray& storedCount)
{
    holder.count = token::toInteger(unwrapValue(storedCount));
    holder.hasInvalidCount = holder.count.value_or(0) <= 0;
}

QList<Holder> decodeCountedHolders(const KeySnapshot& hash, QByteArrayView excludedField)
{
    QList<Holder> holders;
    holders.reserve(hash.members.size());
    for (const KeySnapshot::Member& member : hash.members) {
        if (!excludedField.isNull() && member.name == excludedField)
            continue;
        Holder& holder = holders.emplaceBack(token::decodeHolder(member.name));
        setCount(holder, member.value);
        if (member.ttl)
            holder.ttl = getShorterLease(member.ttl, hash.ttl);
    }
    std::ranges::sort(holders, {}, &Holder::owner);
    return holders;
}

std::optional<RemedyScript> buildDropHoldScript(const KeySnapshot& hash, const Remedy& remedy)
{
    const auto member = std::ranges::find(hash.members, remedy.owner, &KeySnapshot::Member::name);
    if (member == hash.members.end() || token::toInteger(member->value).value_or(0) < 2)
        return std::nullopt;
    return RemedyScript{{"drop-hold", {hash.key}, {member->value}}};
}

} // namespace lockscope
