#include "commands/commands.hpp"
#include "console/conversation.hpp"

namespace appl::cli {

int converse(const Request& request) {
  if (request.genesys) require_display("GENESYS");
  Conversation conversation(request);
  const int status = conversation.run();
  save_record(request, conversation.input());
  return status;
}

}  // namespace appl::cli
