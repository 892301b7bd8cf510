#include "runtime/agenda/agenda.hpp"

#include "runtime/agenda/stylus.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {

using Status = Engine::Status;

Agenda::Agenda(Machine& machine)
    : machine_(machine), strands_{&machine.heap.make<Strand>()}, current_(strands_[0]) {
  console().start.context = &machine.scene.screen_context();
  console().state = State::Ended;
}

void Agenda::mark() {
  for (Strand* strand : strands_) machine_.heap.mark(strand);
  for (Strand* hook : hooks_) {
    if (!hook->rests) machine_.heap.mark(hook);
  }
  machine_.heap.mark(current_);
  for (Strand* strand : held_) machine_.heap.mark(strand);
  machine_.heap.mark(failed_);
}

void Agenda::start(Code& file) {
  console().state = State::Due;
  console().calls.clear();
  console().wake = now_;
  console().rewind = 0;
  console().suspended_at = 0;
  command_began_ = now_;
  machine_.enter(console(), file, 0);
  cursor_ = 0;
}

bool Agenda::is_ready(const Strand& strand) const {
  if (strand.suspended_at != 0 || strand.hold != Strand::Hold::None) return false;
  return strand.state == State::Polling ||
         ((strand.state == State::Due || strand.state == State::Going) && strand.wake <= now_);
}

/// Whether it can run again without another strand's help.
bool Agenda::is_busy(const Strand& strand) {
  return strand.suspended_at == 0 && strand.hold == Strand::Hold::None &&
         (strand.state == State::Due || strand.state == State::Polling);
}

Status Agenda::advance() {
  if (phase_ == Phase::FrameMade) begin_frame();
  // While all strands pause only LETs run, and they cannot collect their own garbage.
  if (machine_.heap.due()) machine_.collect_garbage();
  if (phase_ == Phase::Strands) {
    if (const std::optional<Status> status = scan_strands()) return *status;
    phase_ = Phase::Hooks;
  }
  if (const std::optional<Status> status = run_hooks()) return *status;
  check_not_stuck();
  uses_input_ = uses_input_ || machine_.devices.was_read();
  follow_stylus(machine_);
  machine_.bindings.refresh_screen();
  machine_.scene.cards.advance(unfold().cards);
  machine_.soundtrack.end_frame();
  if (Shutter& shutter = machine_.film.shutter; shutter.open > 0) shutter.note(machine_.scene);
  phase_ = Phase::FrameMade;
  return Status::FrameReady;
}

/// New parts must be in their places in the frame in which they are made.
Survey Agenda::unfold() {
  return machine_.unfolding.update([this] {
    if (hook_cursor_ == hooks_.size()) return;
    while (run_hooks() == Status::OutOfFuel) machine_.refuel();
    machine_.bindings.refresh_screen();
  });
}

void Agenda::begin_frame() {
  ++now_;
  machine_.devices.next_tick();
  phase_ = Phase::Strands;
  machine_.scene.seconds = static_cast<double>(frames_made()) / machine_.film.rate();
  cursor_ = hook_cursor_ = late_cursor_ = 0;
  machine_.claims.begin_frame();
  machine_.loans.clear();
  rescan_ = polled_ = eventful_ = time_read_ = false;
  if (!held_.empty()) drop_held_commands();
  if (alarms_.erase(now_) > 0) free_console();
  if (ended_ > 0) drop_ended();
}

void Agenda::drop_ended() {
  ended_ = 0;
  const auto is_ended = [](const Strand* strand) { return strand->state == State::Ended; };
  strands_.erase(std::remove_if(strands_.begin() + 1, strands_.end(), is_ended), strands_.end());
  if (hook_cursor_ == 0 && late_cursor_ == 0) std::erase_if(hooks_, is_ended);
}

/// Nothing if every strand has had its turn at this time.
std::optional<Status> Agenda::scan_strands() {
  while (true) {
    for (; cursor_ < strands_.size() && (console().state != State::Ended || runs_on);
         cursor_ = halted_ ? 0 : cursor_ + 1) {
      if (cursor_ == 0) halted_ = false;
      Strand& strand = *strands_[cursor_];
      if (!is_ready(strand)) continue;
      if (const std::optional<Status> status = run(strand)) return status;
    }
    if (console().state == State::Ended && !runs_on) return Status::Done;
    if (!rescan_) wake_idle_clock();
    if (!std::exchange(rescan_, false)) return std::nullopt;
    cursor_ = 0;
    if (2 * ended_ > strands_.size()) drop_ended();
    if (--machine_.fuel > 0) continue;
    machine_.patience.check();
    return Status::OutOfFuel;
  }
}

/// GO ends when no strand can run. Halted commands stand right after the console, and go first.
void Agenda::wake_idle_clock() {
  Strand* going = nullptr;
  for (Strand* strand : strands_) {
    if (is_busy(*strand)) return;
    if (strand->state == State::Going && strand->suspended_at == 0) going = strand;
  }
  if (!going) return;
  going->wake = now_;
  rescan_ = true;
}

std::optional<Status> Agenda::run(Strand& strand) {
  current_ = &strand;
  strand.started = true;
  if (strand.state == State::Going) strand.state = State::Due;
  strand.calls.back().next += std::exchange(strand.rewind, 0);
  if (strand.state == State::Due) {
    eventful_ = true;
    rescan_ = rescan_ || polled_;
  }
  try {
    if (is_direct(strand)) machine_.reload_mirrors(strand);
    if (!caught_.empty()) {
      if (const auto caught = caught_.extract(&strand)) machine_.note_caught(caught.mapped());
    }
    const Machine::Outcome outcome = machine_.run(strand);
    if (outcome == Machine::Outcome::OutOfFuel) return Status::OutOfFuel;
    if (std::exchange(starved_, false)) return Status::NeedsInput;
    if (outcome == Machine::Outcome::Finished && strand.state != State::Hook) end(strand);
  } catch (const ScriptError& error) {
    pass_to_parent(strand, error);
  }
  if (strand.state == State::Ended && &strand != &console()) {
    strand.calls = {};
    strand.registers = {};
  }
  machine_.processes.unwind_ended();
  return std::nullopt;
}

/// An error in a branch goes to the nearest TRY around its TOGETHER.
void Agenda::pass_to_parent(Strand& strand, const ScriptError& error) {
  for (Strand* parent = strand.parent; parent; parent = parent->parent) {
    if (!machine_.recover(*parent, error)) continue;
    caught_.insert_or_assign(parent, error);
    return;
  }
  failed_ = &strand;
  throw error;
}

void Agenda::finish_still() {
  constexpr std::int64_t fuel_between_checks = 1'000'000;
  const auto own =
      std::ranges::find_if(hooks_, [](const Strand* hook) { return !hook->of_library; });
  if (own != hooks_.end()) {
    machine_.warnings.push_back(
        {.span = (*own)->origin,
         .message = "EVERYFRAME keeps no film running, so this film is a still",
         .help = "give it a length, as with PAUSE for 5s",
         .warning = true});
  }
  if (machine_.soundtrack.has_played()) {
    machine_.warnings.push_back(
        {.message = "a sound keeps no film running, so this film is a still",
         .help = "give it a length, as with PAUSE for DURATION of the sound",
         .warning = true});
  }
  hook_cursor_ = late_cursor_ = 0;
  do {
    machine_.check_interrupts();
    machine_.fuel = fuel_between_checks;
  } while (run_hooks() == Status::OutOfFuel);
  machine_.bindings.refresh_screen();
  unfold();
}

/// A frame in which nothing ran, and nothing can change, would be followed by such frames for ever.
void Agenda::check_not_stuck() {
  if (runs_on || eventful_ || time_read_ || !alarms_.empty() || machine_.devices.may_change())
    return;
  if (polled_ && !machine_.devices.was_read()) return;  // Its test may have effects of its own.
  const auto will_wake = [](const Strand* strand) {
    const bool timed =
        strand->state == State::Due || (strand->state == State::Going && strand->wake != never);
    return timed && strand->suspended_at == 0;
  };
  if (std::ranges::any_of(strands_, will_wake)) return;
  ScriptError error(
      polled_ ? "this waits for input, but the input is used up and nothing else can run"
              : "this strand is suspended, and nothing is left to resume it",
      polled_ ? "give a record of the input with --input FILE, or one that goes on longer" : "",
      false);
  machine_.locate(error.diagnostic, busiest());
  error.located = true;
  throw ScriptError(error);
}

const Strand& Agenda::busiest() const {
  const auto busy =
      std::ranges::find_if(strands_, [](const Strand* strand) { return is_busy(*strand); });
  return busy == strands_.end() ? console() : **busy;
}

bool Agenda::has_strands() const {
  return std::any_of(strands_.begin() + 1, strands_.end(),
                     [](const Strand* strand) { return strand->state != State::Ended; });
}

std::vector<Strand*> Agenda::strands_of(lang::FamilyId family, bool with_hooks) const {
  std::vector<Strand*> found(strands_.begin() + 1, strands_.end());
  if (with_hooks)
    std::ranges::copy_if(hooks_, std::back_inserter(found),
                         [this](const Strand* hook) { return !is_resting(*hook); });
  std::erase_if(found, [family](const Strand* strand) {
    return strand->state == State::Ended || (family != lang::no_id && strand->family != family);
  });
  return found;
}

}  // namespace appl::vm
