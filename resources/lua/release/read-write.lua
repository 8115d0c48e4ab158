-- Releases one holder of a Redisson read-write lock.
local lock = KEYS[1]
local owner = ARGV[1]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'hash' or owner == 'mode' or redis.call('hdel', lock, owner) == 0 then
    return {'owner-changed'}
end

-- A writer's thread may also hold the read lock, which is released too.
local thread = string.match(owner, '^(.*):write$')
if thread then
    redis.call('hdel', lock, thread)
end

if redis.call('hlen', lock) > 1 then
    return {'done'} -- Other holders remain, so the waiters are not notified.
end
redis.call('hdel', lock, 'mode')
