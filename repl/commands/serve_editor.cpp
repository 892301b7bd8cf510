// appl lsp
#include <poll.h>
#include <unistd.h>

#include "commands/commands.hpp"
#include "lsp/server.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

bool has_input(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN};
  return poll(&input, 1, milliseconds) > 0;
}

}  // namespace

int serve_editor() {
  if (isatty(STDIN_FILENO) != 0)
    throw UsageError("lsp is for an editor to start; the manual's page on editors says how");
  lsp::Server server({.read = {"/"}}, [](const lsp::Json& message) {
    answer(lsp::Framing::framed(message));
    std::fflush(stdout);
  });
  lsp::Framing framing;
  std::vector<char> buffer(1 << 16);
  while (!server.exit_status && stop_signal() == 0) {
    if (std::optional<std::string> content = framing.next()) {
      server.hear(std::move(*content));
      continue;
    }
    // Mistakes are looked for only when the typing lets up.
    constexpr int between_looks_for_signals = 500;
    if (!has_input(0) && (server.report() || !has_input(between_looks_for_signals))) continue;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) break;
    if (count > 0) framing.add({buffer.data(), static_cast<std::size_t>(count)});
  }
  return server.exit_status.value_or(exit_mistake);
}

}  // namespace appl::cli
