#!lua
-- The first line declares that this script may write. Redis therefore refuses to start it while it
-- is a replica, is full, can't write to its disk or lacks replicas, even if it would write nothing.
local key, size, log, changes, idle = KEYS[1], tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]

local needed = {
  {'XADD', log, '*', 'field', 'value'},
  {'PUBLISH', log, 'message'},
  {'PUBLISH', changes, 'message'},
  {'SUBSCRIBE', log, changes, idle},
}
for _, command in ipairs(needed) do
  if not redis.acl_check_cmd(unpack(command)) then
    return redis.error_reply('NOPERM ' .. command[1])
  end
end

if size > 0 then
  redis.call('SET', key, string.rep('x', size))
  redis.call('DEL', key)
end
