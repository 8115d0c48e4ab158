-- Deletes a reentrant lock if ARGV[1] is its owner, and notifies the waiters.
-- KEYS[1]: the lock. ARGV[1]: the owner. ARGV[2], optional: the channel that waiters subscribe to.
if redis.call('hexists', KEYS[1], ARGV[1]) == 0 then
    return 0
end
redis.call('del', KEYS[1])
if ARGV[2] then
    redis.call('publish', ARGV[2], 0)
end
return 1
