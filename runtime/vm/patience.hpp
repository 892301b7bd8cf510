#pragma once

#include <chrono>
#include <optional>

namespace appl::vm {

/// Notices a script that runs on and on without making a frame. It counts mostly the thread's own
/// time, so a busy machine makes little difference.
class Patience {
public:
  explicit Patience(std::optional<double> seconds) : seconds_(seconds) {}

  /// For when a frame has been made.
  void renew() { since_.reset(); }
  /// Throws ScriptError once it is used up.
  void check();

private:
  std::optional<double> seconds_;
  std::optional<double> since_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace appl::vm
