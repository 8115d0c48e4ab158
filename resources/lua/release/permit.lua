-- Releases one permit of a Redisson semaphore. permitCounter is incremented only if the permit is in acquiredPermits,
-- and is never deleted.
local permitCounter, acquiredPermits = KEYS[1], KEYS[2]
local permit = ARGV[1]

if redis.call('type', permitCounter).ok ~= 'string' or not redis.call('zscore', acquiredPermits, permit) then
    return {'absent'}
end
redis.call('incrby', permitCounter, 1) -- Before ZREM: an INCRBY error aborts the script, and Redis has no rollback.
redis.call('zrem', acquiredPermits, permit)
-- ARGV[3] is the message published below: the number of available permits.
-- It is read as a string, since Lua rounds large integers.
ARGV[3] = redis.call('get', permitCounter)
