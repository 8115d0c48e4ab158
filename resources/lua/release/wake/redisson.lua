-- Notifies Redisson's waiters. A fair lock notifies only the head of its queue, on a per-waiter channel,
-- after removing the leading waiters whose deadline has passed.
local queue, deadlines = KEYS[2], KEYS[3]
local lockChannel = ARGV[2]

local channels = {lockChannel}
local function addQueueHead()
    local head = redis.call('lindex', queue, 0)
    while head do
        local deadline = tonumber(redis.call('zscore', deadlines, head))
        if not deadline or deadline > redis.call('time')[1] * 1000 then
            return table.insert(channels, lockChannel .. ':' .. head)
        end
        redis.call('zrem', deadlines, head)
        redis.call('lpop', queue)
        head = redis.call('lindex', queue, 0)
    end
end

-- pcall keeps an ACL error from hiding the preceding write.
local errorMessage = ''
if redis.pcall('type', queue).ok == 'list' then
    local ok, queueError = pcall(addQueueHead)
    errorMessage = ok and '' or queueError.err or queueError
end
local spublishError = ''
for _, channel in ipairs(channels) do
    local reply = redis.pcall('publish', channel, 0)
    errorMessage = type(reply) == 'table' and reply.err or errorMessage
    reply = redis.pcall('spublish', channel, 0) -- Cluster waiters subscribe to sharded channels.
    spublishError = type(reply) == 'table' and reply.err or spublishError
end
return {'done', errorMessage, spublishError}
