-- Resets the TTL of a reentrant lock and stores its owner's hold count. Returns 0 if ARGV[1] is not the owner.
-- KEYS[1]: the lock. ARGV[1]: the owner. ARGV[2]: the lease in milliseconds. ARGV[3]: the count.
-- The count is absolute, not an increment, so a lost or repeated request cannot leak a hold.
if redis.call('hexists', KEYS[1], ARGV[1]) == 0 then
    return 0
end
redis.call('hset', KEYS[1], ARGV[1], ARGV[3])
return redis.call('pexpire', KEYS[1], ARGV[2])
