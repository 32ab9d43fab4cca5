-- Write the rows that read_key.lua gave, in place of the key's own or in addition to them.
local key, add, lifetime, rows, replace = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]

if replace == '1' then
  redis.call('DEL', key)
end
for _, row in ipairs(cjson.decode(rows)) do
  redis.call(add, key, unpack(row))
end
if lifetime ~= '' then
  redis.call('PEXPIRE', key, lifetime)
end
