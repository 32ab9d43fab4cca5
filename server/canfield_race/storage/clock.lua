-- Notes a step of the clock, which may be 0, unless another process has just noted one.
-- Jobs move with the step, so that each is due after as long as it was before.
local clock, jobs = KEYS[1], KEYS[2]
local skew, step, seen = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

if tonumber(redis.call('HGET', clock, 'skew') or 0) ~= skew then
  return 0
end
redis.call('HSET', clock, 'seen', seen)
if step ~= 0 then
  redis.call('HINCRBY', clock, 'skew', ARGV[2])
  for _, job in ipairs(redis.call('ZRANGE', jobs, 0, -1)) do
    redis.call('ZINCRBY', jobs, ARGV[2], job)
  end
end
return 1
