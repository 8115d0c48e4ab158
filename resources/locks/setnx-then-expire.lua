function acquire(key, me)
  if redis.call('SETNX', key, 1) == 0 then
    return false
  end
  redis.call('EXPIRE', key, 600)
  return true
end

function release(key, me)
  redis.call('DEL', key)
end
