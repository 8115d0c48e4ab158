#include "core/locks/inspect/discovery/KeyPrefilter.h"

#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/discovery/KeyFamily.h"
#include "core/locks/inspect/discovery/KeyReader.h"

namespace lockscope {
namespace {

using Outcome = KeyPrefilter::Outcome;

constexpr qsizetype stringSampleSize = 256;
/// Bounds the retries, because a key may keep changing its type and a server may send arbitrary replies.
constexpr int maxCommandsPerKey = 6;
constexpr qsizetype maxFamilyTypeCount = 10'000;

/// Lists and sets occur only as companions, which are located by name.
bool canBeLock(KeyType type)
{
    return type == KeyType::String || type == KeyType::Hash || type == KeyType::SortedSet;
}

Outcome classifySample(const QByteArray& key, KeyType type, const Reply& sample)
{
    if (type == KeyType::Hash)
        return fieldSuggestsLock(sample.bytes) || hashNameSuggestsLock(key) ? Outcome::Candidate : Outcome::Rejected;
    if (type == KeyType::SortedSet)
        return memberSuggestsLock(sample[0].bytes) ? Outcome::Candidate : Outcome::Rejected;
    const bool isTruncated = sample.type == Reply::Type::Integer || sample.bytes.size() >= stringSampleSize;
    if (stringSuggestsLock(key, sample.bytes, isTruncated))
        return Outcome::Candidate;
    return isBareToken(key, sample.bytes) ? Outcome::BareToken : Outcome::Rejected;
}

/// `memory` is the reply to MEMORY USAGE. An error reply has the integer 0, so it never rejects a key.
bool isTooLargeForLock(const KeyPrefilter::Entry& entry, const Reply& memory)
{
    constexpr qint64 stringOverhead = 160;
    const qint64 size = memory.integer - entry.key.size();
    if (entry.type == KeyType::String)
        return size > stringSampleSize + stringOverhead && !stringSuggestsLock(entry.key, {}, true);
    return size > KeyReader::maxUnnamedCollectionSize && !hashNameSuggestsLock(entry.key);
}

/// Whether `reply`, to the command for `entry`, proves that a full read would be denied. A denied command other than
/// TYPE does not, because the full read uses other commands.
bool isKeyDenied(const KeyPrefilter::Entry& entry, const Reply& reply)
{
    return reply.isError("NOPERM") && (entry.type == KeyType::Absent || reply.bytes.contains("permissions to access"));
}

void markDenied(KeyPrefilter::Entry& entry, const Reply& reply)
{
    entry.outcome = Outcome::Denied;
    entry.deniedError = reply.bytes;
}

} // namespace

KeyPrefilter::KeyPrefilter(Keyspace& keyspace)
    : m_keyspace(keyspace)
{
}

void KeyPrefilter::classifyKeys(const QByteArrayList& keys, Method method,
                                const Callback<Result<QList<Entry>>>& callback)
{
    QList<Entry> entries;
    entries.reserve(keys.size());
    for (const QByteArray& key : keys)
        entries.append({key, method == Method::Sample ? predictType(key) : KeyType::Absent});
    if (method == Method::Sample)
        sampleKeys(std::move(entries), callback);
    else
        readTypes(std::move(entries), method == Method::MetadataIfExpires, callback);
}

KeyType KeyPrefilter::predictType(const QByteArray& key)
{
    const auto family = m_familyTypes.find(qHash(getKeyFamily(key)));
    if (family == m_familyTypes.end())
        return KeyType::Absent;
    const bool isUniform = family->mismatchCount * 100 <= ++family->keyCount;
    return isUniform && canBeLock(family->type) ? family->type : KeyType::Absent;
}

void KeyPrefilter::recordType(const QByteArray& key, KeyType type)
{
    if (m_familyTypes.size() > maxFamilyTypeCount)
        m_familyTypes.clear();
    FamilyType& family = m_familyTypes[qHash(getKeyFamily(key))];
    if (family.type == KeyType::Absent)
        family.type = type;
    family.mismatchCount += family.type != type ? 1 : 0;
}

/// Returns a TYPE command while the type is not known.
Command KeyPrefilter::makeSampleCommand(const Entry& entry) const
{
    static const QByteArray zero = "0";
    static const QByteArray lastByte = QByteArray::number(stringSampleSize - 1);
    switch (entry.type) {
    case KeyType::String:
        if (m_unavailableCommands.contains("GETRANGE"))
            return {entry.isShortString ? QByteArrayLiteral("GET") : QByteArrayLiteral("STRLEN"), entry.key};
        return {QByteArrayLiteral("GETRANGE"), entry.key, zero, lastByte};
    case KeyType::Hash:
        return {QByteArrayLiteral("HRANDFIELD"), entry.key};
    case KeyType::SortedSet:
        return {QByteArrayLiteral("ZRANGE"), entry.key, zero, zero};
    default:
        return {QByteArrayLiteral("TYPE"), entry.key};
    }
}

void KeyPrefilter::sampleKeys(QList<Entry> entries, const Callback<Result<QList<Entry>>>& callback)
{
    QList<KeyedCommand> commands;
    for (Entry& entry : entries) {
        if (entry.outcome)
            continue;
        Command command = makeSampleCommand(entry);
        if (m_unavailableCommands.contains(command.first()) || ++entry.commandCount > maxCommandsPerKey)
            entry.outcome = Outcome::Candidate;
        else
            commands.append({entry.key, std::move(command)});
    }
    if (commands.isEmpty())
        return callback.post(entries);
    emit commandsSent(commands.size());
    const auto onReplies = [this, pendingEntries = std::move(entries), callback](const Result<Replies>& replies) {
        if (!replies)
            return callback(fail(replies.error()));
        emit repliesReceived();
        QList<Entry> updatedEntries = pendingEntries;
        for (qsizetype index = 0; Entry& entry : updatedEntries) {
            if (!entry.outcome)
                applySample(entry, replies->at(index++));
        }
        sampleKeys(std::move(updatedEntries), callback);
    };
    m_keyspace.sendPipeline(commands, {callback.context(), onReplies});
}

void KeyPrefilter::applySample(Entry& entry, const Reply& reply)
{
    if (isKeyDenied(entry, reply)) {
        markDenied(entry, reply);
    } else if (reply.isError("WRONGTYPE")) {
        entry.type = KeyType::Absent;
    } else if (reply.isError()) {
        // GETRANGE and HRANDFIELD are optional. If one is unavailable, the key is retried with a fallback.
        const QByteArray optionalCommand = entry.type == KeyType::String ? "GETRANGE" : "HRANDFIELD";
        if (!reply.bytes.toUpper().contains(optionalCommand))
            entry.outcome = Outcome::Candidate;
        else if (!m_unavailableCommands.contains(optionalCommand))
            m_unavailableCommands += optionalCommand;
    } else if (reply.type == Reply::Type::Integer && reply.integer < stringSampleSize) {
        entry.isShortString = true;
    } else if (entry.type != KeyType::Absent) {
        entry.outcome = classifySample(entry.key, entry.type, reply);
    } else {
        entry.type = parseKeyType(reply.bytes);
        if (entry.type != KeyType::Absent)
            recordType(entry.key, entry.type);
        if (!canBeLock(entry.type))
            entry.outcome = Outcome::Rejected;
    }
}

/// TYPE has its own round trip, so that a denied key costs one command.
void KeyPrefilter::readTypes(QList<Entry> entries, bool needsTtl, const Callback<Result<QList<Entry>>>& callback)
{
    QList<KeyedCommand> commands;
    for (const Entry& entry : std::as_const(entries))
        commands.append({entry.key, {QByteArrayLiteral("TYPE"), entry.key}});
    emit commandsSent(commands.size());
    const auto onReplies = [this, pendingEntries = std::move(entries), needsTtl,
                            callback](const Result<Replies>& replies) {
        if (!replies)
            return callback(fail(replies.error()));
        emit repliesReceived();
        QList<Entry> updatedEntries = pendingEntries;
        for (auto reply = replies->cbegin(); Entry& entry : updatedEntries) {
            const Reply& type = *reply++;
            if (isKeyDenied(entry, type))
                markDenied(entry, type);
            else if (type.isError())
                entry.outcome = Outcome::Candidate;
            else if (entry.type = parseKeyType(type.bytes); !canBeLock(entry.type))
                entry.outcome = Outcome::Rejected;
        }
        readMetadata(std::move(updatedEntries), needsTtl, callback);
    };
    m_keyspace.sendPipeline(commands, {callback.context(), onReplies});
}

void KeyPrefilter::readMetadata(QList<Entry> entries, bool needsTtl, const Callback<Result<QList<Entry>>>& callback)
{
    QList<KeyedCommand> commands;
    for (const Entry& entry : std::as_const(entries)) {
        if (entry.outcome)
            continue;
        commands.append({entry.key, {QByteArrayLiteral("MEMORY"), QByteArrayLiteral("USAGE"), entry.key}});
        if (needsTtl)
            commands.append({entry.key, {QByteArrayLiteral("PTTL"), entry.key}});
    }
    if (commands.isEmpty())
        return callback.post(entries);
    emit commandsSent(commands.size());
    const auto onReplies = [this, pendingEntries = std::move(entries), needsTtl,
                            callback](const Result<Replies>& replies) {
        constexpr qint64 noExpiry = -1;
        if (!replies)
            return callback(fail(replies.error()));
        emit repliesReceived();
        QList<Entry> updatedEntries = pendingEntries;
        for (auto reply = replies->cbegin(); Entry& entry : updatedEntries) {
            if (entry.outcome)
                continue;
            const Reply& memory = *reply++;
            const bool isPersistent = needsTtl && (reply++)->integer == noExpiry;
            if (isTooLargeForLock(entry, memory))
                entry.outcome = Outcome::Rejected;
            else
                entry.outcome = isPersistent ? Outcome::SafeToSample : Outcome::Evictable;
        }
        callback(updatedEntries);
    };
    m_keyspace.sendPipeline(commands, {callback.context(), onReplies});
}

} // namespace lockscope
