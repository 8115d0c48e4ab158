#include "core/locks/trace/capture/TransitionParser.h"

#include "core/base/KeyValuePairs.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/trace/capture/CommandKind.h"

#include <ranges>

namespace lockscope::trace {
namespace {

/// Returns the arguments from `firstIndex`. One that exceeds maxNameSize is data, and is returned empty.
QByteArrayList getArguments(const MonitorLine& line, qsizetype firstIndex)
{
    QByteArrayList arguments;
    for (qsizetype i = firstIndex; i < line.size(); ++i)
        arguments += line[i].escaped.size() <= maxNameSize ? line[i].unescape() : QByteArray();
    return arguments;
}

/// Whether `keyAccess` increments the hash field that a release resets to 0. Each such increment is an attempt.
bool incrementsLockCounter(LockKeyFilter& keyFilter, const DatabaseKey& key, const TracedKeyAccess& keyAccess)
{
    const Command* increment = keyAccess.findCall({"hincrby"});
    if (!increment || increment->value(3) != "1")
        return false;
    const auto resetTransition =
        keyFilter.findTransition(key, {.key = key.name, .calls = {{"hset", key.name, increment->value(2), "0"}}});
    return resetTransition && resetTransition->first.kind == LockTransition::Kind::Released;
}

void parseKeyAccess(LockKeyFilter& keyFilter, const DatabaseKey& key, const QList<const MonitorLine*>& calls,
                    const QByteArrayList& arguments, TransitionParseResult& parseResult)
{
    using enum LockOperation::Kind;
    TracedKeyAccess keyAccess{.key = key.name, .arguments = arguments};
    std::optional<Millis> lease;
    for (const MonitorLine* call : calls) {
        keyAccess.calls += QByteArrayList{(*call)[0].unescape().toLower()} + getArguments(*call, 1);
        if (const CommandKind commandKind = classifyCommand(*call); commandKind == CommandKind::SetTtl
                                                                    || commandKind == CommandKind::Set
                                                                    || commandKind == CommandKind::SetIfAbsent)
            lease = parseLease(*call);
    }
    const auto match = keyFilter.findTransition(key, keyAccess);
    if (!match)
        return;
    const auto& [transition, format] = *match;
    parseResult.handledKeys += key.name;
    const bool isCounterAttempt =
        transition.kind == LockTransition::Kind::NoChange && incrementsLockCounter(keyFilter, key, keyAccess);
    if (isCounterAttempt
        || (transition.kind == LockTransition::Kind::Rejected && keyAccess.findCall({"hincrby"})
            && transition.owner == "1")) {
        LockOperation& attempt =
            parseResult.operations.emplaceBack(createPendingAttempt(isCounterAttempt ? Attempted : Refused, key));
        attempt.isFormatTransition = attempt.isAtomic = true;
        attempt.format = format;
        return;
    }
    if (transition.kind == LockTransition::Kind::NoChange)
        return;
    constexpr std::array kinds{Read, Attempted, Acquired, Refused, Renewed, Released, HolderCountSet};
    parseResult.operations += LockOperation{.kind = kinds.at(size_t(transition.kind)),
                                            .key = key,
                                            .owner = transition.owner,
                                            .lease = lease,
                                            .isHash = transition.isShared && token::isUuidAndThread(transition.owner),
                                            .isReadWrite = transition.isShared,
                                            .isIdentifiedByClient = transition.isIdentifiedByClient,
                                            .isFormatTransition = true,
                                            .isAtomic = true,
                                            .format = format};
}

} // namespace

TransitionParseResult parseScriptTransitions(LockKeyFilter& keyFilter, int keyspace, const ScriptLines& script)
{
    const auto getKey = [keyspace](const MonitorLine& line) {
        return DatabaseKey{line[1].unescapeShallow(), line.database, keyspace};
    };
    const auto mayBeTransition = [&](const MonitorLine& line) {
        return keyFilter.mayHaveTransition(getKey(line)) || (line.size() > 2 && hasCustomTransitions(line[2].escaped));
    };
    TransitionParseResult parseResult;
    if (std::ranges::none_of(script.innerCalls, mayBeTransition))
        return parseResult;

    QMap<QByteArray, QList<const MonitorLine*>> callsByKey;
    for (const MonitorLine& line : script.innerCalls)
        callsByKey[line[1].unescape()] += &line;
    const QByteArrayList arguments = getArguments(script.call, 3);
    for (const auto& [name, calls] : getKeyValuePairs(callsByKey)) {
        if (classifyCommand(*calls.first()) != CommandKind::Publish)
            parseKeyAccess(keyFilter, {name, calls.first()->database, keyspace}, calls, arguments, parseResult);
    }
    return parseResult;
}

TransitionParseResult parseCommandTransition(LockKeyFilter& keyFilter, int keyspace, const MonitorLine& line,
                                             const QByteArray& name)
{
    TransitionParseResult parseResult;
    const bool isOnChannel = classifyCommand(line) == CommandKind::Subscribe;
    parseKeyAccess(keyFilter, {name, line.database, keyspace}, {&line},
                   isOnChannel ? getArguments(line, 1) : QByteArrayList(), parseResult);
    return parseResult;
}

} // namespace lockscope::trace
