#pragma once

#include <appl/value.hpp>
#include <functional>

namespace appl {

class Engine;

namespace detail {
struct EngineState;
}

/// What a host process waits with. The process is ordinary C++ that runs on a stack of its own, as
/// a strand of the agenda.
///
/// When its strand is ended, or the engine destroyed, the call that it is waiting in throws
/// Stopped, so its destructors run. Anything else that goes wrong is thrown as Error.
class Process {
public:
  /// It is no std::exception, so that only `catch (...)` meets it, and that must throw it on.
  struct Stopped {};

  explicit Process(detail::EngineState& state) : state_(state) {}
  /// Whichever of the engine's processes uses it.
  explicit Process(Engine& engine);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// As PAUSE.
  void pause(double frames = 1);
  /// As WAITUNTIL.
  void wait_until(const std::function<bool()>& condition);
  /// As Engine::run, but returns when the statements have ended, however long they take.
  template <typename... Arguments>
  void run(const std::string& statements, const Arguments&... arguments) {
    run_with(statements, {Value(arguments)...});
  }
  void run_with(const std::string& statements, const std::vector<Value>& arguments);

private:
  detail::EngineState& state_;
};

}  // namespace appl
