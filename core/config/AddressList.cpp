#include "core/config/AddressList.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

namespace lockscope {

QString getTooManyUrlsMessage()
{
    return Tr::tr("A connection can have at most 100 URLs.");
}

Result<QList<Endpoint>> parseAddressList(QString line, IgnoredSettings& ignoredSettings, const UrlDefaults& defaults)
{
    // A comma or semicolon separates URLs only before a scheme or in a list of plain addresses, because passwords and
    // Sentinel URLs also contain these characters.
    static const QRegularExpression promptOrCommentPattern(R"(\A[$-]\s+|\s#.*\z)");
    static const QRegularExpression urlSeparatorPattern(R"([,;]?\s[\s,;]*|[,;]+(?=["']?[A-Za-z+-]+://)|[,;]+\z)");
    static const QRegularExpression addressSeparatorPattern(R"([,;\s]+)");
    static const QRegularExpression quotedPattern(R"(\A(["'`])(.*)\1\z)");
    static const QRegularExpression settingNamePattern("port|pass(?:word)?:?|.*:",
                                                       QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression nameValuePattern(R"((?:\A|\s)(?!localhost\s)[A-Za-z_]+\s+(?![,;]|\S*:[\d/])\S)");
    static const QRegularExpression doubleUserInfoPattern(R"(.*@[\w.-]+:\d+(?:/\d+)?[,;].*@.*)");
    // Celery uses a separate URL for each Sentinel.
    static const QRegularExpression sentinelSeparatorPattern(R"((?:/\d*)?;\s*sentinel://(?:[^;]*@)?)");
    line.remove(promptOrCommentPattern);
    if (line.count(u'"') == 2 || line.count(u'\'') == 2)
        line.replace(quotedPattern, "\\2");
    if (isOptionString(line))
        return parseOptionString(line, ignoredSettings);
    if (line.startsWith("sentinel://"))
        line.replace(sentinelSeparatorPattern, ",");
    const bool hasUrl = line.contains("://") || line.contains(u'@');
    const QStringList tokens = line.split(hasUrl ? urlSeparatorPattern : addressSeparatorPattern, Qt::SkipEmptyParts);
    // Part of a password that contains a space must not be resolved as a host name.
    const auto isPartialUserInfo = [](const QString& token) { return token.contains(u'@') && !token.contains("://"); };
    if (tokens.size() > 1 && std::ranges::any_of(tokens, isPartialUserInfo))
        return fail(Tr::tr("A URL cannot have a space in it. In a password, write it as %20."));
    if (tokens.indexOf(doubleUserInfoPattern) >= 0)
        return fail(Tr::tr("Start each URL with its scheme, such as redis://. In a password, write @ as %40."));
    if (tokens.size() > 1 && tokens.indexOf(settingNamePattern) >= 0)
        return fail(Tr::tr("Put each setting on a separate line, with its name: “password: …”."));
    if (line.contains(nameValuePattern)) {
        return fail(Tr::tr("This may be a setting and its value, or two hosts. Write a setting as “password: …”, and "
                           "put commas between hosts."));
    }

    QList<Endpoint> endpoints;
    for (QString token : tokens) {
        const auto endpoint = parseUrl(token.replace(quotedPattern, "\\2"), ignoredSettings, defaults);
        if (!endpoint)
            return fail(endpoint.error());
        endpoints.append(*endpoint);
    }
    return endpoints;
}

} // namespace lockscope
