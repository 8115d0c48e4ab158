-- Releases a lock stored in a hash with other data, by setting holdCountField to 0. Other fields and the TTL are unchanged.
local hash = KEYS[1]
local owner, ownerField, holdCountField = ARGV[1], ARGV[2], ARGV[3]

local keyType = redis.call('type', hash).ok
if keyType ~= 'hash' then
    return {keyType == 'none' and 'absent' or 'owner-changed'}
end
local holdCount = redis.call('hget', hash, holdCountField)
if (tonumber(holdCount) or 0) <= 0 then
    return {'absent'}
end
if (redis.call('hget', hash, ownerField) or '') ~= owner then
    return {'owner-changed'}
end
redis.call('hincrby', hash, holdCountField, '-' .. holdCount)
