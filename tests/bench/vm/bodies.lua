local sqrt = math.sqrt
local function advance(bodies, dt)
  for i = 1, #bodies do
    local a = bodies[i]
    for j = i + 1, #bodies do
      local b = bodies[j]
      local dx, dy = a.x - b.x, a.y - b.y
      local squared = dx * dx + dy * dy + 0.01
      local pull = dt / (squared * sqrt(squared))
      a.vx = a.vx - dx * b.mass * pull
      a.vy = a.vy - dy * b.mass * pull
      b.vx = b.vx + dx * a.mass * pull
      b.vy = b.vy + dy * a.mass * pull
    end
  end
  for _, a in ipairs(bodies) do
    a.x = a.x + dt * a.vx
    a.y = a.y + dt * a.vy
  end
end
local bodies = {}
for k = 1, 5 do bodies[k] = {x = k + 0.0, y = 0.0, vx = 0.0, vy = k / 10, mass = 1 / k} end
for _ = 1, 300000 do advance(bodies, 0.001) end
print(math.floor(1000 * bodies[1].x))
