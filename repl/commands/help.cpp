#include <appl/tools.hpp>

#include "commands/commands.hpp"
#include "terminal.hpp"

namespace appl::cli {

int help(const Request& request) {
  const std::string text = request.markdown ? library_reference() : library_help(request.query);
  if (text.empty()) throw Failure("no help mentions " + request.query);
  if (request.query.empty() && !request.markdown)
    answer("Say appl help TOPIC, MODULE or WORD. The commands are in appl --help.\n\n");
  answer(text);
  return 0;
}

}  // namespace appl::cli
