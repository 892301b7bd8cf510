#pragma once

#include <cstdint>
#include <optional>

#include "stopwatch.hpp"

namespace appl::cli {

/// A bar with the time left, on a terminal; nothing elsewhere.
class Progress {
public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(std::int64_t done, std::optional<std::int64_t> total);

private:
  bool visible_;
  Stopwatch stopwatch_;
  double next_update_ = 0;
};

}  // namespace appl::cli
