-- Lets tickcheck play a game written in Lua, with or without LÖVE. You need not edit this file.
-- Require it before your game: from then on, what the game prints goes to standard error.

---@alias Shape {box: number[]?, circle: number[]?, capsule: number[]?, polygon: number[][]?, one_way: boolean?}

---@class Kit
---@field name string
---@field buttons string[] under LÖVE, the names of keys
---@field levels string[]
---@field start fun(level: string, seed: integer): any makes a new game; the random numbers have been seeded
---@field tick fun(game: any, buttons: table<string, boolean>, seconds: number): table takes one tick, and describes it
---@field solids fun(game: any): Shape[] is asked again after a tick that says `solids_changed`
---@field bounds? fun(game: any): number[] gives {x, y, width, height}
---@field frame? fun(game: any, seconds: number, take_tick: fun(seconds: number)) runs one frame of your own loop
---@field tick_hz? number 60 by default
---@field greeting? table more keys for the greeting, such as `tolerance`

-- Unless the game gives its bounds, the player may go this many pixels beyond the solids.
local MARGIN = 1000

local answers = io.stdout
io.output(io.stderr)
rawset(io, "stdout", io.stderr)
_G.print = function(...)
  for index = 1, select("#", ...) do io.write(index > 1 and "\t" or "", tostring((select(index, ...)))) end
  io.write("\n")
end

-- ---- JSON ----

---Members are sorted, so that equal tables give equal text. An empty table is a list.
---@param value any
---@return string
local function to_json(value)
  if type(value) == "number" then return string.format("%.17g", value) end
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(char) return string.format("\\u%04x", char:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = to_json(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = to_json(tostring(key)) .. ":" .. to_json(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

---As much JSON as a request holds.
---@param text string
---@param from integer
---@return any value nil at the end of a list or an object
---@return integer after
local function read_json(text, from)
  local at = text:find("[^%s,:]", from)
  local first = text:sub(at, at)
  if first == "]" or first == "}" then return nil, at + 1 end
  if first == '"' then
    local last = text:find('["\\]', at + 1)
    while text:sub(last, last) == "\\" do last = text:find('["\\]', last + 2) end
    return text:sub(at + 1, last - 1):gsub("\\(.)", function(char) return ESCAPES[char] or char end), last + 1
  end
  if first ~= "[" and first ~= "{" then
    local number, after = text:match("([^%s,%]}]+)()", at)
    return tonumber(number) or false, after
  end
  local items = {}
  local item, after = read_json(text, at + 1)
  while item ~= nil do
    if first == "[" then items[#items + 1] = item else items[item], after = read_json(text, after) end
    item, after = read_json(text, after)
  end
  return items, after
end

-- ---- LÖVE without a window ----

local keys_down = {}

---Drawing and sound do nothing, though an image knows its size. The keyboard is the kit's.
local function load_love_headless()
  for _, module in ipairs({ "data", "event", "image", "math", "physics", "timer" }) do require("love." .. module) end
  local inert = {}
  local nothing = setmetatable({}, inert)
  inert.__index = function() return nothing end
  inert.__call = inert.__index
  local function sized(width, height)
    return setmetatable({
      getWidth = function() return width end,
      getHeight = function() return height end,
      getDimensions = function() return width, height end,
    }, inert)
  end
  local config = setmetatable({ window = { width = 800, height = 600 } }, { __index = function() return {} end })
  if love.conf then love.conf(config) end
  love.graphics = sized(config.window.width, config.window.height)
  love.graphics.newImage = function(source)
    return sized((type(source) == "string" and love.image.newImageData(source) or source):getDimensions())
  end
  love.audio, love.sound, love.window = nothing, nothing, nothing
  love.joystick = setmetatable({ getJoysticks = function() return {} end }, inert)
  love.mouse = setmetatable({ isDown = function() return false end }, inert)
  local function is_down(key, ...) return key ~= nil and (keys_down[key] or is_down(...)) end
  love.keyboard = setmetatable({ isDown = is_down, isScancodeDown = is_down }, inert)
end

if love then load_love_headless() end

---@param keys string[]
---@param held table<string, boolean>
local function press_love_keys(keys, held)
  local before = keys_down
  keys_down = held
  for _, key in ipairs(keys) do
    if held[key] and not before[key] and love.keypressed then love.keypressed(key, key, false) end
    if before[key] and not held[key] and love.keyreleased then love.keyreleased(key, key) end
  end
end

-- ---- A play ----

---@param solids Shape[]
---@return number[]
local function bounds_around(solids)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  local function cover(x, y, radius)
    left, top = math.min(left, x - radius), math.min(top, y - radius)
    right, bottom = math.max(right, x + radius), math.max(bottom, y + radius)
  end
  for _, solid in ipairs(solids) do
    local box, round = solid.box, solid.circle or solid.capsule or {}
    local corners = box and { box, { box[1] + box[3], box[2] + box[4] } } or solid.polygon or {}
    for _, corner in ipairs(corners) do cover(corner[1], corner[2], 0) end
    for index = 1, #round - 1, 2 do cover(round[index], round[index + 1], round[#round]) end
  end
  if #solids == 0 then cover(0, 0, 0) end
  return { left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN }
end

---Gives a function that says what has gone and come since its last call. A solid's id lasts as long as its shape.
---@return fun(solids: Shape[]): integer[], Shape[]
local function solid_numberer()
  local ids, last_id = {}, 0
  return function(solids)
    local before, removed, added = ids, {}, {}
    ids = {}
    for _, solid in ipairs(solids) do
      local text = to_json(solid)
      if not ids[text] and not before[text] then
        last_id = last_id + 1
        added[#added + 1] = { id = last_id }
        for key, value in pairs(solid) do added[#added][key] = added[#added][key] or value end
      end
      ids[text], before[text] = ids[text] or before[text] or last_id, nil
    end
    for _, id in pairs(before) do removed[#removed + 1] = id end
    table.sort(removed)
    return removed, added
  end
end

---@param hold table[]
---@return table<string, boolean>[]
local function buttons_by_tick(hold)
  local held = {}
  for _, run in ipairs(hold) do
    local buttons = {}
    for index = 2, #run do buttons[run[index]] = true end
    for _ = 1, run[1] do held[#held + 1] = buttons end
  end
  return held
end

---@param kit Kit
---@param request table
---@return string
local function play(kit, request)
  keys_down = {}
  math.randomseed(request.seed)
  if love then love.math.setRandomSeed(request.seed) end
  local game = kit.start(request.level, request.seed)
  local renumber, from, head = solid_numberer(), request.from or 1, ""
  local _, solids = renumber(kit.solids(game))
  if from == 1 then
    local bounds = kit.bounds and kit.bounds(game) or bounds_around(solids)
    head = '"solids":' .. to_json(solids) .. ',"bounds":' .. to_json(bounds) .. ","
  end
  local held, ticks, taken = buttons_by_tick(request.hold), {}, 0
  local over = #held == 0

  local function take_tick(seconds)
    if over then return end
    taken = taken + 1
    if love then press_love_keys(kit.buttons, held[taken]) end
    local tick = {}
    for key, value in pairs(kit.tick(game, held[taken], seconds)) do tick[key] = value or nil end
    if tick.solids_changed then tick.removed, tick.added = renumber(kit.solids(game)) end
    tick.solids_changed, tick.state = nil, tick.state and next(tick.state) and tick.state
    over = tick.over or taken == #held
    if taken >= from then ticks[#ticks + 1] = to_json(tick) end
  end

  if kit.frame and request.frames_ms then
    for _, frame_ms in ipairs(request.frames_ms) do
      if not over then kit.frame(game, frame_ms / 1000, take_tick) end
    end
  else
    while not over do take_tick(1 / (kit.tick_hz or 60)) end
  end
  return "{" .. head .. '"ticks":[' .. table.concat(ticks, ",") .. "]}"
end

---@param line string
local function send(line)
  answers:write(line, "\n")
  answers:flush()
end

---Answers tickcheck until it has no more to ask, and then ends the program.
---@param kit Kit
local function serve(kit)
  local greeting = { protocol = 1, name = kit.name, buttons = kit.buttons, levels = kit.levels }
  greeting.features, greeting.fixed = { kit.frame and "loop" }, { tick_hz = kit.tick_hz or 60 }
  for key, value in pairs(kit.greeting or {}) do greeting[key] = value end
  send(to_json(greeting))
  for line in io.stdin:lines() do
    local played, answer = pcall(play, kit, (read_json(line, 1)))
    send(played and answer or to_json({ error = tostring(answer) }))
  end
  os.exit(0)
end

return { serve = serve }
