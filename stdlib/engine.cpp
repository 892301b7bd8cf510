// The public face of the core. It stands here because an engine is a machine with this library.
#include <appl/engine.hpp>

#include "runtime/picture/capture.hpp"
#include "stdlib/engine_state.hpp"
#include "stdlib/install.hpp"

namespace appl {

Engine::State::State(Host& host, Options options) : machine(host, std::move(options)) {
  stdlib::install_prelude(machine);
}

std::optional<vm::ScriptError> Engine::State::attempt(const std::function<void()>& work) {
  std::optional<vm::ScriptError> mistake;
  try {
    work();
  } catch (const vm::ScriptError& error) {
    mistake = error;
  } catch (const Failure& failure) {
    mistake.emplace(failure.what(), "", false);
  } catch (const std::bad_alloc&) {
    mistake.emplace("this machine has run out of memory", "", false);
  }
  if (mistake && !mistake->located) machine.locate(mistake->diagnostic, machine.agenda.busiest());
  return mistake;
}

std::optional<lang::Compilation> Engine::State::start(Script script, lang::Manner manner) {
  if (machine.main_unit == lang::no_id)
    machine.main_unit =
        machine.vocabulary.add_unit(script.identity.empty() ? script.name : script.identity, false);
  lang::Vocabulary::Checkpoint before = machine.vocabulary.checkpoint();
  lang::Compilation compiled;
  const auto failure = attempt([&] {
    compiled = lang::compile_files(
        {{std::move(script.name), std::move(script.text), false, script.first_line}},
        machine.main_unit, machine.vocabulary, stdlib::source_loader(machine), manner);
    if (compiled.mistakes.empty())
      machine.agenda.start(machine.install(compiled, machine.main_unit));
  });
  if (failure) compiled.mistakes.push_back(failure->diagnostic);
  for (const lang::Diagnostic& diagnostic :
       compiled.mistakes.empty() ? compiled.warnings : compiled.mistakes)
    messages += lang::render(diagnostic);
  if (!compiled.mistakes.empty()) {
    machine.roll_back(std::move(before));
    return std::nullopt;
  }
  status = Status::OutOfFuel;
  return compiled;
}

void Engine::State::fail(const vm::ScriptError& error) {
  const bool expected = std::exchange(machine.agenda.halts_on_error, false) && error.catchable;
  if (!expected) messages += lang::render(error.diagnostic);
  status = expected ? Status::OutOfFuel : Status::Error;
  if (!expected && !conversing) return;
  const vm::Heap::Grace grace(machine.heap);
  error_holds_strand = machine.agenda.halt_at_error();
  machine.last_error = vm::make_text(machine.heap, error.diagnostic.message);
}

/// The film must not depend on whether anyone looked at the screen between its frames.
void Engine::State::refresh_stopped_screen() {
  if (!machine.bindings.any()) return;
  const std::mt19937_64 generator = machine.film.generator();
  if (auto error = attempt([&] { machine.bindings.refresh_screen(); }); error && conversing) {
    error->diagnostic.warning = true;
    say_once(error->diagnostic);
  }
  machine.film.generator() = generator;
}

void Engine::State::say_once(const lang::Diagnostic& diagnostic) {
  if (said.insert(diagnostic.message).second) messages += lang::render(diagnostic);
}

void Engine::State::warn_of_idle_strands() {
  std::vector<vm::Strand*> idle = machine.agenda.strands_of(lang::no_id, false);
  std::erase_if(idle, [](const vm::Strand* strand) { return strand->started; });
  if (idle.empty()) return;
  const std::string others = idle.size() > 1 ? fmt::format(" and {} more", idle.size() - 1) : "";
  messages += lang::render(
      {.span = idle[0]->origin,
       .message = fmt::format("the strand {}{} never ran, since the script ended first",
                              idle[0]->name, others),
       .help = "run the clock, with GO or PAUSE",
       .warning = true});
}

Engine::Engine(Host& host, Options options)
    : state_(std::make_unique<State>(host, std::move(options))) {}
Engine::~Engine() = default;

bool Engine::load(Script script) {
  if (!state_->start(std::move(script), lang::Manner::File)) state_->status = Status::Error;
  return state_->status != Status::Error;
}

Engine::Status Engine::step(std::int64_t fuel) {
  State& state = *state_;
  if (state.status == Status::Done || (state.status == Status::Error && !state.conversing))
    return state.status;
  state.machine.fuel = fuel;
  if (const auto error = state.attempt([&] { state.status = state.machine.agenda.advance(); }))
    state.fail(*error);
  if (state.status == Status::Done && !state.conversing) state.warn_of_idle_strands();
  if (state.status == Status::NeedsInput || (state.status == Status::Done && state.conversing))
    state.refresh_stopped_screen();
  return state.status;
}

std::shared_ptr<const Frame> Engine::frame() {
  State& state = *state_;
  vm::Machine& machine = state.machine;
  std::shared_ptr<const Frame> frame;
  const auto error = state.attempt([&] {
    if (state.status == Status::Done && !state.conversing) machine.agenda.finish_still();
    frame = std::make_shared<const Frame>(
        Frame{std::max<std::int64_t>(frames_made(), 1), machine.film.size(), machine.film.rate(),
              machine.film.background, vm::capture(machine.scene, machine.scene.screen()),
              vm::capture(machine.scene, machine.scene.overlay())});
  });
  if (error && state.conversing) state.say_once(error->diagnostic);
  if (error && !state.conversing) {
    state.messages += lang::render(error->diagnostic);
    state.status = Status::Error;
  }
  return frame;
}

InputEvent Engine::feed(InputEvent event) { return state_->machine.devices.feed(std::move(event)); }

void Engine::give_up(std::string why, std::string help) {
  state_->fail(*state_->attempt([&] { vm::abort_script(std::move(why), std::move(help)); }));
}

std::string Engine::take_messages() {
  std::string text;
  const std::vector<lang::Diagnostic>& warnings = state_->machine.warnings;
  for (std::size_t& next = state_->warnings_taken; next < warnings.size(); ++next)
    text += lang::render(warnings[next]);
  return text + std::exchange(state_->messages, {});
}

std::int64_t Engine::frames_made() const { return state_->machine.agenda.frames_made(); }
bool Engine::uses_input() const { return state_->machine.agenda.uses_input(); }
bool Engine::reads_key(const std::string& name) const {
  return state_->machine.devices.keys_asked.contains(name);
}
double Engine::frame_rate() const { return state_->machine.film.rate(); }
double Engine::seconds_per_frame() const {
  return state_->machine.film.clock_period.value_or(1 / frame_rate());
}

std::vector<std::string> Engine::parameters() const {
  const std::set<std::string>& names = state_->machine.vocabulary.parameters;
  return {names.begin(), names.end()};
}

}  // namespace appl
