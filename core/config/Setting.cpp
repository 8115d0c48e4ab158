#include "core/config/Setting.h"

#include "core/base/Tr.h"
#include "core/redis/Url.h"

#include <QRegularExpression>

namespace lockscope {

void Setting::classify()
{
    using enum SettingName::Role;
    static const QRegularExpression addressPattern(R"(\A[^\s/]+:\d+\b|\A\$\{[^}]*(?:URL|URI|ADDR|HOST|CONN|DSN))");
    static const QRegularExpression hostNamePattern(R"(\A(?:localhost|[\w-]+(?:\.[\w-]+){2,})\z)");
    static const QRegularExpression nonRedisUrlPattern(
        R"(\A(?!redis|valkey|unix|sentinel|tcp|tls|ssl)[\w:+-]+://|\A[\w ]+=)",
        QRegularExpression::CaseInsensitiveOption);
    if (name.isEmpty()) {
        role = Urls;
        return;
    }
    const SettingName settingName = SettingName::parse(name);
    role = settingName.role;
    prefix = settingName.prefix;
    if (role == PossibleUrls) {
        const bool isAddress =
            value.contains(addressPattern) || value.contains(hostNamePattern) || value.isEmpty()
            || (name.compare("redis", Qt::CaseInsensitive) == 0 && !parseBoolean(value) && value != "{}");
        role = isAddress ? Urls : Unknown;
    }
    if (role == Unknown && hasRedisValue())
        role = Urls;
    const bool isBooleanFlag = parseBoolean(value) && name.endsWith("auth", Qt::CaseInsensitive) && value.size() > 1;
    if (isBooleanFlag || ((isAddressList() || role == Host) && value.contains(nonRedisUrlPattern)))
        role = Unknown;
}

bool Setting::isAddressList() const
{
    return role == SettingName::Role::Urls || role == SettingName::Role::Sentinels
           || role == SettingName::Role::ClusterNodes;
}

bool Setting::hasRedisValue() const
{
    static const QRegularExpression urlPattern(
        R"(\A["']?(?:(?:(?:redis|valkey)[\w+-]*|sentinel)://|unix://.*(?:redis|valkey)|(?:tcp|tls)://.*(?::6379\b|[?&]auth\b)))",
        QRegularExpression::CaseInsensitiveOption);
    return syntax == Syntax::Command || value.contains(urlPattern) || isOptionString(value);
}

std::unexpected<Error> Setting::makeLineError(const Error& error) const
{
    return lineNumber == 0 ? fail(error) : fail(Tr::tr("Line %1: %2").arg(QString::number(lineNumber), error.message));
}

bool isRedisName(const QString& normalizedName)
{
    static const QRegularExpression redisPattern(
        R"((?:redis|valkey|elasticache|memorydb)(?!.*\b(?:datasource|mysql|postgres\w*|mongo\w*|mail|smtp|rabbit\w*|)"
        R"(kafka|exporter|commander|insight|ssh|keystore|truststore|rest)\b)(?!\S* .+ (?:db|database)\b))");
    return normalizedName.contains(redisPattern);
}

} // namespace lockscope
