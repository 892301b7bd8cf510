#pragma once

#include <map>
#include <optional>

#include "runtime/agenda/coroutine.hpp"
#include "runtime/agenda/strand.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {

/// Coroutines on the agenda. Each has a strand whose program resumes it again and again, so
/// whatever it asks of the agenda before it suspends, the strand waits for.
class Processes {
public:
  struct Process {
    explicit Process(std::function<void()> work) : coroutine(std::move(work)) {}

    Coroutine coroutine;
    bool stopped = false;                ///< It is resumed only to unwind.
    bool in_progress = false;            ///< It has been resumed, and has not come back.
    std::optional<ScriptError> failure;  ///< Of the branch that it waited for.
  };

  explicit Processes(Machine& machine) : machine_(machine) {}

  /// As a branch of the running strand, which waits for it.
  void start(std::string_view name, std::function<void()> work);
  /// The one whose stack the caller is on, if any.
  [[nodiscard]] Process* running() const {
    return current_ && current_->coroutine.is_running() ? current_ : nullptr;
  }

  void note_ended(const Strand& strand);
  /// Runs their destructors, which may run script. So this is for where the agenda is in order.
  void unwind_ended() {
    if (!ended_.empty()) unwind();
  }
  void stop_all();

private:
  Value take_turn(const Call& call);
  void resume(Process& process);
  void unwind();
  Code& program();

  Machine& machine_;
  std::map<const Strand*, std::unique_ptr<Process>> live_;
  std::vector<std::unique_ptr<Process>> ended_;
  Process* current_ = nullptr;
  Body body_;
  Code* program_ = nullptr;
};

}  // namespace appl::vm
