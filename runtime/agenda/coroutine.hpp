#pragma once

#include <functional>
#include <memory>

namespace appl::vm {

/// C++ on a stack of its own. The only class that sees Boost.Coroutine2.
class Coroutine {
public:
  /// It must have finished, or never have been resumed, when it is destroyed.
  explicit Coroutine(std::function<void()> work);
  ~Coroutine();
  Coroutine(const Coroutine&) = delete;
  Coroutine& operator=(const Coroutine&) = delete;

  /// Runs it until it suspends or finishes, and throws what it throws.
  void resume();
  [[nodiscard]] bool has_started() const;
  [[nodiscard]] bool has_finished() const;
  /// Whether the code that asks is on this one's stack.
  [[nodiscard]] bool is_running() const;

  // From inside.
  void suspend();
  /// Has the resumer run something that throws nothing. Script is run this way, since it may need
  /// far more stack than a coroutine has.
  void on_outer_stack(const std::function<void()>& errand);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace appl::vm
