-- Unblocks one waiter in BLPOP on signalList, as python-redis-lock does.
-- pcall keeps an ACL error from hiding the preceding write.
local signalList = KEYS[#KEYS]
local function getError(reply)
    return type(reply) == 'table' and reply.err
end
local elements = redis.pcall('lrange', signalList, 0, 1)
if #elements > 1 or (#elements == 1 and elements[1] ~= '1') then
    return {'done', 'the list holds more than a signal, and was left alone'}
end
return {'done', getError(elements)
    or getError(redis.pcall('del', signalList))
    or getError(redis.pcall('lpush', signalList, 1))
    or getError(redis.pcall('pexpire', signalList, 1000))
    or ''}
