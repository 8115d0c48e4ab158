-- Decrements a lock that stores only its holder count, if that count equals expectedCount.
local lock = KEYS[1]
local expectedCount = ARGV[1]

local keyType = redis.call('type', lock).ok
local count = keyType == 'string' and redis.call('get', lock)
if keyType == 'none' or count == '0' then
    return {'absent'}
end
if count ~= expectedCount then
    return {'owner-changed'}
end
if tonumber(count) > 1 then
    redis.call('incrby', lock, -1)
    return {'done'} -- Other holders remain, so the waiters are not notified.
end
redis.call('del', lock)
