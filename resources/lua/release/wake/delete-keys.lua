-- If the lock key no longer exists, deletes its companions. For each i from 2, ARGV[i] selects what to delete of KEYS[i]:
-- 'key' for the key, 'same' for the key if its value equals `owner`, or 'member NAME' for a sorted set member.
-- pcall keeps a WRONGTYPE error from hiding the preceding write.
local lock = KEYS[1]
local owner = ARGV[1]

if redis.call('type', lock).ok == 'none' then
    for i = 2, #KEYS do
        local companion, cleanupMode = KEYS[i], ARGV[i]
        local member = string.match(cleanupMode, '^member (.*)$')
        if member then
            redis.pcall('zrem', companion, member)
        elseif cleanupMode == 'key' or redis.pcall('get', companion) == owner then
            redis.pcall('del', companion)
        end
    end
end
return {'done'}
