local abs, floor, max, min = math.abs, math.floor, math.max, math.min
local function eased(t) return t * t * (3 - 2 * t) end
local function clamp(value, low, high) return min(max(value, low), high) end
local function bounced(ball)
  ball.x = ball.x + ball.dx
  ball.y = ball.y + ball.dy
  local x, y = clamp(ball.x, 0, 500), max(0, min(ball.y, 500))
  local hit = x ~= ball.x or y ~= ball.y
  if x ~= ball.x then ball.dx = -ball.dx end
  if y ~= ball.y then ball.dy = -ball.dy end
  ball.x, ball.y = x, y
  return hit
end
local balls, total = {}, 0
for k = 1, 100 do balls[k] = {x = 5 * k, y = 3 * k, dx = k % 37 - 18, dy = k % 23 + 1} end
for _ = 1, 20000 do
  for _, ball in ipairs(balls) do
    if bounced(ball) then total = total + abs(ball.dx) end
    total = total + floor(8 * eased(ball.x / 512))
  end
end
print(total)
