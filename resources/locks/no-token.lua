function acquire(key, me)
  return redis.call('SET', key, 1, 'NX', 'EX', 600)
end

function release(key, me)
  redis.call('DEL', key)
end
