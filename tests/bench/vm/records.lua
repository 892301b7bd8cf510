local function with_value(node, value)
  if node == nil then return {value = value, left = nil, right = nil} end
  if value < node.value then
    node.left = with_value(node.left, value)
  else
    node.right = with_value(node.right, value)
  end
  return node
end
local function linked(node, rest)
  if node == nil then return rest end
  return linked(node.left, {value = node.value, next = linked(node.right, rest)})
end
local seed, total = 1, 0
for _ = 1, 1000 do
  local root
  for _ = 1, 500 do
    seed = (seed * 1309 + 13849) % 65536
    root = with_value(root, seed)
  end
  local link = linked(root, nil)
  while link ~= nil do
    total = (3 * total + link.value) % 1000003
    link = link.next
  end
end
print(total)
