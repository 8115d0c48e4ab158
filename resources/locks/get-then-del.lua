function acquire(key, me)
  return redis.call('SET', key, me, 'NX', 'EX', 600)
end

function release(key, me)
  if redis.call('GET', key) == me then
    redis.call('DEL', key)
  end
end
