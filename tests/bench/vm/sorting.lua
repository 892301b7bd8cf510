local floor = math.floor
local function quicksort(a, low, high)
  if low >= high then return end
  local pivot, i, j = a[floor((low + high) / 2)], low, high
  while i <= j do
    while a[i] < pivot do i = i + 1 end
    while a[j] > pivot do j = j - 1 end
    if i <= j then
      a[i], a[j] = a[j], a[i]
      i = i + 1
      j = j - 1
    end
  end
  quicksort(a, low, j)
  quicksort(a, i, high)
end
local seed, total = 1, 0
for _ = 1, 40 do
  local numbers, rows = {}, {}
  for k = 1, 20000 do
    seed = (seed * 16807) % 2147483647
    numbers[k] = seed
  end
  for k = 1, 4000 do rows[k] = {k, numbers[k]} end
  table.sort(rows, function(a, b) return a[2] < b[2] end)
  quicksort(numbers, 1, #numbers)
  total = total + numbers[777] % 1000 + rows[77][1]
end
print(total)
