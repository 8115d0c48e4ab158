#include "core/locks/formats/declarative/Transitions.h"

#include "core/locks/formats/Tokens.h"

namespace lockscope {
namespace {

using enum LockTransition::Kind;

/// Returns the value that an HSET, HMSET or HSETNX call assigns to a field in `names`.
std::optional<QByteArray> findAssignedValue(const QByteArrayList& names, const TracedKeyAccess& keyAccess)
{
    for (const Command& call : keyAccess.calls) {
        const bool isHashWrite = call.first() == "hset" || call.first() == "hmset" || call.first() == "hsetnx";
        for (qsizetype i = 2; isHashWrite && i + 1 < call.size(); i += 2) {
            if (names.contains(call.at(i)))
                return call.at(i + 1);
        }
    }
    return std::nullopt;
}

bool isSetIfAbsent(const Command& setCall)
{
    return setCall.first() == "setnx" || setCall.join(' ').toLower().contains(" nx");
}

/// The scripts of a job library do other work too, and their first token-like argument is a job id.
std::optional<LockTransition> parseJobLockTransition(const FormatVariant& variant, const TracedKeyAccess& keyAccess)
{
    if (const Command* setCall = keyAccess.findCall({"set"});
        setCall && !isSetIfAbsent(*setCall) && variant.matchesValue(setCall->value(2)))
        return LockTransition{keyAccess.findCall({"get"}) ? Renewed : Acquired, setCall->value(2)};
    if (!keyAccess.findCall({"get"}) || !keyAccess.findCall({"del"}))
        return std::nullopt;
    for (const QByteArray& argument : keyAccess.arguments) {
        if (variant.matchesValue(argument))
            return LockTransition{Released, argument};
    }
    // BullMQ packs the token into its options argument.
    return keyAccess.isFormatAssigned ? std::optional(LockTransition{.kind = Released, .isIdentifiedByClient = true})
                                      : std::nullopt;
}

std::optional<LockTransition> parseCountTransition(const TracedKeyAccess& keyAccess)
{
    const auto makeSharedTransition = [](LockTransition::Kind kind, const QByteArray& owner = "1") {
        return LockTransition{kind, owner, true, true};
    };
    if (const Command* counterCall = keyAccess.findCall({"incr", "incrby", "decr", "decrby"}))
        return makeSharedTransition(
            counterCall->first().startsWith("incr") != counterCall->value(2).startsWith('-') ? Acquired : Released);
    if (const Command* setCall = keyAccess.findCall({"set", "setnx"}); setCall && token::toInteger(setCall->value(2)))
        return !isSetIfAbsent(*setCall)   ? makeSharedTransition(CountSet, setCall->value(2))
               : setCall->value(2) == "0" ? LockTransition()
                                          : makeSharedTransition(Attempted);
    // A script that deletes the last hold receives the expected count, whereas an exclusive unlock receives a token.
    if (keyAccess.findCall({"get"}) && keyAccess.findCall({"del"}) && keyAccess.arguments.contains("1"))
        return makeSharedTransition(Released);
    return std::nullopt;
}

std::optional<LockTransition> parseRecordTransition(const FormatVariant& variant, const TracedKeyAccess& keyAccess)
{
    if (findAssignedValue(variant.heldField, keyAccess) == "0")
        return LockTransition{.kind = Released, .isIdentifiedByClient = true};
    if (const std::optional<QByteArray> owner = findAssignedValue(variant.ownerField, keyAccess))
        return LockTransition{keyAccess.findCall({"hsetnx"}) ? Attempted : Acquired, *owner};
    if (const Command* incrementCall = keyAccess.findCall({"hincrby"});
        incrementCall && variant.waitersField.contains(incrementCall->value(2)))
        return LockTransition{incrementCall->value(3).startsWith('-') ? NoChange : Rejected};
    if (variant.isEmbeddedInData)
        return LockTransition();
    if (keyAccess.findCall({"del", "unlink"}) && !keyAccess.arguments.isEmpty())
        return LockTransition{.kind = Released, .isIdentifiedByClient = true};
    return keyAccess.arguments.isEmpty() ? std::nullopt : std::optional(LockTransition());
}

std::optional<LockTransition> parseFieldTransition(const FormatVariant& variant, const TracedKeyAccess& keyAccess)
{
    const Command* call = keyAccess.findCall({"hset", "hsetnx", "hsetex", "hdel"});
    if (!call)
        return variant.isEmbeddedInData || !keyAccess.findCall({"del", "unlink"}) ? std::optional(LockTransition())
                                                                                  : std::nullopt;
    const QByteArray& commandName = call->first();
    const QByteArray field = commandName == "hsetex" ? call->value(call->size() - 2) : call->value(2);
    if (!findMatchingPattern(variant.fields, field))
        return LockTransition();
    const bool isFieldLockName = variant.ownerKind == OwnerKind::FieldName;
    return LockTransition{commandName == "hdel"   ? Released
                          : commandName == "hset" ? Acquired
                                                  : Attempted,
                          field, true, isFieldLockName};
}

} // namespace

std::optional<LockTransition> parseVariantTransition(const FormatVariant& variant, const TracedKeyAccess& keyAccess)
{
    if (variant.storage == FormatVariant::Storage::Count)
        return parseCountTransition(keyAccess);
    if (variant.storage == FormatVariant::Storage::Field)
        return parseFieldTransition(variant, keyAccess);
    if (variant.isAcquiredBySet)
        return parseJobLockTransition(variant, keyAccess);
    return variant.isRecord() ? parseRecordTransition(variant, keyAccess) : std::nullopt;
}

} // namespace lockscope
