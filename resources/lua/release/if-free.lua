-- Continues only if the lock key does not exist. A spurious wakeup is safe: a waiter must still acquire the lock.
local lock = KEYS[1]

if redis.call('exists', lock) == 1 then
    return {'held'}
end
