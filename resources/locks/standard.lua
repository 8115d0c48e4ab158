function acquire(key, me)
  return redis.call('SET', key, me, 'NX', 'EX', 600)
end

function release(key, me)
  redis.call('EVAL', [[
    if redis.call('GET', KEYS[1]) == ARGV[1] then
      return redis.call('DEL', KEYS[1])
    end]], 1, key, me)
end
