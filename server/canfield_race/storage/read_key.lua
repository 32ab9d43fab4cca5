-- {type, lifetime, rows, next cursor} of a key, or nothing. A large one comes a part at a time.
local key, cursor = KEYS[1], ARGV[1]
local type, rows = redis.call('TYPE', key).ok, {}

if type == 'none' then
  return nil
elseif type == 'string' then
  rows, cursor = {{redis.call('GET', key)}}, '0'
elseif type == 'stream' then
  for i, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
    rows[i] = {entry[1], unpack(entry[2])}
  end
  cursor = '0'
else
  local scan = ({set = 'SSCAN', hash = 'HSCAN', zset = 'ZSCAN'})[type]
  local flat
  cursor, flat = unpack(redis.call(scan, key, cursor, 'COUNT', 1000))
  for i = 1, #flat, type == 'set' and 1 or 2 do
    local this, next = flat[i], flat[i + 1]
    rows[#rows + 1] = type == 'set' and {this} or type == 'hash' and {this, next} or {next, this}
  end
end
return {type, redis.call('PTTL', key), rows, cursor}
