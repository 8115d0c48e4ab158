-- Runtime support for a script under the debugger, on the private server only.
--
-- LDB can pause a script and evaluate code, but that code cannot access locals, LDB prints numbers with six digits,
-- and it has no step over, step out or conditional breakpoint. So the instrumented script passes its locals to this
-- module before each statement, and the module decides when LDB pauses. Each event is sent through redis.debug: the
-- marker, one letter for the event type, and one RESP value.
local marker, writeCommands, initialSettings = ...
local debugger = {}

local maxStatementsPerResume, maxFrames, maxDepth = 500000, 20, 4
local topFrame, settings, isEvaluating, remainingElements
local remainingStatements = maxStatementsPerResume

-- LDB pauses only in a chunk named @user_script, on the line after redis.breakpoint().
local triggerBreakpoint = loadstring('redis.breakpoint()\nreturn', '@user_script')

-- Valkey 9.1 does not quote a debug message, and replaces its line breaks with spaces. So they are percent-encoded.
local function sendDebugMessage(text)
    redis.debug((string.gsub(text, '[%%\r\n]', {['%'] = '%25', ['\r'] = '%0D', ['\n'] = '%0A'})))
end

local function encodeBulk(text)
    return '$' .. #text .. '\r\n' .. text .. '\r\n'
end

local function encodeStatus(text)
    return '+' .. string.gsub(text, '[\r\n]', ' ') .. '\r\n'
end

local function encodeArray(items)
    return '*' .. #items .. '\r\n' .. table.concat(items)
end

-- Encodes a string as a bulk string, a table as an array of alternating keys and values, and other types as a status.
local function encodeValue(value, depth)
    if type(value) == 'string' then
        return encodeBulk(#value > 16384 and string.sub(value, 1, 16384) .. '...' or value)
    elseif type(value) == 'number' then
        local shortText = string.format('%.15g', value)
        return encodeStatus(tonumber(shortText) == value and shortText or string.format('%.17g', value))
    elseif type(value) ~= 'table' then
        return encodeStatus((value == true or not value) and tostring(value) or value == cjson.null and 'null' or type(value))
    elseif depth > maxDepth then
        return encodeStatus('{...}')
    end
    local items = {}
    for key, item in next, value do
        remainingElements = remainingElements - 1
        if remainingElements < 0 then
            items[#items + 1] = encodeBulk('...')
            items[#items + 1] = encodeStatus('...')
            break
        end
        items[#items + 1] = encodeValue(key, maxDepth + 1)
        items[#items + 1] = encodeValue(item, depth + 1)
    end
    return encodeArray(items)
end

local function appendVariable(items, name, value)
    remainingElements = 200
    items[#items + 1] = encodeBulk(name)
    items[#items + 1] = encodeValue(value, 1)
end

-- Replaces `redis` in evaluated expressions and rejects writeCommands, so that a watch cannot modify the data.
local readOnlyRedis = setmetatable({}, {__index = redis})
for _, name in ipairs({'call', 'pcall'}) do
    readOnlyRedis[name] = function(command, ...)
        if string.find(writeCommands, ' ' .. string.upper(command) .. ' ', 1, true) then
            error('!' .. command)
        end
        return redis[name](command, ...)
    end
end

-- Evaluates `expression` with the locals of topFrame. Returns true and the value, or false and the error.
local compiledChunks = {}
local function evaluateExpression(expression)
    local source = 'local redis' .. (topFrame.names == '' and '' or ',') .. topFrame.names .. ' = ... return ' .. expression
    local compileError
    if not compiledChunks[source] then
        compiledChunks[source], compileError = loadstring(source, '=')
    end
    local ok, value = false, compileError
    if not compileError then
        isEvaluating = true
        ok, value = pcall(compiledChunks[source], readOnlyRedis, unpack(topFrame.values, 1, topFrame.count))
        isEvaluating = false
    end
    if not ok then
        value = string.gsub(tostring(type(value) == 'table' and value.err or value), '^[^:]*:%d+: ', '')
        value = string.gsub(value, "^Script attempted to access nonexistent global variable '(.*)'", '?%1')
    end
    return ok, value
end

-- Sends one event for each stack frame, then one with `reason`, `detail`, the stack depth and the watch values.
local function reportPause(reason, detail)
    local frame, watches = topFrame, {}
    for _ = 1, math.min(topFrame.depth, maxFrames) do
        local locals, index = {}, 0
        for name in string.gmatch(frame.names, '[^,]+') do
            index = index + 1
            appendVariable(locals, name, frame.values[index])
        end
        sendDebugMessage(marker .. 'f' .. encodeArray({encodeBulk(frame.name), ':' .. frame.line .. '\r\n', encodeArray(locals)}))
        frame = frame.caller
    end
    for _, expression in ipairs(settings.watches) do
        local ok, value = evaluateExpression(expression)
        appendVariable(watches, expression, value)
        watches[#watches] = ok and watches[#watches] or '-' .. string.sub(encodeStatus(value), 2)
    end
    sendDebugMessage(marker .. 'p'
        .. encodeArray({encodeBulk(reason), encodeBulk(detail or ''), ':' .. topFrame.depth .. '\r\n', encodeArray(watches)}))
end

-- Returns the reason to pause before a statement on `line`, or nil, and the error of a condition that failed.
local function getPauseReason(line)
    local condition = settings.breakpoints[line]
    if condition then
        local ok, value = true, true
        if condition ~= '' then
            ok, value = evaluateExpression(condition)
        end
        if value then
            return ok and 'breakpoint' or 'bad-condition', not ok and value or nil
        end
    end
    return topFrame.depth <= settings.depth and 'step' or remainingStatements < 0 and 'long' or nil
end

function debugger.enter(name)
    local frame = {name = name, caller = topFrame, depth = topFrame and topFrame.depth + 1 or 1,
        line = 0, names = '', values = {}, count = 0}
    topFrame = isEvaluating and topFrame or frame
    return frame
end

function debugger.leave(frame, ...)
    topFrame = isEvaluating and topFrame or frame.caller
    return ...
end

-- Called before each statement. Pauses at most once per line, and again whenever startsIteration is true.
function debugger.at(frame, line, startsIteration, names, ...)
    if isEvaluating then
        return
    end
    local isNewLine = startsIteration or line ~= frame.line
    topFrame, remainingStatements = frame, remainingStatements - 1
    frame.line, frame.names, frame.values, frame.count = line, names, {...}, select('#', ...)
    if isNewLine then
        local reason, detail = getPauseReason(line)
        if reason then
            remainingStatements = maxStatementsPerResume
            reportPause(reason, detail)
            triggerBreakpoint()
        end
    end
end

function debugger.failed()
    if topFrame then
        reportPause('error')
    end
end

-- `chunks` is the source of a Lua table, split to fit LDB's argument limit. The table has the maximum stack depth to pause
-- at, the breakpoint conditions by line, and the watch expressions.
local function applySettings(chunks, reportsPause)
    settings = loadstring('return ' .. table.concat(chunks))()
    if reportsPause then
        reportPause('step')
    end
end

applySettings(initialSettings)
setmetatable(KEYS, {applySettings = applySettings}) -- Scripts cannot create globals, so evaluated code uses this metatable.
return debugger
