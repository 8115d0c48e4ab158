#include "core/script/semantic/CommandTable.h"

#include <QMap>

namespace lockscope {
namespace {

using enum CommandSpec::Effect;

struct CommandSpecGroup {
    CommandSpec spec;
    const char* names;
};

// clang-format off
constexpr CommandSpecGroup commandSpecGroups[]{
    {{Forbidden, -1, 0, 0, 0}, "ACL AUTH BGREWRITEAOF BGSAVE CLIENT CONFIG DEBUG DISCARD EVAL EVALSHA EVALSHA_RO "
        "EVAL_RO EXEC FAILOVER FCALL FCALL_RO HELLO LATENCY MODULE MONITOR MULTI PSUBSCRIBE "
        "PSYNC PUNSUBSCRIBE QUIT REPLCONF REPLICAOF RESET ROLE SAVE SCRIPT SHUTDOWN SLAVEOF "
        "SSUBSCRIBE SUBSCRIBE SUNSUBSCRIBE SYNC UNSUBSCRIBE UNWATCH WATCH"},
    {{Reads, -1, 0, 0, 0}, "COMMAND INFO LOLWUT PING"},
    {{Reads, 1, 0, 0, 0}, "ASKING DBSIZE LASTSAVE PFSELFTEST RANDOMKEY READONLY READWRITE TIME"},
    {{Reads, -2, 0, 0, 0}, "CLUSTER COMMANDLOG FUNCTION HOTKEYS MEMORY OBJECT PUBSUB SCAN SLOWLOG SORT_RO "
        "STRALGO XINFO"},
    {{Reads, 2, 0, 0, 0}, "ECHO KEYS SELECT"},
    {{Reads, -3, 0, 0, 0}, "SINTERCARD ZDIFF ZINTER ZINTERCARD ZUNION"},
    {{Reads, 3, 0, 0, 0}, "PUBLISH SPUBLISH WAIT"},
    {{Reads, -4, 0, 0, 0}, "XREAD"},
    {{Reads, 4, 0, 0, 0}, "WAITAOF"},
    {{Reads, -2, 1, -1, 1}, "EXISTS MGET PFCOUNT SDIFF SINTER SUNION TOUCH"},
    {{Reads, -2, 1, 1, 1}, "ARINFO BITCOUNT BITFIELD_RO CLUSTERSCAN GEOHASH GEOPOS HRANDFIELD SRANDMEMBER "
        "VRANDMEMBER ZRANDMEMBER"},
    {{Reads, 2, 1, 1, 1}, "ARCOUNT ARLEN ARNEXT DIGEST DUMP EXPIRETIME GET HGETALL HKEYS HLEN HVALS LLEN "
        "PEXPIRETIME PTTL SCARD SMEMBERS STRLEN TTL TYPE VCARD VDIM VINFO XLEN ZCARD"},
    {{Reads, -3, 1, 1, 1}, "ARLASTITEMS ARMGET BITPOS HMGET HSCAN LPOS SMISMEMBER SSCAN VEMB VLINKS XPENDING "
        "ZMSCORE ZRANK ZREVRANK ZSCAN"},
    {{Reads, 3, 1, 1, 1}, "ARGET GETBIT HEXISTS HGET HSTRLEN LINDEX SISMEMBER VGETATTR VISMEMBER ZSCORE"},
    {{Reads, -4, 1, 1, 1}, "ARSCAN GEODIST VRANGE VSIM XRANGE XREVRANGE ZRANGE ZRANGEBYLEX ZRANGEBYSCORE "
        "ZREVRANGE ZREVRANGEBYLEX ZREVRANGEBYSCORE"},
    {{Reads, 4, 1, 1, 1}, "ARGETRANGE GETRANGE LRANGE SUBSTR ZCOUNT ZLEXCOUNT"},
    {{Reads, -5, 1, 1, 1}, "AROP GEORADIUSBYMEMBER_RO HEXPIRETIME HPEXPIRETIME HPTTL HTTL"},
    {{Reads, -6, 1, 1, 1}, "ARGREP GEORADIUS_RO"},
    {{Reads, -7, 1, 1, 1}, "GEOSEARCH"},
    {{Reads, -3, 1, 2, 1}, "LCS"},
    {{Writes, -1, 0, 0, 0}, "FLUSHALL FLUSHDB"},
    {{Writes, -2, 0, 0, 0}, "BLESS SORT XGROUP"},
    {{Writes, 3, 0, 0, 0}, "SWAPDB"},
    {{Writes, -4, 0, 0, 0}, "LMPOP MSETEX ZDIFFSTORE ZINTERSTORE ZMPOP ZUNIONSTORE"},
    {{Writes, -5, 0, 0, 0}, "BLMPOP BZMPOP GEORADIUSBYMEMBER TRIMSLOTS"},
    {{Writes, -6, 0, 0, 0}, "GEORADIUS MIGRATE"},
    {{Writes, -7, 0, 0, 0}, "XREADGROUP"},
    {{Writes, -3, 1, -2, 1}, "BLPOP BRPOP BZPOPMAX BZPOPMIN"},
    {{Writes, -2, 1, -1, 1}, "DEL PFMERGE UNLINK"},
    {{Writes, -3, 1, -1, 1}, "SDIFFSTORE SINTERSTORE SUNIONSTORE"},
    {{Writes, -3, 1, -1, 2}, "MSET MSETNX"},
    {{Writes, -2, 1, 1, 1}, "BITFIELD DELEX GETEX INCREX LPOP PFADD RPOP SPOP XCFGSET ZPOPMAX ZPOPMIN"},
    {{Writes, 2, 1, 1, 1}, "DECR GETDEL INCR PERSIST"},
    {{Writes, -3, 1, 1, 1}, "ARDEL ARINSERT EXPIRE EXPIREAT HDEL LPUSH LPUSHX PEXPIRE PEXPIREAT RPUSH RPUSHX "
        "SADD SET SREM XDEL XSETID ZREM"},
    {{Writes, 3, 1, 1, 1}, "APPEND ARSEEK DECRBY DELIFEQ GETSET INCRBY INCRBYFLOAT MOVE SETNX VREM"},
    {{Writes, -4, 1, 1, 1}, "ARDELRANGE ARMSET ARRING ARSET HMSET HSET RESTORE XACK XTRIM ZADD"},
    {{Writes, 4, 1, 1, 1}, "HINCRBY HINCRBYFLOAT HSETNX LREM LSET LTRIM PSETEX SETBIT SETEX SETRANGE VSETATTR "
        "ZINCRBY ZREMRANGEBYLEX ZREMRANGEBYRANK ZREMRANGEBYSCORE"},
    {{Writes, -5, 1, 1, 1}, "GEOADD HGETDEL HGETEX HPERSIST SADDEX VADD XADD XDELEX"},
    {{Writes, 5, 1, 1, 1}, "LINSERT XIDMPRECORD"},
    {{Writes, -6, 1, 1, 1}, "HEXPIRE HEXPIREAT HPEXPIRE HPEXPIREAT HSETEX XACKDEL XAUTOCLAIM XCLAIM"},
    {{Writes, -7, 1, 1, 1}, "XNACK"},
    {{Writes, -3, 1, 2, 1}, "COPY"},
    {{Writes, 3, 1, 2, 1}, "RENAME RENAMENX RPOPLPUSH"},
    {{Writes, 4, 1, 2, 1}, "BRPOPLPUSH SMOVE"},
    {{Writes, -5, 1, 2, 1}, "ZRANGESTORE"},
    {{Writes, 5, 1, 2, 1}, "LMOVE"},
    {{Writes, 6, 1, 2, 1}, "BLMOVE"},
    {{Writes, -8, 1, 2, 1}, "GEOSEARCHSTORE"},
    {{Writes, -4, 2, -1, 1}, "BITOP"},
    {{Writes, -3, 2, 2, 1}, "PFDEBUG"},
};
// clang-format on

const QMap<QByteArray, const CommandSpec*>& getSpecsByName()
{
    static const auto specs = [] {
        QMap<QByteArray, const CommandSpec*> specsByName;
        for (const CommandSpecGroup& group : commandSpecGroups) {
            for (const QByteArray& name : QByteArray(group.names).split(' '))
                specsByName.insert(name, &group.spec);
        }
        return specsByName;
    }();
    return specs;
}

} // namespace

bool CommandSpec::hasKeyAt(qsizetype index, qsizetype argumentCount) const
{
    const qsizetype lastIndex = lastKeyIndex < 0 ? argumentCount + lastKeyIndex : lastKeyIndex;
    return firstKeyIndex > 0 && index >= firstKeyIndex && index <= lastIndex && (index - firstKeyIndex) % keyStep == 0;
}

const CommandSpec* findCommandSpec(const QByteArray& name)
{
    return getSpecsByName().value(name);
}

bool isWriteCommand(const QByteArray& name)
{
    const CommandSpec* spec = findCommandSpec(name);
    return spec && spec->effect == Writes;
}

QByteArrayList getCommandNames()
{
    return getSpecsByName().keys();
}

QByteArrayList getScriptCommandNames()
{
    QByteArrayList names = getCommandNames();
    names.removeIf([](const QByteArray& name) { return findCommandSpec(name)->effect == Forbidden; });
    return names;
}

} // namespace lockscope
