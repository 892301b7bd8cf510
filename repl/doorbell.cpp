#include "doorbell.hpp"

#include "terminal.hpp"

namespace appl::cli {

Doorbell::Doorbell()
    : listener_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          await_signal();
          ring();
        }
      }) {}

Doorbell::~Doorbell() {
  listener_.request_stop();
  end_await_signal();
}

void Doorbell::ring() {
  const std::lock_guard lock(mutex_);
  has_rung_ = true;
  rung_.notify_all();
  if (wake_) wake_();
}

void Doorbell::wait(double seconds) {
  std::unique_lock lock(mutex_);
  if (seconds > 0)
    rung_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return has_rung_; });
  has_rung_ = false;
}

void Doorbell::forward_to(std::function<void()> wake) {
  const std::lock_guard lock(mutex_);
  wake_ = std::move(wake);
  if (wake_) wake_();  // It may have rung just before.
}

}  // namespace appl::cli
