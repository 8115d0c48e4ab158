-- ARGV: the owner. Returns the remaining
-- hold count, or nil for a non-owner.
local key, owner = KEYS[1], ARGV[1]
if redis.call('hexists', key, owner) == 0
then return false end
local count =
  redis.call('hincrby', key, owner, -1)
if count == 0 then redis.call('del', key) end
return count
