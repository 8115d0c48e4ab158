#include "core/lab/CommandCache.h"

#include "core/base/BundledScript.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/lab/ScriptValidation.h"

#include <numeric>

namespace lockscope::lab {
namespace {

/// Returns a TTL that differs from `key.leaseMs` by 1 ms, so that a command that sets the same lease again is
/// detectable.
qint64 getRestoreTtlMs(const ModelKey& key)
{
    return key.leaseMs <= 1 ? 2 * key.leaseMs : key.leaseMs - 1;
}

QList<Command> buildRestoreCommands(const ModelKeyspace& keys)
{
    QList<Command> commands;
    for (const auto& [name, key] : getKeyValuePairs(keys))
        commands.append({"RESTORE", name, QByteArray::number(getRestoreTtlMs(key)), key.dump});
    return commands;
}

qint64 parseTimeMs(const Reply& timeReply)
{
    return timeReply[0].bytes.toLongLong() * 1000 + timeReply[1].bytes.toLongLong() / 1000;
}

} // namespace

size_t qHash(const ModelKeyspace& keys, size_t seed)
{
    for (const auto& [name, key] : getKeyValuePairs(keys))
        seed = qHashMulti(seed, name, key.dump, key.leaseMs, key.leaseOrder, key.writerMask);
    return seed;
}

const ModelKeyspace* CommandCache::internKeyspace(ModelKeyspace keys)
{
    // Only the relative order of the leases matters, so the ranks are renumbered consecutively.
    QMap<int, int> ranks;
    for (const ModelKey& key : std::as_const(keys))
        ranks.insert(key.leaseOrder, 0);
    ranks.insert(0, 0);
    std::iota(ranks.begin(), ranks.end(), 0);
    for (ModelKey& key : keys)
        key.leaseOrder = ranks[key.leaseOrder];

    const ModelKeyspace*& internedKeyspace = m_internedKeyspaces[keys];
    if (!internedKeyspace)
        internedKeyspace = &m_keyspaces.emplace_back(keys);
    return internedKeyspace;
}

const CommandResult& CommandCache::executeCommands(const ModelKeyspace* keys, const QList<Command>& commands, int line)
{
    constexpr qsizetype maxKeys = 50;
    constexpr qsizetype maxKeyBytes = 64 * 1024;
    constexpr int maxAttempts = 30;
    const CommandResult*& resultByKeyspace = m_resultsByKeyspace[{keys, commands}];
    if (resultByKeyspace)
        return *resultByKeyspace;
    const CommandResult*& resultByCommands =
        m_resultsByCommands[buildRestoreCommands(*keys) + QList<Command>{{}} + commands];
    if (resultByCommands)
        return *(resultByKeyspace = resultByCommands);

    // Two runs that each completed within one millisecond of the server's clock must give equal results.
    QList<CommandResult> runs;
    for (int attemptCount = 1; runs.size() < 2; ++attemptCount) {
        bool isWithinOneMs = false;
        const CommandResult run = runOnServer(*keys, commands, isWithinOneMs);
        // Elapsed time cannot affect a slow command that involves no lease. This applies only after several attempts,
        // because in a fast command a short lease may just have expired.
        const bool isTimeIndependent =
            attemptCount > maxAttempts / 3 && run.keysWithNewLease.isEmpty()
            && std::ranges::none_of(*keys, [](const ModelKey& key) { return key.leaseMs > 0; });
        if (isWithinOneMs || isTimeIndependent || m_server.hasFailed())
            runs.append(run);
        else if (attemptCount >= maxAttempts)
            m_server.setError({LabError::Kind::NonTerminating,
                               Tr::tr("This command takes over a millisecond each time, so the lab cannot run it with "
                                      "the clock frozen."),
                               line});
    }
    if (runs[0].replies != runs[1].replies || runs[0].keys != runs[1].keys)
        m_server.setError(
            createNondeterminismError(Tr::tr("Sent twice to the same keys, a command gave different results."), line));
    const auto isLarge = [](const ModelKey& key) {
        return key.dump.size() > maxKeyBytes || std::ranges::any_of(key.fields, [](const QByteArray& fieldValue) {
                   return fieldValue.size() > maxKeyBytes;
               });
    };
    if (runs[0].keys.size() > maxKeys || std::ranges::any_of(std::as_const(runs[0].keys), isLarge))
        m_server.setError({LabError::Kind::Invalid,
                           Tr::tr("A lock in the lab may have at most 50 keys of up to 64 KiB each."), line});
    return *(resultByKeyspace = resultByCommands = &m_results.emplace_back(runs[0]));
}

CommandResult CommandCache::runOnServer(const ModelKeyspace& keys, const QList<Command>& commands, bool& isWithinOneMs)
{
    const QList<Command> setupCommands = QList<Command>{{"MULTI"}, {"FLUSHALL"}, {"TIME"}} + buildRestoreCommands(keys);
    const Replies pipelineReplies = m_server.runCommands(
        setupCommands + commands + QList<Command>{{"EVAL", loadBundledScript("lab/keys"), "0"}, {"TIME"}, {"EXEC"}});
    const Replies& execReplies = pipelineReplies.last().elements;
    isWithinOneMs = execReplies.isEmpty() || parseTimeMs(execReplies[1]) == parseTimeMs(execReplies.last());
    if (execReplies.isEmpty()) { // A command was rejected when it was queued, so none ran.
        CommandResult rejectedResult{pipelineReplies.mid(setupCommands.size(), commands.size()), keys};
        if (commands.size() > 1)
            rejectedResult.replies = Replies(commands.size(), pipelineReplies.last());
        return rejectedResult;
    }

    CommandResult result{execReplies.mid(setupCommands.size() - 1, commands.size())};
    for (const Reply& keyEntry : execReplies[execReplies.size() - 2].elements) {
        const ModelKey before = keys.value(keyEntry[0].bytes);
        ModelKey key{
            .type = keyEntry[1].bytes, .dump = keyEntry[2].bytes, .leaseMs = std::max<qint64>(keyEntry[3].integer, 0)};
        for (qsizetype i = 0; i < keyEntry[4].elements.size(); i += 2)
            key.fields.insert(keyEntry[4][i].bytes, keyEntry[4][i + 1].bytes);
        if (key.leaseMs == getRestoreTtlMs(before))
            key.leaseMs = before.leaseMs;
        else
            result.keysWithNewLease.append(keyEntry[0].bytes);
        result.keys.insert(keyEntry[0].bytes, key);
    }
    std::ranges::sort(result.keysWithNewLease);
    return result;
}

} // namespace lockscope::lab
