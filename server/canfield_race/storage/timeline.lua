-- The atomic operations of timeline.py. ARGV[1] names one, and its arguments start at ARGV[5].
local documents, timeline, marked, summary = unpack(KEYS)
local property, pattern, lifetime = ARGV[2], ARGV[3], tonumber(ARGV[4])

local function index(field, json)
  local document = cjson.decode(json)
  local value = document[property]
  redis.call('ZADD', timeline, document.at, field)
  redis.call(type(value) == 'string' and value:find(pattern) and 'SADD' or 'SREM', marked, field)
end

-- Only the timeline is checked for completeness, so the marked set must outlive it.
local function renew_index()
  redis.call('EXPIRE', timeline, lifetime)
  redis.call('EXPIRE', marked, 2 * lifetime)
end

local operations = {}

function operations.add(field, json)
  if redis.call('HSETNX', documents, field, json) == 1 then
    index(field, json)
    renew_index()
  end
end

function operations.replace(field, json)
  if redis.call('HEXISTS', documents, field) == 1 then
    redis.call('HSET', documents, field, json)
    index(field, json)
    renew_index()
    redis.call('DEL', summary)
  end
end

function operations.remove(...)
  redis.call('HDEL', documents, ...)
  redis.call('ZREM', timeline, ...)
  redis.call('SREM', marked, ...)
  redis.call('DEL', summary)
end

-- Indexes one batch of documents. Returns the next cursor, which is '0' once all are indexed.
function operations.complete_index(cursor, batch)
  if cursor == '0' then
    local missing = redis.call('HLEN', documents) - redis.call('ZCARD', timeline)
    if missing == 0 then return {'0'} end
    if missing < 0 then redis.call('DEL', timeline, marked, summary) end
  end
  local next_cursor, flat = unpack(redis.call('HSCAN', documents, cursor, 'COUNT', batch))
  for i = 1, #flat, 2 do index(flat[i], flat[i + 1]) end
  renew_index()
  return {next_cursor}
end

-- Returns the fields and times that come before this field, which need not exist any more.
function operations.older(at, field, batch)
  local start = redis.call('ZCOUNT', timeline, '(' .. at, '+inf')
  for _, tied in ipairs(redis.call('ZRANGE', timeline, at, at, 'BYSCORE')) do
    if tied >= field then start = start + 1 end
  end
  return redis.call('ZRANGE', timeline, start, start + batch - 1, 'REV', 'WITHSCORES')
end

function operations.summary(new_token)
  if redis.call('EXISTS', summary) == 0 then
    redis.call('HSET', summary, 'token', new_token, 'value', '')
    redis.call('EXPIRE', summary, lifetime)
  end
  return redis.call('HMGET', summary, 'token', 'value')
end

function operations.save_summary(token, value)
  if redis.call('HGET', summary, 'token') == token then
    redis.call('HSET', summary, 'value', value)
  end
end

return operations[ARGV[1]](unpack(ARGV, 5))
