#include "core/locks/trace/capture/ScriptClassifier.h"

#include "core/keys/KeyNameHints.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/structures/RedissonNames.h"
#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/capture/CommandEffects.h"

#include <ranges>
#include <span>

namespace lockscope::trace {
namespace {

using Kind = LockOperation::Kind;

struct InnerCall {
    QByteArrayView key; ///< As MONITOR escaped it.
    CommandKind commandKind;
    const MonitorLine* line;
};

bool isChannel(const QByteArray& name)
{
    return !getAwaitedLockKeys(name).isEmpty() || name.contains("-channel");
}

bool isCompanionOrChannel(const QByteArray& key)
{
    return isCompanion({.key = key}) || isChannel(key);
}

template <class Predicate>
QByteArray findArgument(const ScriptLines& script, const Predicate& predicate)
{
    for (qsizetype i = script.getFirstArgvIndex(); i < script.call.size(); ++i) {
        if (predicate(script.call[i].unescapeShallow()))
            return script.call[i].unescape();
    }
    return {};
}

/// Returns the argument that `script` most likely compared with the owner stored at `key`.
QByteArray findTokenArgument(const ScriptLines& script, const DatabaseKey& key)
{
    const QByteArray lockField =
        findArgument(script, [](const QByteArray& argument) { return fieldSuggestsLock(stripOwnerRole(argument)); });
    return !lockField.isEmpty() ? lockField : findArgument(script, [&key](const QByteArray& argument) {
        return argument != key.field && mayBeOwner(key.name, argument) && !token::isNumber(unwrapValue(argument))
               && !isChannel(argument);
    });
}

/// Classifies the calls that one script made on one key.
class KeyCallClassifier {
public:
    KeyCallClassifier(const ScriptLines& script, std::span<const InnerCall> calls, const LockKeyFilter& keyFilter,
                      int keyspace)
        : m_script(script)
        , m_calls(calls)
        , m_keyFilter(keyFilter)
        , m_key{(*calls.front().line)[1].unescapeShallow(), calls.front().line->database, keyspace}
    {
    }

    std::optional<LockOperation> classifyCalls() const
    {
        const bool isHash = std::ranges::any_of(m_calls, isHashCommand, &InnerCall::commandKind);
        std::optional<LockOperation> operation = isHash ? classifyHashCalls() : classifyStringCalls();
        if (!operation)
            return std::nullopt;
        const MonitorLine& firstCall = *m_calls.front().line;
        operation->key = {firstCall[1].unescape(), firstCall.database, m_key.keyspace};
        operation->isAtomic = operation->kind != Kind::Overwritten; // An overwrite has compared nothing.
        operation->isHash |= isHash;
        operation->isReadWrite |= std::ranges::any_of(m_calls, accessesModeField);
        if (const MonitorLine* lease = findCall(CommandKind::SetTtl)) {
            operation->lease = parseLease(*lease);
            operation->expiryMode = parseExpiryMode(*lease, CommandKind::SetTtl, operation->lease);
        }
        return operation;
    }

private:
    static bool accessesModeField(const InnerCall& call)
    {
        return (call.commandKind == CommandKind::HashGet || call.commandKind == CommandKind::HashSet)
               && (*call.line)[2].equalsKeyword("mode");
    }

    /// Returns the first call of `commandKind`, ignoring calls on the mode field, or null.
    const MonitorLine* findCall(CommandKind commandKind) const
    {
        const auto it = std::ranges::find_if(m_calls, [commandKind](const InnerCall& call) {
            return call.commandKind == commandKind && !accessesModeField(call);
        });
        return it == m_calls.end() ? nullptr : it->line;
    }

    QByteArrayList getScriptKeys() const
    {
        QByteArrayList keys;
        for (qsizetype i = 3; i < std::min(m_script.getFirstArgvIndex(), m_script.call.size()); ++i)
            keys += m_script.call[i].unescape();
        return keys;
    }

    QByteArray findOwnerArgument() const { return findTokenArgument(m_script, m_key); }

    /// Whether the script accessed only this key and its companions. A script that guards other work with a lock
    /// accesses other keys too.
    bool accessesOnlyLock() const
    {
        return std::ranges::all_of(m_script.innerCalls, [this](const MonitorLine& line) {
            return line[1].escaped == m_calls.front().key || line.size() == 1
                   || isCompanionOrChannel(line[1].unescapeShallow());
        });
    }

    /// Classifies a script that made no write. One with a channel argument is an unlock, except for Redisson 4.9's fair
    /// lock.
    std::optional<LockOperation> classifyReadOnly(const QByteArray& owner) const
    {
        if (owner.isEmpty() || !accessesOnlyLock())
            return std::nullopt;
        const auto isChannelArgument = [](const MonitorArgument& argument) {
            return isChannel(argument.unescapeShallow());
        };
        const bool isAttempt =
            (findCall(CommandKind::Exists) || findCall(CommandKind::GetTtl)) && !findCall(CommandKind::Get)
            && (std::ranges::none_of(m_script.call.arguments | std::views::drop(3), isChannelArgument)
                || redisson::isFairLockAttempt(getScriptKeys()));
        return LockOperation{.kind = isAttempt ? Kind::Refused : Kind::OwnerMismatched, .owner = owner};
    }

    std::optional<LockOperation> classifyHashCalls() const
    {
        const MonitorLine* checkCall =
            findCall(CommandKind::HashExists) ? findCall(CommandKind::HashExists) : findCall(CommandKind::HashGet);
        const MonitorLine* incrementCall = findCall(CommandKind::HashIncrement);
        const bool isRemoved = findCall(CommandKind::Delete) || findCall(CommandKind::HashDelete);
        if (incrementCall && (*incrementCall)[3].escaped.startsWith('-'))
            return LockOperation{.kind = isRemoved ? Kind::Released : Kind::CountDecremented,
                                 .owner = (*incrementCall)[2].unescape()};
        if (const MonitorLine* writeCall = incrementCall ? incrementCall : findCall(CommandKind::HashSet))
            return classifyHashWrite(*writeCall, writeCall == incrementCall);
        if (findCall(CommandKind::HashSetExpiring))
            return std::nullopt;
        if (isRemoved)
            return checkCall ? LockOperation{.kind = Kind::Released, .owner = (*checkCall)[2].unescape()}
                             : LockOperation{.kind = Kind::Removed};
        if (checkCall && findCall(CommandKind::SetTtl)) {
            const QByteArray owner = (*checkCall)[2].unescape();
            // A reader's renewal reads its count, whereas other renewals only check that the field exists.
            return LockOperation{.kind = Kind::Renewed,
                                 .owner = owner,
                                 .isReadWrite = !findCall(CommandKind::HashExists)
                                                && token::isUuidAndThread(stripOwnerRole(owner))};
        }
        // A reader checks whether its own thread is the writer, so that field is not its owner.
        const bool isOwnerField = checkCall && std::ranges::none_of(m_calls, accessesModeField);
        return classifyReadOnly(isOwnerField ? (*checkCall)[2].unescape() : findOwnerArgument());
    }

    std::optional<LockOperation> classifyHashWrite(const MonitorLine& writeCall, bool isIncrement) const
    {
        const auto writeIt = std::ranges::find(m_calls, &writeCall, &InnerCall::line);
        if (writeIt == m_calls.begin() || !token::isNumber(unwrapValue(writeCall[3].unescapeShallow())))
            return std::nullopt;
        const InnerCall& previousCall = *std::prev(writeIt);
        const bool wasFieldChecked =
            (previousCall.commandKind == CommandKind::HashExists || previousCall.commandKind == CommandKind::HashGet)
            && (*previousCall.line)[2].escaped == writeCall[2].escaped;
        return LockOperation{.kind = !wasFieldChecked ? Kind::Acquired
                                     : isIncrement    ? Kind::Reentered
                                                      : Kind::Renewed,
                             .owner = writeCall[2].unescape()};
    }

    std::optional<LockOperation> classifyStringCalls() const
    {
        if (const MonitorLine* setCall = findCall(CommandKind::SetIfAbsent))
            return LockOperation{
                .kind = Kind::Attempted, .owner = getValueArgument(*setCall).unescape(), .lease = parseLease(*setCall)};
        const bool hasCompared = findCall(CommandKind::Get);
        if (const MonitorLine* setCall = findCall(CommandKind::Set)) {
            const std::optional<Millis> lease = parseLease(*setCall);
            return LockOperation{.kind =
                                     hasCompared || findCall(CommandKind::Exists) ? Kind::Acquired : Kind::Overwritten,
                                 .owner = getValueArgument(*setCall).unescape(),
                                 .lease = lease,
                                 .expiryMode = parseExpiryMode(*setCall, CommandKind::Set, lease),
                                 .requiresKey = findOption(*setCall, "xx", 3) < setCall->size()};
        }
        if (findCall(CommandKind::UpdateInPlace))
            return LockOperation{.kind = Kind::Invalidated};

        if (findCall(CommandKind::Delete)) {
            QByteArray owner = findOwnerArgument();
            owner = owner.isEmpty() ? findArgument(m_script, mayBeToken) : owner;
            return hasCompared && !owner.isEmpty() ? LockOperation{.kind = Kind::Released, .owner = owner}
                                                   : LockOperation{.kind = Kind::Removed};
        }
        if (findCall(CommandKind::SetTtl)) {
            const QByteArray owner = hasCompared ? findOwnerArgument() : QByteArray();
            return LockOperation{.kind = owner.isEmpty() ? Kind::LeaseSet : Kind::Renewed, .owner = owner};
        }
        if (!hasCompared && !findCall(CommandKind::Exists))
            return std::nullopt;

        const QByteArray owner = findOwnerArgument();
        if (owner.isEmpty() && hasCompared)
            return classifyOwnerlessRead();
        std::optional<LockOperation> operation = classifyReadOnly(owner);
        // A failed acquisition and a failed release are both a single GET. Only the acquisition has a lease argument.
        const qsizetype firstArgvIndex = m_script.getFirstArgvIndex();
        if (operation && firstArgvIndex == 4 && m_script.call.size() == firstArgvIndex + 2) {
            if (const auto amount = token::toInteger(m_script.call[firstArgvIndex + 1].unescapeShallow());
                amount > 0 && amount < INT_MAX)
                operation->lease = Millis(*amount);
        }
        if (operation && !hasCompared)
            operation->isHash = fieldSuggestsLock(operation->owner);
        return operation;
    }

    /// Classifies a script that read the key and has no token argument, as for a lock whose value is a deadline.
    std::optional<LockOperation> classifyOwnerlessRead() const
    {
        const bool isTracked = m_keyFilter.mayBeTracked(m_calls.front().key) && m_keyFilter.isTracked(m_key);
        const bool readsClock = std::ranges::any_of(
            m_script.innerCalls, [](const MonitorLine& line) { return line[0].equalsKeyword("time"); });
        if ((!isTracked && !readsClock) || !accessesOnlyLock())
            return std::nullopt;
        if (readsClock && (m_keyFilter.isLock(m_key) || getNameHint(m_key.name) == NameHint::Strong))
            return createPendingAttempt(Kind::Refused);
        if (!isTracked)
            return std::nullopt;
        // The owner may be a number: a deadline, or the only argument of a script that has never acquired a lock.
        const bool hasOneArgument = m_script.call.size() == m_script.getFirstArgvIndex() + 1;
        const QByteArray owner = findArgument(m_script, [hasOneArgument](const QByteArray& argument) {
            return token::toEpochMs(argument)
                   || (hasOneArgument && token::isNumber(argument) && !token::isConstant(argument));
        });
        return LockOperation{.kind = owner.isEmpty() ? Kind::Read : Kind::OwnerMismatched, .owner = owner};
    }

    const ScriptLines& m_script;
    std::span<const InnerCall> m_calls;
    const LockKeyFilter& m_keyFilter;
    DatabaseKey m_key; ///< `name` points into the line's buffer.
};

/// Combines the `effects` of a script's calls on a hash field that is a lock into one operation.
LockOperation combineFieldEffects(const ScriptLines& script, const QList<LockOperation>& effects)
{
    const auto attempt = std::ranges::find(effects, Kind::Attempted, &LockOperation::kind);
    LockOperation operation = attempt != effects.end() ? *attempt : effects.last();
    if (attempt != effects.end() || effects.first().kind != Kind::Read)
        return operation;
    const QByteArray owner = findTokenArgument(script, operation.key);
    if (operation.kind == Kind::Overwritten) {
        operation.kind = Kind::Acquired;
    } else if (!owner.isEmpty()) {
        operation.owner = owner;
        operation.kind = operation.kind == Kind::Removed    ? Kind::Released
                         : operation.kind == Kind::LeaseSet ? Kind::Renewed
                                                            : Kind::OwnerMismatched;
    }
    return operation;
}

/// Adds the effects of the calls that KeyCallClassifier does not handle to `operations`. They replace its result for
/// the other calls on the same key.
void addDecodedEffects(const ScriptLines& script, std::span<const InnerCall> calls, const LockKeyFilter& keyFilter,
                       int keyspace, QList<LockOperation>& operations)
{
    QList<DatabaseKey> keys;
    QHash<DatabaseKey, QList<LockOperation>> effectsByKey;
    const auto addEffect = [&](LockOperation&& operation) {
        if (!effectsByKey.contains(operation.key))
            keys += operation.key;
        operation.isAtomic = true;
        effectsByKey[operation.key] += std::move(operation);
    };
    for (const InnerCall& call : calls) {
        const MonitorLine& line = *call.line;
        if (hasDecodedEffects(call.commandKind, keyFilter)) {
            for (CommandEffect& effect : decodeEffects(line, call.commandKind, keyFilter, keyspace))
                addEffect(std::move(effect.operation));
        }
        // KeyCallClassifier reads only the first key of a DEL.
        for (qsizetype i = 2; call.commandKind == CommandKind::Delete && i < line.size(); ++i) {
            if (keyFilter.mayBeTracked(line[i].escaped))
                addEffect({.kind = Kind::Removed, .key = {line[i].unescape(), line.database, keyspace}});
        }
    }

    for (const DatabaseKey& key : std::as_const(keys)) {
        const QList<LockOperation>& effects = effectsByKey[key];
        const auto existing = std::ranges::find_if(operations, [&key](const LockOperation& candidate) {
            return candidate.key.name == key.name && candidate.key.field.isEmpty();
        });
        const bool hasExisting = existing != operations.end();
        LockOperation operation = key.field.isEmpty() ? effects.first() : combineFieldEffects(script, effects);
        if (key.field.isEmpty() && operation.kind == Kind::Removed) {
            // A script that compared the owner and then deleted several keys has released the lock.
            if (hasExisting && existing->kind == Kind::OwnerMismatched)
                existing->kind = Kind::Released;
            else if (!hasExisting)
                operations += LockOperation{.kind = Kind::Invalidated, .key = key};
            continue;
        }
        if (hasExisting && existing->kind == Kind::Attempted) { // The script acquires the lock, or else renews it.
            operations.insert(existing, operation);
            continue;
        }
        if (hasExisting && !operation.lease && operation.kind == Kind::Attempted)
            operation.lease = existing->lease;
        if (hasExisting && existing->kind == Kind::Released && !key.field.isEmpty()
            && operation.kind == Kind::OwnerMismatched)
            operation.kind = Kind::Released; // The script deleted the whole hash.
        if (hasExisting)
            operations.erase(existing);
        operations += std::move(operation);
    }
}

QList<KeySnapshot> collectCompanions(std::span<const InnerCall> calls, const LockOperation& attempt)
{
    QList<KeySnapshot> companions;
    for (const InnerCall& call : calls) {
        if (call.commandKind == CommandKind::ListIndex)
            companions +=
                KeySnapshot{.key = (*call.line)[1].unescape(), .type = KeyType::List, .members = {{attempt.owner}}};
        else if (call.commandKind == CommandKind::UpdateInPlace)
            companions += KeySnapshot{.key = (*call.line)[1].unescape(), .type = KeyType::String};
    }
    return companions;
}

template <class Keeps>
void appendArguments(QByteArray& text, const MonitorLine& line, const Keeps& shouldInclude)
{
    constexpr qsizetype maxArguments = 400;
    for (qsizetype i = 0; i < std::min(line.size(), maxArguments); ++i) {
        const bool isIncluded = i == 0 || (line[i].escaped.size() <= 4 * maxNameSize && shouldInclude(i));
        text.append(i > 0            ? " \""
                    : text.isEmpty() ? "\""
                                     : "\n\"")
            .append(isIncluded ? line[i].escaped : CapturedCommand::placeholder)
            .append('"');
    }
}

} // namespace

qsizetype ScriptLines::getFirstArgvIndex() const
{
    constexpr qsizetype firstKey = 3;
    return firstKey + std::clamp<qsizetype>(call[2].escaped.toInt(), 0, call.size());
}

QList<LockOperation> classifyScript(const ScriptLines& script, const LockKeyFilter& keyFilter, int keyspace)
{
    QVarLengthArray<InnerCall, 32> calls;
    for (const MonitorLine& line : script.innerCalls)
        calls.append({line[1].escaped, classifyCommand(line), &line});
    std::ranges::sort(calls, {}, [](const InnerCall& call) {
        return std::pair(std::string_view(call.key.data(), call.key.size()), call.line);
    });

    QList<LockOperation> operations;
    for (auto groupBegin = calls.cbegin(); groupBegin != calls.cend();) {
        const auto groupEnd = std::find_if(groupBegin, calls.cend(),
                                           [groupBegin](const InnerCall& call) { return call.key != groupBegin->key; });
        const std::span keyCalls(std::exchange(groupBegin, groupEnd), groupEnd);
        if (isCompanionOrChannel((*keyCalls.front().line)[1].unescapeShallow()))
            continue;
        if (std::optional<LockOperation> operation =
                KeyCallClassifier(script, keyCalls, keyFilter, keyspace).classifyCalls()) {
            if (operation->isHash && operation->isAttempt())
                operation->companions = collectCompanions({calls.cbegin(), calls.cend()}, *operation);
            operations += std::move(*operation);
        }
    }
    addDecodedEffects(script, {calls.cbegin(), calls.cend()}, keyFilter, keyspace, operations);
    return operations;
}

QByteArray formatCapturedText(const ScriptLines& script, const QList<LockOperation>& operations)
{
    constexpr qsizetype maxCalls = 24;
    constexpr qsizetype maxTimestampLength =
        13; // Digits of epoch milliseconds. A longer number is probably an account id.
    const auto isLock = [&](const QByteArray& key) {
        return std::ranges::any_of(operations,
                                   [&](const LockOperation& candidate) { return candidate.key.name == key; });
    };
    const auto isRelatedKey = [&](const QByteArray& name) {
        // Spring's channel name contains the registry name, which is also the prefix of its lock keys.
        const QByteArray registry = name.left(std::max<qsizetype>(name.indexOf("-channel"), 0));
        const auto isInRegistry = [&](const LockOperation& candidate) {
            return candidate.key.name.startsWith(registry);
        };
        return isLock(name) || isCompanion({.key = name}) || !getAwaitedLockKeys(name).isEmpty()
               || std::ranges::any_of(operations,
                                      [&](const LockOperation& candidate) {
                                          return name == '{' + candidate.key.name + '}'
                                                 || name.startsWith('{' + candidate.key.name
                                                                    + "}:" + stripOwnerRole(candidate.owner));
                                      })
               || (!registry.isEmpty() && std::ranges::any_of(operations, isInRegistry));
    };
    const auto isLockArgument = [&](MonitorArgument argument) {
        const QByteArray bytes = argument.unescapeShallow();
        const auto isOwner = [&](const LockOperation& candidate) {
            return (!candidate.owner.isEmpty() && candidate.ownerForm != LockOperation::OwnerForm::Digest
                    && stripOwnerRole(bytes) == stripOwnerRole(candidate.owner))
                   || (!candidate.key.field.isEmpty() && bytes == candidate.key.field);
        };
        const auto matchesKeyword = [argument](const char* keyword) { return argument.equalsKeyword(keyword); };
        return std::ranges::any_of(operations, isOwner) || fieldSuggestsLock(stripOwnerRole(bytes))
               || isRelatedKey(bytes)
               || std::ranges::any_of(std::array{"publish", "spublish", "mode", "read", "write", "nx", "xx", "px", "ex",
                                                 "ifeq", "ifdeq", "fnx", "fields"},
                                      matchesKeyword);
    };
    const auto isNumber = [](MonitorArgument argument) {
        return argument.escaped.size() <= maxTimestampLength && token::isNumber(argument.escaped);
    };

    QByteArray calls;
    QList<QByteArrayView> numbers;
    // If no argument was recognised as the owner, a number may be the stored value.
    bool isLockOnlyScript = std::ranges::all_of(operations, [](const LockOperation& candidate) {
        return candidate.hasOwner() && candidate.ownerForm != LockOperation::OwnerForm::Pending;
    });
    for (qsizetype includedCallCount = 0; const MonitorLine& line : script.innerCalls) {
        const bool isRelatedCall = isRelatedKey(line[1].unescapeShallow());
        isLockOnlyScript &= isRelatedCall || line.size() == 1;
        if (!isRelatedCall || ++includedCallCount > maxCalls)
            continue;
        appendArguments(calls, line, [&](qsizetype i) { return isNumber(line[i]) || isLockArgument(line[i]); });
        std::ranges::transform(line.arguments | std::views::filter(isNumber), std::back_inserter(numbers),
                               &MonitorArgument::escaped);
    }

    // If a script also does other work, a number that it did not use on the lock may be application data.
    const MonitorLine& call = script.call;
    for (qsizetype i = 3; i < std::min(script.getFirstArgvIndex(), call.size()); ++i)
        isLockOnlyScript &= isRelatedKey(call[i].unescapeShallow());
    QByteArray text;
    appendArguments(text, call, [&](qsizetype i) {
        if (i <= 2)
            return i == 2 || !call[0].equalsKeyword("eval");
        return isLockArgument(call[i])
               || (isNumber(call[i]) && (isLockOnlyScript || numbers.contains(call[i].escaped)));
    });
    text += '\n' + calls;
    text.squeeze();
    return text;
}

QByteArray formatCapturedText(const MonitorLine& line, qsizetype shownCount)
{
    const QByteArrayView rawArguments(line[0].escaped.begin() - 1, line.arguments.back().escaped.end() + 1);
    if (shownCount >= line.size() && rawArguments.size() <= maxNameSize)
        return rawArguments.toByteArray();
    return formatArguments(line.arguments, shownCount);
}

QByteArray formatArguments(const MonitorArguments& arguments, qsizetype shownCount)
{
    QByteArray text;
    appendArguments(text, {.arguments = arguments}, [shownCount](qsizetype i) { return i < shownCount; });
    return text;
}

} // namespace lockscope::trace
