-- Releases one holder of a semaphore that is a sorted set.
local holders = KEYS[1]
local owner, namingScheme = ARGV[1], ARGV[2]

local keyType = redis.call('type', holders).ok
if keyType ~= 'zset' then
    return {keyType == 'none' and 'absent' or 'owner-changed'}
end

-- If namingScheme is 'numbered', a holder of several permits is stored as id_0, id_1 and so on. While id_0 exists, a
-- renewal recreates the others.
if redis.call('zrem', holders, owner) == 0 then
    local permitIndex = 0
    while namingScheme == 'numbered' and redis.call('zrem', holders, owner .. '_' .. permitIndex) == 1 do
        permitIndex = permitIndex + 1
    end
    if permitIndex == 0 then
        return {'owner-changed'}
    end
end
