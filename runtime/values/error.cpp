#include "runtime/values/error.hpp"

namespace appl::vm {

void fail(std::string message, std::string help) {
  throw ScriptError(std::move(message), std::move(help), true);
}

void abort_interrupted() {
  ScriptError error("interrupted", "", false);
  error.interrupted = true;
  throw ScriptError(error);
}

void abort_script(std::string message, std::string help) {
  throw ScriptError(std::move(message), std::move(help), false);
}

}  // namespace appl::vm
