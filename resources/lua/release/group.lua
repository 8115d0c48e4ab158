-- Releases one owner's items of a Redisson group multi-lock.
local group = KEYS[1]
local owner = ARGV[1]

local keyType = redis.call('type', group).ok
if keyType ~= 'hash' then
    return {keyType == 'none' and 'absent' or 'owner-changed'}
end
local fieldsAndValues = redis.call('hgetall', group)
local found = false
for i = 1, #fieldsAndValues, 2 do
    if fieldsAndValues[i + 1] == owner then
        local fieldPrefix = fieldsAndValues[i] .. ':' .. owner
        redis.call('hdel', group, fieldsAndValues[i], fieldPrefix .. ':lock_count', fieldPrefix .. ':expire_time')
        found = true
    end
end
if not found then
    return {'owner-changed'}
end
