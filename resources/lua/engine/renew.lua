-- Resets the TTL of a string lock if its value equals ARGV[1]. Returns 0 otherwise.
-- KEYS[1]: the lock. ARGV[1]: the token that the owner stored. ARGV[2]: the lease in milliseconds.
if redis.call('get', KEYS[1]) == ARGV[1] then
    return redis.call('pexpire', KEYS[1], ARGV[2])
end
return 0
