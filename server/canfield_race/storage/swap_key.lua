-- Replace a key's rows unless the key has changed since its checksum was taken. The key expires
-- when it would have before, and with no rows it is deleted. Returns whether it was replaced.
local key, checksum, add, rows = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

if redis.sha1hex(redis.call('DUMP', key) or '') ~= checksum then
  return 0
end
local expires_at = redis.call('PEXPIRETIME', key)
redis.call('DEL', key)
for _, row in ipairs(cjson.decode(rows)) do
  redis.call(add, key, unpack(row))
end
if expires_at > 0 then
  redis.call('PEXPIREAT', key, string.format('%.0f', expires_at))
end
return 1
