#include "runtime/agenda/coroutine.hpp"

#include <cxxabi.h>

#include <boost/coroutine2/coroutine.hpp>
#include <boost/coroutine2/protected_fixedsize_stack.hpp>
#include <optional>
#include <utility>

#include "runtime/values/limits.hpp"

// AddressSanitizer must be told of each change of stack. These are null in a program without it.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom,
                                                  std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom,
                                                   std::size_t* old_size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* bottom, std::size_t size);
}

namespace appl::vm {
namespace {

using Boost = boost::coroutines2::coroutine<void>;

struct Stack {
  const void* bottom = nullptr;
  std::size_t size = 0;
  void* fake = nullptr;

  void leave_for(const Stack& other) {
    if (__sanitizer_start_switch_fiber)
      __sanitizer_start_switch_fiber(&fake, other.bottom, other.size);
  }
  void arrive_from(Stack& other) const {
    if (__sanitizer_finish_switch_fiber)
      __sanitizer_finish_switch_fiber(fake, &other.bottom, &other.size);
  }
};

struct Allocator : boost::coroutines2::protected_fixedsize_stack {
  explicit Allocator(Stack& own)
      : boost::coroutines2::protected_fixedsize_stack(process_stack_bytes), stack(&own) {}

  boost::context::stack_context allocate() {
    const boost::context::stack_context made =
        boost::coroutines2::protected_fixedsize_stack::allocate();
    *stack = {static_cast<char*>(made.sp) - made.size, made.size};
    return made;
  }

  Stack* stack;
};

/// The exceptions that are being thrown or handled, as the Itanium C++ ABI lays them out. They
/// belong to the thread, so each coroutine is given a set of its own, and can then pause inside a
/// `catch`.
struct Exceptions {
  void* caught = nullptr;
  unsigned int uncaught = 0;

  void swap_with_thread() {
    auto& threads = *reinterpret_cast<Exceptions*>(abi::__cxa_get_globals());
    std::swap(caught, threads.caught);
    std::swap(uncaught, threads.uncaught);
  }
};

}  // namespace

struct Coroutine::State {
  void run(Boost::pull_type& out) {
    inner.arrive_from(outer);
    way_out = &out;
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
    finished = true;
    inner.leave_for(outer);
  }

  void enter() {
    running = true;
    exceptions.swap_with_thread();
    outer.leave_for(inner);
    (*way_in)();
    outer.arrive_from(inner);
    exceptions.swap_with_thread();
    running = false;
  }

  std::function<void()> work;
  std::optional<Boost::push_type> way_in;
  Boost::pull_type* way_out = nullptr;
  const std::function<void()>* errand = nullptr;
  std::exception_ptr thrown;
  Exceptions exceptions;
  Stack inner;
  Stack outer;
  bool running = false;
  bool finished = false;
};

Coroutine::Coroutine(std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->work = std::move(work);
}

/// Boost goes onto the stack once more, to unwind its own frames there.
Coroutine::~Coroutine() {
  if (!has_started()) return;
  Stack inner = state_->inner;
  state_->outer.leave_for(inner);
  state_->way_in.reset();
  inner.arrive_from(state_->outer);
  inner.leave_for(state_->outer);
  state_->outer.arrive_from(inner);
  if (__asan_unpoison_memory_region) __asan_unpoison_memory_region(inner.bottom, inner.size);
}

bool Coroutine::has_started() const { return state_->way_in.has_value(); }
bool Coroutine::has_finished() const { return state_->finished; }
bool Coroutine::is_running() const { return state_->running; }

void Coroutine::resume() {
  State& state = *state_;
  if (!state.way_in)
    state.way_in.emplace(Allocator(state.inner),
                         [&state](Boost::pull_type& out) { state.run(out); });
  for (state.enter(); state.errand; state.enter()) (*std::exchange(state.errand, nullptr))();
  if (state.thrown) std::rethrow_exception(std::exchange(state.thrown, nullptr));
}

void Coroutine::suspend() {
  state_->inner.leave_for(state_->outer);
  (*state_->way_out)();
  state_->inner.arrive_from(state_->outer);
}

void Coroutine::on_outer_stack(const std::function<void()>& errand) {
  state_->errand = &errand;
  suspend();
}

}  // namespace appl::vm
