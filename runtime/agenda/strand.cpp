#include "runtime/agenda/strand.hpp"

namespace appl::vm {

void Strand::widen(Heap& heap, std::size_t top) {
  if (top <= registers.size()) return;
  heap.reserve(registers, top);
  registers.resize(registers.capacity());
}

void Strand::become_hook(Closure& action, Picture* picture, Context& context) {
  state = State::Hook;
  start = {.context = &context, .may_pause = false};
  name = "EVERYFRAME";
  hook = &action;
  during = picture;
}

std::size_t Strand::trace(Heap& heap) {
  std::size_t top = native_count;
  for (const Activation& call : calls) {
    top = std::max<std::size_t>(top, call.base + call.code->program.registers);
    heap.mark(call.context);
  }
  // What lies above the calls is stale. It is dropped, lest a later call find it freed.
  if (!in_native && top < registers.size()) registers.resize(top);
  for (Object* object : std::initializer_list<Object*>{start.context, parent, last_branch,
                                                       earlier_branch, hook, during})
    heap.mark(object);
  return sizeof(*this) + heap.mark(registers) + calls.capacity() * sizeof(Activation);
}

std::size_t Strand::direct_call() const {
  std::size_t depth = calls.size();
  while (calls[depth - 1].code->program.purpose != lang::Purpose::File) --depth;
  return depth;
}

}  // namespace appl::vm
