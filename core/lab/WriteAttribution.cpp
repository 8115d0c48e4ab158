#include "core/lab/WriteAttribution.h"

#include "core/base/KeyValuePairs.h"

namespace lockscope::lab {
namespace {

/// Whether `commands` unconditionally set the key `name`. If every client stores the same value, only the command
/// reveals the rewrite.
bool overwritesKey(const QList<Command>& commands, const Replies& replies, const QByteArray& name)
{
    for (qsizetype i = 0; i < commands.size(); ++i) {
        const Command& command = commands[i];
        const auto isCondition = [](const QByteArray& argument) {
            return argument.toUpper() == "NX" || argument.toUpper().startsWith("IF");
        };
        if (command.value(1) == name
            && QByteArrayList{"SET", "GETSET", "SETEX", "PSETEX"}.contains(command.first().toUpper())
            && !replies[i].isError() && std::ranges::none_of(command.mid(3), isCondition))
            return true;
    }
    return false;
}

bool areBothIntegers(const QByteArray& first, const QByteArray& second)
{
    bool isFirstInteger = false;
    bool isSecondInteger = false;
    first.toLongLong(&isFirstInteger);
    second.toLongLong(&isSecondInteger);
    return isFirstInteger && isSecondInteger;
}

/// Returns another client in its critical section whose field in `before` is removed or replaced in `after`, or
/// noClient. With `ignoresCounterUpdates`, a change from one integer to another is not a replacement, because all
/// contenders for a lock such as `INCR key == 1` change its value.
int findDisplacedHolder(const QByteArray& name, const ModelKey& before, const ModelKey& after, const ModelState& state,
                        int client, bool ignoresCounterUpdates)
{
    for (const auto& [field, writer] : getKeyValuePairs(before.writersByField)) {
        const bool isReplaced =
            name == lockKey && after.fields[field] != before.fields[field]
            && !(ignoresCounterUpdates && areBothIntegers(before.fields[field], after.fields[field]));
        if ((isReplaced || !after.fields.contains(field)) && writer != client
            && state.clients.at(writer).isInCriticalSection)
            return writer;
    }
    return noClient;
}

/// Returns a client in its critical section that wrote `key`. Returns noClient if there is none, or if `client` also
/// wrote a field of `key`.
int findForeignHolder(const ModelKey& key, const ModelState& state, int client)
{
    const QList<int> writers = key.writersByField.values();
    const auto holder =
        std::ranges::find_if(writers, [&](int writer) { return state.clients.at(writer).isInCriticalSection; });
    return holder == writers.end() || writers.contains(client) ? noClient : *holder;
}

} // namespace

AttributedWrite attributeWrite(const CommandResult& commandResult, const QList<Command>& commands,
                               const ModelState& state, int client)
{
    const ClientState::Function runningFunction = state.clients.at(client).runningFunction;
    AttributedWrite attributedWrite{*state.keys};
    ModelKeyspace allKeys = commandResult.keys;
    allKeys.insert(*state.keys);
    for (const QByteArray& name : allKeys.keys()) {
        const ModelKey before = state.keys->value(name);
        ModelKey after = commandResult.keys.value(name);
        const bool isLeaseSet = commandResult.keysWithNewLease.contains(name);
        const bool isRewritten = overwritesKey(commands, commandResult.replies, name);
        if (after.dump == before.dump && !isLeaseSet && !isRewritten)
            continue;
        attributedWrite.modifiedKeys.append(name);

        const bool ignoresCounterUpdates = runningFunction != ClientState::Function::Release && !isRewritten;
        const int displacedHolder = findDisplacedHolder(name, before, after, state, client, ignoresCounterUpdates);
        if (displacedHolder != noClient)
            attributedWrite.violations.append({ViolationKind::RemovedForeignLock, displacedHolder});
        if (const int foreignHolder = findForeignHolder(before, state, client);
            foreignHolder != noClient && runningFunction == ClientState::Function::Renew)
            attributedWrite.violations.append({ViolationKind::RenewedForeignLock, foreignHolder});

        after.writerMask = before.writerMask | 1U << client;
        after.leaseOrder = after.leaseMs == 0 ? 0 : isLeaseSet ? std::numeric_limits<int>::max() : before.leaseOrder;
        after.isRenewed = before.isRenewed || (isLeaseSet && runningFunction == ClientState::Function::Renew);
        for (const auto& [field, value] : getKeyValuePairs(std::as_const(after.fields))) {
            // A contender that increments the lock, or stores the same value again, does not become its owner.
            const bool keepsOwner = name == lockKey && displacedHolder == noClient
                                    && before.writersByField.contains(field) && before.writersByField[field] != client
                                    && state.clients.at(before.writersByField[field]).isInCriticalSection;
            const bool isNewValue =
                !keepsOwner && (isRewritten || !before.fields.contains(field) || before.fields[field] != value);
            if (isNewValue ? runningFunction != ClientState::Function::Release : before.writersByField.contains(field))
                after.writersByField[field] = isNewValue ? client : before.writersByField[field];
        }
        if (commandResult.keys.contains(name))
            attributedWrite.keys[name] = after;
        else
            attributedWrite.keys.remove(name);
    }
    return attributedWrite;
}

QList<const ClientState*> findActiveWriters(const ModelKey& key, const ModelState& state)
{
    QList<const ClientState*> activeWriters;
    for (uint clientBit = 1; const ClientState& client : state.clients) {
        if ((key.writerMask & std::exchange(clientBit, clientBit * 2)) != 0
            && client.status == ClientState::Status::Active)
            activeWriters.append(&client);
    }
    return activeWriters;
}

} // namespace lockscope::lab
