-- Lets tickcheck play a LÖVE game: tickcheck play --game-cmd 'TICKCHECK=1 love .'
-- That needs this line at the end of conf.lua, which LÖVE reads before it opens a window:
--   if os.getenv("TICKCHECK") then require("tickcheck_game") end
-- Plain Lua needs no such line: tickcheck play --game-cmd 'lua tickcheck_game.lua'
-- Units are pixels, y points down, and a box is {left, top, width, height}.
local kit = require("tickcheck_kit") -- first, so that nothing else prints into the protocol

-- ---- YOUR GAME: require your own in place of this one. Its key opens the door to the exit. ----

---@alias Game {player: number[], walls: number[][], fall_speed: number, has_key: boolean}

local KEY = { 116, 112, 8, 8 }

---@return Game
local function new_game()
  local walls = { { 0, 164, 320, 16 }, { 0, 0, 320, 16 }, { 0, 16, 16, 148 }, { 304, 16, 16, 148 }, { 96, 128, 48, 8 } }
  table.insert(walls, { 240, 16, 8, 148 }) -- the door
  return { player = { 32, 152, 8, 12 }, walls = walls, fall_speed = 0, has_key = false }
end

---@type fun(a: number[], b: number[]): boolean
local function overlap(a, b)
  return a[1] < b[1] + b[3] and b[1] < a[1] + a[3] and a[2] < b[2] + b[4] and b[2] < a[2] + a[4]
end

---@type fun(game: Game, x: number, y: number): boolean
local function is_blocked(game, x, y)
  local moved = { game.player[1] + x, game.player[2] + y, game.player[3], game.player[4] }
  for _, wall in ipairs(game.walls) do
    if overlap(wall, moved) then return true end
  end
  return false
end

---A pixel at a time, so that no wall is skipped. False if one is in the way.
---@type fun(game: Game, x: number, y: number, pixels: number): boolean
local function move(game, x, y, pixels)
  for _ = 1, pixels do
    if is_blocked(game, x, y) then return false end
    game.player[1], game.player[2] = game.player[1] + x, game.player[2] + y
  end
  return true
end

---@type fun(game: Game, buttons: table<string, boolean>)
local function update(game, buttons)
  if buttons.space and is_blocked(game, 0, 1) then game.fall_speed = -7.5 end
  game.fall_speed = game.fall_speed + 0.5
  move(game, (buttons.right and 1 or 0) - (buttons.left and 1 or 0), 0, 2)
  if not move(game, 0, game.fall_speed > 0 and 1 or -1, math.abs(game.fall_speed)) then game.fall_speed = 0 end
  if not game.has_key and overlap(game.player, KEY) then
    game.has_key = true
    table.remove(game.walls)
  end
end

-- ---- THE THREE FUNCTIONS ----

kit.serve({
  name = "my-game",
  buttons = { "left", "right", "space" }, -- love.keyboard.isDown and love.keypressed see these keys too
  levels = { "room" },

  start = new_game, -- a new one each time: nothing may be left of the last play

  tick = function(game, buttons)
    local had_key = game.has_key
    update(game, buttons)
    return {
      bodies = { { id = 1, box = game.player } },
      state = { key = game.has_key },
      solids_changed = game.has_key ~= had_key,
      reached = game.player[1] > 280 and "exit",
    }
  end,

  solids = function(game)
    local solids = {}
    for index, wall in ipairs(game.walls) do solids[index] = { box = wall } end
    return solids
  end,
})
