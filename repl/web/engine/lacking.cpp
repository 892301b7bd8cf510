// What the shared code expects of a system, and a page has not.
#include <appl/result.hpp>

#include "runtime/agenda/coroutine.hpp"
#include "signals.hpp"

namespace appl::cli {

int signals_received() { return 0; }

}  // namespace appl::cli

// Only a host's C++ can define a process.
namespace appl::vm {

struct Coroutine::State {};

Coroutine::Coroutine(std::function<void()> /*work*/) { throw Failure("a page has no processes"); }
Coroutine::~Coroutine() = default;
void Coroutine::resume() {}
bool Coroutine::has_started() const { return false; }
bool Coroutine::has_finished() const { return true; }
bool Coroutine::is_running() const { return false; }
void Coroutine::suspend() {}
void Coroutine::on_outer_stack(const std::function<void()>& errand) { errand(); }

}  // namespace appl::vm
