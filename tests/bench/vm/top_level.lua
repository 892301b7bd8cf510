local longest = 0
for start = 1, 150000 do
  local n, steps = start, 0
  while n > 1 do
    if n % 2 == 0 then n = n / 2 else n = 3 * n + 1 end
    steps = steps + 1
  end
  longest = math.max(longest, steps)
end
local sum = 0
for i = 1, 5000000 do sum = sum + math.floor(math.sqrt(i)) end
print(string.format("%d %d", longest, sum))
