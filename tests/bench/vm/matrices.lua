local min = math.min
local function product(a, b)
  local n, c = #a, {}
  for i = 1, n do
    c[i] = {}
    for j = 1, n do
      local sum = 0
      for k = 1, n do sum = sum + a[i][k] * b[k][j] end
      c[i][j] = sum % 1009
    end
  end
  return c
end
local function edits(a, b)
  local costs = {}
  for i = 0, #a do
    local row = {}
    for j = 0, #b do row[j + 1] = i + j end
    costs[i + 1] = row
  end
  for i = 1, #a do
    for j = 1, #b do
      local change = a[i] == b[j] and 0 or 1
      costs[i + 1][j + 1] = min(costs[i][j + 1] + 1, costs[i + 1][j] + 1, costs[i][j] + change)
    end
  end
  return costs[#a + 1][#b + 1]
end
local m = {}
for i = 1, 60 do
  m[i] = {}
  for j = 1, 60 do m[i][j] = (i * j + i) % 10 end
end
local power, total = m, 0
for _ = 1, 80 do
  power = product(power, m)
  for row = 1, 5 do total = total + edits(power[row], power[row + 1]) + power[row][1] end
end
print(total)
