#pragma once

#include "core/base/Result.h"
#include "core/base/Time.h"
#include "core/redis/ScriptCall.h"
#include "core/script/run/ValueNode.h"
#include "core/script/semantic/ReplyConversion.h"

#include <QMap>

#include <optional>

namespace lockscope {

/// One redis.call that a script made.
struct TracedCall {
    int line = 0; ///< 0 if the line is unknown.
    Command arguments;
    std::optional<Reply> reply; ///< Nullopt if the reply is unknown.
};

/// One message that a script passed to redis.log or redis.debug.
struct ScriptOutput {
    int line = 0;
    qsizetype precedingCallCount = 0;
    QString text;
};

struct StackFrame {
    QString function; ///< The function name. Empty at the top level.
    int line = 0;
    QList<ValueNode> locals;
};

/// The expiry of one field of a hash, as set by HPEXPIRE.
struct FieldExpiry {
    qint64 unixTimeMs = 0; ///< The expiry time on the server clock. Unlike `ttl`, it is the same in each read.
    Millis ttl{};

    bool operator==(const FieldExpiry& other) const { return unixTimeMs == other.unixTimeMs; }
};

struct KeyState {
    QByteArray type;
    Reply value; ///< The reply to buildReadValueCommand(), sorted for a hash or a set. Nil for a module type.
    std::optional<Millis> ttl;
    QMap<QByteArray, FieldExpiry> fieldExpiries; ///< Keyed by field name. Set only for a key on a private server.
    Reply consumerGroups; ///< A stream's consumer groups, from findConsumerGroups(). Read only on the scratch server.
};

struct KeyChange {
    QByteArray key;
    std::optional<KeyState> before; ///< Nullopt if the key does not exist.
    std::optional<KeyState> after;
    bool isChanged = false;
};

/// The result of one run of a script.
struct RunReport {
    enum class Mode { Real, Dry, Debug };

    Mode mode = Mode::Real;
    ScriptCall call;
    Result<Reply> reply;
    QString serverVersion; ///< Such as "Redis 7.0.15". Empty if the server does not report its version.
    std::optional<std::chrono::microseconds> elapsed;
    /// Whether the FCALL was not sent because the server's library is missing or differs from `call.script`.
    bool needsLoad = false;

    // The following members are set only for a run on a private server, except that a real run may have `warnings`.
    QList<TracedCall> calls;
    QList<ScriptOutput> output;
    QList<KeyChange> keyChanges;
    /// The call stack where the debugger paused or the script failed, innermost frame first.
    QList<StackFrame> stack;
    QList<ValueNode> watches;           ///< The watch values at that point, each named by its expression.
    std::optional<QByteArray> luaValue; ///< The script's return value in Lua syntax.
    QList<ReplyConversion> conversions;
    QStringList warnings; ///< The ways in which the result may differ from a run on the user's server.
    /// Whether the run stopped at a large key, which is copied only with the user's confirmation.
    bool needsLargeKeys = false;
};

} // namespace lockscope
