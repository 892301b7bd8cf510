#include "runtime/vm/patience.hpp"

#include <fmt/format.h>

#include <ctime>

#include "runtime/values/error.hpp"

namespace appl::vm {

void Patience::check() {
  if (!seconds_) return;
  // The thread's clock takes a system call, and the steady one does not.
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return;
  next_look_ = now + std::chrono::milliseconds(50);
  timespec clock{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
  const double used = static_cast<double>(clock.tv_sec) + 1e-9 * static_cast<double>(clock.tv_nsec);
  // Waiting counts for less, so that a loop of writes is caught, but many formulas are not.
  constexpr double waiting_share = 1.0 / 6;
  const double passed = std::chrono::duration<double>(now.time_since_epoch()).count();
  const double spent = used * (1 - waiting_share) + passed * waiting_share;
  if (!since_) since_ = spent;
  if (spent - *since_ < *seconds_) return;
  abort_script(
      fmt::format(
          "this has run for over {:g} s without pausing; it, or a loop round it, seems endless",
          *seconds_),
      "a loop makes frames only if it pauses, as with PAUSE for 1\n"
      "if it is only slow, allow it more seconds with --patience");
}

}  // namespace appl::vm
