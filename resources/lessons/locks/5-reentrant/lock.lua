-- ARGV: the owner, the lease in seconds.
-- Returns the owner's hold count, or 0.
local key, owner = KEYS[1], ARGV[1]
if redis.call('exists', key) == 1 and
   redis.call('hexists', key, owner) == 0
then return 0 end
local count =
  redis.call('hincrby', key, owner, 1)
redis.call('expire', key, ARGV[2])
return count
