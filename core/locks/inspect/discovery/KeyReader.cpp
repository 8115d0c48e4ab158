#include "core/locks/inspect/discovery/KeyReader.h"

#include "core/base/Bytes.h"
#include "core/locks/formats/Formats.h"

#include <array>
#include <span>

namespace lockscope {
namespace {

/// A key that uses less memory than this is within the size limits, regardless of its encoding.
constexpr qint64 smallKeyBytes = 16 * 1024;
/// Sufficient for 10,000 owners, but far too small for 10,000 documents.
constexpr qint64 maxLockBytes = 4 * 1024 * 1024;
constexpr qint64 maxSpeculativeStringBytes = 1024;
/// The limit for all values of one batch combined.
constexpr qint64 maxBatchBytes = 8 * 1024 * 1024;

constexpr qint64 missingKeyTtl = -2;

struct TypeCommands {
    KeyType type;
    const char* name;
    const char* lengthCommand;
    const char* readCommand;
};

constexpr std::array typeCommands{
    TypeCommands{KeyType::String, "string", "STRLEN", "GET"},    TypeCommands{KeyType::Hash, "hash", "HLEN", "HGETALL"},
    TypeCommands{KeyType::List, "list", "LLEN", "LRANGE"},       TypeCommands{KeyType::Set, "set", "SCARD", "SMEMBERS"},
    TypeCommands{KeyType::SortedSet, "zset", "ZCARD", "ZRANGE"},
};

const TypeCommands& getTypeCommands(KeyType type)
{
    return *std::ranges::find(typeCommands, type, &TypeCommands::type);
}

Command buildReadCommand(const KeySnapshot& keySnapshot)
{
    Command command{getTypeCommands(keySnapshot.type).readCommand, keySnapshot.key};
    if (keySnapshot.type == KeyType::List || keySnapshot.type == KeyType::SortedSet)
        command << "0" << QByteArray::number(KeySnapshot::maxMembers);
    if (keySnapshot.type == KeyType::SortedSet)
        command << "WITHSCORES";
    return command;
}

void storeValue(KeySnapshot& keySnapshot, const Reply& reply)
{
    keySnapshot.value = reply.bytes;
    const bool hasPairs = keySnapshot.type == KeyType::Hash || keySnapshot.type == KeyType::SortedSet;
    for (qsizetype i = 0; i < reply.elements.size(); i += hasPairs ? 2 : 1)
        keySnapshot.members.append({reply[i].bytes, hasPairs ? reply[i + 1].bytes : QByteArray()});

    if (keySnapshot.value.size() > KeySnapshot::maxValueSize || keySnapshot.members.size() > KeySnapshot::maxMembers)
        keySnapshot = {.key = keySnapshot.key, .type = keySnapshot.type, .ttl = keySnapshot.ttl, .isOversized = true};
}

/// Clamps the TTL to 30 years below the maximum duration, so that deadline arithmetic cannot overflow.
Millis parseTtl(const Reply& reply)
{
    return std::min<Millis>(Millis(reply.integer), Millis::max() - 24h * 365 * 30);
}

} // namespace

KeyType parseKeyType(const QByteArray& name)
{
    const auto* row =
        std::ranges::find_if(typeCommands, [&](const TypeCommands& candidate) { return name == candidate.name; });
    if (row != typeCommands.end())
        return row->type;
    return name == "none" ? KeyType::Absent : KeyType::Other;
}

struct KeyReader::KeyReadState {
    KeySnapshot keySnapshot;
    bool isSpeculative = false;
    std::optional<HashFieldSelector> fieldSelector;
    bool allowsFullRead = false;
    std::optional<QByteArray> cursor = "0"; ///< nullopt once all selected fields have been read.
    std::optional<KeyReadError> readError;
    std::optional<qint64> memoryBytes;
    qint64 length = 0;
    KeyReadResponse response;

    bool shouldRead() const
    {
        return !readError && keySnapshot.exists() && keySnapshot.type != KeyType::Other && !keySnapshot.isOversized;
    }

    bool shouldReadInFull() const { return shouldRead() && !fieldSelector; }

    void checkMemory()
    {
        const qint64 speculativeLimit =
            keySnapshot.type == KeyType::String ? maxSpeculativeStringBytes : maxUnnamedCollectionSize;
        keySnapshot.isOversized = !fieldSelector && memoryBytes > (isSpeculative ? speculativeLimit : maxLockBytes);
    }

    void storeFields(const Reply& values)
    {
        for (qsizetype i = 0; i < fieldSelector->fields.size(); ++i) {
            if (values[i].type == Reply::Type::Bulk)
                keySnapshot.members.append({fieldSelector->fields.at(i), values[i].bytes});
        }
        cursor.reset();
        if (keySnapshot.members.isEmpty() && allowsFullRead) {
            fieldSelector.reset();
            checkMemory();
        }
    }

    void storePage(const Reply& page)
    {
        ++response.pageCount;
        storeValue(keySnapshot, page[1]);
        cursor = page[0].bytes;
        if (cursor != "0" && !cursor->isEmpty())
            return;
        cursor.reset();
        std::ranges::sort(keySnapshot.members, {}, &KeySnapshot::Member::name); // HSCAN may return a field twice.
        const auto duplicates = std::ranges::unique(keySnapshot.members, {}, &KeySnapshot::Member::name);
        keySnapshot.members.erase(duplicates.begin(), duplicates.end());
    }

    /// Returns whether `reply` is an error, and if so stores it in `readError`.
    bool recordIfError(const Reply& reply)
    {
        // Other errors (LOADING, BUSY, CLUSTERDOWN) concern the server instead of the key.
        using enum KeyReadError::Cause;
        if (reply.isError()) {
            readError = {reply.isError("WRONGTYPE") ? RetryNeeded
                         : reply.isError("NOPERM")  ? Denied
                                                    : Unavailable,
                         toDisplayText(reply.bytes, 200)};
        }
        return reply.isError();
    }
};

KeyReader::KeyReader(CommandSender sender, const QList<KeyReadRequest>& keys, bool hasFieldExpiry,
                     Callback<QList<KeyReadResponse>> callback, QObject* parent)
    : QObject(parent)
    , m_sender(std::move(sender))
    , m_hasFieldExpiry(hasFieldExpiry)
    , m_callback(std::move(callback))
{
    m_keys.reserve(keys.size());
    for (const KeyReadRequest& request : keys)
        m_keys.push_back({{request.key}, request.isSpeculative, request.fieldSelector, request.allowsFullRead});
    requestTypes();
}

KeyReader::~KeyReader() = default;

template <class CommandBuilder, class ReplyHandler>
void KeyReader::runStep(const CommandBuilder& buildCommands, ReplyHandler handleReplies, void (KeyReader::*nextStep)())
{
    QList<KeyedCommand> commands;
    QList<std::pair<KeyReadState*, qsizetype>> commandCountsByKey; // Each key with its number of commands.
    for (KeyReadState& key : m_keys) {
        const QList<Command> keyCommands = buildCommands(key);
        for (const Command& command : keyCommands)
            commands.append({key.keySnapshot.key, command});
        if (!keyCommands.isEmpty())
            commandCountsByKey.append({&key, keyCommands.size()});
    }
    if (commands.isEmpty() && !m_keys.empty())
        return (this->*nextStep)();

    const auto onReplies = [this, commandCountsByKey, handleReplies, nextStep,
                            requestedAt = now()](const Result<Replies>& replies) {
        if (!replies) {
            for (KeyReadState& key : m_keys)
                key.readError = {KeyReadError::Cause::ConnectionLost, replies.error().message};
            return finish();
        }
        const Millis maxLatency = now() - requestedAt + 1ms;
        std::span remainingReplies(replies->constData(), size_t(replies->size()));
        for (const auto& [key, count] : commandCountsByKey) {
            key->response.requestedAt = requestedAt;
            key->response.maxLatency = maxLatency;
            handleReplies(*key, remainingReplies.first(count));
            remainingReplies = remainingReplies.subspan(count);
        }
        (this->*nextStep)();
    };
    m_sender(commands, {this, onReplies});
}

void KeyReader::requestTypes()
{
    const auto buildCommands = [type = QByteArray("TYPE"), memory = QByteArray("MEMORY"),
                                usage = QByteArray("USAGE")](const KeyReadState& key) {
        return QList<Command>{{type, key.keySnapshot.key}, {memory, usage, key.keySnapshot.key}};
    };
    const auto handleReplies = [](KeyReadState& key, std::span<const Reply> replies) {
        KeySnapshot& keySnapshot = key.keySnapshot;
        if (key.recordIfError(replies[0]))
            return;
        keySnapshot.type = parseKeyType(replies[0].bytes);
        if (keySnapshot.type != KeyType::Hash)
            key.fieldSelector.reset();
        if (replies[1].type == Reply::Type::Integer) // MEMORY is optional: the length is the fallback.
            key.memoryBytes = std::clamp<qint64>(replies[1].integer, 0, maxBatchBytes) - keySnapshot.key.size();
        key.checkMemory();
    };
    runStep(buildCommands, handleReplies, &KeyReader::requestSelectedFields);
}

void KeyReader::requestSelectedFields()
{
    const auto isDue = [](const KeyReadState& key) { return key.fieldSelector && key.cursor && key.shouldRead(); };
    if (std::ranges::none_of(m_keys, isDue))
        return requestLengths();
    const auto buildCommands = [&isDue](const KeyReadState& key) -> QList<Command> {
        const QByteArray& name = key.keySnapshot.key;
        if (!isDue(key))
            return {};
        return {key.fieldSelector->fields.isEmpty()
                    ? Command{"HSCAN", name, *key.cursor, "MATCH", key.fieldSelector->glob, "COUNT", "1000"}
                    : Command{"HMGET", name} + key.fieldSelector->fields,
                {"PTTL", name}};
    };
    const auto handleReplies = [](KeyReadState& key, std::span<const Reply> replies) {
        // TYPE succeeded, so NOPERM refers to the command and not to the key.
        key.keySnapshot.isOversized = key.response.isPartialReadDenied = replies[0].isError("NOPERM");
        if (key.response.isPartialReadDenied || key.recordIfError(replies[0]) || key.recordIfError(replies[1]))
            return;
        if (replies[1].integer == missingKeyTtl) {
            key.keySnapshot = {key.keySnapshot.key};
            return;
        }
        key.keySnapshot.ttl = replies[1].integer >= 0 ? std::optional(parseTtl(replies[1])) : std::nullopt;
        key.fieldSelector->fields.isEmpty() ? key.storePage(replies[0]) : key.storeFields(replies[0]);
    };
    runStep(buildCommands, handleReplies, &KeyReader::requestSelectedFields);
}

void KeyReader::requestLengths()
{
    const auto buildCommands = [](const KeyReadState& key) -> QList<Command> {
        if (!key.shouldReadInFull() || key.memoryBytes.value_or(smallKeyBytes) < smallKeyBytes)
            return {};
        return {Command{getTypeCommands(key.keySnapshot.type).lengthCommand, key.keySnapshot.key}};
    };
    const auto handleReplies = [](KeyReadState& key, std::span<const Reply> replies) {
        if (key.recordIfError(replies[0]))
            return;
        const qint64 stringLimit = key.isSpeculative ? maxSpeculativeStringBytes : KeySnapshot::maxValueSize;
        key.length = std::max<qint64>(replies[0].integer, 0);
        key.keySnapshot.isOversized =
            key.length > (key.keySnapshot.type == KeyType::String ? stringLimit : KeySnapshot::maxMembers);
    };
    runStep(buildCommands, handleReplies, &KeyReader::requestValues);
}

void KeyReader::requestValues()
{
    qint64 remainingBytes = maxBatchBytes;
    const auto buildCommands = [&remainingBytes, pttl = QByteArray("PTTL")](KeyReadState& key) -> QList<Command> {
        constexpr qint64 estimatedMemberSize = 128;
        if (!key.shouldReadInFull())
            return {};
        if (remainingBytes <= 0) {
            key.readError = {KeyReadError::Cause::RetryNeeded};
            return {};
        }
        remainingBytes -=
            key.memoryBytes.value_or(key.length * (key.keySnapshot.type == KeyType::String ? 1 : estimatedMemberSize));
        return {buildReadCommand(key.keySnapshot), {pttl, key.keySnapshot.key}};
    };
    const auto handleReplies = [](KeyReadState& key, std::span<const Reply> replies) {
        const Reply& value = replies[0];
        const Reply& ttl = replies[1];
        if (key.recordIfError(value) || key.recordIfError(ttl))
            return;
        if (ttl.integer == missingKeyTtl || (value.type != Reply::Type::Bulk && value.elements.isEmpty())) {
            key.keySnapshot.type = KeyType::Absent;
            return;
        }
        key.keySnapshot.ttl = ttl.integer >= 0 ? std::optional(parseTtl(ttl)) : std::nullopt;
        storeValue(key.keySnapshot, value);
    };
    runStep(buildCommands, handleReplies, m_hasFieldExpiry ? &KeyReader::requestFieldTtls : &KeyReader::finish);
}

void KeyReader::requestFieldTtls()
{
    const auto buildCommands = [](const KeyReadState& key) -> QList<Command> {
        const KeySnapshot& keySnapshot = key.keySnapshot;
        if (!key.shouldRead() || keySnapshot.type != KeyType::Hash || keySnapshot.ttl || keySnapshot.members.isEmpty()
            || (key.isSpeculative && !key.fieldSelector && !fieldSuggestsLock(keySnapshot.members.first().name)))
            return {};
        Command command{"HPTTL", keySnapshot.key, "FIELDS", QByteArray::number(keySnapshot.members.size())};
        for (const KeySnapshot::Member& member : keySnapshot.members)
            command << member.name;
        return {command};
    };
    const auto handleReplies = [](KeyReadState& key, std::span<const Reply> replies) {
        constexpr qint64 noExpiry = -1;
        key.response.isFieldExpiryDenied = replies[0].isError("NOPERM");
        for (qsizetype i = 0; i < key.keySnapshot.members.size(); ++i) {
            // A field that was deleted since the read gets a TTL of zero.
            if (const Reply& ttl = replies[0][i]; ttl.type == Reply::Type::Integer && ttl.integer != noExpiry)
                key.keySnapshot.members[i].ttl = std::max(parseTtl(ttl), 0ms);
        }
    };
    runStep(buildCommands, handleReplies, &KeyReader::finish);
}

void KeyReader::finish()
{
    QList<KeyReadResponse> responses;
    responses.reserve(qsizetype(m_keys.size()));
    for (KeyReadState& key : m_keys) {
        KeyReadResult& readResult = responses.emplaceBack(std::move(key.response)).readResult;
        readResult.key = key.keySnapshot.key;
        if (key.readError)
            readResult.state = *key.readError;
        else if (key.keySnapshot.exists())
            readResult.state = std::move(key.keySnapshot);
        else
            readResult.state = KeyAbsent();
    }
    deleteLater();
    m_callback(responses);
}

} // namespace lockscope
