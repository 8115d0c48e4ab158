#include "core/config/ConnectionParser.h"

#include "core/base/Tr.h"
#include "core/config/AddressList.h"
#include "core/config/LineSettings.h"
#include "core/config/SettingGroups.h"
#include "core/config/SpringProfiles.h"
#include "core/config/YamlSettings.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

namespace lockscope {
namespace {

constexpr qsizetype maxTextSize = 64 * 1024;

/// Connections are equal only if their placeholders are too, so that supplying a value never removes a choice.
bool containsSameConnection(const QList<ParsedConnection>& connections, const ParsedConnection& connection)
{
    return std::ranges::any_of(connections, [&connection](const ParsedConnection& other) {
        return other.endpoints == connection.endpoints && other.placeholders == connection.placeholders;
    });
}

/// Returns the connections of all `configurations`, without duplicates. A profile that differs from the default is
/// listed even if another profile has the same connection, so that either can be selected by name.
QList<ParsedConnection> collectDistinctConnections(const QList<Configuration>& configurations, bool isLenient)
{
    QList<ParsedConnection> distinctConnections;
    qsizetype defaultCount = 0;
    for (const Configuration& configuration : configurations) {
        const qsizetype firstIndex = configuration.name.isEmpty() ? 0 : distinctConnections.size();
        const QList<ParsedConnection> profileConnections = groupIntoConnections(configuration.settings, isLenient);
        for (ParsedConnection connection : profileConnections) {
            if (!configuration.name.isEmpty())
                connection.name =
                    profileConnections.size() == 1 ? configuration.name : configuration.name + u'/' + connection.name;
            if (distinctConnections.size() <= maxUrls
                && !containsSameConnection(
                    distinctConnections.first(defaultCount) + distinctConnections.sliced(firstIndex), connection))
                distinctConnections += connection;
        }
        if (&configuration == &configurations.first())
            defaultCount = distinctConnections.size();
    }
    return distinctConnections;
}

Error makeNoConnectionError(const QList<Configuration>& configurations)
{
    SettingList settings;
    for (const Configuration& configuration : configurations)
        settings += configuration.settings;
    if (settings.isEmpty())
        return {.message = Tr::tr("Give a URL, such as redis://localhost:6379.")};
    return {.message = Tr::tr("The text has no Redis host or URL setting, such as REDIS_URL, spring.data.redis.host or "
                              "host. If it refers to another file, use that file.")};
}

} // namespace

Result<ConnectionParseResult> parseConnections(const QString& text, const PlaceholderValues& placeholderValues)
{
    if (text.size() > maxTextSize)
        return fail(Tr::tr("The text is longer than the limit of 65,536 characters."));
    static const QRegularExpression lineEndPattern(R"(\r\n?)");
    // Text copied from a web page has no-break spaces in its indentation and after colons.
    static const QRegularExpression noBreakSpacePattern(R"((?:^|\G|:) *+\K\x{A0})",
                                                        QRegularExpression::MultilineOption);
    // Concatenated files can have a byte order mark in the middle, where the decoder keeps it.
    const QString normalizedText =
        QString(text).remove(QChar::ByteOrderMark).replace(lineEndPattern, "\n").replace(noBreakSpacePattern, " ");
    const auto documents =
        isNested(normalizedText) ? parseYamlSettings(normalizedText) : parseLineSettings(normalizedText);
    if (!documents)
        return fail(documents.error());
    if (documents->size() > maxDocuments)
        return fail(getTooManyDocumentsMessage());

    auto configurationsResult = buildConfigurations(*documents);
    if (!configurationsResult)
        return fail(configurationsResult.error());
    QList<Configuration>& configurations = *configurationsResult;
    bool isUrlList = true;
    QStringList clearedPlaceholders;
    for (Configuration& configuration : configurations) {
        const auto resolvedSettings = resolvePlaceholders(configuration.settings, placeholderValues);
        if (!resolvedSettings)
            return fail(resolvedSettings.error());
        configuration.settings = *resolvedSettings;
        for (const Setting& setting : *resolvedSettings) {
            if (setting.value.isEmpty())
                clearedPlaceholders += ParsedConnection{.placeholders = setting.placeholders}.getPlaceholderNames(
                    Placeholder::State::UserSupplied);
        }
        isUrlList &= configuration.name.isEmpty() && isListOfUrls(*resolvedSettings);
    }

    ConnectionParseResult parseResult{.connections = collectDistinctConnections(configurations, false),
                                      .clearedPlaceholders = clearedPlaceholders};
    if (parseResult.connections.isEmpty())
        parseResult.connections = collectDistinctConnections(configurations, true);
    if (parseResult.connections.isEmpty())
        return fail(makeNoConnectionError(configurations));
    if (parseResult.connections.size() > maxUrls)
        return fail(getTooManyUrlsMessage());

    if (parseResult.connections.size() > 1) {
        QList<ParsedConnection> uniqueConnections;
        for (const ParsedConnection& connection : std::as_const(parseResult.connections)) {
            if (!containsSameConnection(uniqueConnections, connection))
                uniqueConnections += connection;
        }
        parseResult.connections +=
            uniqueConnections.size() == 1 ? uniqueConnections.first() : mergeConnections(uniqueConnections);
        parseResult.connections.last().name = "all";
        parseResult.defaultIndex = isUrlList || uniqueConnections.size() == 1
                                       ? std::optional(parseResult.connections.size() - 1)
                                       : std::nullopt;
    }
    for (ParsedConnection& connection : parseResult.connections) {
        if (connection.endpoints && connection.endpoints->size() > maxUrls)
            connection.endpoints = fail(getTooManyUrlsMessage());
        else if (connection.endpoints && connection.endpoints->isEmpty())
            connection.endpoints = fail(makeNoConnectionError({}));
    }
    return parseResult;
}

Result<QList<Endpoint>> parseEndpoints(const QString& text)
{
    return parseConnections(text).and_then([](const ConnectionParseResult& parseResult) -> Result<QList<Endpoint>> {
        if (!parseResult.defaultIndex)
            return fail(parseResult.formatChoices());
        return parseResult.connections.at(*parseResult.defaultIndex).endpoints;
    });
}

QString ConnectionParseResult::formatTitle(qsizetype index) const
{
    if (connections.size() > 1 && index == connections.size() - 1)
        return Tr::tr("All of them");
    const ParsedConnection& connection = connections.at(index);
    const QList<Endpoint> endpoints = connection.endpoints.value_or(QList<Endpoint>());
    const QString urlText =
        endpoints.isEmpty() ? QString() : endpoints.first().toUrl() + (endpoints.size() > 1 ? " …" : "");
    return QString(connection.name.simplified().right(80) + "  " + urlText).trimmed();
}

QString ConnectionParseResult::formatChoices() const
{
    const qsizetype connectionCount = std::max<qsizetype>(1, connections.size() - 1);
    QStringList lines{
        formatPlural(connectionCount, Tr::tr("The text has %1 connection:"), Tr::tr("The text has %1 connections:"))};
    for (qsizetype i = 0; i < connectionCount; ++i)
        lines += QStringLiteral("  %1  %2").arg(QString::number(i + 1), formatTitle(i));
    return lines.join(u'\n');
}

bool isConnectionFile(const QString& path)
{
    static const QRegularExpression fileNamePattern(R"(\.(?:ya?ml|properties|json|toml|ini|env)\z|\A\.env\b)",
                                                    QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression inlineTextPattern(R"([\s:=@,]|\A[^/]+\.env\z)");
    const QFileInfo file(path);
    return file.fileName().contains(fileNamePattern) && (file.isFile() || !path.contains(inlineTextPattern));
}

Result<QString> readConnectionFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("Could not read %1: %2").arg(path, file.errorString()));
    return QTextStream(&file).read(maxTextSize + 1);
}

Result<QMap<QString, Address>> parseAddressMap(const QStringList& lines)
{
    QMap<QString, Address> addressMap;
    for (const QString& line : lines) {
        if (line.trimmed().isEmpty())
            continue;
        const auto announcedAddress = parseAddress(line.section(u'=', 0, 0));
        const auto mappedAddress = parseAddress(line.section(u'=', 1));
        if (!announcedAddress || !mappedAddress)
            return fail(Tr::tr("Map an address as announced=reachable, such as 10.0.0.5:6379=localhost:7001."));
        addressMap.insert(announcedAddress->toString(), *mappedAddress);
    }
    return addressMap;
}

Result<void> checkSshHost(const QString& host)
{
    static const QRegularExpression sshHostPattern(
        R"(\A(?:(?:ssh://)?(?:\w[\w.@-]*@)?(?:\w[\w.-]*|\[[0-9A-Fa-f:.]+\])(?::\d{1,5})?)?\z)");
    if (!sshHostPattern.match(host).hasMatch())
        return fail(Tr::tr("The SSH host must be [user@]host[:port], or a name from your ssh configuration."));
    return {};
}

} // namespace lockscope
