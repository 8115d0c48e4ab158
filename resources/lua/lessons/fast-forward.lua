-- Simulates elapsed time: subtracts ARGV[1] milliseconds from every TTL. A key whose TTL reaches 0 is deleted.
-- KEYS * blocks the server. It is safe only because a lesson's private server has few keys.
for _, key in ipairs(redis.call('keys', '*')) do
    local ttlMs = redis.call('pttl', key)
    if ttlMs >= 0 then
        redis.call('pexpire', key, ttlMs - tonumber(ARGV[1]))
    end
end
return redis.status_reply('OK')
