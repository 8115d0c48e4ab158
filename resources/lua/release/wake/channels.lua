-- Notifies Redisson's waiters. The arguments from ARGV[2] are pairs of channel and message. Cluster waiters use sharded
-- channels, so both PUBLISH and SPUBLISH are sent. pcall keeps an ACL error from hiding the preceding write.
local publishError, spublishError = '', ''
for i = 2, #ARGV - 1, 2 do
    local channel, message = ARGV[i], ARGV[i + 1]
    local reply = redis.pcall('publish', channel, message)
    publishError = type(reply) == 'table' and reply.err or publishError
    reply = redis.pcall('spublish', channel, message)
    spublishError = type(reply) == 'table' and reply.err or spublishError
end
return {'done', publishError, spublishError}
