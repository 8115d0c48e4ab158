-- Notifies the waiters. The arguments from ARGV[2] are pairs of channel and message.
-- pcall keeps an ACL error from hiding the preceding write.
local publishError = ''
for i = 2, #ARGV - 1, 2 do
    local channel, message = ARGV[i], ARGV[i + 1]
    local reply = redis.pcall('publish', channel, message)
    publishError = type(reply) == 'table' and reply.err or publishError
end
return {'done', publishError}
