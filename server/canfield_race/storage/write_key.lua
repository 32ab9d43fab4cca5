-- Write the rows that read_key.lua gave, in place of the key's own or in addition to them.
-- Given a checksum, this writes only if the key is unchanged, and the key expires when it
-- would have before. Returns whether it wrote.
local key, add, rows, replace, lifetime, checksum = KEYS[1], unpack(ARGV)

if checksum and redis.sha1hex(redis.call('DUMP', key) or '') ~= checksum then
  return 0
end
local expires_at = redis.call('PEXPIRETIME', key)
if replace == '1' then
  redis.call('DEL', key)
end
for _, row in ipairs(cjson.decode(rows)) do
  redis.call(add, key, unpack(row))
end
if lifetime ~= '' then
  redis.call('PEXPIRE', key, lifetime)
elseif checksum and expires_at > 0 then
  redis.call('PEXPIREAT', key, string.format('%.0f', expires_at))
end
return 1
