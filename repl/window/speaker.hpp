#pragma once

#include <appl/frame.hpp>

namespace appl::cli {

/// Plays the sound of each frame as it is shown, so the two cannot drift apart. The device is
/// opened at the first sound.
class Speaker {
public:
  Speaker() = default;
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  void play(const Frame& frame);

private:
  std::optional<std::uint32_t> device_;  ///< 0 if there is none to be had.
  std::int64_t last_frame_ = -1;
};

}  // namespace appl::cli
