-- Each client has its own isLocked.
local isLocked = false

function acquire(key, me)
  if isLocked then return false end
  isLocked = true
  return true
end

function release(key, me)
  isLocked = false
end
