-- Decrements the hold count of a reentrant lock, if it equals expectedCount and is at least 2.
local lock = KEYS[1]
local owner, expectedCount = ARGV[1], ARGV[2]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'hash' or redis.call('hexists', lock, owner) == 0 then
    return {'owner-changed'}
end
if redis.call('hget', lock, owner) ~= expectedCount or tonumber(expectedCount) < 2 then
    return {'count-changed'}
end
redis.call('hincrby', lock, owner, -1)
