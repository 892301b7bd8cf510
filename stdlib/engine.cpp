// The public face of the core. It stands here because an engine is a machine with this library.
#include <appl/engine.hpp>

#include "runtime/picture/capture.hpp"
#include "stdlib/install.hpp"

namespace appl {

struct Engine::State {
  State(Host& host, Options options) : machine(host, std::move(options)) {
    stdlib::install_prelude(machine);
  }

  /// Runs `work`, and turns whatever it throws into a message.
  template <typename Work>
  void guard(Work work) {
    try {
      work();
    } catch (const vm::ScriptError& error) {
      stop(error.diagnostic, error.located);
    } catch (const Failure& failure) {
      stop({.message = failure.what()}, false);
    } catch (const std::bad_alloc&) {
      stop({.message = "this machine has run out of memory"}, false);
    }
  }

  void stop(lang::Diagnostic diagnostic, bool located) {
    if (!located) machine.locate(diagnostic, machine.agenda.busiest());
    messages += lang::render(diagnostic);
    status = Status::Error;
  }

  void warn_of_idle_strands() {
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

  vm::Machine machine;
  Status status = Status::Done;
  std::string messages;
  std::size_t warnings_taken = 0;
};

Engine::Engine(Host& host, Options options)
    : state_(std::make_unique<State>(host, std::move(options))) {}
Engine::~Engine() = default;

bool Engine::load(Script script) {
  vm::Machine& machine = state_->machine;
  const lang::UnitId unit =
      machine.vocabulary.add_unit(script.identity.empty() ? script.name : script.identity, false);
  lang::Compilation compiled = lang::compile_files(
      {{std::move(script.name), std::move(script.text)}}, unit, machine.vocabulary,
      [&](const lang::UseRequest& request) { return stdlib::load_source(machine.host, request); });
  for (const lang::Diagnostic& mistake : compiled.mistakes)
    state_->messages += lang::render(mistake);
  state_->status = compiled.mistakes.empty() ? Status::OutOfFuel : Status::Error;
  if (compiled.mistakes.empty())
    state_->guard([&] { machine.agenda.start(machine.install(std::move(compiled), unit)); });
  return state_->status != Status::Error;
}

Engine::Status Engine::step(std::int64_t fuel) {
  if (state_->status == Status::Done || state_->status == Status::Error) return state_->status;
  state_->machine.fuel = fuel;
  state_->guard([this] { state_->status = state_->machine.agenda.advance(); });
  if (state_->status == Status::Done) state_->warn_of_idle_strands();
  return state_->status;
}

std::shared_ptr<const Frame> Engine::frame() {
  vm::Machine& machine = state_->machine;
  std::shared_ptr<const Frame> frame;
  state_->guard([&] {
    if (state_->status == Status::Done) machine.agenda.finish_still();
    if (state_->status == Status::NeedsInput) machine.bindings.refresh_screen();
    frame = std::make_shared<const Frame>(
        Frame{std::max<std::int64_t>(frames_made(), 1), machine.film.size(), machine.film.rate(),
              machine.film.background, vm::capture(machine.scene)});
  });
  return frame;
}

InputEvent Engine::feed(InputEvent event) { return state_->machine.devices.feed(std::move(event)); }

void Engine::give_up(std::string why, std::string help) {
  state_->stop({.message = std::move(why), .help = std::move(help)}, false);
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
double Engine::frame_rate() const { return state_->machine.film.rate(); }
double Engine::seconds_per_frame() const {
  return state_->machine.film.clock_period.value_or(1 / frame_rate());
}

std::vector<std::string> Engine::parameters() const {
  const std::set<std::string>& names = state_->machine.vocabulary.parameters;
  return {names.begin(), names.end()};
}

}  // namespace appl
