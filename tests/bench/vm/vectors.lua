local sqrt = math.sqrt
local function add(a, b) return {a[1] + b[1], a[2] + b[2]} end
local function subtract(a, b) return {a[1] - b[1], a[2] - b[2]} end
local function times(a, k) return {a[1] * k, a[2] * k} end
local function magnitude(v) return sqrt(v[1] * v[1] + v[2] * v[2]) end
local places, speeds, anchor, travelled = {}, {}, {0.25, 0.5}, 0
for k = 1, 100 do places[k], speeds[k] = {k / 100, 1 - k / 50}, {0, k / 100} end
for _ = 1, 8000 do
  for k = 1, 100 do
    local pull = subtract(times(subtract(anchor, places[k]), 2), times(speeds[k], 0.01))
    speeds[k] = add(speeds[k], times(pull, 0.02))
    places[k] = add(places[k], times(speeds[k], 0.02))
    travelled = travelled + magnitude(speeds[k])
  end
end
print(math.floor(travelled))
