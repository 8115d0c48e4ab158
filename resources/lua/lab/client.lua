-- Replays one client of a lock from its start, up to the first command that has no recorded reply.
-- ARGV[1]: code. ARGV[2]: key. ARGV[3]: me. ARGV[4]: calls. ARGV[5]: replies.
--
-- The code is a chunk that takes `redis`, `pcall`, `xpcall` and `print`, and returns the lock's functions by name. The last two
-- arguments are Lua lists: the names of the functions called so far, and the replies received so far.
-- Returns {'sends', line, command}, {'returns', granted, token}, {'has', name…} or {'fails', message}.
local calls, replies = loadstring('return ' .. ARGV[4])(), loadstring('return ' .. ARGV[5])()
local commandCount, pendingCommand = 0, nil

local function stopIfPending(...)
    if pendingCommand then
        error('stopped', 0)
    end
    return ...
end

local function createCallFunction(raisesErrors)
    return function(...)
        local arguments = {...}
        for i = 1, math.max(select('#', ...), 1) do
            if type(arguments[i]) == 'number' then
                arguments[i] = string.format('%.17g', arguments[i])
            elseif type(arguments[i]) ~= 'string' then
                error('argument ' .. i .. ' of redis.call is ' .. type(arguments[i]) .. ', and must be a string or a number', 2)
            end
        end
        commandCount = commandCount + 1
        local reply = replies[commandCount]
        if reply == nil and not pendingCommand then
            local _, location = pcall(error, '', 3)
            pendingCommand = {'sends', tonumber(string.match(location, '^lock:(%d+)')) or 0, arguments}
        end
        stopIfPending()
        if raisesErrors and type(reply) == 'table' and reply.err then
            error(reply.err, 2)
        end
        return reply
    end
end

local function noop() end
local client = {call = createCallFunction(true), pcall = createCallFunction(false), log = noop, sha1hex = redis.sha1hex}

local function runClient()
    local lock = assert(loadstring(ARGV[1], '=lock'))(client,
        function(...) return stopIfPending(pcall(...)) end,
        function(...) return stopIfPending(xpcall(...)) end, noop)
    local response = {'has'}
    for name, value in pairs(lock) do
        response[#response + 1] = type(value) == 'function' and name or nil
    end
    for _, name in ipairs(calls) do
        local result, token = lock[name](ARGV[2], ARGV[3])
        local isDenied = result == false or result == 0 or (type(result) == 'table' and result.err)
        local granted = isDenied and 'no' or result == nil and 'nothing' or 'yes'
        response = {'returns', granted, token ~= nil and (tonumber(token) and string.format('%.17g', token) or type(token))}
    end
    return response
end

local ok, response = pcall(runClient)
return pendingCommand or ok and response or {'fails', type(response) == 'table' and response.err or tostring(response)}
