-- Lockscope's reentrant lock, on one server. The client stores the hold count.
local ACQUIRE = '@engine/reentrant-acquire.lua'
local RENEW = '@engine/reentrant-renew.lua'
local RELEASE = '@engine/reentrant-release.lua'
local holdCount = 0

function acquire(key, me)
  holdCount = holdCount + 1
  if redis.call('EVAL', holdCount == 1 and ACQUIRE or RENEW, 1, key, me, 30000, holdCount) == 1 then
    return true
  end
  release(key, me)
  return false
end

function renew(key, me)
  return redis.call('EVAL', RENEW, 1, key, me, 30000, holdCount) == 1
end

function release(key, me)
  holdCount = holdCount - 1
  if holdCount > 0 then
    renew(key, me)
  else
    redis.call('EVAL', RELEASE, 1, key, me)
  end
end
