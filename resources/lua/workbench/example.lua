redis.call('mset', KEYS[1], ARGV[1], KEYS[2], ARGV[2])
return redis.call('get', KEYS[1])
