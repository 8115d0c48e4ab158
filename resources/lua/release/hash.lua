-- Releases a reentrant lock regardless of its hold count, by deleting only the field `owner`.
-- Redis deletes a hash when its last field is deleted.
local lock = KEYS[1]
local owner = ARGV[1]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'hash' or redis.call('hdel', lock, owner) == 0 then
    return {'owner-changed'}
end
