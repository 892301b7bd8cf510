#pragma once

#include "replay/take.hpp"

namespace appl::cli {

/// The film so far. Frames near the one in view are kept, and others are made again by replay.
class Reel {
public:
  explicit Reel(std::unique_ptr<Take> live) : live_(std::move(live)) {}

  [[nodiscard]] Take& live() const { return *live_; }
  [[nodiscard]] std::int64_t length() const { return live_->engine.frames_made(); }

  /// Keeps the frame that the take has just made, at the cost of those farthest from `in_view`.
  void keep(Take& take, std::int64_t in_view);
  void forget_before(std::int64_t number);
  [[nodiscard]] bool has(std::int64_t number) const { return frames_.contains(number); }
  /// Null if it is not kept, or could not be made.
  [[nodiscard]] std::shared_ptr<const Frame> find(std::int64_t number) const;
  /// Works for this long, or until it has a frame that the live take has passed.
  void replay_to(std::int64_t number, double seconds);

private:
  struct Kept {
    std::shared_ptr<const Frame> frame;
    std::size_t bytes = 0;
  };

  std::unique_ptr<Take> live_;
  std::unique_ptr<Take> replay_;
  std::map<std::int64_t, Kept> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace appl::cli
