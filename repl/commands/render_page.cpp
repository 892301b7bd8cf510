// A film as one page, which holds the script and the player.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "commands/commands.hpp"
#include "page/installed.hpp"
#include "stopwatch.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

/// Whoever shares a page should know what is in it.
void list_files(const page::Pack& pack) {
  std::vector<std::string> names{pack.script.name};
  for (const auto& [name, content] : pack.files) names.push_back(name);
  for (const auto& [name, clip] : pack.clips) names.push_back(name);
  if (names.size() > 1) notice(fmt::format("the page holds {}", fmt::join(names, ", ")));
}

}  // namespace

int render_page(const Request& request) {
  const Stopwatch whole;
  const page::Player player = page::installed_player();
  TerminalHost host(grants_for(request));
  host.output = request.output.path;
  const Script script = requested_script(request);
  const std::string file = request.files.empty() || request.files[0] == "-" ? "" : request.files[0];
  for (const std::string& input : {file, request.input_file})
    check_not_replaced(input, host.output);
  const Options options = engine_options(request);

  const auto [pack, messages] =
      page::record(page::installed_workshop(host, script.name),
                   {.title = std::filesystem::path(file.empty() ? host.output : file).stem(),
                    .script = script,
                    .options = options,
                    .first_frame = request.frames.first,
                    .last_frame = request.frames.last,
                    .transparent = request.output.draw.transparent},
                   [&](const Engine& engine) { check_parameters(engine, options, script.name); });
  say(messages);
  if (!pack) return exit_mistake;
  if (pack->length > 0 && pack->length < pack->first_frame)
    throw Failure(fmt::format("--frames starts at {}, but the film ends at {}", pack->first_frame,
                              pack->length));
  write_file(host.output, page::page_of(*pack, player));
  list_files(*pack);
  if (messages_reach_terminal())
    say(fmt::format("wrote {} in {:.1f} s\n", host.output, whole.seconds()));
  return 0;
}

}  // namespace appl::cli
