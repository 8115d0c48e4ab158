-- Lockscope's non-reentrant lock, on one server.
local RENEW = '@engine/renew.lua'
local RELEASE = '@engine/release.lua'

function acquire(key, me)
  if redis.call('SET', key, me, 'NX', 'PX', 30000) then
    return true
  end
  release(key, me) -- SET may have succeeded with its reply lost.
  return false
end

function renew(key, me)
  return redis.call('EVAL', RENEW, 1, key, me, 30000) == 1
end

function release(key, me)
  redis.call('EVAL', RELEASE, 1, key, me)
end
