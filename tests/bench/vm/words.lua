local syllables = {'an', 'i', 'ma', 'ti', 'on', 'pic', 'ture', 'film'}
local counts, seed = {}, 7
for k = 1, 600000 do
  local word = ''
  for _ = 1, 3 do
    seed = (seed * 1309 + 13849) % 65521
    word = word .. syllables[seed % 8 + 1]
  end
  local key = word .. '-' .. k % 5
  counts[key] = (counts[key] or 0) + 1
end
local vowels = 0
for _ = 1, 100 do
  for key in pairs(counts) do
    for place = 1, #key do
      local letter = key:sub(place, place)
      if letter == 'a' or letter == 'i' then vowels = vowels + counts[key] end
    end
  end
end
print(vowels)
