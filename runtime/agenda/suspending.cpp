// Suspending, resuming and ending strands, with their branches.
#include "runtime/vm/machine.hpp"

namespace appl::vm {

void Agenda::for_branches(Strand& strand, void (Agenda::*action)(Strand&)) {
  if (strand.branches == 0) return;
  std::vector<Strand*> found;
  const auto add_branches = [&](const Strand& parent) {
    for (Strand* branch = parent.last_branch; branch; branch = branch->earlier_branch) {
      if (branch->state != State::Ended) found.push_back(branch);
    }
  };
  add_branches(strand);
  for (std::size_t at = 0; at < found.size(); ++at) add_branches(*found[at]);
  for (auto branch = found.rbegin(); branch != found.rend(); ++branch) (this->*action)(**branch);
}

void Agenda::suspend(Strand& strand) {
  for_branches(strand, &Agenda::suspend_alone);
  suspend_alone(strand);
}

void Agenda::suspend_alone(Strand& strand) {
  if (strand.suspended_at == 0) strand.suspended_at = now_;
  if (&strand == current_ && strand.state != State::Hook) strand.yielding = true;
}

void Agenda::resume(Strand& strand) {
  for_branches(strand, &Agenda::resume_alone);
  resume_alone(strand);
}

/// What was left of its pause is still left.
void Agenda::resume_alone(Strand& strand) {
  if (strand.suspended_at == 0) return;
  if (strand.wake != never) strand.wake += now_ - strand.suspended_at;
  strand.suspended_at = 0;
  rescan_ = true;
}

void Agenda::stop_waiting(Strand& strand) {
  for_branches(strand, &Agenda::end);
  if (&strand == current_) wake();
}

void Agenda::deactivate(Strand& strand) {
  for_branches(strand, &Agenda::end);
  const bool in_program = &strand == &console() && strand.direct_call() < strand.calls.size();
  if (in_program) return leave_direct_call(strand);
  end(strand);
}

void Agenda::end(Strand& strand) {
  if (strand.state == State::Ended) return;
  const bool ran_out = strand.calls.empty();
  strand.state = State::Ended;
  strand.yielding = true;
  if (strand.during) std::erase(strand.during->behaviours, &strand);
  if (&strand != &console()) ++ended_;
  if (!caught_.empty()) caught_.erase(&strand);
  if (strand.is_process) machine_.processes.note_ended(strand);
  rescan_ = rescan_ || polled_;
  if (strand.direct && continuing_ && !has_halted_command()) {
    console().fraction = strand.fraction;
    wake_console();
  }
  Strand* parent = strand.parent;
  if (!parent) return;
  if (--parent->branches == 0) parent->last_branch = nullptr;
  if (parent->state != State::Joining) return;
  // The latest exact time among the branches that end in the last frame is handed back.
  const double fraction = ran_out ? strand.fraction : 0;
  parent->fraction = parent->wake == now_ ? std::max(parent->fraction, fraction) : fraction;
  parent->wake = now_;
  if (parent->branches > 0) return;
  parent->state = State::Due;
  rescan_ = true;
}

}  // namespace appl::vm
