-- Sets an expiry on a Redisson semaphore permit that has none. KEYS[1] is the semaphore.
local acquiredPermits = KEYS[2]
local permit, leaseMs = ARGV[1], ARGV[#ARGV]

local noExpiryScore = 922337203685477
local expiry = redis.call('zscore', acquiredPermits, permit)
if not expiry then
    return {'absent'}
end
if tonumber(expiry) < noExpiryScore then
    return {'has-expiry'}
end
local now = redis.call('time')[1] * 1000
redis.call('zadd', acquiredPermits, string.format('%.0f', now + leaseMs), permit)
