-- One SpriteBatch, refilled each frame. The structs and the commands are those of workload.hpp and worker.hpp.
local ffi = require("ffi")
ffi.cdef([[
typedef struct { int32_t width, height, span, sorted; uint32_t cells, rows, actors; float reach; } Header;
typedef struct { float u, v, width, height, left, top; } Cell;
typedef struct { uint32_t first, count; } Row;
typedef struct { float x, y, scale_x, scale_y, rotation; uint8_t r, g, b, a; uint32_t row, phase; } Actor;
typedef struct { int32_t x, y, dx, dy; float turn; } Pace;
void glFinish(void);
void glReadPixels(int, int, int, int, unsigned, unsigned, void*);
]])
local gl = ffi.load("libGL.so.1")
local WIDTH, HEIGHT = 1280, 720

local function load(path)
  local file = assert(io.open(path, "rb"))
  local function list(kind, count)
    local items, bytes = ffi.new(kind .. "[?]", count), ffi.sizeof(kind) * count
    ffi.copy(items, file:read(bytes), bytes)
    return items
  end
  local headers = list("Header", 1)
  local h = headers[0]
  local scene = {headers = headers, count = h.actors, cells = list("Cell", h.cells), rows = list("Row", h.rows),
                 actors = list("Actor", h.actors), motions = list("Pace", h.actors), quads = {}, order = {}}
  local image = love.graphics.newImage(love.image.newImageData(h.width, h.height, "rgba8", file:read("*a")))
  image:setFilter("nearest", "nearest")
  for i = 0, h.cells - 1 do
    local cell = scene.cells[i]
    scene.quads[i] = love.graphics.newQuad(cell.u, cell.v, cell.width, cell.height, h.width, h.height)
  end
  for i = 0, h.actors - 1 do
    scene.tinted = scene.tinted or scene.actors[i].a ~= 255
  end
  scene.batch = love.graphics.newSpriteBatch(image, h.span > 1 and 16384 or h.actors, "stream")
  return scene
end

local function move(scene, tick)
  local span = scene.headers[0].span
  local function place(eighths, length)
    local field = length * span * 8
    return (eighths % field - (field - length * 8) / 2) / 8 + 1 / 16
  end
  for i = 0, scene.count - 1 do
    local actor, motion = scene.actors[i], scene.motions[i]
    actor.x, actor.y = place(motion.x + motion.dx * tick, WIDTH), place(motion.y + motion.dy * tick, HEIGHT)
    actor.rotation = motion.turn * (tick + actor.phase + 1)
  end
end

local function draw(scene, tick)
  local header, actors, batch, order = scene.headers[0], scene.actors, scene.batch, scene.order
  local function show(actor)
    local row = scene.rows[actor.row]
    local index = row.first + math.floor((tick + actor.phase) / 4) % row.count
    local cell = scene.cells[index]
    if scene.tinted then
      batch:setColor(actor.r / 255, actor.g / 255, actor.b / 255, actor.a / 255)
    end
    batch:add(scene.quads[index], actor.x, actor.y, actor.rotation, actor.scale_x, actor.scale_y, -cell.left, -cell.top)
  end
  love.graphics.clear(116 / 255, 178 / 255, 96 / 255, 1)
  batch:clear()
  if header.sorted ~= 0 then
    for i = 1, scene.count do
      order[i] = math.floor(actors[i - 1].y * 16) * scene.count + i - 1
    end
    table.sort(order)
    for i = 1, scene.count do
      show(actors[order[i] % scene.count])
    end
  else
    local across, down, abs = WIDTH / 2 + header.reach, HEIGHT / 2 + header.reach, math.abs
    for i = 0, scene.count - 1 do
      local actor = actors[i]
      if math.max(abs(actor.x - WIDTH / 2) - across, abs(actor.y - HEIGHT / 2) - down) < 0 then
        show(actor)
      end
    end
  end
  love.graphics.draw(batch)
  gl.glFinish()
end

local function save_picture(path)
  local file, row = assert(io.open(path, "wb")), ffi.new("uint8_t[?]", WIDTH * 4)
  for y = HEIGHT - 1, 0, -1 do
    gl.glReadPixels(0, y, WIDTH, 1, 0x1908, 0x1401, row)
    file:write(ffi.string(row, WIDTH * 4))
  end
  file:close()
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
end

function love.run()
  local path = arg[#arg]
  local scene = load(path)
  io.stdout:setvbuf("line")
  print((select(4, love.graphics.getRendererInfo())))
  for line in io.lines() do
    local command, tick = line:match("(%a+) (%d+)")
    move(scene, tonumber(tick))
    local start = love.timer.getTime()
    draw(scene, tonumber(tick))
    local taken = (love.timer.getTime() - start) * 1000
    if command == "picture" then
      save_picture(path .. ".rgba")
    end
    print(command == "facts" and "" or taken)
  end
  return function() return 0 end
end
