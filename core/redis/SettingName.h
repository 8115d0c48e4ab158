#pragma once

#include "core/redis/Endpoint.h"

namespace lockscope {

/// The parsed name of a setting in a client configuration or a URL query.
struct SettingName {
    enum class Role {
        Unknown,
        // Address roles. If several are present, the first in this order takes precedence, as in Spring.
        Sentinels,
        ClusterNodes,
        Urls,
        Host,
        PossibleUrls, ///< Depends on the value: `redis: cache:6379` is an address, but `redis: DEBUG` is not.
        Port,
        SentinelPort,
        MasterName,
        SentinelPassword,
        User,
        Password,
        Database,
        Tls,
        TlsBundle, ///< Spring's name for a certificate bundle, which Lockscope cannot read. Enables TLS.
        CaFile,
        CertificateFile,
        KeyFile,
        ServerName,
        VerifyPeer,
        SkipVerify,
    };

    static SettingName parse(const QString& name);

    Role role = Role::Unknown;
    /// Identifies the server: the lowercase words before the role suffix, such as "spring data redis".
    QString prefix;
};

/// Returns `name` as lowercase, space-separated words: "redisHost", "REDIS_HOST" and "redis.host" all become "redis
/// host".
QString normalizeSettingName(const QString& name);

/// The settings that were ignored during parsing. Contains only names, never values.
struct IgnoredSettings {
    QStringList names;
    bool isTlsSkipVerifyIgnored = false; ///< The input disables certificate verification, which Lockscope ignores.
};

/// Returns nullopt if `value` is not one of true/false, yes/no, on/off or 1/0.
std::optional<bool> parseBoolean(const QString& value);

/// Applies a non-address setting to `endpoint`. Returns false if the setting is ignored.
Result<bool> applySetting(SettingName::Role role, const QByteArray& value, Endpoint& endpoint,
                          IgnoredSettings& ignoredSettings);

} // namespace lockscope
