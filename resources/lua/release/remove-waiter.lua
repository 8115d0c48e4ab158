-- Removes the head of a Redisson fair lock's queue, if it equals `waiter`. The list and the sorted set
-- are updated atomically.
local lock, queue, deadlines = KEYS[1], KEYS[2], KEYS[3]
local waiter = ARGV[1]

local head = redis.call('lindex', queue, 0)
if head ~= waiter then
    return {head and 'owner-changed' or 'absent'}
end
redis.call('zrem', deadlines, head)
redis.call('lpop', queue)
if redis.call('exists', lock) == 1 then
    return {'done'} -- The holder notifies the next waiter when it unlocks.
end
