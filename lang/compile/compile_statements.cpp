#include <algorithm>

#include "lang/compile/compiler.hpp"

namespace appl::lang {

void Compiler::block(const std::vector<Statement>& statements) {
  for (const Statement& each : statements) {
    const int begin = out_.here();
    statement(each);
    if (out_.here() > begin) out_.program.statements.push_back({begin, out_.here()});
  }
}

void Compiler::statement(const Statement& statement) {
  using enum Statement::Form;
  const Temporaries temporaries(out_);
  out_.span = statement.span;
  switch (statement.form) {
    case Evaluate: push(statement.parts[0]); break;
    case Assign:
    case Create:
    case Update:
    case Let:
    case StartLoop: assignment(statement); break;
    case Default: {
      const Register given = out_.reserve();
      load_name(statement.parts[0].name, given, false);
      out_.emit(Op::IsBound, given, 0, 0, 1);
      const int done = out_.jump();
      assignment(statement);
      out_.land({done});
      break;
    }
    case Block: block(statement.body); break;
    case If: choice(statement); break;
    case While: while_loop(statement); break;
    case Count:
    case Walk: stepped_loop(statement); break;
    case Break: loops_.back().breaks.push_back(out_.jump()); break;
    case Skip: loops_.back().skips.push_back(out_.jump()); break;
    case Return: leave(statement.parts.empty() ? nullptr : statement.parts.data()); break;
    case Label:
      labels_[statement.id] = out_.here();
      certain_ = certain_at_start_;
      break;
    case Goto: gotos_.emplace_back(out_.jump(Op::Loop), statement.id); break;
    case Try: attempt(statement); break;
    case Join: out_.emit(Op::Join); break;
    case WaitUntil:
    case StopIf: await(statement); break;
    case Define: {
      const Register fallback =
          push(statement.parts.empty() ? make_constant({}, statement.span) : statement.parts[0]);
      out_.emit_wide(Op::Define, fallback, statement.id);
      break;
    }
    case RunUnit: out_.emit_wide(Op::RunUnit, out_.reserve(), statement.id); break;
    case EndCommand:
      out_.emit(Op::EndCommand);
      certain_ = certain_at_start_;  // A halt may have cut the command short.
      break;
  }
}

void Compiler::assignment(const Statement& statement) {
  const Expression& target = statement.parts[0];
  const Expression& value = statement.parts[1];
  // Few FOREACHes ever ask whether their aggregate has changed.
  if (optimised_ && value.form == Form::Primitive && value.primitive == Primitive::Revision &&
      routine_.variables.at(target.name).mentions == 1)
    return;
  if (target.form == Form::Name) {
    const bool direct = in_register(target);
    const Register from = direct ? registers_.at(target.name) : operand(value);
    if (direct) load(value, from);
    out_.span = statement.span;
    store_name(target.name, from);
    if (statement.form == Statement::Form::Create && callers_places_.contains(target.name)) {
      const Register first = out_.reserve(2);
      out_.emit(Op::Move, first, callers_places_.at(target.name));
      out_.emit(Op::Move, first + 1, from);
      primitive(Primitive::WritePlace, first);
    }
    finish_type(target.name);
  } else if (target.form == Form::Through) {
    const Register first = push(target.parts[0]);
    push(value);
    out_.span = statement.span;
    primitive(Primitive::WritePlace, first);
  } else {
    const bool element = target.form == Form::Element;
    const bool constant = optimised_ && element && value.form == Form::Constant &&
                          out_.constant(value.constant) <= max_operand;
    const int from = constant ? out_.constant(value.constant) : operand(value);
    const Register first = operand(target.parts[0]);
    const Register second = element ? position(target, first) : operand(target.parts[1]);
    out_.span = statement.span;
    out_.emit(element ? Op::SetElement : Op::SetAttribute, from, first, second, constant ? 1 : 0);
  }
}

void Compiler::choice(const Statement& statement) {
  Jumps if_false;
  jump_if(statement.parts[0], false, if_false);
  const std::set<Register> before = certain_;
  block(statement.body);
  const std::set<Register> after_then = std::exchange(certain_, before);
  const Jumps done = statement.otherwise.empty() ? Jumps{} : Jumps{out_.jump()};
  out_.land(if_false);
  block(statement.otherwise);
  out_.land(done);
  std::erase_if(certain_, [&](Register each) { return !after_then.contains(each); });
}

void Compiler::while_loop(const Statement& statement) {
  const int start = out_.here();
  Jumps exits;
  jump_if(statement.parts[0], false, exits);
  const std::set<Register> before = certain_;
  loops_.push_back({std::move(exits), {}});
  block(statement.body);
  out_.land(loops_.back().skips);
  certain_ = before;
  block(statement.otherwise);
  out_.span = statement.span;
  out_.jump_to(Op::Loop, start);
  out_.land(loops_.back().breaks);
  loops_.pop_back();
  certain_ = before;
}

/// FOR and FOREACH, which keep their state in registers and are tested at the bottom.
void Compiler::stepped_loop(const Statement& statement) {
  const bool walks = statement.form == Statement::Form::Walk;
  const Expression& variable = statement.parts[0];
  const Register state = out_.top();
  for (const Expression& part : std::span(statement.parts).last(3)) push(part);
  out_.reserve(walks ? 2 : 3);
  out_.span = statement.span;
  out_.emit(walks ? Op::WalkStart : Op::CountStart, state, 0, 0, statement.id);
  const std::set<Register> before = certain_;
  loops_.push_back({{}, {out_.jump()}});

  const int start = out_.here();
  out_.span = variable.span;
  if (walks && variable.kind != Kind::Any && statement.parts[2].kind != Kind::Picture) {
    out_.emit_wide(Op::CheckKind, state + 4, out_.constant(std::string(spelling_of(variable.name))),
                   static_cast<int>(variable.kind));
  }
  store_name(variable.name, state + 4);
  if (walks && routine_.variables.at(statement.parts[1].name).mentions > 1)
    store_name(statement.parts[1].name, state + 1);
  block(statement.body);

  out_.land(loops_.back().skips);
  out_.span = statement.span;
  out_.jump_to(walks ? Op::WalkNext : Op::CountNext, start, state);
  if (optimised_ && !walks && in_register(variable)) out_.program.code.back().flag = 1;
  out_.land(loops_.back().breaks);
  loops_.pop_back();
  certain_ = before;
}

void Compiler::attempt(const Statement& statement) {
  const std::set<Register> before = certain_;
  const int begin = out_.here();
  block(statement.body);
  const int done = out_.jump();
  out_.program.handlers.push_back({begin, done, out_.here()});
  certain_ = before;
  block(statement.otherwise);
  certain_ = before;
  out_.land({done});
}

void Compiler::await(const Statement& statement) {
  const bool until = statement.form == Statement::Form::WaitUntil;
  const int start = out_.here();
  Jumps done;
  jump_if(statement.parts[0], until, done);
  out_.span = statement.span;
  out_.jump_to(until ? Op::Poll : Op::Hold, start);
  out_.land(done);
  if (until) out_.emit(Op::Wake);
}

void Compiler::leave(const Expression* value) {
  // A plain command may share a call with a constructor, and is then asked for what it has made.
  const bool constructs = !value && routine_.name.starts_with("NEW") &&
                          !routine_.parameters.empty() &&
                          routine_.created.contains(routine_.parameters[0]);
  if (routine_.type != no_id || constructs) {
    finish_type("");
    const Register made = out_.reserve();
    load_name(routine_.parameters[0], made, false);
    out_.emit(Op::Return, made);
  } else if (value) {
    out_.emit(Op::Return, operand(*value));
  } else {
    out_.emit(Op::Return, 0, 0, 0, 1);
  }
}

}  // namespace appl::lang
