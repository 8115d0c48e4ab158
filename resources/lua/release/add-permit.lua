-- Adds one permit to a Redisson RSemaphore, if its count of available permits equals expectedCount.
local permitCounter = KEYS[1]
local expectedCount = ARGV[1]

local keyType = redis.call('type', permitCounter).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'string' or redis.call('get', permitCounter) ~= expectedCount then
    return {'owner-changed'}
end
redis.call('incrby', permitCounter, 1)
