-- Sets a TTL on a lock that has none. The TTL applies to the whole key, so `owner` must be its only holder.
local lock = KEYS[1]
local owner, leaseMs = ARGV[1], ARGV[#ARGV]

local keyType = redis.call('type', lock).ok
if keyType == 'none' then
    return {'absent'}
end

local holders = keyType == 'string' and {redis.call('get', lock)}
    or keyType == 'hash' and redis.call('hkeys', lock)
    or keyType == 'set' and redis.call('smembers', lock)
    or keyType == 'zset' and redis.call('zrange', lock, 0, -1)
    or {}
local found = false
for _, holder in ipairs(holders) do
    if holder == owner then
        found = true
    elseif holder ~= 'mode' and holder ~= '__write__' then -- These two are markers, not owners.
        return {'owner-changed'}
    end
end
if not found then
    return {'owner-changed'}
end

-- A hash also expires with its last field. Before Redis 7.4, HPTTL returns an error, which counts as no TTL.
local function allFieldsHaveTtl()
    for _, field in ipairs(holders) do
        local fieldTtlMs = redis.pcall('hpttl', lock, 'FIELDS', 1, field)[1]
        if not fieldTtlMs or fieldTtlMs < 0 then
            return false
        end
    end
    return true
end
if redis.call('pttl', lock) >= 0 or (keyType == 'hash' and allFieldsHaveTtl()) then
    return {'has-expiry'}
end
redis.call('pexpire', lock, leaseMs)
