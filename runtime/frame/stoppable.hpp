#pragma once

#include <future>
#include <thread>

#include "runtime/frame/stopping.hpp"

namespace appl {

/// For a call into a library that cannot be broken off. If it is `slow` it gets a thread, which an
/// interrupt abandons to finish by itself. So `work` must own all that it uses.
template <typename Work>
auto run_stoppably(bool slow, Work work) {
#if defined(__EMSCRIPTEN__)
  slow = false;  // A page has no threads, and ends its whole worker instead.
#endif
  if (!slow) return work();
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto result = task.get_future();
  std::thread(std::move(task)).detach();
  while (result.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) allow_stop();
  return result.get();
}

}  // namespace appl
