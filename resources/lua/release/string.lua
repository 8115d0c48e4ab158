-- Deletes a lock that is a string, if its value equals `owner`.
-- The script is atomic, so the owner cannot change between the comparison and the DEL.
local lock = KEYS[1]
local owner = ARGV[1]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'string' or redis.call('get', lock) ~= owner then
    return {'owner-changed'}
end
redis.call('del', lock)
