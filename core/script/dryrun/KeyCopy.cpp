#include "core/script/dryrun/KeyCopy.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/deployment/Keyspace.h"

namespace lockscope {
namespace {

Command getElementBytes(const Reply& list)
{
    Command arguments;
    for (const Reply& element : list.elements)
        arguments.append(element.bytes);
    return arguments;
}

std::unexpected<Error> createCopyError(const QByteArray& key, const Reply& errorReply)
{
    return fail(Tr::tr("Could not copy %1: %2").arg(toDisplayText(key, 60), toDisplayText(errorReply.bytes, 200)),
                Error::Kind::Rejected);
}

} // namespace

Command KeyCopy::buildRestoreCommand() const
{
    // For RESTORE, a TTL of 0 means no expiry.
    return {"RESTORE", key, QByteArray::number(state->ttl ? std::max<qint64>(state->ttl->count(), 1) : 0), dump};
}

QList<Command> KeyCopy::buildRecreateCommands() const
{
    static const QHash<QByteArray, QByteArray> addCommandsByType{
        {"hash", "HSET"}, {"list", "RPUSH"}, {"set", "SADD"}, {"zset", "ZADD"}};
    QList<Command> commands;
    if (state->type == "string" && !state->value.isNil()) {
        commands.append(Command{"SET", key, state->value.bytes});
    } else if (state->type == "stream") {
        for (const Reply& entry : state->value.elements)
            commands.append(Command{"XADD", key, entry[0].bytes} + getElementBytes(entry[1]));
    } else if (!state->value.elements.isEmpty()) {
        Command arguments = getElementBytes(state->value);
        if (state->type == "zset")
            std::ranges::reverse(arguments); // ZADD takes each score before its member.
        commands.append(Command{addCommandsByType[state->type], key} + arguments);
    }
    for (const auto& [field, expiry] : getKeyValuePairs(state->fieldExpiries))
        commands.append(Command{"HPEXPIRE", key, QByteArray::number(qint64(expiry.ttl.count())), "FIELDS", "1", field});
    if (state->ttl && !commands.isEmpty())
        commands.append(Command{"PEXPIRE", key, QByteArray::number(qint64(state->ttl->count()))});
    return commands;
}

Command buildReadValueCommand(const QByteArray& key, const QByteArray& type)
{
    static const QHash<QByteArray, Command> readCommandsByType{
        {"string", {"GET"}},
        {"hash", {"HGETALL"}},
        {"list", {"LRANGE", "0", "-1"}},
        {"set", {"SMEMBERS"}},
        {"stream", {"XRANGE", "-", "+"}},
        {"zset", {"ZRANGE", "0", "-1", "WITHSCORES"}},
    };
    Command command = readCommandsByType.value(type, {"TYPE"});
    command.insert(1, key);
    return command;
}

std::optional<KeyState> parseKeyState(const QByteArray& type, const Reply& value, const Reply& ttl)
{
    if (ttl.integer == -2)
        return std::nullopt;
    KeyState state{type, value.isError() || value.type == Reply::Type::Status ? Reply() : value};
    if (ttl.integer >= 0)
        state.ttl = Millis(ttl.integer);

    Replies& elements = state.value.elements;
    if (type == "set") {
        std::ranges::sort(elements, {}, &Reply::bytes);
    } else if (type == "hash") {
        std::map<QByteArray, Reply> fields;
        for (qsizetype i = 0; i < value.elements.size(); i += 2)
            fields[value[i].bytes] = value[i + 1];
        elements.clear();
        for (const auto& [field, fieldValue] : fields)
            elements << Reply{.type = Reply::Type::Bulk, .bytes = field} << fieldValue;
    }
    return state;
}

KeyFetcher::KeyFetcher(Keyspace& source, QByteArrayList keys, bool allowsLargeKeys,
                       const Callback<Result<QList<KeyCopy>>>& callback, QObject* parent)
    : QObject(parent)
    , m_source(&source)
    , m_keys(std::move(keys))
    , m_allowsLargeKeys(allowsLargeKeys)
    , m_callback(callback)
{
    QList<KeyedCommand> commands;
    for (const QByteArray& key : std::as_const(m_keys))
        commands.append({{key, {"TYPE", key}}, {key, {"MEMORY", "USAGE", key, "SAMPLES", "1000"}}});
    source.sendPipeline(commands, {this, &KeyFetcher::onSizes});
}

void KeyFetcher::onSizes(const Result<Replies>& replies)
{
    if (!replies)
        return finish(fail(replies.error()));
    if (!m_source)
        return finish(fail(Tr::tr("The connection was closed."), Error::Kind::NotSent));

    QList<KeyedCommand> commands;
    qint64 totalSize = 0;
    for (qsizetype i = 0; i < m_keys.size(); ++i) {
        const QByteArray& key = m_keys[i];
        const Reply& type = replies->at(2 * i);
        const Reply& size = replies->at(2 * i + 1);
        if (type.isError())
            return finish(createCopyError(key, type));
        if (!m_allowsLargeKeys && type.bytes != "none" && (size.isError() || size.integer > largeKeySize)) {
            emit largeKeyRefused();
            const QString name = toDisplayText(key, 60);
            return finish(fail(size.isError()
                                   ? Tr::tr("The size of %1 is unknown, because MEMORY USAGE is denied. Copying a "
                                            "large key blocks the server.")
                                         .arg(name)
                                   : Tr::tr("%1 uses %2. Copying a key of more than 1 MiB blocks the server.")
                                         .arg(name, QLocale(QLocale::English).formattedDataSize(size.integer)),
                               Error::Kind::Rejected));
        }
        totalSize += size.integer;
        m_types.append(type.bytes);
        commands.append({{key, {"DUMP", key}}, {key, buildReadValueCommand(key, type.bytes)}, {key, {"PTTL", key}}});
    }

    if (!m_allowsLargeKeys && totalSize > largeTotalSize) {
        emit largeKeyRefused();
        return finish(fail(Tr::tr("The keys use %1 in total. Copying more than 4 MiB at once blocks the server.")
                               .arg(QLocale(QLocale::English).formattedDataSize(totalSize)),
                           Error::Kind::Rejected));
    }

    m_readCommands = commands;
    // A transaction gives a consistent snapshot of all keys. It is not used on a Cluster, where redirections cannot be
    // followed inside one.
    m_usesTransaction = !m_keys.isEmpty() && !m_source->isCluster();
    if (m_usesTransaction) {
        commands.prepend({m_keys.first(), {"MULTI"}});
        commands.append({m_keys.first(), {"EXEC"}});
    }
    m_source->sendPipeline(commands, {this, &KeyFetcher::onValues});
}

void KeyFetcher::onValues(const Result<Replies>& replies)
{
    if (!replies)
        return finish(fail(replies.error()));
    if (m_usesTransaction && std::ranges::any_of(*replies, [](const Reply& reply) { return reply.isError("OOM"); })) {
        m_usesTransaction = false; // A server at maxmemory rejects every queued command, including reads.
        return m_source->sendPipeline(m_readCommands, {this, &KeyFetcher::onValues});
    }
    Replies values = *replies;
    if (m_usesTransaction) // If MULTI is denied, the commands ran individually. If one was rejected, its own reply has
                           // the error.
        values = replies->last().isError() ? replies->sliced(1, replies->size() - 2) : replies->last().elements;

    QList<KeyCopy> copies;
    for (qsizetype i = 0; i < m_keys.size(); ++i) {
        const Reply dump = values.value(3 * i);
        const Reply value = values.value(3 * i + 1);
        const Reply ttl = values.value(3 * i + 2);
        if (ttl.type != Reply::Type::Integer) {
            const auto errorReply = std::ranges::find_if(values, [](const Reply& reply) { return reply.isError(); });
            return finish(createCopyError(m_keys[i], errorReply == values.end() ? ttl : *errorReply));
        }
        copies.append({m_keys[i], parseKeyState(m_types[i], value, ttl), dump.isError() ? QByteArray() : dump.bytes});
    }
    finish(copies);
}

void KeyFetcher::finish(const Result<QList<KeyCopy>>& copies)
{
    deleteLater();
    m_callback(copies);
}

} // namespace lockscope
