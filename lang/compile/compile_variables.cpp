// Where names live: registers, cells, globals and captures.
#include <algorithm>

#include "lang/compile/compiler.hpp"

namespace appl::lang {
namespace {

using Storage = Variable::Storage;
using Source = Variable::Source;

bool is_captured(const Variable& variable) {
  return variable.storage != Storage::Global &&
         (variable.source == Source::Copied || variable.source == Source::Shared);
}

}  // namespace

Program compile_routine(const Routine& routine, bool optimised) {
  return Compiler(routine, optimised).compile();
}

/// Compiles twice: the first time finds which locals may be read before they are assigned, and so
/// must be cleared on entry.
Program Compiler::compile() {
  while (true) {
    const std::size_t cleared = checked_.size();
    out_ = {};
    out_.span = routine_.span;
    out_.program = {.name = routine_.name,
                    .purpose = routine_.purpose,
                    .parameters = static_cast<int>(routine_.parameters.size()),
                    .generated = routine_.generated,
                    .tests_stylus = routine_.tests_stylus,
                    .shares_all = routine_.shares_all,
                    .source = routine_.source};
    certain_.clear();
    gotos_.clear();
    prologue();
    block(routine_.body);
    out_.span = routine_.span;
    leave(nullptr);
    for (const auto& [jump, label] : gotos_) out_.aim(jump, labels_.at(label));
    if (checked_.size() == cleared) return std::move(out_.program);
  }
}

void Compiler::prologue() {
  for (const std::string& name : routine_.parameters) {
    registers_[name] = out_.reserve();
    if (!routine_.created.contains(name)) certain_.insert(registers_[name]);
  }
  for (const auto& [name, variable] : routine_.variables) {
    if (!is_captured(variable)) continue;
    registers_[name] = out_.reserve();
    ++out_.program.captures;
  }
  for (const auto& [name, variable] : routine_.variables) {
    if (variable.storage != Storage::Global && variable.source == Source::Local)
      registers_[name] = out_.reserve();
  }
  for (const std::string& name : routine_.created) callers_places_[name] = out_.reserve();
  first_temporary_ = out_.top();

  for (const auto& [name, place] : callers_places_) {
    const Temporaries temporaries(out_);
    const Register scratch = out_.reserve();
    for (const auto& [unpack, to] : {std::pair(Primitive::PlaceOrNone, place),
                                     std::pair(Primitive::PeekPlace, registers_[name])}) {
      out_.emit(Op::Move, scratch, registers_[name]);
      primitive(unpack, scratch);
      out_.emit(Op::Move, to, scratch);
    }
  }
  for (const auto& [name, variable] : routine_.variables) {
    if (variable.storage == Storage::Global || is_captured(variable)) continue;
    const Register own = registers_[name];
    const bool boxed = variable.storage == Storage::Cell;
    if (variable.global != no_id) {
      out_.emit_wide(Op::GetGlobal, own, variable.global, 1);
    } else if (variable.source == Source::Local &&
               (boxed || routine_.inspectable || checked_.contains(own))) {
      out_.emit(Op::Unbind, own);
    }
    if (boxed) out_.emit(Op::NewCell, own);
    if (variable.mirrors) out_.program.mirrors.emplace_back(own, variable.global);
  }
  certain_at_start_ = certain_;
  list_locals();
}

/// Those whose registers hold nothing else from the start.
void Compiler::list_locals() {
  for (const auto& [name, variable] : routine_.variables) {
    if (variable.storage == Storage::Global ||
        (variable.source == Source::Local && !routine_.inspectable))
      continue;
    out_.program.locals.push_back(
        {name, registers_[name], variable.storage == Storage::Cell, variable.changed});
  }
}

bool Compiler::in_register(const Expression& expression) const {
  return expression.form == Form::Name &&
         routine_.variables.at(expression.name).storage == Storage::Register;
}

void Compiler::check_bound(const std::string& name) {
  const Register own = registers_.at(name);
  if (!certain_.insert(own).second && optimised_) return;
  checked_.insert(own);
  out_.emit(Op::CheckBound, own);
}

void Compiler::load_name(const std::string& name, Register to, bool required) {
  const auto found = routine_.variables.find(name);
  const Storage storage =
      found == routine_.variables.end() ? Storage::Register : found->second.storage;
  if (storage == Storage::Global)
    return out_.emit_wide(Op::GetGlobal, to, found->second.global, required ? 0 : 1);
  const Register own = registers_.at(name);
  if (storage == Storage::Cell) return out_.emit(Op::GetCell, to, own, 0, required ? 0 : 1);
  if (required) check_bound(name);
  if (!certain_.contains(own)) checked_.insert(own);
  if (to != own) out_.emit(Op::Move, to, own);
}

void Compiler::store_name(const std::string& name, Register from) {
  const Variable& variable = routine_.variables.at(name);
  if (variable.storage == Storage::Global)
    return out_.emit_wide(Op::SetGlobal, from, variable.global);
  const Register own = registers_.at(name);
  if (variable.storage == Storage::Cell) {
    out_.emit(Op::SetCell, from, own);
  } else {
    if (from != own) out_.emit(Op::Move, own, from);
    if (variable.mirrors) out_.emit_wide(Op::SetGlobal, own, variable.global);
    certain_.insert(own);
  }
}

void Compiler::load_place(const Expression& place, Register to) {
  const std::string& name = place.parts[0].name;
  const Variable& variable = routine_.variables.at(name);
  if (variable.storage == Storage::Global) {
    load_constant(static_cast<double>(variable.global), to);
    return primitive(Primitive::GlobalPlace, to);
  }
  out_.emit(Op::Move, to, registers_.at(name));
  if (place.form == Form::Creation && callers_places_.contains(name)) {
    out_.emit(Op::Move, out_.reserve(), callers_places_.at(name));
  } else {
    load_constant({}, out_.reserve());
  }
  primitive(Primitive::CellPlace, to);
}

/// In a DEFINETYPE, the picture is tagged and given its parts as soon as they are assigned, so
/// that the rest of the body can use the type's attributes. "" stands for all of them.
void Compiler::finish_type(const std::string& assigned) {
  if (routine_.type == no_id) return;
  const std::string& self = routine_.parameters[0];
  const bool all = assigned.empty() || assigned == self;
  const Temporaries temporaries(out_);
  const Register first = out_.reserve();
  if (all) {
    load_name(self, first, false);
    load_constant(static_cast<double>(routine_.type), out_.reserve());
    primitive(Primitive::Tag, first);
  }
  for (const auto& [part, definition] : routine_.parts) {
    if ((!all && part != assigned) || !routine_.variables.contains(part)) continue;
    load_name(self, first, false);
    load_constant(static_cast<double>(definition), out_.reserve());
    load_name(part, out_.reserve(), false);
    primitive(Primitive::SetPart, first);
  }
}

void Compiler::closure(const Routine& inner, Register to) {
  out_.release_to(to);
  for (const auto& [name, variable] : inner.variables) {
    if (!is_captured(variable)) continue;
    const Register capture = out_.reserve();
    if (variable.source == Source::Shared) {
      out_.emit(Op::Move, capture, registers_.at(name));
      continue;
    }
    load_name(name, capture, false);
    if (variable.storage == Storage::Cell) out_.emit(Op::NewCell, capture);
  }
  out_.emit_wide(Op::Closure, to, static_cast<int>(out_.program.children.size()));
  if (!compiled_.contains(&inner)) compiled_[&inner] = compile_routine(inner, optimised_);
  out_.program.children.push_back(compiled_[&inner]);
}

}  // namespace appl::lang
