-- Read a leaderboard at one instant, so that its page, its histogram and players' ranks agree.
-- Nothing here walks the entries: each step is logarithmic in their number.
local board = KEYS[1]
local offset, limit = tonumber(ARGV[1]), tonumber(ARGV[2])
local reach, card_weight = tonumber(ARGV[3]), tonumber(ARGV[4])
local viewers = {unpack(ARGV, 5)}

local function ahead_of(score)
  return redis.call('ZCOUNT', board, '-inf', string.format('(%.0f', score))
end

-- Returns {player, score, rank} for the entries at these positions. Equal scores share a rank.
local function slice(first, last)
  local flat, rows = redis.call('ZRANGE', board, first, last, 'WITHSCORES'), {}
  for i = 1, #flat / 2 do
    local score, above = tonumber(flat[2 * i]), rows[i - 1]
    local rank = not above and ahead_of(score) + 1 or above[2] == score and above[3] or first + i
    rows[i] = {flat[2 * i - 1], score, rank}
  end
  return rows
end

local neighbours = {}
for i, viewer in ipairs(viewers) do
  local position = redis.call('ZRANK', board, viewer)
  neighbours[i] = position and slice(math.max(position - reach, 0), position + reach) or {}
end

-- Hop from one count of cards to the next.
local total, histogram, counted = redis.call('ZCARD', board), {}, 0
while counted < total do
  local score = tonumber(redis.call('ZRANGE', board, counted, counted, 'WITHSCORES')[2])
  local level = math.floor(score / card_weight)
  local through = ahead_of((level + 1) * card_weight)
  histogram[#histogram + 1] = {-level, through - counted}
  counted = through
end

return {total, histogram, slice(offset, offset + limit - 1), unpack(neighbours)}
