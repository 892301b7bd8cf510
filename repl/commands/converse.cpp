#include "commands/commands.hpp"
#include "commands/performance.hpp"
#include "conversation/conversation.hpp"

namespace appl::cli {

int converse(const Request& request) {
  if (request.genesys) require_display("GENESYS");
  const Stopwatch whole;
  Conversation conversation(request);
  const int status = conversation.run();
  if (request.stats)
    report_stats({conversation.frames_made(), conversation.script_seconds()}, whole);
  save_record(request, conversation.input());
  return status;
}

}  // namespace appl::cli
