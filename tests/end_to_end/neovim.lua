-- With Neovim's own client: mends a mistake by its fix, renames GREET, and saves both files.
local function await(what, condition)
  assert(vim.wait(30000, condition, 10), 'gave up waiting for ' .. what)
end

local function edit()
  vim.o.hidden = true
  local id = vim.lsp.start_client({ cmd = { os.getenv('APPL'), 'lsp' }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, id)
  await('the mistake', function() return #vim.diagnostic.get(0) == 1 end)

  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.fn.search('tomatoe')
  vim.lsp.buf.code_action()
  await('the fix', function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search('GREET')
  vim.lsp.buf.rename('WAVE')
  await('the new name', function() return vim.fn.search('WAVE', 'n') > 0 end)
  vim.cmd('wall')
end

local done, failure = pcall(edit)
if not done then io.stderr:write(failure) end
vim.cmd(done and 'qall!' or 'cquit')
