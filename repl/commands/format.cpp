#include <appl/tools.hpp>

#include "commands/commands.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

/// Whether all is well with it.
bool format_file(const std::string& file, bool only_check) {
  if (is_movie(file)) throw Failure(file + " is a movie, not a script");
  const Script script = read_named_script(file);
  const std::string tidy = format_script(script);
  if (only_check) {
    if (tidy != script.text) say(script.name + " is not formatted\n");
    return tidy == script.text;
  }
  if (file == "-") {
    answer(tidy);
  } else if (tidy != script.text) {
    write_file(file, tidy);
  }
  return true;
}

}  // namespace

int format(const Request& request) {
  std::size_t sound = 0;
  for (const std::string& file : request.files) {
    try {
      if (format_file(file, request.only_check)) ++sound;
    } catch (const Error& mistake) {
      say(mistake.what());
    } catch (const Failure& failure) {
      say(std::string("appl: error: ") + failure.what() + "\n");
    }
  }
  return sound == request.files.size() ? 0 : exit_mistake;
}

}  // namespace appl::cli
