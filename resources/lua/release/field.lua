-- Releases a lock that is one field of a hash, if its value equals expectedValue. Other fields are unchanged.
local hash = KEYS[1]
local field, expectedValue = ARGV[1], ARGV[#ARGV]

local keyType = redis.call('type', hash).ok
if keyType ~= 'hash' then
    return {keyType == 'none' and 'absent' or 'owner-changed'}
end
local value = redis.call('hget', hash, field)
if value ~= expectedValue then
    return {value and 'owner-changed' or 'absent'}
end
redis.call('hdel', hash, field)
