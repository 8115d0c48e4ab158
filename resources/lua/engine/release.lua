-- Deletes a string lock if its value equals ARGV[1].
-- KEYS[1]: the lock. ARGV[1]: the token that the owner stored.
-- The script is atomic, so the owner cannot change between the GET and the DEL.
if redis.call('get', KEYS[1]) == ARGV[1] then
    return redis.call('del', KEYS[1])
end
return 0
