#include "core/locks/release/JournalEntry.h"

#include "core/base/BundledScript.h"
#include "core/base/Bytes.h"
#include "core/base/Csv.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/Leases.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/clients/ClientJson.h"
#include "core/locks/release/LockName.h"

#include <QJsonDocument>

#include <array>
#include <ranges>

namespace lockscope {

namespace {

/// Indexed by KeyType.
constexpr std::array typeNames{"none", "string", "hash", "list", "set", "zset", "other"};

QJsonObject snapshotToJson(const KeySnapshot& snapshot)
{
    QJsonArray members;
    for (const KeySnapshot::Member& member : snapshot.members) {
        QJsonArray memberJson{bytesToStoredJson(member.name), bytesToStoredJson(member.value)};
        if (member.ttl)
            memberJson.append(qint64(member.ttl->count()));
        members.append(memberJson);
    }
    return {{"key", bytesToStoredJson(snapshot.key)},
            {"type", typeNames.at(size_t(snapshot.type))},
            {"ttl_ms", snapshot.ttl ? QJsonValue(qint64(snapshot.ttl->count())) : QJsonValue()},
            {"value", snapshot.type == KeyType::String ? bytesToStoredJson(snapshot.value) : members}};
}

std::optional<Millis> leaseFromJson(const QJsonValue& value)
{
    return value.isDouble() ? std::optional(Millis(value.toInteger())) : std::nullopt;
}

KeySnapshot snapshotFromJson(const QJsonObject& object)
{
    KeySnapshot snapshot{.key = bytesFromJson(object["key"]), .type = KeyType::Other};
    for (size_t i = 0; i < typeNames.size(); ++i) {
        if (object["type"] == typeNames.at(i))
            snapshot.type = KeyType(i);
    }
    snapshot.ttl = leaseFromJson(object["ttl_ms"]);
    if (snapshot.type == KeyType::String)
        snapshot.value = bytesFromJson(object["value"]);
    for (const QJsonValue member : object["value"].toArray())
        snapshot.members +=
            KeySnapshot::Member{bytesFromJson(member[0]), bytesFromJson(member[1]), leaseFromJson(member[2])};
    return snapshot;
}

bool containsOwner(const KeySnapshot& snapshot, const QByteArray& owner)
{
    return (snapshot.type == KeyType::String && snapshot.value == owner)
           || std::ranges::any_of(snapshot.members, [&](const auto& member) {
                  return member.name.startsWith(owner) || member.value == owner;
              });
}

QByteArray formatLeaseArgument(std::optional<Millis> lease)
{
    return QByteArray::number(lease ? std::max<qint64>(1, lease->count()) : 0);
}

ScriptCall buildKeyRestoreCall(const KeySnapshot& snapshot)
{
    QByteArrayList argv{typeNames.at(size_t(snapshot.type)), formatLeaseArgument(snapshot.ttl)};
    if (snapshot.type == KeyType::String)
        argv += snapshot.value;
    for (const auto& [name, value, ttl] : snapshot.members) {
        if (snapshot.type == KeyType::SortedSet)
            argv += value;
        argv += name;
        if (snapshot.type == KeyType::Hash)
            argv += {value, formatLeaseArgument(ttl)};
    }
    return {loadBundledScript("release/restore"), {snapshot.key}, argv};
}

} // namespace

QString JournalEntry::formatLock() const
{
    const auto databases =
        previousStates | std::views::transform(&PreviousState::database) | std::ranges::to<QList<int>>();
    return formatLockName(key, databases);
}

QString JournalEntry::formatNode(qsizetype index) const
{
    return formatNodeName(outcomes.at(index).address, previousStates.value(index).database);
}

QString JournalEntry::formatOutcome() const
{
    QString title = getOutcomeTitle(getOverallOutcome(outcomes), remedy.kind);
    const auto successCount = std::ranges::count(outcomes, WriteOutcome::Done, &NodeOutcome::outcome);
    if (successCount > 0 && getOverallOutcome(outcomes) != WriteOutcome::Done) {
        const QString partialSummary = Tr::tr("%1 on %2 of %3 nodes")
                                           .arg(getOutcomeTitle(WriteOutcome::Done, remedy.kind))
                                           .arg(successCount)
                                           .arg(outcomes.size());
        title = Tr::tr("%1; elsewhere: %2").arg(partialSummary, title);
    }
    return hasReappeared ? Tr::tr("%1, then reappeared").arg(title) : title;
}

bool isEntryForLock(const JournalEntry& entry, const Lock& lock)
{
    const auto matchesPreviousNode = [&entry](const NodeLockState& nodeLock) {
        return std::ranges::any_of(entry.previousStates, [&nodeLock](const JournalEntry::PreviousState& node) {
            return node.database == nodeLock.database
                   && (node.address == nodeLock.address || node.peerAddresses.contains(nodeLock.address));
        });
    };
    return entry.key == lock.id.key && std::ranges::any_of(lock.nodeLocks, matchesPreviousNode);
}

QJsonObject intentToJson(const JournalEntry& entry)
{
    QJsonArray previousStates;
    for (const JournalEntry::PreviousState& node : entry.previousStates) {
        QJsonArray keys;
        std::ranges::transform(node.keys, std::back_inserter(keys), snapshotToJson);
        previousStates.append(QJsonObject{{"address", node.address},
                                          {"database", node.database},
                                          {"known", node.isKnown},
                                          {"keys", keys},
                                          {"peers", QJsonArray::fromStringList(node.peerAddresses)}});
    }
    QJsonObject object{{"id", entry.id},
                       {"time", entry.time.toString(Qt::ISODateWithMs)},
                       {"user", entry.user},
                       {"connection", entry.connectionName},
                       {"action", getStableId(entry.remedy.kind)},
                       {"key", bytesToStoredJson(entry.key)},
                       {"format", QString::fromLatin1(entry.format)},
                       {"owner", bytesToStoredJson(entry.remedy.owner)},
                       {"owner_label", entry.ownerLabel},
                       {"note", entry.note},
                       {"former", previousStates}};
    if (!entry.clients.isEmpty())
        object["clients"] = clientsToJson(entry.clients);
    if (entry.remedy.kind == Remedy::Kind::SetExpiry)
        object["expiry_ms"] = qint64(entry.remedy.expiry.count());
    return object;
}

std::optional<JournalEntry> intentFromJson(const QJsonObject& object)
{
    const std::optional<Remedy::Kind> kind = remedyKindFromId(object["action"].toString());
    if (!kind)
        return std::nullopt;
    JournalEntry entry{.id = object["id"].toString(),
                       .time = QDateTime::fromString(object["time"].toString(), Qt::ISODateWithMs),
                       .user = object["user"].toString(),
                       .connectionName = object["connection"].toString(),
                       .key = bytesFromJson(object["key"]),
                       .format = object["format"].toString().toLatin1(),
                       .remedy = {*kind, bytesFromJson(object["owner"]), Millis(object["expiry_ms"].toInteger())},
                       .ownerLabel = object["owner_label"].toString(),
                       .clients = clientsFromJson(object["clients"].toArray()),
                       .note = object["note"].toString()};
    for (const QJsonValue node : object["former"].toArray()) {
        JournalEntry::PreviousState previousState{node["address"].toString(), node["database"].toInt(),
                                                  node["known"].toBool()};
        for (const QJsonValue key : node["keys"].toArray())
            previousState.keys += snapshotFromJson(key.toObject());
        for (const QJsonValue peer : node["peers"].toArray())
            previousState.peerAddresses += peer.toString();
        entry.previousStates += previousState;
    }
    return entry;
}

QJsonObject outcomeToJson(const JournalEntry& entry)
{
    QJsonArray nodes;
    for (const NodeOutcome& node : entry.outcomes)
        nodes.append(toJson(node, entry.remedy.kind));
    return {{"id", entry.id},
            {"outcome", getStableId(getOverallOutcome(entry.outcomes), entry.remedy.kind)},
            {"nodes", nodes},
            {"came_back", entry.hasReappeared}};
}

void applyOutcomeJson(JournalEntry& entry, const QJsonObject& object)
{
    entry.outcomes.clear();
    for (const QJsonValue node : object["nodes"].toArray())
        entry.outcomes += nodeOutcomeFromJson(node.toObject(), entry.remedy.kind);
    entry.hasReappeared = object["came_back"].toBool();
}

std::optional<ScriptCall> buildRestoreCall(const JournalEntry& entry)
{
    if (entry.remedy.kind != Remedy::Kind::Release && entry.remedy.kind != Remedy::Kind::SetExpiry)
        return std::nullopt;
    if (const Format* format = findFormat(entry.format); format && format->isEmbeddedInData())
        return std::nullopt; // Only part of the key was read.
    for (const JournalEntry::PreviousState& node : entry.previousStates) {
        for (const KeySnapshot& snapshot : node.keys) {
            if (containsOwner(snapshot, entry.remedy.owner))
                return buildKeyRestoreCall(snapshot);
        }
    }
    return std::nullopt;
}

QString describeKeySnapshot(const KeySnapshot& snapshot, qsizetype maxLength)
{
    const std::optional<Millis> ttl = computeLease(snapshot);
    const QString leaseDescription = ttl ? Tr::tr("%1 left").arg(formatDuration(*ttl)) : Tr::tr("no expiry");
    return QStringLiteral("%1 (%2, %3): %4")
        .arg(toDisplayText(snapshot.key), QLatin1String(typeNames.at(size_t(snapshot.type))), leaseDescription,
             formatStoredValue(snapshot, maxLength));
}

QJsonArray journalToJson(const QList<JournalEntry>& entries)
{
    QJsonArray array;
    for (const JournalEntry& entry : entries) {
        QJsonObject object = intentToJson(entry);
        const QJsonObject outcome = outcomeToJson(entry);
        for (auto it = outcome.begin(); it != outcome.end(); ++it)
            object.insert(it.key(), it.value());
        array.append(SecretMask(entry.format, entry.key)(QJsonValue(object)));
    }
    return array;
}

QByteArray exportJournalJson(const QList<JournalEntry>& entries)
{
    return QJsonDocument(journalToJson(entries)).toJson();
}

QByteArray exportJournalCsv(const QList<JournalEntry>& entries)
{
    QList<QStringList> rows{{"time", "user", "connection", "action", "key", "format", "owner", "outcome", "came_back",
                             "nodes", "note", "client"}};
    for (const JournalEntry& entry : entries) {
        const Remedy::Kind kind = entry.remedy.kind;
        QStringList nodes;
        for (qsizetype i = 0; i < entry.outcomes.size(); ++i)
            nodes += entry.formatNode(i) + u' ' + getStableId(entry.outcomes.at(i).outcome, kind);
        rows += QStringList{entry.time.toString(Qt::ISODateWithMs),
                            entry.user,
                            entry.connectionName,
                            getStableId(kind),
                            toDisplayText(entry.key),
                            toDisplayText(entry.format),
                            toDisplayText(entry.remedy.owner),
                            getStableId(getOverallOutcome(entry.outcomes), kind),
                            entry.hasReappeared ? "yes" : "no",
                            nodes.join("; "),
                            entry.note,
                            formatClientOrigin(entry.clients)};
        std::ranges::transform(rows.last(), rows.last().begin(), SecretMask(entry.format, entry.key));
    }
    return toCsv(rows);
}

} // namespace lockscope
