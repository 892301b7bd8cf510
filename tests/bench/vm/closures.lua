local function adder(amount) return function(x) return x + amount end end
local function composed(f, g) return function(x) return f(g(x)) end end
local function mapped(a, f)
  local result = {}
  for i, x in ipairs(a) do result[i] = f(x) end
  return result
end
local function folded(a, f, start)
  for _, x in ipairs(a) do start = f(start, x) end
  return start
end
local numbers, total = {}, 0
for i = 1, 20 do numbers[i] = i end
for pass = 1, 150000 do
  local both = composed(adder(pass), function(x) return 3 * x end)
  total = folded(mapped(numbers, both), function(a, b) return (a + b) % 1000003 end, total)
end
print(total)
