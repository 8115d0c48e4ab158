#include "core/locks/formats/declarative/Storage.h"

#include "core/keys/Serialised.h"
#include "core/locks/formats/Leases.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/Counts.h"

namespace lockscope::storage {
namespace {

using Member = KeySnapshot::Member;
using enum FormatVariant::Storage;

/// Returns the field for the first of `names` that `hash` contains, ignoring case, or null.
const Member* findField(const KeySnapshot& hash, const QByteArrayList& names)
{
    for (const QByteArray& name : names) {
        for (const Member& member : hash.members) {
            if (member.name.compare(name, Qt::CaseInsensitive) == 0)
                return &member;
        }
    }
    return nullptr;
}

/// `value` is the text that `variant.values` describes.
Holder makeHolder(const FormatVariant& variant, const QByteArray& owner, const QByteArray& value)
{
    Holder holder = token::decodeHolder(owner);
    const QByteArray text = unwrapValue(value);
    const Pattern* pattern = findMatchingPattern(variant.values, text);
    if (pattern || variant.values.isEmpty())
        holder.ownerKind = variant.ownerKind;
    if (pattern && pattern->hasExplicitMatcher("since"))
        holder.acquiredEpochMs = token::toEpochMs(pattern->extractCaptures(text).first().value("since"));
    return holder;
}

/// Returns the `<deadline>` capture of the value, in epoch milliseconds, or nullopt.
std::optional<qint64> findStoredDeadline(const FormatVariant& variant, const RecognitionContext& context)
{
    const Pattern* pattern = findMatchingPattern(variant.values, context.value);
    if (!pattern || !pattern->hasExplicitMatcher("deadline"))
        return std::nullopt;
    return token::toEpochMs(pattern->extractCaptures(context.value).first().value("deadline"));
}

/// If the key has no TTL, a deadline in its value is the lease.
LockState decodeString(const FormatVariant& variant, const RecognitionContext& context)
{
    // A numeric token can parse as a time far in the future, and must not be treated as a lease.
    constexpr Millis maxStoredLease = 7 * 24h;
    const KeySnapshot& mainKey = context.getMainKey();
    LockState state{.holders = {makeHolder(variant, mainKey.value, mainKey.value)}, .ttl = mainKey.ttl};
    if (const std::optional<qint64> deadline = mainKey.ttl ? std::nullopt : findStoredDeadline(variant, context)) {
        const Millis remainingTime = context.getTimeUntil(*deadline);
        if (remainingTime == 0ms)
            state.holders.first().hasExpired = true;
        else if (remainingTime <= maxStoredLease)
            state.ttl = remainingTime;
    }
    return state;
}

std::optional<LockState> decodeCount(const KeySnapshot& mainKey)
{
    const std::optional<qint64> count = token::toInteger(mainKey.value);
    if (!count)
        return std::nullopt;
    LockState state{.ttl = mainKey.ttl};
    if (*count != 0)
        setCount(state.holders.emplaceBack(Holder{mainKey.value, Holder::Role::Reader, OwnerKind::Count}),
                 mainKey.value);
    return state;
}

std::optional<LockState> decodeRecord(const FormatVariant& variant, const KeySnapshot& mainKey)
{
    const Member* owner = findField(mainKey, variant.ownerField);
    const Member* heldField = findField(mainKey, variant.heldField);
    const std::optional<qint64> heldValue = heldField ? token::toInteger(heldField->value) : std::nullopt;
    if (variant.storage == ClearField ? !heldValue : !owner)
        return std::nullopt;
    if (heldValue && *heldValue <= 0)
        return LockState();

    const Member ownerMember = owner ? *owner : Member();
    Holder holder = makeHolder(variant, ownerMember.value, ownerMember.value);
    if (const Member* count = findField(mainKey, variant.countField))
        setCount(holder, count->value);
    if (const Member* sinceField = findField(mainKey, variant.sinceField))
        holder.acquiredEpochMs = token::toEpochMs(unwrapValue(sinceField->value));
    LockState state{.ttl = variant.isEmbeddedInData ? std::nullopt : getShorterLease(mainKey.ttl, ownerMember.ttl)};
    if (ownerMember.ttl)
        holder.ttl = state.ttl;
    state.holders = {holder};
    if (const Member* waitersField = findField(mainKey, variant.waitersField))
        state.waiterCount = std::max<qint64>(0, token::toInteger(waitersField->value).value_or(0));
    return state;
}

bool isHolder(const FormatVariant& variant, const Member& member)
{
    return findMatchingPattern(variant.fields, unwrapValue(member.name))
           && variant.matchesValue(unwrapValue(member.value));
}

LockState decodeFields(const FormatVariant& variant, const KeySnapshot& mainKey)
{
    LockState state{.ttl = computeLease(mainKey)};
    for (const Member& member : mainKey.members) {
        if (!isHolder(variant, member))
            continue;
        Holder& holder = state.holders.emplaceBack(makeHolder(variant, member.name, member.value));
        holder.role = Holder::Role::Permit;
        holder.ttl = member.ttl ? getShorterLease(member.ttl, mainKey.ttl) : std::nullopt;
    }
    std::ranges::sort(state.holders, {}, &Holder::owner);
    return state;
}

} // namespace

bool matchesContent(const FormatVariant& variant, const RecognitionContext& context)
{
    const KeySnapshot& mainKey = context.getMainKey();
    if (mainKey.type != (variant.isHash() ? KeyType::Hash : KeyType::String))
        return false;
    if (!variant.isHash())
        return variant.matchesValue(context.value) && (variant.storage != Count || token::isNumber(mainKey.value));
    if (variant.isRecord()) {
        const Member* owner = findField(mainKey, variant.ownerField);
        return (owner ? variant.matchesValue(unwrapValue(owner->value))
                      : variant.storage == ClearField && variant.values.isEmpty())
               && (variant.storage != ClearField || findField(mainKey, variant.heldField));
    }
    return variant.isEmbeddedInData
           || std::ranges::all_of(mainKey.members, std::bind_front(isHolder, std::cref(variant)));
}

std::optional<LockState> decodeLock(const FormatVariant& variant, const RecognitionContext& context)
{
    const KeySnapshot& mainKey = context.getMainKey();
    if (mainKey.type != (variant.isHash() ? KeyType::Hash : KeyType::String))
        return std::nullopt;
    switch (variant.storage) {
    case String:
        return decodeString(variant, context);
    case Count:
        return decodeCount(mainKey);
    case Record:
    case ClearField:
        return decodeRecord(variant, mainKey);
    case Hash:
        return LockState{.holders = decodeCountedHolders(mainKey), .ttl = computeLease(mainKey)};
    case Field:
        return decodeFields(variant, mainKey);
    }
    std::unreachable();
}

std::optional<ScriptFragment> buildMutation(const FormatVariant& variant, const KeySnapshot& mainKey,
                                            const Remedy& remedy)
{
    using Kind = Remedy::Kind;
    if (remedy.kind == Kind::DropHold && variant.storage == Hash) {
        const std::optional<RemedyScript> remedyScript = buildDropHoldScript(mainKey, remedy);
        return remedyScript ? std::optional(remedyScript->mutation) : std::nullopt;
    }
    if (remedy.kind == Kind::SetExpiry && !variant.isRecord() && !variant.isEmbeddedInData)
        return ScriptFragment{"set-expiry", {mainKey.key}, {QByteArray::number(qint64(remedy.expiry.count()))}};
    if (remedy.kind == Kind::Wake && variant.wake && !variant.isEmbeddedInData)
        return ScriptFragment{"if-free", {mainKey.key}};
    if (remedy.kind != Kind::Release)
        return std::nullopt;

    const auto resolveFieldName = [&mainKey](const QByteArrayList& names) {
        const Member* field = findField(mainKey, names);
        return field ? field->name : names.first();
    };
    ScriptFragment fragment{getReleaseNames().at(qsizetype(variant.storage)), {mainKey.key}};
    if (variant.isRecord())
        fragment.argv += resolveFieldName(variant.ownerField);
    if (variant.storage == ClearField)
        fragment.argv += resolveFieldName(variant.heldField);
    if (variant.storage == Field) {
        const auto field = std::ranges::find(mainKey.members, remedy.owner, &Member::name);
        fragment.argv += field == mainKey.members.end() ? QByteArray() : field->value;
    }
    return fragment;
}

HashFieldSelector getFieldSelector(const FormatVariant& variant)
{
    if (!variant.isRecord())
        return {.glob = variant.fields.first().toGlob()};
    return {variant.heldField + variant.ownerField + variant.countField + variant.sinceField + variant.waitersField};
}

} // namespace lockscope::storage
