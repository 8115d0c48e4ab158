#include "core/locks/report/Reports.h"

#include "core/base/Bytes.h"
#include "core/base/Csv.h"
#include "core/base/Language.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockFilter.h"
#include "core/locks/inspect/clients/ClientJson.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/RecordMask.h"
#include "core/locks/report/SearchSummary.h"
#include "core/locks/report/UndecidedLocks.h"

#include <QJsonDocument>
#include <QStringBuilder>

#include <array>

namespace lockscope {
namespace {

QJsonValue toJsonOrNull(std::optional<qint64> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

std::optional<qint64> toMilliseconds(std::optional<Millis> duration)
{
    return duration ? std::optional<qint64>(duration->count()) : std::nullopt;
}

QJsonArray findingsToJson(const QList<Finding>& findings)
{
    QJsonArray array;
    for (const Finding& finding : findings) {
        QJsonObject json;
        addFinding(json, finding);
        array += json;
    }
    return array;
}

QList<Finding> buildNodeFindings(const NodeStatus& node, const LockSource& source)
{
    QList<Finding> findings = buildFindings(node);
    for (Finding& finding : findings)
        finding.muteState = getServerMuteState(finding.id, node.address, source.getStore().thresholds().mutes);
    return findings;
}

QJsonObject nodeToJson(const NodeStatus& node, const LockSource& source)
{
    constexpr std::array stateNames{"unreachable", "ok", "unreachable", "denied", "unrecorded"};
    constexpr std::array coverageNames{"", "names", "match", "all"};
    QJsonArray otherDatabases;
    std::ranges::copy(node.otherDatabases.value_or(QList<int>()), std::back_inserter(otherDatabases));
    QJsonObject json{
        {"address", node.address},
        {"database", node.database},
        {"role", node.isReplica || node.deniedFeatures.testFlag(NodeState::Writing) ? "replica" : "master"},
        {"state", stateNames.at(size_t(node.health))},
        {"coverage", node.coverage == Coverage::None ? QJsonValue() : coverageNames.at(size_t(node.coverage))},
        {"hashes_examined", node.hashesListedAt.has_value()},
        {"as_of", node.listedAt ? node.listedAt->toDateTime().toString(Qt::ISODateWithMs) : QJsonValue()},
        {"other_databases", node.otherDatabases ? otherDatabases : QJsonValue()},
        {"limitations", QJsonArray::fromStringList(listNodeLimitations(node))},
        {"findings", findingsToJson(buildNodeFindings(node, source))},
    };
    if (node.health != NodeStatus::Health::Ok)
        json.insert("error", node.isDown() ? node.error : node.address + ": still connecting");
    return json;
}

QJsonArray holdersToJson(const QList<Holder>& holders)
{
    QJsonArray array;
    for (const Holder& holder : holders)
        array += QJsonObject{{"count", toJsonOrNull(holder.count)}, {"owner", bytesToJson(holder.owner)}};
    return array;
}

QJsonArray participantsToJson(const QList<Participant>& participants)
{
    QJsonArray array;
    for (const Participant& participant : participants)
        array +=
            QJsonObject{{"owner", bytesToJson(participant.owner)}, {"clients", clientsToJson(participant.clients)}};
    return array;
}

QJsonArray copiesToJson(const QList<NodeLockState>& copies)
{
    constexpr std::array stateNames{"unknown", "free", "held"};
    QJsonArray array;
    for (const NodeLockState& nodeLock : copies) {
        const bool hasOnlyWaiters = nodeLock.state == NodeLockState::State::Held && nodeLock.lock->holders.isEmpty();
        QJsonObject json{
            {"address", nodeLock.address},
            {"state", stateNames.at(size_t(hasOnlyWaiters ? NodeLockState::State::Free : nodeLock.state))}};
        if (nodeLock.state == NodeLockState::State::Free && nodeLock.snapshot.mainKey.exists())
            json.insert("occupied", true);
        array += json;
    }
    return array;
}

QJsonObject lockRecordToJson(const LockRecord& record, Instant currentTime)
{
    const LockState& state = record.getState();
    QJsonObject json{{"confidence", record.isCertain() ? "sure" : "possible"},
                     {"database", record.lock.getDatabase()},
                     {"findings", record.findings.isEmpty() ? QJsonArray() : findingsToJson(buildFindings(record))},
                     {"format", QString::fromUtf8(state.format)},
                     {"holders", record.goneAt ? QJsonArray() : holdersToJson(state.holders)},
                     {"key", bytesToJson(record.lock.id.key)},
                     {"libraries", QJsonArray::fromStringList(getLockLibraries(record))},
                     {"nodes", copiesToJson(record.lock.nodeLocks)},
                     {"ttl_ms", toJsonOrNull(toMilliseconds(record.computeTtlAt(currentTime)))},
                     {"waiters", toJsonOrNull(state.waiterCount)}};
    if (const auto& participants = record.lock.participants)
        json.insert("traced", QJsonObject{{"holders", participantsToJson(participants->holders)},
                                          {"waiters", participantsToJson(participants->waiters)}});
    if (const FindingExemption exemption = record.lock.getExemption();
        exemption == FindingExemption::RateLimit || exemption == FindingExemption::JobFound)
        json.insert("not_stuck", exemption == FindingExemption::RateLimit ? "rate-limit" : "job");
    if (hasUnknownAge(record))
        json.insert("age_unknown", true);
    if (state.isUnverified)
        json.insert("in_doubt", true);
    if (record.lock.isStale())
        json.insert("stale", true);
    if (!record.goneAt && record.lock.getLeadingNode().isWaiterCountPartial)
        json.insert("waiters_at_least", true);
    return json;
}

QStringList listLockAddresses(const Lock& lock)
{
    const bool isHeld = std::ranges::count(lock.nodeLocks, NodeLockState::State::Held, &NodeLockState::state) > 0;
    QStringList addresses;
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        if (isHeld ? nodeLock.state == NodeLockState::State::Held : !nodeLock.address.isEmpty())
            addresses += nodeLock.address;
    }
    return addresses;
}

} // namespace

QList<RecordPtr> listHeldLocks(const LockSource& source, bool includesPossible)
{
    std::vector<std::tuple<bool, int, std::string_view, int, const RecordPtr*>> sortEntries;
    for (const RecordPtr& record : source.getStore().records()) {
        const LockId& id = record->lock.id;
        if (!record->goneAt
            && (includesPossible || record->isCertain()
                || matchesLiteralGlob(source.getSearch().matchPatterns, id.key)))
            sortEntries.emplace_back(!record->isCertain(), computeUrgencyRank(*record),
                                     std::string_view(id.key.constData(), id.key.size()), id.keyspace, &record);
    }
    std::ranges::sort(sortEntries);
    QList<RecordPtr> records;
    for (const auto& sortEntry : sortEntries)
        records += *std::get<const RecordPtr*>(sortEntry);
    return records;
}

QList<std::pair<QString, Finding>> listServerFindings(const LockSource& source)
{
    QList<std::pair<QString, Finding>> findings;
    QSet<QString> visitedAddresses;
    for (const NodeStatus& node : source.getNodeStatuses()) {
        for (const Finding& finding :
             visitedAddresses.contains(node.address) ? QList<Finding>() : buildNodeFindings(node, source))
            findings.append({node.address, finding});
        visitedAddresses += node.address;
    }
    return findings;
}

QList<std::pair<QString, Finding>> ServerFindingTracker::collectNewFindings(const Observation& observation,
                                                                            const LockSource& source)
{
    const auto* state = std::get_if<NodeState>(&observation.payload);
    if (!source.inspectionState().isReady()
        || (!state && !std::holds_alternative<InitialScanProgress>(observation.payload)))
        return {};
    if (state && state->health == NodeState::Health::Ok && buildFindings(*state).isEmpty())
        m_reportedAddresses.remove(observation.source.address);
    QList<std::pair<QString, Finding>> newFindings = listServerFindings(source);
    newFindings.removeIf([this](const auto& entry) { return m_reportedAddresses.contains(entry.first); });
    for (const auto& [address, finding] : std::as_const(newFindings))
        m_reportedAddresses += address;
    return newFindings;
}

void writeLocksJson(const LockSource& source, const QList<RecordPtr>& records,
                    const std::function<void(const QByteArray&)>& writeChunk, RedactionMode redactionMode)
{
    const TranslationBlocker translationBlocker;
    QJsonArray nodes;
    for (const NodeStatus& node : source.getNodeStatuses())
        nodes += nodeToJson(node, source);
    QJsonObject header{{"complete", source.isComplete()},
                       {"nodes", nodes},
                       {"problems", QJsonArray::fromStringList(source.getWarnings())},
                       {"summary", buildSearchSummary(source).formatLine()}};
    if (!source.isLive())
        header.insert("recorded_at", formatIsoTime(source.getCurrentTime().epochMs));
    constexpr qsizetype chunkSize = 60'000;
    QByteArray json = QJsonDocument(header).toJson(QJsonDocument::Compact).chopped(1) + R"(,"locks":[)";
    const Instant currentTime = source.getCurrentTime().monotonic;
    for (const char* separator = ""; const RecordPtr& record : records) {
        const QByteArray lockJson =
            QJsonDocument(lockRecordToJson(*record, currentTime)).toJson(QJsonDocument::Compact);
        json += std::exchange(separator, ",");
        json += redactionMode == RedactionMode::Redacted ? createSecretMask(*record)(lockJson) : lockJson;
        if (json.size() > chunkSize)
            writeChunk(std::exchange(json, {}));
    }
    writeChunk(json + "]}\n");
}

void addFinding(QJsonObject& json, const Finding& finding)
{
    json.insert("id", finding.id);
    json.insert("severity", getSeverityName(finding.severity));
    json.insert("message", finding.formatMessage());
    if (finding.isStale)
        json.insert("stale", true);
    if (finding.muteState != MuteState::None)
        json.insert("muted", true);
    if (finding.muteState == MuteState::Acknowledged)
        json.insert("acknowledged", true);
}

QJsonObject eventToJson(const Event& event, const LockRecord* record)
{
    const TranslationBlocker translationBlocker;
    QJsonObject json{{"event", getEventName(event.kind)},
                     {"time", event.toDateTime().toString(Qt::ISODateWithMs)},
                     {"message", describeEvent(event)}};
    if (event.kind == Event::Kind::NodeDown || event.kind == Event::Kind::NodeUp)
        json.insert("nodes", QJsonArray{QString::fromUtf8(event.lock.key)});
    if (event.kind == Event::Kind::Gap)
        json.insert("duration_ms", qint64(event.duration.count()));
    if (!record)
        return json;

    json.insert("key", bytesToJson(event.lock.key));
    json.insert("database", record->lock.getDatabase());
    json.insert("nodes", QJsonArray::fromStringList(listLockAddresses(record->lock)));
    if (event.hasLeaseInfo()) {
        json.insert("format", QLatin1String(record->getState().format));
        json.insert("holders", holdersToJson(record->getState().holders));
        json.insert("ttl_ms", toJsonOrNull(toMilliseconds(event.ttl)));
    }
    if (event.kind == Event::Kind::Finding) {
        addFinding(json, findRule(event.code)->buildFinding(*record));
    } else if (*event.code != '\0') {
        json.insert("how", event.code);
        json.insert("held_ms", qint64(event.duration.count()));
        json.insert("held_at_least", event.isLowerBound);
    }
    return json;
}

QByteArray locksToCsv(const QList<RecordPtr>& records, Instant currentTime, const QString& recordedAt)
{
    const auto formatNumber = [](std::optional<qint64> value) { return value ? QString::number(*value) : QString(); };
    QList<QStringList> rows{{"key", "state", "format", "confidence", "owners", "count", "ttl_ms", "waiters",
                             "seen_held_ms", "nodes", "findings", "database"}};
    for (const RecordPtr& record : records) {
        QStringList owners;
        for (const Holder& holder : record->getState().holders)
            owners += formatCliArgument(holder.owner);
        QStringList findings;
        for (const FindingRule* rule : record->findings)
            findings += rule->id;
        const History& history = record->history;
        const Millis holdDuration = history.holdPeriod    ? history.holdPeriod->getDuration()
                                    : history.lastHoldEnd ? history.lastHoldEnd->duration
                                                          : 0ms;
        const char* state = record->goneAt           ? "gone"
                            : record->lock.isStale() ? "stale"
                            : owners.isEmpty()       ? "free"
                                                     : "held";
        rows += QStringList{toDisplayText(record->lock.id.key),
                            state,
                            record->getState().format,
                            record->isCertain() ? "sure" : "possible",
                            owners.join(u' '),
                            formatTotalCount(record->getState().holders).value_or(QString()),
                            formatNumber(toMilliseconds(record->computeTtlAt(currentTime))),
                            formatNumber(record->getState().waiterCount),
                            formatNumber(holdDuration.count()),
                            listLockAddresses(record->lock).join(u' '),
                            findings.join(u' '),
                            QString::number(record->lock.getDatabase())};
        std::ranges::transform(rows.last(), rows.last().begin(), createSecretMask(*record));
    }
    for (QStringList& row : std::span(rows.data(), recordedAt.isEmpty() ? 0 : rows.size()))
        row += &row == &rows.first() ? "recorded_at" : recordedAt;
    return toCsv(rows);
}

} // namespace lockscope
