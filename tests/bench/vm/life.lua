local side = 60
local function neighbours(grid, row, column)
  local count = 0
  for down = -1, 1 do
    for right = -1, 1 do
      if down ~= 0 or right ~= 0 then
        count = count + grid[(row + down - 1) % side + 1][(column + right - 1) % side + 1]
      end
    end
  end
  return count
end
local function evolved(grid)
  local after = {}
  for row = 1, side do
    local cells = {}
    for column = 1, side do
      local n = neighbours(grid, row, column)
      cells[#cells + 1] = (n == 3 or (n == 2 and grid[row][column] == 1)) and 1 or 0
    end
    after[#after + 1] = cells
  end
  return after
end
local world = {}
for i = 1, side do
  world[i] = {}
  for j = 1, side do world[i][j] = (i * i + 3 * j + i * j) % 7 < 3 and 1 or 0 end
end
for _ = 1, 300 do world = evolved(world) end
local total = 0
for _, cells in ipairs(world) do
  for _, cell in ipairs(cells) do total = total + cell end
end
print(total)
