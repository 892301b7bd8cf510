local side, columns, rising, falling = 10, {}, {}, {}
for i = 1, 2 * side do columns[i], rising[i], falling[i] = true, true, true end
local function free(row, column)
  return columns[column] and rising[row + column] and falling[row - column + side]
end
local function mark(row, column, is_free)
  columns[column] = is_free
  rising[row + column] = is_free
  falling[row - column + side] = is_free
end
local function ways(row)
  if row > side then return 1 end
  local found = 0
  for column = 1, side do
    if free(row, column) then
      mark(row, column, false)
      found = found + ways(row + 1)
      mark(row, column, true)
    end
  end
  return found
end
local total = 0
for _ = 1, 20 do total = total + ways(1) end
print(total)
