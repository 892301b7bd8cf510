#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "request.hpp"

namespace appl::cli {

/// Runs the script ahead on another thread, drawing and printing nothing, to learn how long its
/// film is, or that it will fail. Since scripts are deterministic, the real run would do the same.
class Scout {
public:
  Scout(const Script& script, const Options& options, const Request& request,
        double most_seconds = 1e9, const std::function<void()>& on_return = {});

  /// The number of the last frame, once it is known.
  [[nodiscard]] std::optional<std::int64_t> last_frame() const;
  /// These may be read once that is.
  [[nodiscard]] const std::vector<std::int64_t>& slide_ends() const { return slide_ends_; }
  /// The message that the script ends in, if it is known to fail.
  [[nodiscard]] std::optional<std::string> failure() const;

  /// Whether it came back only because the film seems endless, takes too long or needs live input.
  [[nodiscard]] bool found_no_end() const { return back_ && no_end_; }

private:
  std::int64_t last_frame_ = 0;
  std::vector<std::int64_t> slide_ends_;
  std::string failure_;
  bool no_end_ = false;
  std::atomic<bool> back_ = false;  ///< Those above may be read.
  std::jthread thread_;
};

}  // namespace appl::cli
