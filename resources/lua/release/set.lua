-- Removes one reader from a set of readers.
local readers = KEYS[1]
local reader = ARGV[1]

local keyType = redis.call('type', readers).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'set' or redis.call('srem', readers, reader) == 0 then
    return {'owner-changed'}
end
