#pragma once

#include <fmt/format.h>

#include "lang/source/diagnostic.hpp"

namespace appl::vm {

/// A mistake found while running. The interpreter adds the place, the calls and the strand.
struct ScriptError : std::exception {
  ScriptError(std::string message, std::string help, bool can_catch)
      : diagnostic{.message = std::move(message), .help = std::move(help)}, catchable(can_catch) {}
  [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

  lang::Diagnostic diagnostic;
  bool catchable;
  bool located = false;
  bool interrupted = false;
};

[[noreturn]] void fail(std::string message, std::string help = {});

/// As `fail`, for limits and interrupts, which TRY does not catch.
[[noreturn]] void abort_script(std::string message, std::string help = {});
[[noreturn]] void abort_interrupted();

}  // namespace appl::vm
