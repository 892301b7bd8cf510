// A host that has the loop: loading, advancing, and reaching into the script.
#include <fmt/format.h>

#include <algorithm>
#include <appl/files.hpp>

#include "lang/syntax/grammar.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/print.hpp"

namespace appl {
namespace {

using detail::EngineState;

lang::Kind kind_of(const std::string& name) {
  try {
    const lang::SourceFile file{"", name};
    const std::vector<lang::Item> items = lang::read_items(file);
    const bool named =
        items.size() == 1 && items[0].text == name &&
        (items[0].type == lang::Item::Type::Name || items[0].type == lang::Item::Type::Word);
    if (named && !name.starts_with('&')) return lang::kind_of_name(items[0]);
  } catch (const lang::SourceError&) {
    // Reported below.
  }
  throw Error(fmt::format("`{}` is not a name", name));
}

/// A call of this header with so many arguments, or nothing if it cannot take them.
std::optional<std::string> call_text(const std::string& word, const lang::Header& header,
                                     const std::vector<Value>& arguments) {
  const bool brackets =
      header.role == lang::Role::Function && header.notation == lang::Notation::Brackets;
  std::string text;
  std::size_t next = 0;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (next >= header.parameters.size() && !header.variadic) return std::nullopt;
    const lang::Parameter* parameter =
        next < header.parameters.size() ? &header.parameters[next++] : nullptr;
    if (parameter && parameter->starts_pair && arguments[at].kind() != Value::Kind::Number) ++next;
    text += fmt::format(" {} ${}", parameter ? parameter->lead : ",", at + 1);
  }
  return brackets ? fmt::format("{}({})", word, text) : word + text;
}

}  // namespace

namespace detail {

Error error_at(Error::Kind kind, const lang::Diagnostic& diagnostic, const std::string& report) {
  Error error(kind, diagnostic.message, report);
  error.help = diagnostic.help;
  if (!diagnostic.span.file) return error;
  const lang::Position position = lang::position_of(diagnostic.span);
  error.file = diagnostic.span.file->name;
  error.line = position.line;
  error.column = position.column;
  return error;
}

Error EngineState::to_error(const vm::ScriptError& error) {
  const Error::Kind kind = error.interrupted ? Error::Kind::Interrupted
                           : error.catchable ? Error::Kind::Run
                                             : Error::Kind::Limit;
  Error made = error_at(kind, error.diagnostic, lang::render(error.diagnostic));
  made.origin = std::make_shared<const ErrorOrigin>(ErrorOrigin{self, error});
  return made;
}

Result<Value> EngineState::serve(const std::function<Value()>& request) {
  Result<Value> result;
  if (vm::Processes::Process* process = machine.processes.running()) {
    process->coroutine.on_outer_stack([&] { result = serve(request); });
    return result;
  }
  const bool outermost = serving++ == 0;
  if (outermost && mode == Mode::Hosted) {
    machine.agenda.runs_on = true;
    if (machine.options.input.empty()) machine.devices.go_live();
    machine.agenda.open_frame();
  }
  if (outermost) {
    if (machine.heap.due() || machine.heap.is_on_reserve()) machine.collect_garbage();
    machine.budget = machine.limits.fuel;
    machine.fuel = 0;
    if (machine.profiler) machine.profiler->start_slice();
  }
  screen_changed = true;
  const auto failure = attempt([&] {
    const StopCheck listening = machine.hear_interrupts();
    try {
      result = request();
    } catch (const Error& error) {
      result = error;
    }
  });
  if (failure) result = to_error(*failure);
  if (outermost && failure && !failure->catchable) {
    if (failure->interrupted) machine.interrupt_wanted = false;
    machine.agenda.abandon_unstarted();
    machine.collect_garbage();
    machine.heap.open_reserve(machine.limits.memory);
    machine.budget = machine.limits.fuel;
  }
  if (mode == Mode::Film) machine.reload_mirrors(machine.agenda.current());
  if (outermost) machine.processes.unwind_ended();
  --serving;
  return result;
}

vm::Code& EngineState::compile_or_throw(lang::SourceFile text, lang::UnitId unit,
                                        lang::Manner manner, int arguments) {
  const Compiled compiled = compile(std::move(text), unit, manner, arguments);
  if (compiled.code) return *compiled.code;
  std::string report;
  for (const lang::Diagnostic& mistake : compiled.mistakes) report += lang::render(mistake);
  throw error_at(Error::Kind::Check, compiled.mistakes[0], report);
}

vm::Code& EngineState::code_for(const std::string& text, lang::Manner manner,
                                std::size_t arguments) {
  const auto known = host_texts.find(std::tie(text, manner, arguments));
  if (known != host_texts.end()) return *known->second;
  vm::Code& code =
      compile_or_throw({"<host>", text}, machine.main_unit, manner, static_cast<int>(arguments));
  return *(host_texts[{text, manner, arguments}] = &code);
}

void EngineState::enter(vm::Strand& strand, const std::string& statements,
                        const std::vector<Value>& arguments) {
  try {
    std::vector<vm::Value> values;
    values.reserve(arguments.size());
    for (const Value& argument : arguments) values.push_back(to_script(argument));
    const vm::Heap::Grace grace(machine.heap);
    machine.enter(strand, code_for(statements, lang::Manner::Statements, arguments.size()), 0);
    std::ranges::copy(values, strand.registers.begin());
  } catch (...) {
    machine.agenda.deactivate(strand);
    throw;
  }
}

Result<Job> EngineState::run(const std::string& statements, const std::vector<Value>& arguments) {
  return result_as<Job>(serve([&] {
    vm::Strand& strand = machine.agenda.add_for_host("");
    enter(strand, statements, arguments);
    machine.agenda.run_at_once(strand);
    return to_host(&strand);
  }));
}

Result<Value> EngineState::evaluate(const std::string& expression,
                                    const std::vector<Value>& arguments) {
  return serve([&] {
    vm::Code& code = code_for(expression, lang::Manner::Expression, arguments.size());
    std::vector<vm::Value> values;
    values.reserve(arguments.size());
    for (const Value& argument : arguments) values.push_back(to_script(argument));
    return to_host(machine.run_to_end(code, values));
  });
}

}  // namespace detail

Result<> Engine::load(std::string text, std::string name) {
  EngineState& state = *state_;
  return detail::result_as<std::monostate>(state.serve([&] {
    vm::Machine& machine = state.machine;
    vm::Code& code = state.compile_or_throw({std::move(name), std::move(text)}, machine.main_unit,
                                            lang::Manner::File);
    const bool console_is_free = has_ended() && state.serving == 1;
    vm::Strand& strand =
        console_is_free ? machine.agenda.console() : machine.agenda.add_for_host("");
    {
      const vm::Heap::Grace grace(machine.heap);
      strand.start.context = &machine.scene.screen_context();
      console_is_free ? machine.agenda.start(code) : machine.enter(strand, code, 0);
    }
    machine.agenda.run_at_once(strand);
    return Value();
  }));
}

Result<> Engine::load_file(const std::string& path) {
  try {
    return load(read_file(path), path);
  } catch (const Failure& failure) {
    return Error(failure.what());
  }
}

Result<> Engine::advance() {
  EngineState& state = *state_;
  vm::Machine& machine = state.machine;
  if (state.serving > 0)
    return Error("a callback cannot advance the engine; make it a process, and pause");
  if (state.mode != EngineState::Mode::Hosted)
    return Error("a film that was prepared is run by step");
  const Result<Value> result = state.serve([&] {
    machine.refuel();
    bool refuelling = false;
    try {
      while (machine.agenda.advance() == Status::OutOfFuel) {
        refuelling = true;
        machine.refuel();
        refuelling = false;
      }
    } catch (vm::ScriptError& error) {
      if (refuelling) machine.locate(error.diagnostic, machine.agenda.current());
      machine.agenda.abandon_failed(refuelling);
      throw;
    }
    state.last_frame = state.capture();
    return Value();
  });
  state.screen_changed = !result;
  return detail::result_as<std::monostate>(result);
}

Result<Value> Engine::read(const std::string& name) {
  vm::Machine& machine = state_->machine;
  return state_->serve([&] {
    const int index =
        machine.vocabulary.find_global(lang::Vocabulary::qualify(name, machine.main_unit));
    if (index == lang::no_id &&
        machine.vocabulary.find(lang::Role::Function, name, machine.main_unit))
      return *state_->evaluate(name, {});
    if (index == lang::no_id) throw Error(fmt::format("nothing is named {}", name));
    const vm::Value value = machine.settle(machine.global(index));
    if (value.is_unbound()) throw Error(fmt::format("{} has no value yet", name));
    return state_->to_host(value);
  });
}

Result<> Engine::set(const std::string& name, const Value& value) {
  vm::Machine& machine = state_->machine;
  return detail::result_as<std::monostate>(state_->serve([&] {
    const lang::Kind kind = kind_of(name);
    const vm::Value given = state_->to_script(value);
    if (!vm::is_of_kind(given, kind))
      throw Error(fmt::format("{} can only name {}, but was given {}", name, lang::describe(kind),
                              vm::describe(given)));
    machine.global(
        machine.vocabulary.add_global(lang::Vocabulary::qualify(name, machine.main_unit))) = given;
    return Value();
  }));
}

Result<Job> Engine::run_with(const std::string& statements, const std::vector<Value>& arguments) {
  return state_->run(statements, arguments);
}

Result<Value> Engine::evaluate_with(const std::string& expression,
                                    const std::vector<Value>& arguments) {
  return state_->evaluate(expression, arguments);
}

/// It is written out with the connectives of the first header that can take it: the script's
/// newest, or else the library's oldest.
Result<Value> Engine::call_with(const std::string& word, const std::vector<Value>& arguments) {
  const lang::Vocabulary& vocabulary = state_->machine.vocabulary;
  const lang::UnitId unit = state_->machine.main_unit;
  std::optional<Error> refusal;
  for (const lang::Role role : {lang::Role::Function, lang::Role::Command}) {
    const std::optional<lang::Reference> family = vocabulary.find(role, word, unit);
    std::vector<lang::DefinitionId> members =
        family ? vocabulary.family(family->family).members : std::vector<lang::DefinitionId>{};
    std::ranges::sort(members, {}, [&](lang::DefinitionId id) {
      return vocabulary.definition(id).unit == lang::prelude_unit ? id : -id;
    });
    for (const lang::DefinitionId id : members) {
      const std::optional<std::string> text =
          call_text(word, vocabulary.definition(id).header, arguments);
      if (!text) continue;
      const Result<Value> result =
          role == lang::Role::Function
              ? evaluate_with(*text, arguments)
              : state_->serve([&] { return Value(*run_with(*text, arguments)); });
      if (result || result.error().kind != Error::Kind::Check) return result;
      refusal = result.error();
    }
    if (family && !refusal)
      refusal = Error(fmt::format("no form of {} takes {} arguments", word, arguments.size()));
  }
  return refusal.value_or(Error(fmt::format("{} is not a command or a function", word)));
}

}  // namespace appl
