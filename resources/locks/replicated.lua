function acquire(key, me)
  if not redis.call('SET', key, me, 'NX', 'EX', 600) then
    return false
  end
  if redis.call('WAIT', 1, 300) == 0 then
    release(key, me)
    return false
  end
  return true
end

function release(key, me)
  redis.call('EVAL', [[
    if redis.call('GET', KEYS[1]) == ARGV[1] then
      return redis.call('DEL', KEYS[1])
    end]], 1, key, me)
end
