function acquire(key, me)
  return redis.call('EVAL', [[
    if redis.call('EXISTS', KEYS[1]) == 1 and
       redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0
    then return 0 end
    redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
    return redis.call('EXPIRE', KEYS[1], 600)
  ]], 1, key, me) == 1
end

function release(key, me)
  redis.call('EVAL', [[
    if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 and
       redis.call('HINCRBY', KEYS[1], ARGV[1], -1) == 0
    then redis.call('DEL', KEYS[1]) end
  ]], 1, key, me)
end
