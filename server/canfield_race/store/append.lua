-- Append to a log if its head is the one that the caller expects. Otherwise say what it missed.
-- With no events, this only checks the head. Offset 0 expects no log at all.
local log = KEYS[1]
local offset, token, new_token, events, lifetime = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

-- The token tells this history from another of the same length, as after a restored backup.
local function is_expected(entry)
  return entry and entry[1] == offset .. '-0' and entry[2][2] == token
end

local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if is_expected(head) or (not head and offset == '0') then
  if events ~= '' then
    redis.call('XADD', log, (offset + 1) .. '-0', 'token', new_token, 'events', events)
    redis.call('EXPIRE', log, lifetime)
    redis.call('PUBLISH', log, offset + 1)
  end
  return {'current'}
end

local since = redis.call('XRANGE', log, offset .. '-0', '+')
if is_expected(table.remove(since, 1)) then
  return {'behind', since}
end
return {'diverged', redis.call('XRANGE', log, '-', '+')}
