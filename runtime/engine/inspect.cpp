// What the names hold, and what the strands are doing.
#include <fmt/format.h>

#include <algorithm>
#include <appl/console.hpp>

#include "lang/source/utf8.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/picture/pick.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/naming.hpp"
#include "runtime/vm/print.hpp"

namespace appl {
namespace {

/// One short line.
std::string clipped(std::string text) {
  constexpr std::size_t longest = 64;
  std::size_t end = std::min({text.find('\n'), text.size(), longest});
  while (lang::continues_code_point(text[end])) --end;
  return end == text.size() ? text : text.substr(0, end) + "…";
}

/// It runs no script, so that looking changes nothing.
std::string summary_of(const vm::Machine& machine, vm::Value value) {
  constexpr std::size_t most_elements = 1000;
  if (value.is_lazy())
    return clipped(fmt::format("LET … be {}", value.as<vm::Closure>().code.program.source.text()));
  if (const auto* text = value.to<vm::Text>())
    return clipped("'" + text->text().substr(0, 100) + "'");
  if (const auto* closure = value.to<vm::Closure>())
    return clipped(std::string(closure->code.program.source.text()));
  if (const auto* named = value.to<vm::Reference>())
    return fmt::format("@{}", lang::spelling_of(machine.vocabulary.family(named->family).word));
  if (value.is_aggregate() && value.as<vm::Aggregate>().items.size() > most_elements)
    return vm::describe(value);
  if (const auto* picture = value.to<vm::Picture>()) {
    const Point at = picture->placement().at;
    return vm::to_string(value) +
           (picture->is_placeless() ? ""
                                    : fmt::format(" at {:.4g},{:.4g}", at.x + 0.0, at.y + 0.0)) +
           (picture->deleted  ? ", deleted"
            : picture->hidden ? ", hidden"
                              : "");
  }
  try {
    return clipped(vm::to_string(value));
  } catch (const vm::ScriptError&) {
    return vm::describe(value);
  }
}

std::string state_of(const vm::Strand& strand, std::int64_t now) {
  using enum vm::Strand::State;
  if (strand.hold != vm::Strand::Hold::None)
    return strand.hold == vm::Strand::Hold::Failed ? "failed" : "interrupted";
  if (strand.suspended_at != 0) return "suspended";
  if (strand.state == Due && strand.wake > now)
    return fmt::format("paused for {}", strand.wake - now);
  return strand.state == Due       ? "ready"
         : strand.state == Polling ? "waiting"
         : strand.state == Joining ? "in TOGETHER"
         : strand.state == Going   ? "in GO"
                                   : "every frame";
}

/// The innermost call of the user's own code, if there is one.
const vm::Activation* own_call(const vm::Strand& strand) {
  const auto found = std::find_if(
      strand.calls.rbegin(), strand.calls.rend(),
      [](const vm::Activation& call) { return call.span().file && !call.span().file->library; });
  return found == strand.calls.rend() ? nullptr : &*found;
}

std::vector<Console::Name> locals_of(const vm::Machine& machine, const vm::Strand& strand,
                                     const vm::Activation& call) {
  std::vector<Console::Name> locals;
  for (const auto& [name, index, in_cell, changed] : call.code->program.locals) {
    vm::Value value = strand.registers[call.base + index];
    if (const auto* cell = value.to<vm::Cell>()) value = cell->value;
    if (!lang::is_hidden(name) && !value.is_unbound() && !value.to<vm::Place>())
      locals.push_back({std::string(lang::spelling_of(name)), summary_of(machine, value)});
  }
  return locals;
}

}  // namespace

std::vector<Console::Name> Console::names() const {
  vm::Machine& machine = state_.machine;
  std::vector<Name> names;
  int index = 0;
  for (const std::string& name : machine.vocabulary.globals()) {
    const vm::Value value = machine.global(index++);
    if (!value.is_unbound() && vm::is_in_sight(machine, name))
      names.push_back({std::string(lang::spelling_of(name)), summary_of(machine, value)});
  }
  std::ranges::sort(names, {}, &Name::name);
  return names;
}

std::vector<std::string> Console::empty_names() const {
  std::vector<std::string> names;
  int index = 0;
  for (const std::string& name : state_.machine.vocabulary.globals()) {
    if (state_.machine.global(index++).is_unbound() && vm::is_in_sight(state_.machine, name))
      names.emplace_back(lang::spelling_of(name));
  }
  return names;
}

std::string Console::name_of(std::uint64_t picture) const {
  std::string name = vm::expression_for(state_.machine, picture);
  if (!name.empty()) return name;
  state_.attempt([&] {
    for (vm::Picture* shape : vm::visible_shapes(state_.machine.scene)) {
      if (shape->id == picture) name = vm::to_string(shape);
    }
  });
  return name;
}

bool Console::has_strands() const { return state_.machine.agenda.has_strands(); }

std::vector<Console::Strand> Console::agenda() const {
  const vm::Machine& machine = state_.machine;
  std::vector<Strand> strands;
  for (const vm::Strand* strand : machine.agenda.strands_of(lang::no_id, true)) {
    const vm::Activation* call = own_call(*strand);
    const lang::Span span = call && strand->started ? call->span() : strand->origin;
    const lang::Position position = lang::position_of(span);
    std::string_view line = position.line_text;
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    Strand& row = strands.emplace_back(
        Strand{std::string(strand->name), state_of(*strand, machine.agenda.frames_made() + 1),
               span.file ? fmt::format("{}:{}", span.file->name, position.line) : "",
               clipped(std::string(line)), strand->hold != vm::Strand::Hold::None});
    if (row.held && call) row.locals = locals_of(machine, *strand, *call);
  }
  return strands;
}

}  // namespace appl
