#include "commands/commands.hpp"
#include "commands/performance.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

bool is_sound(const Script& script) {
  TerminalHost host;
  Engine engine(host, {});
  const bool sound = engine.prepare(script);
  say(engine.take_messages());
  return sound;
}

}  // namespace

int check(const Request& request) {
  bool sound = !request.statements || is_sound(requested_script(request));
  for (const std::string& file : request.files) {
    try {
      sound = is_sound(read_named_script(file)) && sound;
    } catch (const Failure& failure) {
      say(std::string("appl: error: ") + failure.what() + "\n");
      sound = false;
    }
  }
  return sound ? 0 : exit_mistake;
}

}  // namespace appl::cli
