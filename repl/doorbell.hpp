#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace appl::cli {

/// Wakes the main thread when there is something for it to do, so that it need not poll. A signal
/// rings it too.
class Doorbell {
public:
  Doorbell();
  ~Doorbell();
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;

  /// From any thread.
  void ring();
  /// Returns at once if it has rung since the last time.
  void wait(double seconds);
  /// While the main thread waits somewhere else, as in a window, `wake` reaches it there.
  void forward_to(std::function<void()> wake);

private:
  std::mutex mutex_;
  std::condition_variable rung_;
  bool has_rung_ = false;
  std::function<void()> wake_;
  std::jthread listener_;
};

/// As a time to wait.
constexpr double for_ever = 1e6;

}  // namespace appl::cli
