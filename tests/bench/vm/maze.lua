local side, steps = 120, {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
local function open(x, y, salt)
  return x >= 1 and x <= side and y >= 1 and y <= side and (x * x + 7 * y + x * y + salt) % 11 > 1
end
local function farthest_from_middle(salt)
  local distances = {}
  for row = 1, side do
    distances[row] = {}
    for column = 1, side do distances[row][column] = false end
  end
  distances[60][60] = 0
  local queue, head, farthest = {{60, 60}}, 1, 0
  while head <= #queue do
    local here = queue[head]
    head = head + 1
    farthest = distances[here[1]][here[2]]
    for _, offset in ipairs(steps) do
      local x, y = here[1] + offset[1], here[2] + offset[2]
      if open(x, y, salt) and not distances[x][y] then
        distances[x][y] = farthest + 1
        queue[#queue + 1] = {x, y}
      end
    end
  end
  return farthest
end
local total = 0
for salt = 1, 80 do total = total + farthest_from_middle(salt) end
print(total)
