// One film, or a conversation, in slices.
#include <fmt/format.h>

#include "runtime/engine/state.hpp"

namespace appl {
namespace detail {

EngineState::Compiled EngineState::compile_film(Script script) {
  machine.vocabulary.unit(machine.main_unit).key =
      script.identity.empty() ? script.name : script.identity;
  return compile_main(std::move(script), lang::Manner::Whole);
}

EngineState::Compiled EngineState::compile_main(Script script, lang::Manner manner) {
  return compile({std::move(script.name), std::move(script.text), false, script.first_line},
                 machine.main_unit, manner);
}

void EngineState::start(const Compiled& compiled) {
  for (const lang::Diagnostic& mistake : compiled.mistakes) say(mistake);
  if (!compiled.code) return;
  const vm::Heap::Grace grace(machine.heap);
  machine.agenda.start(*compiled.code);
  status = Status::OutOfFuel;
}

void EngineState::fail(vm::ScriptError error) {
  // A module's own LET has no line of the script's, so the one that keeps the film going is given.
  if (!error.located || !error.diagnostic.span.file) {
    error.diagnostic.trail.clear();
    machine.locate(error.diagnostic, machine.agenda.busiest());
  }
  machine.interrupt_wanted = false;
  const bool expected = std::exchange(machine.agenda.halts_on_error, false) && error.catchable &&
                        status != Status::Done;
  if (!expected) say(error.diagnostic);
  status = expected ? Status::OutOfFuel : Status::Error;
  if (!expected && mode == Mode::Film) return;
  {
    const vm::Heap::Grace grace(machine.heap);
    error_holds_strand = machine.agenda.halt_at_error();
    machine.last_error = vm::make_text(machine.heap, error.diagnostic.message);
  }
  machine.collect_garbage();
  machine.heap.open_reserve(machine.limits.memory);
}

/// The film must not depend on whether anyone looked at the screen between its frames.
void EngineState::refresh_stopped_screen() {
  if (!machine.bindings.any() && !machine.scene.needs_survey) return;
  const std::mt19937_64 generator = machine.film.generator();
  constexpr std::int64_t most_fuel = 20'000'000;
  const std::int64_t budget = std::exchange(machine.budget, std::min(machine.budget, most_fuel));
  if (auto error = attempt([&] {
        machine.bindings.refresh_screen();
        machine.unfolding.update();
      });
      error && mode == Mode::Conversation) {
    if (machine.budget <= 0)
      error->diagnostic.message = "a LET takes too long here, so the window is out of date";
    error->diagnostic.warning = true;
    say_once(error->diagnostic);
  }
  machine.budget = budget;
  machine.film.generator() = generator;
}

void EngineState::warn_of_idle_strands() {
  std::vector<vm::Strand*> idle = machine.agenda.strands_of(lang::no_id, false);
  std::erase_if(idle, [](const vm::Strand* strand) { return strand->started; });
  if (idle.empty()) return;
  const std::string others = idle.size() > 1 ? fmt::format(" and {} more", idle.size() - 1) : "";
  say({.span = idle[0]->origin,
       .message = fmt::format("the strand {}{} never ran, since the script ended first",
                              idle[0]->name, others),
       .help = "run the clock, with GO or PAUSE",
       .warning = true});
}

}  // namespace detail

using Mode = detail::EngineState::Mode;

bool Engine::prepare(Script script) {
  state_->mode = Mode::Film;
  const detail::EngineState::Compiled compiled = state_->compile_film(std::move(script));
  state_->start(compiled);
  if (!compiled.code) state_->status = Status::Error;
  return state_->status != Status::Error;
}

Engine::Status Engine::step(std::int64_t fuel) {
  detail::EngineState& state = *state_;
  vm::Machine& machine = state.machine;
  if (state.serving > 0) return Status::Error;
  if (state.status == Status::Done || (state.status == Status::Error && state.mode == Mode::Film))
    return state.status;
  machine.fuel = machine.profiler ? std::min(fuel, vm::Profiler::slice) : fuel;
  if (machine.profiler) machine.profiler->start_slice();
  machine.budget = std::numeric_limits<std::int64_t>::max() / 2;
  machine.agenda.runs_on = false;
  ++state.serving;
  const auto error = state.attempt([&] {
    const StopCheck listening = machine.hear_interrupts();
    if (machine.interrupt_wanted) vm::abort_interrupted();
    state.status = machine.agenda.advance();
    if (state.status != Status::OutOfFuel) machine.patience.renew();
  });
  if (machine.profiler) machine.profiler->end_slice(machine.agenda.current());
  if (error) state.fail(*error);
  if (state.status == Status::Done && state.mode == Mode::Film) state.warn_of_idle_strands();
  if (state.status == Status::NeedsInput ||
      (state.status == Status::Done && state.mode == Mode::Conversation))
    state.refresh_stopped_screen();
  --state.serving;
  return state.status;
}

void Engine::give_up(std::string why, std::string help) {
  state_->fail({std::move(why), std::move(help), false});
}

}  // namespace appl
