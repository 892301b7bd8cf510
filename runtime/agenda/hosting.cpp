#include "runtime/vm/machine.hpp"

namespace appl::vm {

void Agenda::open_frame() {
  if (phase_ == Phase::FrameMade) begin_frame();
  if (2 * ended_ > strands_.size()) drop_ended();
  cursor_ = 0;
}

Strand& Agenda::add_for_host(std::string_view name) {
  const Heap::Grace grace(machine_.heap);
  auto& strand = machine_.heap.make<Strand>();
  strand.start.context = &machine_.scene.screen_context();
  strand.name = name;
  strand.wake = now_;
  strands_.push_back(&strand);
  return strand;
}

void Agenda::run_at_once(Strand& strand) {
  Strand* const outer = std::exchange(current_, &strand);
  strand.started = eventful_ = true;
  rescan_ = rescan_ || polled_;
  try {
    while (strand.state == State::Due && is_ready(strand) && !std::exchange(starved_, false)) {
      if (machine_.run_inside(strand) == Machine::Outcome::Finished) end(strand);
      Strand& newest = *strands_.back();
      if (newest.is_process && newest.parent == &strand && !newest.started) begin_process(newest);
    }
  } catch (...) {
    current_ = outer;
    abandon(strand);
    throw;
  }
  starved_ = false;
  current_ = outer;
}

/// To its caller a process is one command, which does not wait for a scan to begin.
void Agenda::begin_process(Strand& process) {
  Strand& caller = *std::exchange(current_, &process);
  process.started = true;
  try {
    while (process.state == State::Due && is_ready(process)) {
      if (machine_.run_inside(process) == Machine::Outcome::Finished) end(process);
    }
  } catch (const ScriptError& error) {
    if (!machine_.recover(caller, error)) throw;
  }
  current_ = &caller;
}

void Agenda::abandon(Strand& strand) {
  if (strand.parent && strand.parent->state != State::Ended) return abandon(*strand.parent);
  for_branches(strand, &Agenda::end);
  end(strand);
}

void Agenda::abandon_failed(bool blame_current) {
  Strand* strand = blame_current ? current_ : failed_;
  failed_ = nullptr;
  starved_ = false;
  strand ? abandon(*strand) : machine_.bindings.drop_failed();
}

void Agenda::abandon_unstarted() {
  for (Strand* strand : strands_of(lang::no_id, false)) {
    if (!strand->started && strand->wake <= now_ && strand->suspended_at == 0) abandon(*strand);
  }
}

}  // namespace appl::vm
