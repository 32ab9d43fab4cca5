-- Read a leaderboard at one instant, so that its page, a player's rank and its histogram agree.
-- Nothing here walks the entries: each step is logarithmic in their number.
local board = KEYS[1]
local offset, limit, player = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local reach, card_weight = tonumber(ARGV[4]), tonumber(ARGV[5])

local function ahead_of(score)
  return redis.call('ZCOUNT', board, '-inf', string.format('(%d', score))
end

-- {player, score, rank} for the entries at these positions. Equal scores share a rank.
local function slice(first, last)
  local flat, rows = redis.call('ZRANGE', board, first, last, 'WITHSCORES'), {}
  for i = 1, #flat, 2 do
    local score = tonumber(flat[i + 1])
    rows[#rows + 1] = {flat[i], score, ahead_of(score) + 1}
  end
  return rows
end

local total = redis.call('ZCARD', board)
local position = redis.call('ZRANK', board, player)
local neighbours = position and slice(math.max(position - reach, 0), position + reach) or {}

-- Hop from one count of cards to the next.
local histogram, counted = {}, 0
while counted < total do
  local score = tonumber(redis.call('ZRANGE', board, counted, counted, 'WITHSCORES')[2])
  local level = math.floor(score / card_weight)
  local through = ahead_of((level + 1) * card_weight)
  histogram[#histogram + 1] = {-level, through - counted}
  counted = through
end

return {total, slice(offset, offset + limit - 1), neighbours, histogram}
