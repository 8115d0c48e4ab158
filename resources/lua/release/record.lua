-- Deletes a lock that is a hash of metadata, if its ownerField equals `owner`.
local lock = KEYS[1]
local owner, ownerField = ARGV[1], ARGV[#ARGV]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'hash' or redis.call('hget', lock, ownerField) ~= owner then
    return {'owner-changed'}
end
redis.call('del', lock)
