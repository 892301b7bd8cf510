#include "web/engine/scout.hpp"

#include "stopwatch.hpp"

namespace appl::web {

Scout::Scout(Stock& stock, const Options& options)
    : pack_(stock.pack), host_(stock), engine_(host_, options) {
  if (!engine_.prepare(pack_.script)) status_ = Engine::Status::Error;
}

bool Scout::goes_on() const {
  return (status_ == Engine::Status::OutOfFuel || status_ == Engine::Status::FrameReady) &&
         engine_.frames_made() < pack_.last_frame.value_or(INT64_MAX);
}

bool Scout::run(double seconds) {
  constexpr double most_seconds = 20;
  constexpr double longest_film = 3600;
  constexpr std::int64_t fuel = 1000;
  const cli::Stopwatch slice;
  while (goes_on() && slice.seconds() < seconds) status_ = engine_.step(fuel);
  seconds_ += slice.seconds();
  return goes_on() && seconds_ <= most_seconds &&
         static_cast<double>(engine_.frames_made()) <= longest_film * engine_.frame_rate();
}

std::int64_t Scout::length() const {
  return goes_on() || status_ == Engine::Status::NeedsInput ? 0 : engine_.frames_made();
}

std::string Scout::take_sure_failure() {
  return status_ == Engine::Status::Error && !engine_.uses_input() ? engine_.take_messages() : "";
}

}  // namespace appl::web
