function acquire(key, me)
  return redis.call('SETNX', key, 1) == 1
end

function release(key, me)
  redis.call('DEL', key)
end
