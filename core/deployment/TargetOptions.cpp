#include "core/deployment/TargetOptions.h"

#include "core/base/Tr.h"
#include "core/base/Unprintable.h"
#include "core/config/AddressList.h"
#include "core/config/ConnectionParser.h"
#include "core/deployment/Seeds.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/redis/Tls.h"

#include <QCommandLineParser>
#include <QDebug>
#include <QFileInfo>
#include <QRegularExpression>

#include <utility>

namespace lockscope {
namespace {

/// Returns the options that conflict with --profile, because a saved profile has its own values for them.
QList<QCommandLineOption> getUrlOptions()
{
    return {
        {"redlock", "The URLs are one Redlock set."},
        {"connection", "The connection to use if the text has several: its name or number, or all.", "NAME"},
        {"set", "The value of a placeholder in the text, such as ${REDIS_HOST}.", "NAME=VALUE"},
        {"cacert", "Trust the CA certificates in FILE, for rediss://.", "FILE"},
        {"cert", "Use this client certificate.", "FILE"},
        {"key-file", "The private key of the client certificate.", "FILE"},
        {"sni", "Send this TLS server name (SNI), and verify it.", "NAME"},
        {"insecure", "Do not verify the server's certificate."},
        {"ssh", "Reach every node through [user@]host[:port].", "HOST"},
        {"map", "Reach a node that announces one host:port at another.", "ANNOUNCED=REACHABLE"},
        {"this-node-only", "Send nothing, and so no password, to the rest of a Cluster or to replicas."},
        {"timeout", "Timeout for connecting, and for each reply.", "SECONDS"},
    };
}

Result<void> applyTlsOptions(const QCommandLineParser& parser, TlsOptions& tls)
{
    for (const auto& [name, file] :
         {std::pair{"cacert", &tls.caFile}, {"cert", &tls.certificateFile}, {"key-file", &tls.keyFile}}) {
        if (parser.isSet(name))
            *file = QFileInfo(parser.value(name)).absoluteFilePath();
    }
    if (parser.isSet("sni"))
        tls.serverName = parser.value("sni");
    tls.shouldVerifyPeer &= !parser.isSet("insecure");
    if (tls.certificateFile.isEmpty() && !tls.keyFile.isEmpty())
        return fail(Tr::tr("--key-file needs --cert."));
    return loadTlsConfiguration(tls).transform([](const auto&) { });
}

Result<void> applyUrlOptions(const QCommandLineParser& parser, Endpoint& endpoint)
{
    const auto addressMap = parseAddressMap(parser.values("map"));
    if (!addressMap)
        return fail(addressMap.error());
    endpoint.addressMap = *addressMap;
    endpoint.isThisNodeOnly = parser.isSet("this-node-only");
    endpoint.sshHost = parser.value("ssh");
    if (parser.isSet("timeout")) {
        const double seconds = parser.value("timeout").toDouble();
        if (qIsNaN(seconds) || seconds < 0.1 || seconds > 600)
            return fail(Tr::tr("--timeout takes a number of seconds from 0.1 to 600."));
        endpoint.connectTimeout = endpoint.replyTimeout = Millis(qRound(seconds * 1000));
    }
    if (auto checkResult = checkSshHost(endpoint.sshHost).and_then([&] { return endpoint.checkTunnel(); });
        !checkResult || !endpoint.tls.isEnabled)
        return checkResult;
    return applyTlsOptions(parser, endpoint.tls);
}

Result<PlaceholderValues> parsePlaceholderValues(const QCommandLineParser& parser)
{
    PlaceholderValues placeholderValues;
    for (const QString& assignment : parser.values("set")) {
        if (assignment.indexOf(u'=') < 1)
            return fail(Tr::tr("--set takes NAME=VALUE."));
        placeholderValues.insert(assignment.section(u'=', 0, 0), assignment.section(u'=', 1));
    }
    return placeholderValues;
}

Result<ParsedConnection> selectConnection(const QCommandLineParser& parser, const ConnectionParseResult& parseResult)
{
    const QList<ParsedConnection>& connections = parseResult.connections;
    if (!parser.isSet("connection")) {
        if (parseResult.defaultIndex || parser.isSet("redlock"))
            return connections.last();
        return fail(parseResult.formatChoices() + u'\n'
                    + Tr::tr("Choose with --connection and a number or a name, or all."));
    }
    const QString requestedName = parser.value("connection");
    QList<ParsedConnection> matchingConnections;
    for (qsizetype i = 0; i < connections.size(); ++i) {
        if (requestedName == QString::number(i + 1)
            || requestedName.compare(connections.at(i).name, Qt::CaseInsensitive) == 0
            || (requestedName == "all" && connections.size() == 1))
            matchingConnections += connections.at(i);
    }
    if (matchingConnections.size() == 1)
        return matchingConnections.first();
    return fail(Tr::tr("--connection must name exactly one connection.") + u' ' + parseResult.formatChoices());
}

/// The CLI cannot prompt here, so each unresolved placeholder becomes an error that explains how to supply it.
Result<ParsedConnection> requireResolvedPlaceholders(const ParsedConnection& connection)
{
    if (const QStringList unresolvedNames = connection.getPlaceholderNames(Placeholder::State::Unresolved);
        !unresolvedNames.isEmpty()) {
        return fail(connection.endpoints.error().message + u' '
                    + Tr::tr("Set each placeholder with --set, as in --set %1=VALUE.").arg(unresolvedNames.first()));
    }
    const QStringList passwordPlaceholders = connection.getPlaceholderNames(Placeholder::State::UnresolvedPassword);
    if (connection.endpoints && !passwordPlaceholders.isEmpty() && qEnvironmentVariableIsEmpty("REDISCLI_AUTH")) {
        return fail(connection.describeUnresolvedPlaceholders(Placeholder::State::UnresolvedPassword) + u' '
                    + Tr::tr("The placeholder is the password. Set REDISCLI_AUTH, or use --set %1= if there is none.")
                          .arg(passwordPlaceholders.first()));
    }
    if (const QStringList notices = connection.getNotices(); connection.endpoints && !notices.isEmpty())
        qInfo().noquote() << notices.join(u' ');
    return connection.endpoints.transform([&connection](const auto&) { return connection; });
}

/// Appends to `usedPlaceholders` the name of each --set option that had an effect.
Result<ParsedConnection> parseConnectionArgument(const QCommandLineParser& parser, const QString& argument,
                                                 QStringList& usedPlaceholders)
{
    // An argument without a slash is a host name, even if a file in the working directory has that name.
    const bool isFile = isConnectionFile(argument) || (argument.contains(u'/') && QFileInfo(argument).isFile());
    const Result<PlaceholderValues> placeholderValues = parsePlaceholderValues(parser);
    if (!placeholderValues)
        return fail(placeholderValues.error());
    return (isFile ? readConnectionFile(argument) : argument)
        .and_then([&placeholderValues](const QString& text) { return parseConnections(text, *placeholderValues); })
        .and_then([&](const ConnectionParseResult& parseResult) {
            usedPlaceholders += parseResult.clearedPlaceholders;
            return selectConnection(parser, parseResult);
        })
        .transform([&](ParsedConnection connection) {
            usedPlaceholders += connection.getPlaceholderNames(Placeholder::State::UserSupplied);
            connection.ignoredSettings.isTlsSkipVerifyIgnored &= !parser.isSet("insecure");
            return connection;
        })
        .and_then(requireResolvedPlaceholders);
}

Result<Profile> buildProfileFromUrls(const QCommandLineParser& parser, bool& areSeeds)
{
    Profile profile{.isRedlock = parser.isSet("redlock")};
    const QStringList arguments = parser.positionalArguments();
    QStringList usedPlaceholders;
    for (qsizetype i = 0; i < arguments.size(); ++i) {
        const auto connection = parseConnectionArgument(parser, arguments.at(i), usedPlaceholders);
        if (!connection && arguments.size() > 1)
            return fail(Tr::tr("URL %1: %2").arg(QString::number(i + 1), connection.error().message));
        if (!connection)
            return fail(connection.error());
        profile.endpoints += *connection->endpoints;
        areSeeds = connection->areSeeds && arguments.size() == 1 && profile.endpoints.size() > 1 && !profile.isRedlock
                   && !parser.isSet("this-node-only");
    }
    for (const QString& name : parsePlaceholderValues(parser).value_or(PlaceholderValues()).keys()) {
        if (!usedPlaceholders.contains(name))
            return fail(Tr::tr("--set %1 has no effect: the connection uses no placeholder of that name.")
                            .arg(escapeUnprintable(name)));
    }
    if (profile.endpoints.size() > maxUrls)
        return fail(getTooManyUrlsMessage());
    for (Endpoint& endpoint : profile.endpoints) {
        if (const auto applyResult = applyUrlOptions(parser, endpoint); !applyResult)
            return fail(applyResult.error());
    }
    // A user who passes these options expects an encrypted connection.
    const bool hasTls =
        std::ranges::any_of(profile.endpoints, [](const Endpoint& candidate) { return candidate.tls.isEnabled; });
    for (const char* name : {"cacert", "cert", "key-file", "sni", "insecure"}) {
        if (parser.isSet(name) && !hasTls)
            return fail(Tr::tr("--%1 is for TLS: use a rediss:// URL.").arg(name));
    }
    return profile;
}

Result<Profile> loadSavedProfile(const QCommandLineParser& parser)
{
    if (!parser.positionalArguments().isEmpty() || parser.values("profile").size() > 1)
        return fail(Tr::tr("Give either URLs or one --profile."));
    for (const QCommandLineOption& option : getUrlOptions()) {
        if (parser.isSet(option))
            return fail(Tr::tr("--%1 cannot be combined with --profile, which has its own settings.")
                            .arg(option.names().first()));
    }
    return ProfileStore::openSaved().find(parser.value("profile"));
}

Profile applyEnvironmentPassword(Profile profile)
{
    for (Endpoint& endpoint : profile.endpoints) {
        if (endpoint.password.isEmpty() && (profile.name.isEmpty() || endpoint.isPasswordMissing))
            endpoint.password = qgetenv("REDISCLI_AUTH");
        endpoint.isPasswordMissing &= endpoint.password.isEmpty();
    }
    return profile;
}

} // namespace

void addTargetOptions(QCommandLineParser& parser)
{
    parser.addPositionalArgument("URL",
                                 "redis[s]://[user:password@]host[:port][/db], host:port, unix:///path or "
                                 "redis+sentinel://host:port[,host:port]/name; or Azure's string, or a YAML, JSON, "
                                 "properties or .env file or its text. REDISCLI_AUTH gives a password.",
                                 "URL...");
    parser.addOption({"profile", "A saved connection, instead of URLs.", "NAME"});
    parser.addOption(
        {"confirm", "Allow writing to the server that the saved connection NAME marks as production.", "NAME"});
    parser.addOption({"pattern", "Keys that match GLOB are locks.", "GLOB"});
    parser.addOptions(getUrlOptions());
}

bool parseWithTarget(QCommandLineParser& parser, const QStringList& arguments)
{
    if (const bool isParsed = parser.parse(arguments); isParsed || parser.unknownOptionNames().isEmpty())
        return isParsed;

    // Retry with the positional arguments after "--", where the parser accepts leading dashes.
    static const QRegularExpression optionPattern(R"(\A-++\S)");
    QStringList options = arguments.first(1);
    QStringList positionals;
    bool isAfterSeparator = false;
    for (const QString& argument : arguments.sliced(1)) {
        const bool isOptionValue = !parser.parse(options) && parser.unknownOptionNames().isEmpty();
        if (isOptionValue || (!isAfterSeparator && argument.contains(optionPattern)))
            options += argument;
        else if (argument != u"--" || std::exchange(isAfterSeparator, true))
            positionals += argument;
    }
    return parser.parse(options) && parser.parse(options + QStringList{"--"} + positionals);
}

bool hasTarget(const QCommandLineParser& parser)
{
    return !parser.positionalArguments().isEmpty() || parser.isSet("profile");
}

void readTarget(const QCommandLineParser& parser, const Callback<Result<Profile>>& callback)
{
    if (!hasTarget(parser))
        return callback.post(fail(Tr::tr("Name a server: a URL, host:port, or --profile NAME.")));
    bool areSeeds = false;
    auto profile = parser.isSet("profile") ? loadSavedProfile(parser) : buildProfileFromUrls(parser, areSeeds);
    if (!profile)
        return callback.post(profile);
    for (const QString& pattern : parser.values("pattern"))
        profile->rules.locks.append({pattern.toUtf8()});
    if (areSeeds)
        return selectSeed(
            applyEnvironmentPassword(*profile),
            {callback.context(), [callback](const Profile& singleSeedProfile) { callback(singleSeedProfile); }});
    fetchPasswords(*profile, {callback.context(), [callback](const Profile& fetchedProfile) {
                                  callback(applyEnvironmentPassword(fetchedProfile));
                              }});
}

Result<void> checkWriteConfirmed(const QCommandLineParser& parser, const Profile& profile)
{
    if (parser.isSet("confirm") ? parser.value("confirm") == profile.name : !profile.isProduction)
        return {};
    const QString cause = parser.isSet("confirm")
                              ? Tr::tr("--confirm does not name this connection, \"%1\". Nothing was written.")
                              : Tr::tr("\"%1\" is marked as production. To write to it, add --confirm with its name.");
    return fail(cause.arg(profile.name), Error::Kind::Rejected);
}

} // namespace lockscope
