#pragma once

#include <appl/engine.hpp>
#include <set>

#include "runtime/vm/machine.hpp"

namespace appl {

/// What an Engine and its Console share.
struct Engine::State {
  State(Host& host, Options options);

  /// Runs `work`. If it throws, returns the mistake with its place.
  std::optional<vm::ScriptError> attempt(const std::function<void()>& work);
  /// Compiles a text for the main unit, and has the console start on it. Nothing if it has
  /// mistakes.
  std::optional<lang::Compilation> start(Script script, lang::Manner manner);
  void fail(const vm::ScriptError& error);
  void refresh_stopped_screen();
  void say_once(const lang::Diagnostic& diagnostic);
  void warn_of_idle_strands();

  vm::Machine machine;
  Status status = Status::Done;
  bool conversing = false;
  bool error_holds_strand = false;
  std::string messages;
  std::size_t warnings_taken = 0;
  std::set<std::string> said;
};

}  // namespace appl
