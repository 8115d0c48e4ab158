#include "core/redis/Url.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

// QUrl is not used, because it rejects a list of Sentinel hosts and unescaped # ? / @ in passwords.
// Error messages never include the URL, because any part of a malformed URL may be the password.
namespace lockscope {
namespace {

constexpr quint16 defaultSentinelPort = 26379;

struct ClientOption {
    QString name;
    QByteArray value;
    SettingName::Role role;
};

QByteArray decodePercentEncoding(QString text)
{
    static const QRegularExpression unescapedPercentPattern("%(?![0-9A-Fa-f]{2})");
    return QByteArray::fromPercentEncoding(text.replace(unescapedPercentPattern, "%25").toUtf8());
}

ClientOption makeClientOption(const QString& name, const QByteArray& value)
{
    using enum SettingName::Role;
    // These names are too ambiguous to be recognized in a configuration file.
    static const QHash<QString, SettingName::Role> urlOnlyRoles{
        {"servicename", MasterName}, {"service", MasterName}, {"master", MasterName},  {"redis_sentinel", MasterName},
        {"sslhost", ServerName},     {"auth[user]", User},    {"auth[pass]", Password}};
    const SettingName settingName = SettingName::parse(name);
    return {name, value, urlOnlyRoles.value(name.toLower(), settingName.prefix.isEmpty() ? settingName.role : Unknown)};
}

Result<void> applyOptions(QList<ClientOption> options, Endpoint& endpoint, IgnoredSettings& ignoredSettings)
{
    // The TLS switch is applied first, because it determines whether the other TLS options are used.
    std::ranges::stable_partition(
        options, [](const ClientOption& clientOption) { return clientOption.role == SettingName::Role::Tls; });
    for (const ClientOption& option : std::as_const(options)) {
        const Result<bool> isUsed = applySetting(option.role, option.value, endpoint, ignoredSettings);
        if (!isUsed)
            return fail(isUsed.error());
        if (!*isUsed)
            ignoredSettings.names += option.name;
    }
    return {};
}

Result<void> parseQuery(const QString& query, Endpoint& endpoint, IgnoredSettings& ignoredSettings)
{
    static const QRegularExpression syntaxPattern(R"(\A[A-Za-z][\w.\[\]-]{0,63}=)");
    QList<ClientOption> options;
    for (const QString& item : query.split(u'&', Qt::SkipEmptyParts)) {
        if (!syntaxPattern.match(item).hasMatch())
            return fail(
                Tr::tr("After the ?, a URL has options such as db=2, separated by &. In a value, write & as %26."));
        options += makeClientOption(item.section(u'=', 0, 0), decodePercentEncoding(item.section(u'=', 1)));
        // phpredis passes credentials as auth[]=user&auth[]=password.
        if (options.size() > 1 && options.last().name == "auth[]" && options.at(options.size() - 2).name == "auth[]")
            options[options.size() - 2].role = SettingName::Role::User;
    }
    return applyOptions(options, endpoint, ignoredSettings);
}

/// If `endpoint` already has a master name, the path may omit it.
Result<void> parseHostsAndPath(const QString& text, bool isSentinel, quint16 port, Endpoint& endpoint)
{
    QList<Address> addresses;
    for (const QString& host : text.section(u'/', 0, 0).split(u',')) {
        const auto address = parseAddress(host, port != 0 ? port : isSentinel ? defaultSentinelPort : Endpoint().port);
        if (!address)
            return fail(address.error());
        addresses.append(*address);
    }
    endpoint.host = addresses.first().host;
    endpoint.port = addresses.first().port;

    static const QRegularExpression numberPattern(R"(\A\d+\z)");
    QStringList path = text.section(u'/', 1).split(u'/', Qt::SkipEmptyParts);
    if (isSentinel) {
        QByteArray& masterName = endpoint.sentinel.masterName;
        if (!path.isEmpty() && (masterName.isEmpty() || !path.first().contains(numberPattern)))
            masterName = decodePercentEncoding(path.takeFirst());
        endpoint.sentinel.otherAddresses = addresses.mid(1);
    } else if (addresses.size() > 1) {
        return fail(Tr::tr("Only a Sentinel URL lists several hosts. For a Cluster, one of its nodes is enough."));
    }
    IgnoredSettings unusedIgnoredSettings;
    return path.isEmpty()
               ? Result<void>()
               : applySetting(SettingName::Role::Database, path.join(u'/').toUtf8(), endpoint, unusedIgnoredSettings)
                     .transform([](bool) { });
}

/// Parses the part of a URL after the user info, for every scheme except unix sockets.
Result<void> parseTcpLocation(const QString& scheme, QString location, QString query, const UrlDefaults& defaults,
                              Endpoint& endpoint, IgnoredSettings& ignoredSettings)
{
    static const QRegularExpression schemePattern(
        R"(\A(?:(?:redis|valkey)(?:s|[+-](?:tls|ssl))?(?:[+-](?:sentinel|cluster))?|sentinel|tcp|tls|ssl)\z)");
    static const QRegularExpression tlsSchemePattern("rediss|valkeys|tls|ssl");
    static const QRegularExpression databaseOnlyPattern(R"(\A[^/]*/\d+/?\z)");
    static const QRegularExpression trailingSecretPattern("(?:password|auth)=[^&]*\\z",
                                                          QRegularExpression::CaseInsensitiveOption);
    if (!schemePattern.match(scheme).hasMatch()) {
        return fail(Tr::tr("Unknown URL scheme \"%1\": expected redis://, rediss://, unix:// or redis+sentinel://.")
                        .arg(scheme));
    }
    endpoint.tls.isEnabled = scheme.contains(tlsSchemePattern);

    QByteArray& masterName = endpoint.sentinel.masterName;
    masterName = defaults.masterName;
    // Lettuce puts the master name in the fragment, after the #.
    QString& lastComponent = location.contains(u'#') || query.contains(trailingSecretPattern) ? location : query;
    if (scheme.endsWith("sentinel") && lastComponent.contains(u'#')) {
        masterName = decodePercentEncoding(lastComponent.section(u'#', 1));
        lastComponent = lastComponent.section(u'#', 0, 0);
    }
    IgnoredSettings unusedIgnoredSettings;
    if (auto parseResult = parseQuery(query, endpoint, unusedIgnoredSettings); !parseResult)
        return parseResult;

    const bool isSentinel = scheme.endsWith("sentinel") || !masterName.isEmpty();
    // In Celery's sentinel:// scheme, a numeric path is the database, never the master name.
    const bool isMasterNameMissing =
        scheme == "sentinel" && masterName.isEmpty() && location.contains(databaseOnlyPattern);
    if (auto parseResult = parseHostsAndPath(location, isSentinel, defaults.port, endpoint); !parseResult)
        return parseResult;
    if (isMasterNameMissing || (isSentinel && masterName.isEmpty()))
        return fail(Tr::tr("The master's name is missing. End the URL with it, as in #mymaster."));
    return parseQuery(query, endpoint, ignoredSettings); // Parsed again, because a query option overrides the path.
}

} // namespace

Result<Endpoint> parseUrl(const QString& text)
{
    IgnoredSettings ignoredSettings;
    return parseUrl(text, ignoredSettings);
}

Result<Endpoint> parseUrl(const QString& text, IgnoredSettings& ignoredSettings, const UrlDefaults& defaults)
{
    static const QRegularExpression syntaxPattern(R"(\A(?:([A-Za-z+-]+)://)?(?:((?!/).*)@)?([^?]*)(?:\?(.*))?\z)");
    static const QRegularExpression nestedUrlPattern(R"((?:redis|valkey|unix|sentinel|tcp)[a-z+-]*://)",
                                                     QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression secretOptionPattern(R"(\?.*(?:password|(?<=[?&])(?:auth(?:\[\w*\])?|pass|pwd))=)",
                                                        QRegularExpression::CaseInsensitiveOption);
    if (text.size() > 8192)
        return fail(Tr::tr("A URL can have at most 8,192 characters."));
    const QRegularExpressionMatch match = syntaxPattern.match(text.trimmed());
    if (!match.hasMatch())
        return fail(Tr::tr("A URL must be on one line."));

    Endpoint endpoint;
    const QString userInfo = match.captured(2);
    if (userInfo.contains(secretOptionPattern))
        return fail(Tr::tr("After the ? of a URL, write an @ as %1.").arg("%40"));
    if (userInfo.contains(
            nestedUrlPattern)) // Otherwise only the last URL would be used, with the others as its password.
        return fail(Tr::tr("Put a space, a comma or a semicolon between URLs."));
    const qsizetype colonIndex = userInfo.indexOf(u':');
    endpoint.user = decodePercentEncoding(userInfo.left(std::max<qsizetype>(colonIndex, 0)));
    endpoint.password = decodePercentEncoding(userInfo.mid(colonIndex + 1));

    const QString location = match.captured(3);
    const QString defaultScheme = location.startsWith(u'/') ? "unix" : "redis";
    const QString scheme = match.hasCaptured(1) ? match.captured(1).toLower() : defaultScheme;
    const auto getEndpoint = [&endpoint] { return endpoint; };
    if (!QStringList{"unix", "redis+unix", "redis+socket", "redis-socket"}.contains(scheme))
        return parseTcpLocation(scheme, location, match.captured(4), defaults, endpoint, ignoredSettings)
            .transform(getEndpoint);
    if (!location.startsWith(u'/'))
        return fail(Tr::tr("A socket needs its full path, as in unix:///run/redis.sock."));
    endpoint.socketPath = QString::fromUtf8(decodePercentEncoding(location));
    return parseQuery(match.captured(4), endpoint, ignoredSettings).transform(getEndpoint);
}

bool isOptionString(const QString& text)
{
    // A ${…} placeholder may replace a host or a port.
    static const QRegularExpression syntaxPattern(
        R"(\A(?:(?:[\w.-]++|\[[\w:.]++\]|\$\{[^}]*+\})(?::(?:\d++|\$\{[^}]*+\}))?\s*,\s*)++[\w$]+\s*=)");
    static const QRegularExpression signaturePattern(
        R"(\A[^,]*:\d+\s*,|,\s*(?:password|user|ssl|abortConnect|defaultDatabase|serviceName|allowAdmin|\w+Timeout)\s*=)",
        QRegularExpression::CaseInsensitiveOption);
    return text.contains(syntaxPattern) && text.contains(signaturePattern);
}

Result<QList<Endpoint>> parseOptionString(const QString& text, IgnoredSettings& ignoredSettings)
{
    static const QRegularExpression optionPattern(R"(\A([A-Za-z$]\w{0,63})\s*=\s*(.*)\z)");
    QStringList hosts;
    QList<ClientOption> options;
    for (const QString& part : text.split(u',')) {
        const QString item = part.trimmed();
        if (const QRegularExpressionMatch match = optionPattern.match(item); match.hasMatch())
            options += makeClientOption(match.captured(1), match.captured(2).toUtf8());
        else if (!item.isEmpty() && !options.isEmpty()) // This item may be the remainder of a password.
            return fail(Tr::tr("In this form the hosts come first, and then each option as name=value. A password that "
                               "contains a comma must be given separately."));
        else if (!item.isEmpty())
            hosts += item;
    }
    options.removeIf([](const ClientOption& clientOption) { return clientOption.value.isEmpty(); });

    Endpoint baseEndpoint;
    if (const auto applyResult = applyOptions(options, baseEndpoint, ignoredSettings); !applyResult)
        return fail(applyResult.error());
    const bool isSentinel = !baseEndpoint.sentinel.masterName.isEmpty();
    constexpr quint16 defaultTlsPort = 6380;
    QList<Endpoint> endpoints;
    for (const QString& host : std::as_const(hosts)) {
        const auto address = parseAddress(host, isSentinel                   ? defaultSentinelPort
                                                : baseEndpoint.tls.isEnabled ? defaultTlsPort
                                                                             : baseEndpoint.port);
        if (!address)
            return fail(address.error());
        endpoints += baseEndpoint;
        endpoints.last().host = address->host;
        endpoints.last().port = address->port;
    }
    return isSentinel ? QList{mergeSentinels(endpoints)} : endpoints;
}

Endpoint mergeSentinels(const QList<Endpoint>& sentinels)
{
    Endpoint merged = sentinels.first();
    for (const Endpoint& sentinelEndpoint : sentinels.sliced(1))
        merged.sentinel.otherAddresses +=
            QList{Address{sentinelEndpoint.host, sentinelEndpoint.port}} + sentinelEndpoint.sentinel.otherAddresses;
    return merged;
}

} // namespace lockscope
