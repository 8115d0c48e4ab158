#include "core/config/ServerSettings.h"

#include "core/base/Tr.h"
#include "core/config/AddressList.h"
#include "core/config/CliLine.h"

namespace lockscope {
namespace {

using SettingRole = SettingName::Role;

bool isTlsOption(SettingRole role)
{
    return role >= SettingRole::TlsBundle && role <= SettingRole::ServerName;
}

/// Returns whether the address of `server` comes from Spring Boot's `url` property.
bool hasSpringUrl(const ServerSettings& server)
{
    return isSpringRedis(server.prefix) && server.getAddressRole() == SettingRole::Urls;
}

/// Spring Boot 3.5 and later take the database only from `url`. `spring.redis` is read only by versions before 3, which
/// take it only from `database`.
bool ignoresDatabaseInUrl(const ServerSettings& server)
{
    return hasSpringUrl(server) && server.prefix == u"spring redis";
}

/// Whether `server` sets Spring Boot's `url` together with `sentinel.nodes` or `cluster.nodes`, which then determine
/// the address.
bool hasSpringUrlWithNodes(const ServerSettings& server)
{
    return isSpringRedis(server.prefix) && server.getAddressRole() < SettingRole::Urls
           && server.hasRole(SettingRole::Urls);
}

/// If the nodes are also listed, Spring Boot 3.5 and later read the credentials and the database from `url`. Versions
/// before 3 read neither.
bool usesUrlCredentialsWithNodes(const ServerSettings& server)
{
    return hasSpringUrlWithNodes(server) && server.prefix != u"spring redis";
}

/// Applies Spring Boot's `url` to `endpoint`, which is one of `sentinel.nodes` or `cluster.nodes`.
void applySpringUrl(const Endpoint& url, const ServerSettings& server, Endpoint& endpoint)
{
    endpoint.tls.isEnabled |= url.tls.isEnabled;
    if (!usesUrlCredentialsWithNodes(server))
        return;
    endpoint.user = url.user;
    endpoint.password = url.password;
    if (server.getAddressRole() == SettingRole::Sentinels && url.hasExplicitDatabase())
        endpoint.setExplicitDatabase(url.database);
}

/// Returns whether another setting of `server` takes precedence over `setting`.
bool isOverridden(const Setting& setting, const ServerSettings& server)
{
    using enum SettingName::Role;
    const SettingRole addressRole = server.getAddressRole();
    switch (setting.role) {
    case Urls:
        return addressRole != Urls && !hasSpringUrlWithNodes(server);
    case Sentinels:
    case ClusterNodes:
    case Host:
        return setting.role != addressRole;
    case Port:
        return addressRole == Sentinels || (addressRole != Host && server.hasRole(Host));
    case SentinelPort:
    case SentinelPassword:
        return !server.hasRole(MasterName) && addressRole != Urls;
    case User:
    case Password:
        return (hasSpringUrl(server) || usesUrlCredentialsWithNodes(server)) && isSpringRedis(setting.prefix);
    case Database:
        return addressRole == ClusterNodes || usesUrlCredentialsWithNodes(server)
               || (hasSpringUrl(server) && !ignoresDatabaseInUrl(server));
    default:
        return false;
    }
}

Result<UrlDefaults> getUrlDefaults(const SettingList& settings, SettingRole addressRole)
{
    UrlDefaults defaults;
    for (const Setting& setting : settings) {
        if (setting.role == SettingRole::MasterName)
            defaults.masterName = setting.value.toUtf8();
        if (setting.role != SettingRole::Port && setting.role != SettingRole::SentinelPort)
            continue;
        defaults.port = setting.value.toUShort();
        if (defaults.port == 0)
            return setting.makeLineError({.message = Tr::tr("The port must be a number from 1 to 65535.")});
    }
    if (addressRole == SettingRole::Sentinels && defaults.masterName.isEmpty())
        return fail(Tr::tr("The text lists Sentinels, but not the master's name. Add it, as sentinel.master."));
    return defaults;
}

Result<QList<Endpoint>> parseAddressSetting(const Setting& setting, IgnoredSettings& ignoredSettings,
                                            const UrlDefaults& defaults)
{
    const auto toList = [](const Endpoint& endpoint) { return QList{endpoint}; };
    const QString& text = setting.value;
    if (setting.syntax == Setting::Syntax::Command)
        return parseCliLine(text, ignoredSettings).transform(toList);
    if (setting.role != SettingRole::Host || text.contains(u','))
        return parseAddressList(text, ignoredSettings, defaults);
    const bool isBareIpv6 = text.count(u':') > 1 && !text.contains(u'[') && !text.contains(u'/');
    return parseUrl(isBareIpv6 ? u'[' + text + u']' : text, ignoredSettings, defaults).transform(toList);
}

/// A value in the URL takes precedence over the surrounding settings.
bool isSetByUrl(const Endpoint& endpoint, SettingRole role)
{
    return (role == SettingRole::User && !endpoint.user.isEmpty())
           || (role == SettingRole::Password && !endpoint.password.isEmpty())
           || (role == SettingRole::Database && endpoint.hasExplicitDatabase())
           || (role == SettingRole::SentinelPassword && endpoint.sentinel.masterName.isEmpty());
}

Result<QList<Endpoint>> buildEndpoints(SettingList settings, const ServerSettings& server, ParsedConnection& connection)
{
    const auto defaults = getUrlDefaults(settings, server.getAddressRole());
    if (!defaults)
        return fail(defaults.error());
    QList<Endpoint> endpoints;
    for (const Setting& setting : std::as_const(settings)) {
        const auto parsedEndpoints = setting.role == server.getAddressRole()
                                         ? parseAddressSetting(setting, connection.ignoredSettings, *defaults)
                                         : QList<Endpoint>();
        if (!parsedEndpoints)
            return setting.makeLineError(parsedEndpoints.error());
        endpoints += *parsedEndpoints;
    }
    if (!defaults->masterName.isEmpty() && !endpoints.isEmpty())
        endpoints = {mergeSentinels(endpoints)};

    // A certificate setting implies TLS unless TLS is set explicitly. This must be determined before the certificate is
    // applied.
    const bool impliesTls =
        !server.hasRole(SettingRole::Tls) && std::ranges::any_of(settings, isTlsOption, &Setting::role);
    for (Endpoint& endpoint : endpoints) {
        endpoint.tls.isEnabled |= impliesTls;
        if (ignoresDatabaseInUrl(server) && endpoint.hasExplicitDatabase()) {
            endpoint.database = 0;
            endpoint.isDatabaseZeroExplicit = false;
            connection.ignoredSettings.names += Tr::tr("the database in the URL");
        }
    }
    std::ranges::stable_sort(settings, {}, &Setting::role);
    for (const Setting& setting : std::as_const(settings)) {
        bool isUsed = setting.role <= SettingRole::MasterName;
        for (qsizetype i = 0; setting.role > SettingRole::MasterName && i < endpoints.size(); ++i) {
            const Result<bool> applyResult =
                isSetByUrl(endpoints.at(i), setting.role)
                    ? false
                    : applySetting(setting.role, setting.value.toUtf8(), endpoints[i], connection.ignoredSettings);
            if (!applyResult)
                return setting.makeLineError(applyResult.error());
            isUsed |= *applyResult;
        }
        if (!setting.name.isEmpty())
            (isUsed ? connection.usedNames : connection.ignoredSettings.names) += setting.name;
    }
    if (const auto urlSetting = std::ranges::find(settings, SettingRole::Urls, &Setting::role);
        urlSetting != settings.end() && hasSpringUrlWithNodes(server)) {
        const Result<Endpoint> url = parseUrl(urlSetting->value, connection.ignoredSettings, {});
        if (!url)
            return urlSetting->makeLineError(url.error());
        for (Endpoint& endpoint : endpoints)
            applySpringUrl(*url, server, endpoint);
    }
    if (!connection.getPlaceholderNames(Placeholder::State::UnresolvedPassword).isEmpty()) {
        for (Endpoint& endpoint : endpoints)
            endpoint.isPasswordMissing |= endpoint.password.isEmpty();
    }
    return endpoints;
}

} // namespace

bool ServerSettings::hasRole(SettingName::Role role) const
{
    return std::ranges::find(settings, role, &Setting::role) != settings.end();
}

bool ServerSettings::hasAddress() const
{
    return getAddressRole() <= SettingRole::Host;
}

SettingName::Role ServerSettings::getAddressRole() const
{
    return std::ranges::min(settings, {}, &Setting::role).role;
}

ParsedConnection ServerSettings::toConnection() const
{
    const Setting& addressSetting = *std::ranges::find(settings, getAddressRole(), &Setting::role);
    ParsedConnection connection{.name = addressSetting.name};
    connection.areSeeds = getAddressRole() == SettingRole::ClusterNodes
                          || addressSetting.name.endsWith("nodeAddresses", Qt::CaseInsensitive)
                          || (isOptionString(addressSetting.value)
                              && std::ranges::count(settings, getAddressRole(), &Setting::role) == 1);
    SettingList effectiveSettings;
    for (const Setting& setting : settings) {
        if (isOverridden(setting, *this)) {
            connection.ignoredSettings.names += setting.name;
        } else if (setting.role < SettingRole::VerifyPeer || setting.placeholders.isEmpty()) {
            effectiveSettings += setting;
            connection.placeholders += setting.placeholders;
        }
    }
    if (connection.getPlaceholderNames(Placeholder::State::Unresolved).isEmpty())
        connection.endpoints = buildEndpoints(effectiveSettings, *this, connection);
    else
        connection.endpoints = fail(connection.describeUnresolvedPlaceholders(Placeholder::State::Unresolved));
    return connection;
}

} // namespace lockscope
