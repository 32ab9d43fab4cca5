-- Appends an entry to each log whose head is the one that the caller expects.
-- For each log the answer is 0 if it was, and otherwise the entries that the caller has missed.
-- An append with no events only checks the head. Offset 0 expects that there is no log.
-- A persistent log has no lifetime, and any other is given one if it has none.
local lifetime, lines = ARGV[1], ARGV[2]

local function append(log, subscribed, persistent, offset, token, new_token, events)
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
    -- If the caller is the only subscriber, there is nobody to tell.
    if not (subscribed == '1' and redis.pcall('PUBSUB', 'NUMSUB', log)[2] == 1) then
      redis.call('PUBLISH', log, offset + 1)
    end
  end

  local left = redis.call('TTL', log)
  if persistent == '1' and left >= 0 then
    redis.call('PERSIST', log)
  elseif persistent == '0' and left == -1 then
    redis.call('EXPIRE', log, lifetime)
  end
  return 0
end

-- There is a line for each log, because one argument is much cheaper to pack than six for each.
local answers = {}
for subscribed, persistent, offset, token, new_token, events in
  string.gmatch(lines, '(%d)(%d) (%d+) ([^ ]*) ([^ ]+) ([^\n]*)') do
  -- An error in one log must not fail the others.
  local log = KEYS[#answers + 1]
  local ok, answer = pcall(append, log, subscribed, persistent, offset, token, new_token, events)
  answers[#answers + 1] = ok and answer or {'failed', tostring(answer.err or answer)}
end
return answers
