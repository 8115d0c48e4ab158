#include "tests/core/locks/simulation/KeyLayout.h"

namespace lockscope::test::simulation {
namespace {

/// The header of a JDK-serialised string. A 2-byte length follows it.
constexpr QByteArrayView serializedStringPrefix("\xac\xed\x00\x05t", 5);

constexpr auto transitionPrologue = R"(
local key, leaving, coming, lease = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local room = 1
if ARGV[4] ~= '0' then redis.call('select', ARGV[4]) end
)";

constexpr auto transitionEpilogue = R"(
local before = owners()
for _, owner in ipairs(before) do
    if owner == leaving then remove(owner) end
end
if coming ~= '' and #owners() < room then add(coming) end
return {before, owners()}
)";

constexpr auto stringLua = R"(
local function owners() return {redis.call('get', key) or nil} end
local function remove() redis.call('del', key) end
local function add(owner)
    redis.call('set', key, owner)
    if owner:sub(1, 1) ~= '{' and lease > 0 then redis.call('pexpire', key, lease) end
end
)";

constexpr auto redissonLua = R"(
local function owners() return redis.call('hkeys', key) end
local function remove() redis.call('del', key) end
local function add(owner)
    redis.call('hincrby', key, owner, 1)
    redis.call('pexpire', key, lease)
end
)";

constexpr auto semaphoreLua = R"(
local permits = '{' .. key .. '}:timeout'
local capacity = 4
room = capacity + 1
local function owners()
    local out, free = redis.call('zrange', permits, 0, -1), redis.call('get', key)
    if free then table.insert(out, '{permits in all: ' .. (free + #out) .. '}') end
    return out
end
local function remove(owner)
    redis.call('zrem', permits, owner)
    redis.call('incr', key)
end
local function add(owner)
    if redis.call('exists', permits) == 0 then redis.call('set', key, capacity) end
    redis.call('zadd', permits, redis.call('time')[1] * 1000 + lease, owner)
    redis.call('decr', key)
end
)";

constexpr auto hashDataLua = R"(
local function owners() return redis.call('hvals', key) end
local function remove() redis.call('del', key) end
local function add(owner) redis.call('hset', key, 'address', owner) end
)";

} // namespace

QByteArray KeyLayout::createOwner(qint64 number) const
{
    return QByteArray(ownerTemplate).replace('$', QByteArray::number(number).rightJustified(12, '0'));
}

QByteArray KeyLayout::encodeText(const QByteArray& text) const
{
    if (!isSerialized || text.isEmpty())
        return text;
    return serializedStringPrefix.toByteArray() + char(text.size() >> 8) + char(text.size()) + text;
}

Command KeyLayout::createTransition(const QByteArray& key, const QByteArray& oldOwner, const QByteArray& newOwner,
                                    Millis lease, int database) const
{
    return {"EVAL",
            transitionPrologue + luaDefinitions + transitionEpilogue,
            "1",
            encodeText(key),
            encodeText(oldOwner),
            encodeText(newOwner),
            QByteArray::number(lease == noExpiry ? 0 : qint64(lease.count())),
            QByteArray::number(database)};
}

const KeyLayout& getRedissonLayout()
{
    static const KeyLayout layout{"order:", redissonLua, "8743c9c0-0795-4907-87fd-$:57", "redisson"};
    return layout;
}

const KeyLayout& getStringLockLayout()
{
    static const KeyLayout layout{"lock:job:", stringLua, "5d1e7b62-93af-4c08-b6e4-$", "uuid"};
    return layout;
}

const KeyLayout& getSerializedLockLayout()
{
    static const KeyLayout layout{"lock:coupon:", stringLua, "e2b94f17-6c3a-4d85-a09b-$", "uuid", true};
    return layout;
}

const KeyLayout& getShedLockLayout()
{
    static const KeyLayout layout{"nightly-report:", stringLua, "ADDED:2026-01-05T03:00:00.000Z@billing-$", "shedlock"};
    return layout;
}

const KeyLayout& getBareTokenLayout()
{
    static const KeyLayout layout{"send-invoices-", stringLua, "0f8fad5bd9cb469fa165$"};
    return layout;
}

const KeyLayout& getSemaphoreLayout()
{
    static const KeyLayout layout{"lock:parking:", semaphoreLua, "c47a90e3b1f85d26ae73$", "redisson-semaphore"};
    return layout;
}

const KeyLayout& getHashDataLayout()
{
    static const KeyLayout layout{"customer:", hashDataLua, R"({"street":"$"})"};
    return layout;
}

const KeyLayout& getStringDataLayout()
{
    static const KeyLayout layout{"invoice:", stringLua, R"({"total":"$"})"};
    return layout;
}

QByteArray decodeText(const QByteArray& storedBytes)
{
    return storedBytes.startsWith(serializedStringPrefix) ? storedBytes.sliced(serializedStringPrefix.size() + 2)
                                                          : storedBytes;
}

QByteArrayList parseOwners(const Reply& reply)
{
    QByteArrayList owners;
    for (const Reply& createOwner : reply.elements)
        owners += decodeText(createOwner.bytes);
    return owners;
}

} // namespace lockscope::test::simulation
