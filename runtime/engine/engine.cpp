// What an engine does however it is driven.
#include <fmt/format.h>

#include <algorithm>
#include <appl/file_host.hpp>

#include "lang/source/spelling.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/saving/database.hpp"

namespace appl {
namespace {

Options checked(Options options) {
  const CanvasSize size = options.size.value_or(CanvasSize{});
  const double rate = options.rate.value_or(min_frame_rate);
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_canvas_side)
    throw Failure(fmt::format("the canvas's sides must be 1 to {}", max_canvas_side));
  if (!(rate >= min_frame_rate && rate <= max_frame_rate))
    throw Failure(fmt::format("the frame rate must be {} to {}", min_frame_rate, max_frame_rate));
  return options;
}

}  // namespace

namespace detail {

EngineState::EngineState(Host* host, Options options, vm::StandardLibrary library)
    : own_host(host ? nullptr : std::make_unique<FileHost>()),
      machine(host ? *host : *own_host, checked(std::move(options)), library) {
  library.install(machine);
  machine.set_limits(machine.options.limits);
  machine.main_unit = machine.vocabulary.add_unit("<main>", false);
}

EngineState::~EngineState() { *self = nullptr; }

std::optional<vm::ScriptError> EngineState::attempt(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const vm::ScriptError& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return vm::ScriptError("this machine has run out of memory", "", false);
  } catch (const std::exception& failure) {
    return vm::ScriptError(failure.what(), "", true);
  } catch (...) {
    return vm::ScriptError("the host threw an exception", "", true);
  }
}

lang::SourceLoader EngineState::source_loader() {
  return {[this](const lang::UseRequest& request) { return machine.source_for(request); },
          [this](const lang::UseRequest& request) {
            saved::foresee_restore(machine, request.name, request.using_file);
          }};
}

EngineState::Compiled EngineState::compile(lang::SourceFile text, lang::UnitId unit,
                                           lang::Manner manner, int arguments) {
  const vm::Heap::Grace grace(machine.heap);
  lang::Vocabulary::Checkpoint before = machine.vocabulary.checkpoint();
  lang::Compilation compilation;
  Compiled compiled;
  const auto failure = attempt([&] {
    compilation = lang::compile_files({std::move(text)}, unit, machine.vocabulary, source_loader(),
                                      manner, arguments);
    if (compilation.mistakes.empty())
      compiled = {&machine.install(compilation, unit), {}, compilation.warnings, compilation.shows};
  });
  if (failure) compilation.mistakes.push_back(failure->diagnostic);
  if (!compiled.code) {
    machine.library.advise(compilation.mistakes, machine.vocabulary);
    machine.roll_back(std::move(before));
    return {.mistakes = std::move(compilation.mistakes)};
  }
  for (const lang::Diagnostic& warning : compilation.warnings) say(warning);
  return compiled;
}

std::shared_ptr<const Frame> EngineState::capture() {
  vm::Scene& scene = machine.scene;
  vm::Detail detail(scene);
  Frame frame{std::max<std::int64_t>(machine.agenda.frames_made(), 1), machine.film.size(),
              machine.film.rate(), machine.film.background, vm::capture(detail, scene.screen())};
  frame.tally = detail.tally;
  frame.overlay = vm::capture(detail, scene.overlay());
  machine.film.shutter.add_earlier(frame);
  frame.voices = machine.soundtrack.voices();
  frame.captions = machine.soundtrack.captions();
  return std::make_shared<const Frame>(std::move(frame));
}

void EngineState::say(const lang::Diagnostic& diagnostic) {
  messages += lang::render(diagnostic);
  messages_have_error = messages_have_error || !diagnostic.warning;
}

void EngineState::say_once(const lang::Diagnostic& diagnostic) {
  if (said.insert(diagnostic.message).second) say(diagnostic);
}

}  // namespace detail

using Mode = detail::EngineState::Mode;

Engine::~Engine() { state_->machine.processes.stop_all(); }

std::shared_ptr<const Frame> Engine::frame() {
  detail::EngineState& state = *state_;
  if (state.mode == Mode::Hosted) {
    if (state.screen_changed) {
      state.serve([&] {
        state.refresh_stopped_screen();
        state.last_frame = state.capture();
        return Value();
      });
    }
    state.screen_changed = state.serving > 0;
    return state.last_frame ? state.last_frame : std::make_shared<const Frame>();
  }
  std::shared_ptr<const Frame> frame;
  const auto error = state.attempt([&] {
    if (state.status == Status::Done && state.mode == Mode::Film && frames_made() == 0)
      state.machine.agenda.finish_still();
    frame = state.capture();
  });
  if (error) state.mode == Mode::Film ? state.fail(*error) : state.say_once(error->diagnostic);
  return frame;
}

InputEvent Engine::feed(InputEvent event) {
  vm::Machine& machine = state_->machine;
  if (!std::isfinite(event.place.x + event.place.y + event.value)) return event;
  if (event.device != InputEvent::Device::Typing) event.name = lang::lower_case(event.name);
  if (state_->mode != Mode::Hosted) return machine.devices.feed(std::move(event));
  if (state_->serving == 0) machine.agenda.open_frame();
  return machine.devices.add(std::move(event), 0);
}

void Engine::interrupt() { state_->machine.interrupt_wanted = true; }
void Engine::set_limits(const Limits& limits) { state_->machine.set_limits(limits); }
const Limits& Engine::limits() const { return state_->machine.limits; }

bool Engine::has_error_message() const { return state_->messages_have_error; }

std::string Engine::take_messages() {
  state_->messages_have_error = false;
  std::string text;
  const std::vector<lang::Diagnostic>& warnings = state_->machine.warnings;
  for (std::size_t& next = state_->warnings_taken; next < warnings.size(); ++next)
    text += lang::render(warnings[next]);
  return text + std::exchange(state_->messages, {});
}

std::vector<Cost> Engine::costs() const {
  const vm::Machine& machine = state_->machine;
  std::vector<Cost> costs;
  if (!machine.profiler) return costs;
  for (const auto& [code, account] : machine.profiler->accounts()) {
    Cost& cost = costs.emplace_back(Cost{"the agenda", "", account.own_seconds, account.seconds});
    if (!code) continue;
    const lang::Program& program = code->program;
    cost.name = !program.name.empty()                    ? program.name
                : program.purpose == lang::Purpose::File ? "direct commands"
                                                         : "no name";
    cost.place = lang::describe(code->definition != lang::no_id
                                    ? machine.vocabulary.definition(code->definition).header.span
                                    : program.spans.back());
  }
  std::ranges::sort(costs, std::greater(), &Cost::own_seconds);
  return costs;
}

bool Engine::has_ended() const {
  return state_->machine.agenda.console().state == vm::Strand::State::Ended;
}
std::int64_t Engine::frames_made() const { return state_->machine.agenda.frames_made(); }
bool Engine::uses_input() const { return state_->machine.agenda.uses_input(); }
bool Engine::has_sound() const { return state_->machine.soundtrack.has_played(); }
bool Engine::reads_key(const std::string& name) const {
  return state_->machine.devices.keys_asked.contains(name);
}
double Engine::frame_rate() const { return state_->machine.film.rate(); }
double Engine::seconds_per_frame() const {
  return state_->machine.film.clock_period.value_or(1 / frame_rate());
}

const std::vector<SceneStart>& Engine::scenes() const { return state_->machine.film.scenes; }

const std::vector<std::int64_t>& Engine::slide_ends() const {
  return state_->machine.film.slide_ends;
}
const std::vector<ParameterSetting>& Engine::settings() const {
  return state_->machine.film.settings;
}

std::vector<std::string> Engine::parameters() const {
  const std::set<std::string>& names = state_->machine.vocabulary.parameters;
  return {names.begin(), names.end()};
}

}  // namespace appl
