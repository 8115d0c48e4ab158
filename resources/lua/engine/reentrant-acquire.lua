-- Acquires a reentrant lock: a hash with one field, which maps the owner to its hold count.
-- KEYS[1]: the lock. ARGV[1]: the owner. ARGV[2]: the lease in milliseconds. ARGV[3]: the count.
if redis.call('exists', KEYS[1]) == 1 then
    return 0
end
redis.call('hset', KEYS[1], ARGV[1], ARGV[3])
return redis.call('pexpire', KEYS[1], ARGV[2])
