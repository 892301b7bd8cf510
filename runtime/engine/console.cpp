// Entering commands, halting them, and pointing.
#include <fmt/format.h>

#include <appl/console.hpp>

#include "lang/source/encoding.hpp"
#include "lang/syntax/passage.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/naming.hpp"

namespace appl {

std::string Console::decoded(std::string_view bytes) {
  try {
    return lang::decode_text(bytes);
  } catch (const lang::EncodingError&) {
    return std::string(bytes);
  }
}

std::optional<std::vector<std::string_view>> Console::first_statements(std::string_view text) {
  return lang::first_passage(text);
}

std::optional<Console::Entry> Console::enter(Script text) {
  vm::Machine& machine = state_.machine;
  state_.mode = detail::EngineState::Mode::Conversation;
  machine.pointing.answers.clear();
  const int known = machine.vocabulary.definition_count();
  const detail::EngineState::Compiled compiled =
      state_.compile_main(std::move(text), lang::Manner::Typed);
  state_.start(compiled);
  if (!compiled.code) return std::nullopt;
  Entry entry{compiled.shows};
  const char* last_source = nullptr;
  for (int id = known; id < machine.vocabulary.definition_count(); ++id) {
    const lang::Definition& definition = machine.vocabulary.definition(id);
    if (definition.unit != machine.main_unit) continue;
    entry.definitions.push_back(id);
    if (std::exchange(last_source, definition.source.text().data()) !=
        definition.source.text().data())
      entry.word = definition.header.word;
  }
  return entry;
}

bool Console::is_free() const { return state_.status == Engine::Status::Done; }

void Console::halt() { state_.machine.agenda.halt_after_frame(); }

void Console::interrupt() {
  const vm::Heap::Grace grace(state_.machine.heap);
  state_.machine.agenda.interrupt();
}

std::optional<std::int64_t> Console::clock_runs_until() const {
  return state_.machine.agenda.clock_runs_until();
}
bool Console::has_halted_command() const { return state_.machine.agenda.has_halted_command(); }

bool Console::error_holds_strand() const { return state_.error_holds_strand; }

InputEvent Console::feed_now(InputEvent event) {
  return state_.machine.devices.add(std::move(event), 0);
}
std::int64_t Console::tick() const { return state_.machine.devices.tick(); }
std::int64_t Console::device_questions() const { return state_.machine.devices.questions; }

std::optional<std::vector<Box>> Console::targets() const {
  vm::Machine& machine = state_.machine;
  if (!machine.pointing.candidates) return std::nullopt;
  std::vector<Box> boxes;
  state_.attempt([&] {
    for (vm::Picture* picture : *machine.pointing.candidates)
      boxes.push_back(vm::bounds_in(machine.scene, *picture, machine.scene.system_origin()));
  });
  return boxes;
}

std::vector<Console::Answer> Console::take_answers() {
  std::vector<Answer> answers;
  for (const auto& [span, value] : std::exchange(state_.machine.pointing.answers, {})) {
    Answer& answer = answers.emplace_back(Answer{span.begin, span.end});
    if (value.is_picture()) {
      answer.text = vm::expression_for(state_.machine, value.as<vm::Picture>().id);
    } else {
      const Point place = vm::to_pair(value, "...");
      answer.text = fmt::format("{},{}", place.x + 0.0, place.y + 0.0);
    }
  }
  return answers;
}

}  // namespace appl
