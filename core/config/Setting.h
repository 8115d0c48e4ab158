#pragma once

#include "core/redis/SettingName.h"

namespace lockscope {

/// A variable reference in a configuration text, such as `${REDIS_HOST:localhost}`.
struct Placeholder {
    enum class State {
        Defaulted,
        UserSupplied,
        Unresolved,
        UnresolvedPassword, ///< Represents the server's password, for which the user can be prompted later.
    };

    QString name;
    State state = State::Unresolved;
    bool isSecret = false;
    /// Unresolved because the text and an environment variable of this process have different values.
    bool isAmbiguous = false;

    bool operator==(const Placeholder&) const = default;
};

/// One value in a configuration text, with its name if it has one.
struct Setting {
    /// Sets `role` and `prefix` from the name and the current value.
    void classify();
    /// Returns whether the role is an address list, which may span consecutive settings.
    bool isAddressList() const;
    /// Returns whether the value alone identifies a Redis connection.
    bool hasRedisValue() const;
    /// Returns `error` prefixed with this setting's line number.
    std::unexpected<Error> makeLineError(const Error& error) const;

    QString name;       ///< As written. In YAML, the dot-separated key path.
    QString value;      ///< Without enclosing quotes.
    int lineNumber = 0; ///< 1-based. 0 if the text has a single line.

    enum class Syntax {
        Plain,
        Shell,   ///< From a .env file, where `$NAME` is also a variable.
        Literal, ///< In shell single quotes, where no variable is expanded.
        Command, ///< A redis-cli command line.
    };
    Syntax syntax = Syntax::Plain;

    SettingName::Role role = SettingName::Role::Unknown;
    QString prefix;
    QList<Placeholder> placeholders;
};

/// The settings of one document, as delimited by `---`.
using SettingList = QList<Setting>;

/// Returns whether `prefix` is Spring Boot's `spring.data.redis`, or `spring.redis` before version 3.
inline bool isSpringRedis(const QString& prefix)
{
    return prefix == u"spring data redis" || prefix == u"spring redis";
}

/// Returns whether `normalizedName` refers to Redis itself, not to a related program such as an exporter.
bool isRedisName(const QString& normalizedName);

} // namespace lockscope
