-- For each log: append if its head is the one that the caller expects, or else say what it missed.
-- With no events, this only checks the head. Offset 0 expects no log at all.
local lifetime, listeners_known = ARGV[1], ARGV[2] == '1'

local function append(log, offset, token, new_token, events)
  -- The token tells this history from another of the same length, as after a restored backup.
  local function is_expected(entry)
    return entry and entry[1] == offset .. '-0' and entry[2][2] == token
  end

  local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  if not (is_expected(head) or (not head and offset == '0')) then
    local since = redis.call('XRANGE', log, offset .. '-0', '+')
    if is_expected(table.remove(since, 1)) then
      return {'behind', since}
    end
    return {'diverged', redis.call('XRANGE', log, '-', '+')}
  end

  if events ~= '' then
    redis.call('XADD', log, (offset + 1) .. '-0', 'token', new_token, 'events', events)
    if not head then
      redis.call('EXPIRE', log, lifetime)
    end
    -- A lone listener is the caller, who needs no telling.
    if not (listeners_known and redis.pcall('PUBSUB', 'NUMSUB', log)[2] == 1) then
      redis.call('PUBLISH', log, offset + 1)
    end
  end
  return 0
end

-- A line for each log. One argument is much cheaper for the client to pack than four for each.
local answers = {}
for offset, token, new_token, events in string.gmatch(ARGV[3], '(%d+) ([^ ]*) ([^ ]+) ([^\n]*)') do
  answers[#answers + 1] = append(KEYS[#answers + 1], offset, token, new_token, events)
end
return answers
