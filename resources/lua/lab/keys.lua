-- Returns each key of the lab's private server as {name, type, DUMP, PTTL, entries}. The entries alternate name and value.
local keys = {}
for i, key in ipairs(redis.call('keys', '*')) do
    local keyType, entries = redis.call('type', key).ok, {}
    if keyType == 'string' then
        entries = {'', redis.call('get', key)}
    elseif keyType == 'hash' then
        entries = redis.call('hgetall', key)
    elseif keyType == 'zset' then
        entries = redis.call('zrange', key, 0, -1, 'withscores')
    elseif keyType == 'set' or keyType == 'list' then
        for _, member in ipairs(keyType == 'set' and redis.call('smembers', key) or redis.call('lrange', key, 0, -1)) do
            entries[#entries + 1] = member
            entries[#entries + 1] = ''
        end
    end
    keys[i] = {key, keyType, redis.call('dump', key), redis.call('pttl', key), entries}
end
return keys
