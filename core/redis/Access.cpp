#include "core/redis/Access.h"

#include <QSet>

namespace lockscope {

bool isReadOnlyCommand(const Command& command)
{
    // clang-format off
    static const QSet<QByteArray> allowedCommands{
        "AUTH", "HELLO 2", "SELECT", "PING", "INFO", "ROLE", "TIME", "DBSIZE", "READONLY", "ASKING", "MULTI", "EXEC", "SUBSCRIBE",
        "CLIENT ID", "CLIENT LIST", "CLIENT SETNAME", "CLIENT NO-TOUCH", "CLIENT TRACKING", "CONFIG GET",
        "CLUSTER MYID", "CLUSTER NODES", "CLUSTER SLOTS", "SENTINEL GET-MASTER-ADDR-BY-NAME", "SENTINEL MASTER", "SENTINEL REPLICAS",
        "PUBSUB CHANNELS", "PUBSUB SHARDCHANNELS", "PUBSUB NUMSUB", "PUBSUB SHARDNUMSUB",
        "SCAN", "TYPE", "EXISTS", "PTTL", "MEMORY USAGE", "DUMP",
        "STRLEN", "GET", "GETRANGE", "HLEN", "HGETALL", "HMGET", "HPTTL", "HRANDFIELD", "HSCAN", "LLEN", "LRANGE", "SCARD", "SMEMBERS", "SSCAN",
        "ZCARD", "ZRANGE", "XLEN", "XRANGE", "FUNCTION LIST",
        // Additional commands that users type in the console.
        "ECHO", "DISCARD", "TTL", "EXPIRETIME", "PEXPIRETIME", "OBJECT ENCODING", "OBJECT FREQ", "OBJECT IDLETIME", "MGET",
        "HGET", "HKEYS", "HVALS", "HEXISTS", "HSTRLEN", "HTTL", "LINDEX", "LPOS", "SISMEMBER", "SMISMEMBER",
        "ZSCORE", "ZMSCORE", "ZRANK", "ZREVRANK", "ZCOUNT", "ZRANGEBYSCORE", "ZREVRANGE", "ZREVRANGEBYSCORE", "ZSCAN",
        "XREVRANGE", "XPENDING", "XINFO STREAM", "XINFO GROUPS", "XINFO CONSUMERS",
        "SLOWLOG GET", "SLOWLOG LEN", "SCRIPT EXISTS", "CLUSTER INFO", "CLUSTER KEYSLOT", "ACL WHOAMI",
    };
    // clang-format on
    if (!command.isEmpty() && allowedCommands.contains(command.first()))
        return true;
    const QByteArray name = command.value(0).toUpper();
    return allowedCommands.contains(name) || allowedCommands.contains(name + ' ' + command.value(1).toUpper());
}

} // namespace lockscope
