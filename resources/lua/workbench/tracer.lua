-- Traces a script during a dry run, on the private server only.
--
-- The script under test loads this chunk on its first line, and then passes its calls and its result through the
-- functions below, which return their arguments unchanged. Events are sent with ECHO, which MONITOR relays:
-- this works in a read-only script, and after an error or in an infinite loop. The debugger blocks the
-- whole server, so under it events are sent through redis.debug.
--
-- Each event is the marker, one letter for the event type, and one RESP value.
local marker, isDebugged = ...
local tracer = {}

-- The total size in bytes of the replies to encode. Later replies are omitted.
local remainingBudget = 8 * 1024 * 1024
local maxDepth = 6

local remainingEvents = 25000 -- The debugger's log is kept in memory until the next pause.

-- Percent-encodes line breaks, as debugger.lua does.
local function sendDebugMessage(text)
    redis.debug((string.gsub(text, '[%%\r\n]', {['%'] = '%25', ['\r'] = '%0D', ['\n'] = '%0A'})))
end

local function emitEvent(kind, encoded)
    remainingEvents = remainingEvents - 1
    if not isDebugged then
        redis.pcall('echo', marker .. kind .. encoded)
    elseif remainingEvents >= 0 or kind == 'v' then
        sendDebugMessage(marker .. (remainingEvents == 0 and 'x' or kind) .. encoded)
    end
end

local function encodeBulk(text)
    return '$' .. #text .. '\r\n' .. text .. '\r\n'
end

local function encodeArray(items)
    return '*' .. #items .. '\r\n' .. table.concat(items)
end

local function encodeReply(value)
    if type(value) == 'string' then
        return encodeBulk(value)
    elseif type(value) == 'number' then
        -- Lua rounds the largest integers up to 2^63, which overflows a RESP integer.
        return value < 2 ^ 63 and string.format(':%.0f\r\n', value) or encodeBulk(string.format('%.0f', value))
    elseif type(value) ~= 'table' then
        return value and ':1\r\n' or '$-1\r\n'
    elseif value.ok or value.err then
        return (value.ok and '+' or '-') .. string.gsub(value.ok or value.err, '[\r\n]', ' ') .. '\r\n'
    elseif value.double or value.big_number or value.verbatim_string then
        return encodeBulk(tostring(value.double or value.big_number or value.verbatim_string.string))
    end
    local items = {}
    for key, item in pairs(value.map or value.set or value) do
        if value.map or value.set then
            items[#items + 1] = encodeReply(key)
        end
        if not value.set then
            items[#items + 1] = encodeReply(item)
        end
    end
    return encodeArray(items)
end

-- Wraps the arguments of a call on `line`. MONITOR shows them exactly, but only for a call that the server accepts.
function tracer.before(line)
    return function(...)
        local items, arguments = {':' .. line .. '\r\n'}, {...}
        for i = 1, math.min(select('#', ...), 32) do
            local text = type(arguments[i]) == 'number' and string.format('%.17g', arguments[i]) or tostring(arguments[i])
            items[i + 1] = encodeBulk(#text > 256 and string.sub(text, 1, 256) .. '...' or text)
        end
        items[#items + 1] = select('#', ...) > 32 and encodeBulk('...') or nil
        emitEvent('c', encodeArray(items))
        return ...
    end
end

-- Wraps the reply of a call. It is never reached if the call raises an error.
function tracer.after(reply)
    local encoded = remainingBudget > 0 and encodeReply(reply) or ''
    remainingBudget = remainingBudget - #encoded
    emitEvent('r', remainingBudget > 0 and encoded or '')
    return reply
end

-- Formats `value` as Lua source. Calls recordConversion with the Conversion::Kind number of each lossy RESP conversion.
local function formatValue(value, recordConversion, depth, isSent)
    local function reportConversion(kind, detail)
        if isSent then
            recordConversion(kind, detail)
        end
    end

    if type(value) == 'string' then
        return '"' .. string.sub(value, 1, 200) .. (#value > 200 and '..."' or '"')
    elseif type(value) == 'number' then
        local isExact = math.abs(value) < 2 ^ 53
        local text = string.format(value == math.floor(value) and math.abs(value) < 1e21 and '%.0f' or '%.14g', value)
        if not isExact or value ~= math.floor(value) then
            reportConversion(isExact and 0 or 1, text)
        end
        return text
    elseif type(value) == 'boolean' then
        reportConversion(value and 5 or 4, '')
        return tostring(value)
    elseif type(value) ~= 'table' then
        if value ~= nil then
            reportConversion(7, type(value))
        end
        return type(value)
    elseif depth > maxDepth or remainingBudget < 0 then
        return '{...}'
    end

    -- A table with one of these fields converts to a status, an error or a RESP3 value, not to an array.
    for _, name in ipairs({'ok', 'err', 'big_number'}) do
        isSent = isSent and type(rawget(value, name)) ~= 'string'
    end
    for _, name in ipairs({'map', 'set', 'double', 'verbatim_string'}) do
        isSent = isSent and (rawget(value, name) == nil or type(rawget(value, name)) == 'string')
    end

    local parts, names, length = {}, {}, 0
    while rawget(value, length + 1) ~= nil and remainingBudget >= 0 do
        length, remainingBudget = length + 1, remainingBudget - 1
        parts[length] = formatValue(rawget(value, length), recordConversion, depth + 1, isSent)
    end
    for key, item in next, value do
        local isIndex = type(key) == 'number' and key >= 1 and key == math.floor(key)
        if remainingBudget >= 0 and (not isIndex or key > length) then
            remainingBudget = remainingBudget - 1
            local name = type(key) == 'string' and key or '[' .. formatValue(key, recordConversion, maxDepth + 1, false) .. ']'
            parts[#parts + 1] = name .. ' = ' .. formatValue(item, recordConversion, depth + 1, false)
            if isIndex then
                reportConversion(2, tostring(length + 1))
            else
                names[#names + 1] = name
            end
        end
    end
    if #names > 0 then
        table.sort(names)
        reportConversion(3, table.concat(names, ', '))
    end
    return '{' .. table.concat(parts, ', ') .. (remainingBudget < 0 and ', ...}' or '}')
end

-- Wraps the arguments of redis.log, whose first is a level, or of redis.debug.
function tracer.wrapLogCall(line, name)
    return function(...)
        local texts, arguments = {}, {...}
        for i = name == 'log' and 2 or 1, select('#', ...) do
            local value = arguments[i]
            texts[#texts + 1] = type(value) == 'string' and value or formatValue(value, nil, 1, false)
        end
        local level = name == 'log' and ({'debug', 'verbose', 'notice', 'warning'})[(tonumber((...)) or -1) + 1]
        local text = (level and 'log ' .. level or name) .. ': ' .. table.concat(texts, ' ')
        emitEvent('o', encodeArray({':' .. line .. '\r\n', encodeBulk(string.sub(text, 1, 1024))}))
        return ...
    end
end

-- Wraps the script's return values. The event has the value as Lua source, then a kind and a detail for each conversion.
function tracer.result(...)
    local items, seen = {''}, {}
    local function recordConversion(kind, detail)
        if not seen[kind .. detail] and #items < 20 then
            seen[kind .. detail] = true
            items[#items + 1] = ':' .. kind .. '\r\n'
            items[#items + 1] = encodeBulk(detail)
        end
    end
    remainingBudget = 100000 -- From here on, the unit is table elements visited.
    items[1] = encodeBulk(string.sub(formatValue((...), recordConversion, 1, true), 1, 4096))
    if select('#', ...) > 1 then
        recordConversion(6, '')
    end
    emitEvent('v', encodeArray(items))
    return ...
end

return tracer
