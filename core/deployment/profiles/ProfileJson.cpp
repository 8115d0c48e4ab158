#include "core/deployment/profiles/ProfileJson.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"

namespace lockscope {
namespace {

constexpr std::array thresholdFields{
    std::pair{"long_held_ms", &Thresholds::longHeld},         std::pair{"count_rising_ms", &Thresholds::countRising},
    std::pair{"stalled_queue_ms", &Thresholds::stalledQueue}, std::pair{"replica_lag_ms", &Thresholds::replicaLag},
    std::pair{"settle_ms", &Thresholds::settleTimeout},
};

void readDuration(const QJsonValue& value, Millis& duration)
{
    if (const qint64 milliseconds = value.toInteger(-1);
        milliseconds >= 0 && milliseconds <= std::numeric_limits<int>::max())
        duration = Millis(milliseconds);
}

QJsonObject muteToJson(const MuteRule& mute)
{
    QJsonObject json{{"pattern", bytesToStoredJson(mute.pattern)}, {"finding", QString(mute.findingId)}};
    if (mute.untilEpochMs) {
        json.insert("until_epoch_ms", *mute.untilEpochMs);
        json.insert("owner", bytesToStoredJson(mute.owner));
    }
    return json;
}

MuteRule muteFromJson(const QJsonObject& json)
{
    const QJsonValue untilValue = json["until_epoch_ms"];
    return {bytesFromJson(json["pattern"]), json["finding"].toString().toUtf8(),
            untilValue.isUndefined() ? std::nullopt : std::optional(untilValue.toInteger()),
            bytesFromJson(json["owner"])};
}

QJsonObject searchToJson(const SearchSettings& search)
{
    QJsonArray matchPatterns;
    std::ranges::transform(search.matchPatterns, std::back_inserter(matchPatterns), bytesToStoredJson);
    return {{"match", matchPatterns},
            {"deep", search.isDeep},
            {"all_databases", search.includesAllDatabases},
            {"full_speed", search.isUnthrottled}};
}

SearchSettings searchFromJson(const QJsonValue& json)
{
    SearchSettings search{.isDeep = json["deep"].toBool(),
                          .includesAllDatabases = json["all_databases"].toBool(),
                          .isUnthrottled = json["full_speed"].toBool()};
    for (const QJsonValue glob : json["match"].toArray())
        search.matchPatterns.append(bytesFromJson(glob));
    return search;
}

QJsonObject endpointToJson(const Endpoint& endpoint)
{
    QJsonObject addressMap;
    for (const auto& [announcedAddress, mappedAddress] : getKeyValuePairs(endpoint.addressMap))
        addressMap.insert(announcedAddress, mappedAddress.toString());
    const TlsOptions& tls = endpoint.tls;
    return {{"url", endpoint.toUrl()},
            {"has_password", endpoint.hasPassword()},
            {"connect_timeout_ms", qint64(endpoint.connectTimeout.count())},
            {"reply_timeout_ms", qint64(endpoint.replyTimeout.count())},
            {"ssh", endpoint.sshHost},
            {"tls", QJsonObject{{"verify", tls.shouldVerifyPeer},
                                {"cacert", tls.caFile},
                                {"cert", tls.certificateFile},
                                {"key", tls.keyFile},
                                {"sni", tls.serverName}}},
            {"address_map", addressMap},
            {"this_node_only", endpoint.isThisNodeOnly}};
}

Result<Endpoint> endpointFromJson(const QJsonObject& json)
{
    auto endpoint = parseUrl(json["url"].toString());
    if (!endpoint)
        return endpoint;
    endpoint->isPasswordMissing = json["has_password"].toBool();
    readDuration(json["connect_timeout_ms"], endpoint->connectTimeout);
    readDuration(json["reply_timeout_ms"], endpoint->replyTimeout);
    endpoint->sshHost = json["ssh"].toString();
    const QJsonValue tls = json["tls"];
    endpoint->tls = {.isEnabled = endpoint->tls.isEnabled,
                     .shouldVerifyPeer = tls["verify"].toBool(true),
                     .caFile = tls["cacert"].toString(),
                     .certificateFile = tls["cert"].toString(),
                     .keyFile = tls["key"].toString(),
                     .serverName = tls["sni"].toString()};
    endpoint->isThisNodeOnly = json["this_node_only"].toBool();
    const QJsonObject addressMap = json["address_map"].toObject();
    for (const QString& announcedAddress : addressMap.keys()) {
        const auto mappedAddress = parseAddress(addressMap[announcedAddress].toString());
        if (!mappedAddress)
            return fail(mappedAddress.error());
        endpoint->addressMap.insert(announcedAddress, *mappedAddress);
    }
    return endpoint;
}

} // namespace

QJsonObject profileToJson(const Profile& profile)
{
    QJsonArray endpoints;
    for (const Endpoint& endpoint : profile.endpoints)
        endpoints.append(endpointToJson(endpoint));
    QJsonArray locks;
    for (const LockRules::Rule& rule : profile.rules.locks)
        locks.append(QJsonObject{{"pattern", bytesToStoredJson(rule.pattern)}, {"format", QString(rule.format)}});
    QJsonArray notLocks;
    for (const QByteArray& pattern : profile.rules.excludedPatterns)
        notLocks.append(bytesToStoredJson(pattern));
    QJsonObject thresholds;
    for (const auto& [name, field] : thresholdFields)
        thresholds.insert(name, qint64((profile.thresholds.*field).count()));

    QJsonArray mutes;
    std::ranges::transform(profile.thresholds.mutes, std::back_inserter(mutes), muteToJson);
    const QJsonObject recording{{"on", profile.isRecorded},
                                {"keep_bytes", profile.retention.maxBytes},
                                {"keep_ms", qint64(profile.retention.maxAge.count())}};
    return {{"name", profile.name},
            {"colour", profile.color},
            {"production", profile.isProduction},
            {"redlock", profile.isRedlock},
            {"endpoints", endpoints},
            {"locks", locks},
            {"not_locks", notLocks},
            {"thresholds", thresholds},
            {"no_trace", profile.isTraceForbidden},
            {"mutes", mutes},
            {"search", searchToJson(profile.search)},
            {"recording", recording}};
}

Result<Profile> profileFromJson(const QJsonObject& json)
{
    // A corrupt "production" field must not be read as false.
    if (!json["name"].isString() || !json["production"].isBool() || json["endpoints"].toArray().isEmpty())
        return fail(Tr::tr("A connection's \"name\", \"endpoints\" or \"production\" field is missing or invalid."));
    Profile profile{.name = json["name"].toString(),
                    .isRedlock = json["redlock"].toBool(),
                    .isProduction = json["production"].toBool(),
                    .isTraceForbidden = json["no_trace"].toBool(!json["no_trace"].isUndefined()),
                    .search = searchFromJson(json["search"]),
                    .color = json["colour"].toString()};
    for (const auto& entry : json["endpoints"].toArray()) {
        const auto endpoint = endpointFromJson(entry.toObject());
        if (!endpoint)
            return fail(endpoint.error());
        profile.endpoints.append(*endpoint);
    }
    for (const auto& entry : json["locks"].toArray()) {
        const QJsonObject rule = entry.toObject();
        profile.rules.locks.append({bytesFromJson(rule["pattern"]), rule["format"].toString().toUtf8()});
    }
    for (const auto& pattern : json["not_locks"].toArray())
        profile.rules.excludedPatterns.append(bytesFromJson(pattern));
    for (const auto& [name, field] : thresholdFields)
        readDuration(json["thresholds"][name], profile.thresholds.*field);
    for (const auto& mute : json["mutes"].toArray())
        profile.thresholds.mutes += muteFromJson(mute.toObject());
    const QJsonValue recording = json["recording"];
    profile.isRecorded = recording["on"].toBool();
    if (recording["keep_bytes"].toInteger() > 0 && recording["keep_ms"].toInteger() > 0)
        profile.retention = {recording["keep_bytes"].toInteger(), Millis(recording["keep_ms"].toInteger())};
    return profile;
}

} // namespace lockscope
