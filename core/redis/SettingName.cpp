#include "core/redis/SettingName.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

/// Returns the suffix patterns of setting names. The longest matching suffix determines the role.
const QList<std::pair<SettingName::Role, QString>>& getSuffixPatterns()
{
    using enum SettingName::Role;
    static const QString addressPattern = "urls?|uris?|dsn|addrs?|address(?:es)?|endpoints?|servers?|nodes?|hosts";
    static const QString tlsPattern = "(?:ssl|tls)";
    static const QString filePattern = "(?: file| path)?";
    static const QList<std::pair<SettingName::Role, QString>> suffixPatterns{
        {Sentinels, "sentinels|sentinel (?:host|" + addressPattern + ")"},
        {ClusterNodes, "cluster (?:" + addressPattern + ")"},
        {Urls, addressPattern + "|node addresses|master address|connection string"},
        {Host, "host name|host"},
        {PossibleUrls, "configuration|connection|conn"},
        {Port, "port"},
        {SentinelPort, "sentinel port"},
        {MasterName, "sentinel (?:master|service)(?: name| id| set)?|sentinel name|master (?:name|set)"},
        {SentinelPassword, "sentinel (?:password|pass|auth)"},
        {User, "user name|user"},
        {Password, "pass word|passwd|pass|pwd|requirepass|auth|auth token|auth string"},
        {Database, "(?:default )?(?:db|database)(?: index| number| num)?"},
        {Tls, "(?:use |enabled? |is )?" + tlsPattern + "(?: enabled?)?|scheme"},
        {TlsBundle, "ssl bundle"},
        {CaFile, "(?:" + tlsPattern + " )?(?:ca certs?" + filePattern + "|ca file)|" + tlsPattern + " ca"},
        {CertificateFile, tlsPattern + " (?:client )?cert" + filePattern},
        {KeyFile, tlsPattern + " (?:client )?key" + filePattern},
        {ServerName, tlsPattern + " (?:server name|sni)|sni"},
        {VerifyPeer, "(?:" + tlsPattern
                         + " )?(?:cert reqs|verify(?: peer| mode)?|verification mode|reject unauthorized|"
                         + "check hostname|enable endpoint identification)"},
        {SkipVerify, "(?:" + tlsPattern + " )?(?:insecure|(?:insecure )?skip verify)"},
    };
    return suffixPatterns;
}

/// The pattern captures the prefix, then one group per suffix, then a trailing number as in `REDIS_HOST_2`.
QRegularExpression buildNamePattern()
{
    QStringList groups;
    for (const auto& [role, suffixPattern] : getSuffixPatterns())
        groups += u'(' + QString(suffixPattern).replace(" ", " ?") + u')';
    return QRegularExpression(R"(\A(.*?) ?(?:\b|(?<=redis))(?:)" + groups.join(u'|') + R"() ?(\d*)\z)");
}

/// Makes `REDIS_MASTER_HOST` share a prefix with `REDIS_PASSWORD`, and Redisson's `singleServerConfig.address` with its
/// `password`.
QString removeQualifiers(QString prefix)
{
    static const QRegularExpression sectionPattern(
        R"(\b(?:single|cluster|sentinel|replicated|master ?slave) ?servers? ?config\b)");
    static const QRegularExpression qualifierPattern(
        R"((?:redis|valkey|redisson)\K(?: (?:cluster|server|master|db|auth|socket|options|standalone|connection))+\z)");
    return prefix.remove(sectionPattern).simplified().remove(qualifierPattern);
}

} // namespace

QString normalizeSettingName(const QString& name)
{
    static const QRegularExpression separatorPattern(R"([\s_.:\[\]-]+|(?<=[a-z])(?=[A-Z]))");
    return name.split(separatorPattern, Qt::SkipEmptyParts).join(u' ').toLower();
}

SettingName SettingName::parse(const QString& name)
{
    static const QRegularExpression namePattern = buildNamePattern();
    static const QRegularExpression productPattern(R"(\b(?:redis|valkey) ?\d*\z)");
    const QString normalizedName = normalizeSettingName(name);
    const QRegularExpressionMatch match = namePattern.match(normalizedName);
    const int suffixCount = int(getSuffixPatterns().size());
    for (int i = 0; i < suffixCount; ++i) {
        if (match.hasCaptured(i + 2)) {
            const QString prefix = removeQualifiers(match.captured(1)) + u' ' + match.captured(suffixCount + 2);
            return {getSuffixPatterns().at(i).first, prefix.trimmed()};
        }
    }
    return {normalizedName.contains(productPattern) ? Role::PossibleUrls : Role::Unknown,
            removeQualifiers(normalizedName)};
}

std::optional<bool> parseBoolean(const QString& value)
{
    if (QStringList{"true", "yes", "on", "1"}.contains(value, Qt::CaseInsensitive))
        return true;
    if (QStringList{"false", "no", "off", "0"}.contains(value, Qt::CaseInsensitive))
        return false;
    return std::nullopt;
}

Result<bool> applySetting(SettingName::Role role, const QByteArray& value, Endpoint& endpoint,
                          IgnoredSettings& ignoredSettings)
{
    using enum SettingName::Role;
    const QString text = QString::fromUtf8(value);
    const auto assignFilePath = [&text](QString& path) {
        const bool isPath = !text.startsWith("classpath:") && !text.contains("-----BEGIN");
        path = isPath ? text.mid(text.startsWith("file:") ? 5 : 0) : QString();
        return isPath;
    };
    switch (role) {
    case MasterName:
        endpoint.sentinel.masterName = value;
        return true;
    case SentinelPassword:
        endpoint.sentinel.password = value;
        return true;
    case User:
        endpoint.user = value;
        return true;
    case Password:
        endpoint.password = value;
        return true;
    case Database: {
        bool isNumber = false;
        endpoint.setExplicitDatabase(text.toInt(&isNumber));
        if (!isNumber || endpoint.database < 0)
            return fail(Tr::tr("The database must be a number, as in redis://host:6379/2."));
        return true;
    }
    case Tls:
        if (parseBoolean(text) == true || QStringList{"tls", "ssl", "rediss", "{}"}.contains(text.toLower()))
            endpoint.tls.isEnabled = true;
        else if (parseBoolean(text) != false && !QStringList{"tcp", "redis"}.contains(text.toLower()))
            return fail(Tr::tr("The setting for TLS must be true or false."));
        return true;
    case CaFile:
        return endpoint.tls.isEnabled && assignFilePath(endpoint.tls.caFile);
    case CertificateFile:
        return endpoint.tls.isEnabled && assignFilePath(endpoint.tls.certificateFile);
    case KeyFile:
        return endpoint.tls.isEnabled && assignFilePath(endpoint.tls.keyFile);
    case ServerName:
        endpoint.tls.serverName = endpoint.tls.isEnabled ? text : QString();
        return endpoint.tls.isEnabled;
    case VerifyPeer:
    case SkipVerify:
        // The configuration was written for another program, so it is not a request by this user to skip verification.
        ignoredSettings.isTlsSkipVerifyIgnored |=
            endpoint.tls.isEnabled
            && (parseBoolean(text) == (role == SkipVerify) || text.endsWith("none", Qt::CaseInsensitive));
        return false;
    default:
        return false;
    }
}

} // namespace lockscope
