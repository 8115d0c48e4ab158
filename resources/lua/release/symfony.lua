-- Releases one holder of a Symfony lock.
local lock = KEYS[1]
local token = ARGV[1]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end
if keyType ~= 'zset' or not redis.call('zscore', lock, token) then
    return {'owner-changed'}
end

-- The write marker blocks all clients. It is removed only with the last token, since it may belong to another holder.
local hasWriteMarker = redis.call('zscore', lock, '__write__')
if token == '__write__' and redis.call('zcard', lock) > 1 then
    return {'owner-changed'}
end
redis.call('zrem', lock, token)
if hasWriteMarker and redis.call('zcard', lock) == 1 then
    redis.call('zrem', lock, '__write__')
end

-- The key expires at the highest remaining score, if that score is a Unix time in milliseconds.
local maxScore = redis.call('zrange', lock, -1, -1, 'withscores')[2]
if maxScore and tonumber(maxScore) > 1e12 and tonumber(maxScore) < 1e15 then
    redis.call('pexpireat', lock, string.format('%.0f', maxScore))
end
