-- Restores a key from the journal, and never overwrites an existing key. A lease of 0 means no TTL.
-- The arguments from ARGV[3] are the content: for a hash, triples of field, value and field TTL.
local key = KEYS[1]
local keyType, leaseMs = ARGV[1], ARGV[2]

if redis.call('exists', key) == 1 then
    return redis.error_reply('ERR the key exists, so nothing was restored')
end

if keyType == 'hash' then
    for i = 3, #ARGV, 3 do
        local field, value, fieldLeaseMs = ARGV[i], ARGV[i + 1], ARGV[i + 2]
        redis.call('hset', key, field, value)
        local reply = fieldLeaseMs ~= '0' and redis.pcall('hpexpire', key, fieldLeaseMs, 'FIELDS', 1, field)
        if reply and reply.err then
            redis.call('del', key) -- Without its TTL, the field would hold the lock indefinitely.
            return reply
        end
    end
elseif keyType == 'string' then
    redis.call('set', key, ARGV[3])
elseif keyType == 'zset' then
    for i = 3, #ARGV, 2 do
        redis.call('zadd', key, ARGV[i], ARGV[i + 1])
    end
else
    for i = 3, #ARGV do
        if keyType == 'list' then
            redis.call('rpush', key, ARGV[i])
        else
            redis.call('sadd', key, ARGV[i])
        end
    end
end
if tonumber(leaseMs) > 0 then
    redis.call('pexpire', key, leaseMs)
end
return redis.status_reply('OK')
