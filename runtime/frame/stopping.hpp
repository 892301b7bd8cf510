#pragma once

#include <algorithm>
#include <utility>

/// How slow work hears Ctrl-C, without each function being handed something to ask.
namespace appl {

/// While one lives, `allow_stop` on its thread asks it.
class StopCheck {
public:
  StopCheck(void (*throw_if_stopped)(void*), void* subject)
      : throw_if_stopped_(throw_if_stopped),
        subject_(subject),
        outer_(std::exchange(current_, this)) {}
  ~StopCheck() { current_ = outer_; }
  StopCheck(const StopCheck&) = delete;
  StopCheck& operator=(const StopCheck&) = delete;

  friend void allow_stop();

private:
  static inline thread_local StopCheck* current_ = nullptr;
  void (*throw_if_stopped_)(void*);
  void* subject_;
  StopCheck* outer_;
};

/// Throws if the script that this work is for has been interrupted. It takes a few nanoseconds.
inline void allow_stop() {
  if (const StopCheck* check = StopCheck::current_) check->throw_if_stopped_(check->subject_);
}

/// For the turns of a loop that each take less time than that.
inline void allow_stop_at(std::size_t turn) {
  if (turn % 4096 == 4095) allow_stop();
}

/// An interrupt leaves the items in no order, and perhaps with some lost.
template <typename Items, typename Less>
void sort_stoppably(Items& items, Less less) {
  std::size_t comparisons = 0;
  std::stable_sort(items.begin(), items.end(), [&](const auto& a, const auto& b) {
    allow_stop_at(comparisons++);
    return less(a, b);
  });
}

}  // namespace appl
