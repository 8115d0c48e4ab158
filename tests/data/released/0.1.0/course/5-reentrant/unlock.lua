-- ARGV: the owner. Answers the holds
-- that are left, or nil to a stranger.
local key, owner = KEYS[1], ARGV[1]
if redis.call('hexists', key, owner) == 0
then return false end
local n = redis.call('hincrby', key, owner, -1)
if n == 0 then redis.call('del', key) end
return n
