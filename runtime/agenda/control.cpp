#include <cmath>

#include "runtime/vm/machine.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

/// Takes `frames` more of exact time, and returns how many whole frames pass.
std::int64_t pass_time(Strand& strand, double frames) {
  constexpr double longest = 1e15;
  constexpr double slack = 1e-9;  // So that halves round up, however they were summed.
  if (!(frames >= 0 && frames <= longest))
    fail(fmt::format("{} is not a length of time", to_string(frames)), "give 0 or more frames");
  frames = std::min(frames / strand.pace, longest);
  const auto stride = static_cast<double>(strand.stride);
  const double whole =
      stride * std::max(std::floor((strand.fraction + frames) / stride + 0.5 + slack), 0.0);
  strand.fraction += frames - whole;
  return static_cast<std::int64_t>(whole);
}

}  // namespace

Strand& Agenda::pausing_strand(std::string_view word) {
  if (!machine_.activation().may_pause) {
    fail(fmt::format("{} takes time, which cannot pass here", word),
         "attributes, states, LET, EVERYFRAME, MAKEPARTS, easings and sort keys cannot pause; "
         "SCHEDULE the "
         "command instead");
  }
  return *current_;
}

void Agenda::yield(State state) {
  if (current_->state != State::Ended) current_->state = state;
  current_->yielding = true;
}

Strand& Agenda::add(bool branch) {
  if (branch) pausing_strand("TOGETHER");
  if (strands_.size() - std::min(ended_, strands_.size()) > machine_.limits.strands) {
    abort_script(fmt::format("there are more than {} strands", machine_.limits.strands),
                 "does a loop start strands without pausing?");
  }
  auto& strand = machine_.heap.make<Strand>();
  strand.start.context = &machine_.context();
  strand.origin = machine_.activation().span();
  strand.wake = now_;
  strand.fraction = current_->fraction;
  strand.pace = current_->pace;
  strand.stride = current_->stride;
  if (branch) {
    strand.parent = current_;
    ++current_->branches;
    strand.earlier_branch = std::exchange(current_->last_branch, &strand);
  }
  strands_.push_back(&strand);
  return strand;
}

void Agenda::delay(Strand& strand, double frames) const {
  strand.wake = now_ + pass_time(strand, frames);
}

void Agenda::pause(double frames) {
  Strand& strand = pausing_strand("PAUSE");
  delay(strand, frames);
  if (strand.wake > now_) yield(State::Due);
}

double Agenda::spend_fraction(double frames) {
  if (frames == 0) return 0;
  Strand& strand = pausing_strand("this change");
  const std::int64_t steps = pass_time(strand, frames) / strand.stride;
  return static_cast<double>(steps);
}

void Agenda::take_steps(double count) {
  Strand& strand = pausing_strand("this change");
  strand.wake = now_ + static_cast<std::int64_t>(count) * strand.stride;
  if (strand.wake > now_) yield(State::Due);
}

void Agenda::retime(double pace, double stride) {
  constexpr double utmost = 1e6;
  Strand& strand = pausing_strand("RETIME");
  strand.pace = std::clamp(strand.pace * pace, 1 / utmost, utmost);
  strand.stride = std::max(strand.stride, static_cast<std::int64_t>(std::min(stride, utmost)));
}

void Agenda::give_way() {
  pausing_strand("this change").wake = now_;
  rescan_ = true;
  yield(State::Due);
}

void Agenda::join() {
  if (current_->branches == 0) return;
  current_->wake = 0;
  yield(State::Joining);
}

void Agenda::poll() {
  Strand& strand = pausing_strand("WAITUNTIL");
  if (strand.state != State::Polling) strand.wake = now_;
  polled_ = true;
  yield(State::Polling);
}

void Agenda::wake() {
  if (current_->state != State::Polling) return;
  if (current_->wake < now_) current_->fraction = 0;
  current_->state = State::Due;
  current_->wake = now_;
  rescan_ = eventful_ = true;
}

bool Agenda::hold() {
  if (machine_.devices.skip_to_next_event()) return true;
  await_input();
  return false;
}

void Agenda::await_input() {
  if (!machine_.devices.is_live()) {
    fail("this waits for input, but the input is used up",
         "use a window, or give a record with --input FILE, or one that goes on longer");
  }
  if (&machine_.activation() != &current_->calls.back())
    fail("input cannot be waited for here", "wait for it in a command");
  current_->rewind = -1;
  current_->yielding = starved_ = true;
}

void Agenda::park() {
  if (!is_direct(*current_)) return;
  Strand& from = pausing_strand("WAIT");
  const std::size_t depth = from.direct_call();
  if (depth == from.calls.size()) return;
  const Code& outermost = *from.calls[depth].code;
  if (outermost.program.purpose == lang::Purpose::Function) {
    fail(fmt::format("{} cannot be parked by WAIT, since its value is needed",
                     outermost.program.name),
         "make it a command");
  }
  Strand& parked = add(false);
  parked.origin = from.calls[depth - 1].span();
  parked.name = outermost.program.name;
  const lang::Instruction& call = from.calls[depth - 1].next[-1];
  if (call.op == lang::Op::Call)
    parked.family = from.calls[depth - 1].code->sites[call.wide()].shape.family;
  const std::uint32_t base = from.calls[depth].base;
  parked.registers.assign(from.registers.begin() + base, from.registers.end());
  parked.calls.assign(from.calls.begin() + static_cast<std::ptrdiff_t>(depth), from.calls.end());
  for (Activation& each : parked.calls) each.base -= base;
  leave_direct_call(from);
}

/// The console goes on with the next direct command.
void Agenda::leave_direct_call(Strand& strand) {
  const std::size_t depth = strand.direct_call();
  const Activation& call = strand.calls[depth];
  // A constructor's caller is about to name its first parameter.
  if (!strand.registers[call.base].is_picture()) strand.registers[call.base] = Value();
  strand.calls.resize(depth);
  strand.state = State::Due;
  strand.wake = now_;
  strand.yielding = halted_ = true;
}

void Agenda::go(bool reset, std::optional<double> frames) {
  Strand& strand = pausing_strand("GO");
  if (!is_direct(strand))
    fail("the clock is running already", "GO and CONTINUE belong to the console, not to a strand");
  if (reset) {
    epoch_ = now_ - 1;
    strand.fraction = 0;
  }
  if (&strand == &console()) {
    release_held(!reset);
    continuing_ = !reset && !frames && has_halted_command();
  }
  strand.wake = frames ? now_ + pass_time(strand, *frames) : never;
  if (strand.wake > now_) yield(State::Going);
}

void Agenda::halt_after(double frames) {
  const std::int64_t whole = pass_time(machine_.heap.make<Strand>(), frames);
  whole > 0 ? static_cast<void>(alarms_.insert(now_ + whole)) : halt();
}

}  // namespace appl::vm
