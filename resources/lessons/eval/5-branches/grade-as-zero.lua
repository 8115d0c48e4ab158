local score = tonumber(redis.call('get', KEYS[1])) or 0
local status = '需要改进' -- needs work
if score >= 90 then
    status = '优秀' -- excellent
elseif score >= 80 then
    status = '良好' -- good
elseif score >= 70 then
    status = '中等' -- fair
end
redis.call('set', KEYS[2], status)
return status
