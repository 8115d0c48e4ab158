-- KEYS: the data, the latest token.
-- ARGV: the value, the writer's token.
local lastToken = redis.call('get', KEYS[2])
if tonumber(ARGV[2]) < tonumber(lastToken)
then return 0 end
redis.call('set', KEYS[1], ARGV[1])
return 1
