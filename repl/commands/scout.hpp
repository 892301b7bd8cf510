#pragma once

#include <atomic>
#include <thread>

#include "command_line.hpp"

namespace appl::cli {

/// Runs the script ahead on another thread, drawing and printing nothing, to learn how long its
/// film is, or that it will fail. Since scripts are deterministic, the real run would do the same.
class Scout {
public:
  Scout(const Script& script, const Options& options, FrameRange range);

  /// The number of the last frame, once it is known.
  [[nodiscard]] std::optional<std::int64_t> last_frame() const;
  /// The message that the script ends in, if it is known to fail.
  [[nodiscard]] std::optional<std::string> failure() const;

private:
  std::int64_t last_frame_ = 0;
  std::string failure_;
  std::atomic<bool> back_ = false;  ///< The two above may be read.
  std::jthread thread_;
};

}  // namespace appl::cli
