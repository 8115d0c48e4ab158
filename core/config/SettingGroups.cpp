#include "core/config/SettingGroups.h"

#include "core/config/AddressList.h"
#include "core/config/ServerSettings.h"

#include <QRegularExpression>
#include <QSet>

namespace lockscope {
namespace {

bool isUnset(const Setting& setting)
{
    const bool isPasswordUnresolved =
        std::ranges::count(setting.placeholders, Placeholder::State::UnresolvedPassword, &Placeholder::state) > 0;
    return (setting.value.isEmpty() && !isPasswordUnresolved) || setting.value == "null";
}

bool isPlainAddress(const Setting& setting)
{
    static const QRegularExpression addressPattern(
        R"(\A(?:(?:[^\s/]*@)?[\w.-]+:\d+(?:/\d+)?(?:[, ]+|\z))++\z|\Aunix://)");
    static const QRegularExpression secretNamePattern("pass|pwd|secret|token|key|auth",
                                                      QRegularExpression::CaseInsensitiveOption);
    return setting.value.contains(addressPattern) && !setting.name.contains(secretNamePattern);
}

QList<ServerSettings> groupByServer(const SettingList& settings)
{
    using enum SettingName::Role;
    static const QRegularExpression ioredisNamePattern(R"((?:\A| )(?:name|master)\z)");
    QSet<QString> prefixesWithSentinels;
    QSet<QString> prefixesWithoutSentinels;
    for (const Setting& setting : settings) {
        if (setting.role == Sentinels)
            (isUnset(setting) ? prefixesWithoutSentinels : prefixesWithSentinels) += setting.prefix;
    }

    QList<ServerSettings> servers;
    QHash<QString, qsizetype> serverIndexByPrefix;
    const Setting* previousSetting = nullptr;
    for (const Setting& originalSetting : settings) {
        Setting setting = originalSetting;
        // With the same prefix as a Sentinel list, a plain `name` setting is the master name.
        if (const QString prefix = QString(setting.prefix).remove(ioredisNamePattern);
            setting.role == Unknown && prefix != setting.prefix && prefixesWithSentinels.contains(prefix)) {
            setting.role = MasterName;
            setting.prefix = prefix;
        }
        if (setting.role == Unknown || isUnset(setting)
            || (setting.role == MasterName && prefixesWithoutSentinels.contains(setting.prefix)))
            continue;
        const bool isListContinuation = setting.isAddressList() && previousSetting
                                        && previousSetting->role == setting.role
                                        && previousSetting->prefix == setting.prefix;
        if (!serverIndexByPrefix.contains(setting.prefix)
            || (servers.at(serverIndexByPrefix[setting.prefix]).hasRole(setting.role) && !isListContinuation)) {
            serverIndexByPrefix[setting.prefix] = servers.size();
            servers += ServerSettings{setting.prefix};
        }
        servers[serverIndexByPrefix[setting.prefix]].settings += setting;
        previousSetting = &originalSetting;
    }
    return servers;
}

enum class RedisLikelihood { OtherProgram, Possible, Redis };

/// A complete configuration file also contains the hosts and passwords of other programs.
RedisLikelihood getRedisLikelihood(const ServerSettings& server, bool isUrlList)
{
    static const QRegularExpression neutralPrefixPattern(
        R"(\A(?:(?:cache|locks?|primary|secondary|configuration|connection|strings|public|private|default|node|nodes|)"
        R"(servers|production|prod|development|dev|staging|test|\d+)(?: |\z))*\z)");
    static const QRegularExpression replicaPattern(R"(\b(?:slaves?|replicas?|reader)\z)");
    static const QRegularExpression redisPortPattern(R"((?:\A|:)(?:6379|6380|26379)\b)");
    static const QRegularExpression redissonPattern("servers? ?config .*address");
    const auto indicatesRedis = [&server](const Setting& setting) {
        const bool isAddressRole = setting.role <= SettingName::Role::Port;
        const auto hasRedisName = [](const Placeholder& candidate) {
            return isRedisName(normalizeSettingName(candidate.name));
        };
        return isAddressRole
               && (setting.name.isEmpty() || setting.hasRedisValue() || setting.role == SettingName::Role::Sentinels
                   || std::ranges::any_of(setting.placeholders, hasRedisName)
                   || (setting.value.contains(redisPortPattern) && !server.prefix.contains("exporter"))
                   || normalizeSettingName(setting.name).contains(redissonPattern));
    };
    if (isRedisName(server.prefix) || std::ranges::any_of(server.settings, indicatesRedis))
        return server.prefix.contains(replicaPattern) && !isUrlList ? RedisLikelihood::Possible
                                                                    : RedisLikelihood::Redis;
    return server.prefix.contains(neutralPrefixPattern) ? RedisLikelihood::Possible : RedisLikelihood::OtherProgram;
}

void inheritSettings(ServerSettings& server, const ServerSettings& source)
{
    const ServerSettings originalServer = server;
    for (const Setting& setting : source.settings) {
        if (!originalServer.hasRole(setting.role))
            server.settings += setting;
    }
}

bool isUnderPrefix(const QString& prefix, const QString& outerPrefix)
{
    return outerPrefix.isEmpty() || prefix == outerPrefix || prefix.startsWith(outerPrefix + u' ');
}

/// Applies settings without an address, such as `REDISCLI_AUTH` before a URL, to the servers that they unambiguously
/// belong to.
void distributeSettings(QList<ServerSettings>& servers, const ServerSettings& addresslessGroup, bool isPlainText)
{
    const bool isGlobal = addresslessGroup.prefix == "redis" || addresslessGroup.prefix == "rediscli"
                          || (addresslessGroup.prefix.isEmpty() && isPlainText);
    const qsizetype serverCount = servers.size();
    for (qsizetype i = 0; i < serverCount; ++i) {
        ServerSettings& server = servers[i];
        if (addresslessGroup.prefix
            == server.prefix) { // The setting is repeated, and the later value takes precedence.
            server.settings.removeIf(
                [&](const Setting& candidate) { return serverCount == 1 && addresslessGroup.hasRole(candidate.role); });
            if (serverCount == 1)
                inheritSettings(server, addresslessGroup);
        } else if ((isGlobal && serverCount == 1)
                   || (isRedisName(addresslessGroup.prefix) && isUnderPrefix(server.prefix, addresslessGroup.prefix))) {
            inheritSettings(server, addresslessGroup);
        } else if (isRedisName(server.prefix) && isUnderPrefix(addresslessGroup.prefix, server.prefix)
                   && addresslessGroup.settings.size() == 1
                   && addresslessGroup.hasRole(
                       SettingName::Role::Database)) { // `REDIS_CACHE_DB` is another database on `REDIS_HOST`.
            ServerSettings databaseServer = addresslessGroup;
            inheritSettings(databaseServer, server);
            servers += databaseServer;
        }
    }
}

ParsedConnection buildConnection(const ServerSettings& server, const SettingList& settings)
{
    ParsedConnection connection = server.toConnection();
    if (server.settings.first().role == SettingName::Role::Database
        && server.settings.first().prefix != server.settings.last().prefix)
        connection.name = server.settings.first().name;
    QSet<QString> usedNames;
    for (const Setting& setting : server.settings)
        usedNames += setting.name;
    for (const Setting& setting : settings) {
        // A line of Base64 parses as a name without a value.
        if (usedNames.contains(setting.name) || setting.name.isEmpty() || isUnset(setting) || setting.value == "=")
            continue;
        if (isUnderPrefix(setting.prefix, server.prefix))
            connection.ignoredSettings.names += setting.name;
        else
            ++connection.unrelatedCount;
    }
    return connection;
}

} // namespace

bool isListOfUrls(const SettingList& settings)
{
    return std::ranges::all_of(settings, [](const Setting& candidate) {
        return candidate.role == SettingName::Role::Urls || isUnset(candidate);
    });
}

QList<ParsedConnection> groupIntoConnections(const SettingList& settings, bool isLenient)
{
    static const QRegularExpression letterPattern(R"(\p{L})");
    if (isLenient && !settings.isEmpty() && std::ranges::all_of(settings, isPlainAddress)) {
        SettingList unnamedSettings;
        for (const Setting& setting : settings)
            unnamedSettings +=
                Setting{.value = setting.value, .lineNumber = setting.lineNumber, .role = SettingName::Role::Urls};
        return groupIntoConnections(unnamedSettings, false);
    }
    const bool isUrlList = isListOfUrls(settings);
    QList<ServerSettings> servers = groupByServer(settings);
    QList<ServerSettings> addresslessGroups;
    RedisLikelihood bestLikelihood = RedisLikelihood::Possible;
    bool hasOtherProgramHost = false;
    for (ServerSettings& server : servers) {
        if (isLenient && !server.hasAddress() && isSpringRedis(server.prefix)) {
            server.settings += Setting{.value = "localhost",
                                       .role = SettingName::Role::Host,
                                       .prefix = server.prefix,
                                       .placeholders = {{"host", Placeholder::State::Defaulted}}};
        }
        if (!server.hasAddress()) {
            addresslessGroups += server;
            continue;
        }
        const RedisLikelihood likelihood = getRedisLikelihood(server, isUrlList);
        bestLikelihood = std::max(bestLikelihood, likelihood);
        hasOtherProgramHost |= likelihood == RedisLikelihood::OtherProgram;
    }
    servers.removeIf([&](const ServerSettings& candidate) {
        return !candidate.hasAddress() || getRedisLikelihood(candidate, isUrlList) < bestLikelihood;
    });
    // If hosts of other programs are present, an unprefixed `HOST` is the application's own host.
    if (hasOtherProgramHost && bestLikelihood == RedisLikelihood::Possible)
        servers.removeIf([](const ServerSettings& candidate) { return candidate.prefix.isEmpty(); });
    if (servers.size() > maxUrls)
        return {{.endpoints = fail(getTooManyUrlsMessage())}};

    // If setting names are prefixed by program, an unprefixed `PASSWORD` may belong to any program.
    const bool isPlainText = std::ranges::all_of(settings, [](const Setting& candidate) {
        return candidate.prefix.isEmpty()
               || (candidate.syntax != Setting::Syntax::Shell && !candidate.name.contains(u'.'));
    });
    for (qsizetype i = 0; i < addresslessGroups.size() && servers.size() <= maxUrls; ++i)
        distributeSettings(servers, addresslessGroups.at(i), isPlainText);

    // Servers that no setting name distinguishes form one connection, like a list of URLs.
    QList<ParsedConnection> connections;
    std::optional<qsizetype> unnamedIndex;
    for (const ServerSettings& server : std::as_const(servers)) {
        const ParsedConnection connection = buildConnection(server, settings);
        if (!server.prefix.contains(letterPattern) && unnamedIndex) {
            connections[*unnamedIndex] = mergeConnections({connections.at(*unnamedIndex), connection});
            continue;
        }
        if (!server.prefix.contains(letterPattern))
            unnamedIndex = connections.size();
        connections += connection;
    }
    return connections;
}

ParsedConnection mergeConnections(const QList<ParsedConnection>& connections)
{
    ParsedConnection merged;
    for (const ParsedConnection& candidate : connections) {
        if (merged.endpoints)
            merged.endpoints = candidate.endpoints.transform(
                [&merged](const QList<Endpoint>& endpoints) { return *merged.endpoints + endpoints; });
        merged.usedNames += candidate.usedNames;
        merged.ignoredSettings.names += candidate.ignoredSettings.names;
        merged.ignoredSettings.isTlsSkipVerifyIgnored |= candidate.ignoredSettings.isTlsSkipVerifyIgnored;
        merged.placeholders += candidate.placeholders;
    }
    const QSet<QString> usedNames(merged.usedNames.begin(), merged.usedNames.end());
    merged.ignoredSettings.names.removeIf([&usedNames](const QString& name) { return usedNames.contains(name); });
    return merged;
}

} // namespace lockscope
