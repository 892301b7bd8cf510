#include "commands/progress.hpp"

#include <fmt/format.h>

#include <cmath>

#include "terminal.hpp"

namespace appl::cli {

Progress::Progress() : visible_(messages_reach_terminal()) {}
Progress::~Progress() { show_status(""); }

void Progress::update(std::int64_t done, std::optional<std::int64_t> total) {
  constexpr double interval = 0.1;
  constexpr int cells = 28;
  const double now = stopwatch_.seconds();
  if (!visible_ || now < next_update_) return;
  next_update_ = now + interval;
  if (!total || *total < done) return show_status(fmt::format("frame {}", done));

  const double share = static_cast<double>(done) / static_cast<double>(*total);
  std::string bar;
  for (int cell = 0; cell < cells; ++cell) bar += cell < share * cells ? "█" : "░";
  const auto left = std::lround(std::ceil(now / share - now));
  show_status(fmt::format("{} {:3.0f}%  {}/{} frames  {}:{:02} left", bar, 100 * share, done,
                          *total, left / 60, left % 60));
}

}  // namespace appl::cli
