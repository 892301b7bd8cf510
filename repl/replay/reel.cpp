#include "replay/reel.hpp"

#include <appl/weight.hpp>

#include "stopwatch.hpp"

namespace appl::cli {
namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20;
/// A replay keeps this many frames before the one wanted, so that playing backwards seldom waits.
constexpr std::int64_t lead_in = 96;

}  // namespace

std::shared_ptr<const Frame> Reel::find(std::int64_t number) const {
  const auto found = frames_.find(number);
  return found == frames_.end() ? nullptr : found->second.frame;
}

void Reel::keep(Take& take, std::int64_t in_view) {
  const std::int64_t number = take.engine.frames_made();
  if (has(number)) return;
  Kept kept{take.engine.frame()};
  if (kept.frame) kept.bytes = detail::bytes_of(*kept.frame, find(number - 1).get());
  bytes_ += kept.bytes;
  frames_.emplace(number, std::move(kept));
  while (bytes_ > most_bytes && frames_.size() > 1) {
    const auto last = std::prev(frames_.end());
    const auto farthest =
        in_view - frames_.begin()->first >= last->first - in_view ? frames_.begin() : last;
    bytes_ -= farthest->second.bytes;
    frames_.erase(farthest);
  }
}

void Reel::forget_before(std::int64_t number) {
  for (; !frames_.empty() && frames_.begin()->first < number; frames_.erase(frames_.begin()))
    bytes_ -= frames_.begin()->second.bytes;
}

void Reel::replay_to(std::int64_t number, double seconds) {
  if (!replay_ || replay_->engine.frames_made() >= number)
    replay_ = std::make_unique<Take>(live_->journal, live_->world(), Take::Role::Replay);
  for (const Stopwatch slice; !has(number) && slice.seconds() < seconds;) {
    if (replay_->has_caught_up()) {
      frames_.emplace(number, Kept{});
    } else if (replay_->step() == Engine::Status::FrameReady &&
               replay_->engine.frames_made() > number - lead_in) {
      keep(*replay_, number);
    }
  }
}

}  // namespace appl::cli
