#pragma once

#include <chrono>
#include <map>

#include "runtime/agenda/strand.hpp"

namespace appl::vm {

/// Charges the time of each slice of fuel to the calls that are in progress when it runs out.
class Profiler {
public:
  /// Small, so that a slow native is mostly charged to its own caller. Prime, so that it does not
  /// keep step with a loop.
  static constexpr std::int64_t slice = 7;

  struct Account {
    double own_seconds = 0;
    double seconds = 0;
    std::uint64_t last_sample = 0;
  };

  void start_slice() { began_ = std::chrono::steady_clock::now(); }
  void end_slice(const Strand& strand);
  /// Null stands for time between programs, such as scanning the agenda.
  [[nodiscard]] const std::map<const Code*, Account>& accounts() const { return accounts_; }

private:
  std::map<const Code*, Account> accounts_;
  std::chrono::steady_clock::time_point began_;
  std::uint64_t samples_ = 0;
};

}  // namespace appl::vm
