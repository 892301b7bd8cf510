#include <algorithm>

#include "lang/compile/compiler.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

/// A long literal is built this many elements at a time, to keep registers few.
constexpr std::size_t list_chunk = 64;

/// The form of an operator or test whose right side is a constant.
Op with_constant(Op op) {
  const int distance = op < Op::Equal ? static_cast<int>(Op::AddK) - static_cast<int>(Op::Add)
                                      : static_cast<int>(Op::EqualK) - static_cast<int>(Op::Equal);
  return static_cast<Op>(static_cast<int>(op) + distance);
}

/// Whether any aggregate that it gives is a new one.
bool is_scrap(const Expression& expression) {
  return expression.form == Form::Arithmetic || expression.form == Form::Negate ||
         expression.form == Form::List;
}

/// Those of a SetKeys, if all are written out and all differ; else none.
std::vector<std::string> plain_keys(const Expression& expression) {
  if (expression.primitive != Primitive::SetKeys) return {};
  std::vector<std::string> keys;
  for (const Expression& key : expression.parts[1].parts) {
    const auto* text = std::get_if<std::string>(&key.constant);
    if (key.form != Form::Constant || !text) return {};
    keys.push_back(*text);
  }
  return std::set(keys.begin(), keys.end()).size() == keys.size() ? keys
                                                                  : std::vector<std::string>();
}

}  // namespace

Register Compiler::push(const Expression& expression) {
  const Register to = out_.reserve();
  load(expression, to);
  return to;
}

/// A register that holds the value: the name's own if it has one.
Register Compiler::operand(const Expression& expression) {
  if (!optimised_ || !in_register(expression)) return push(expression);
  out_.span = expression.span;
  check_bound(expression.name);
  return registers_.at(expression.name);
}

void Compiler::load_constant(const Constant& constant, Register to) {
  out_.emit_wide(Op::LoadConstant, to, out_.constant(constant));
}

/// Its arguments are the registers from `first` to the top.
void Compiler::primitive(Primitive which, Register first) {
  out_.emit(Op::Primitive, first, out_.top() - first, 0, static_cast<int>(which));
  out_.release_to(first);
  out_.reserve();
}

std::optional<int> Compiler::number_constant(const Expression& expression) {
  return expression.kind == Kind::Number ? any_constant(expression) : std::nullopt;
}

std::optional<int> Compiler::any_constant(const Expression& expression) {
  if (!optimised_ || expression.form != Form::Constant) return std::nullopt;
  const int index = out_.constant(expression.constant);
  return index <= max_operand ? std::optional(index) : std::nullopt;
}

/// `to` is written only by the last instruction, so it may be a name that the expression reads.
void Compiler::load(const Expression& expression, Register to) {
  const Temporaries temporaries(out_);
  const std::vector<Expression>& parts = expression.parts;
  out_.span = expression.span;
  switch (expression.form) {
    case Form::Constant: return load_constant(expression.constant, to);
    case Form::Seconds:
      return out_.emit_wide(Op::LoadSeconds, to, out_.constant(expression.constant));
    case Form::Name:
    case Form::OptionalName: return load_name(expression.name, to, expression.form == Form::Name);
    case Form::Reference:
      out_.program.references.push_back(expression.reference);
      return out_.emit_wide(Op::LoadReference, to,
                            static_cast<int>(out_.program.references.size()) - 1);
    case Form::Negate: {
      const Register value = operand(parts[0]);
      out_.span = expression.span;
      return out_.emit(Op::Negate, to, value);
    }
    case Form::Arithmetic: return binary(expression, to);
    case Form::Element: {
      const Register list = operand(parts[0]);
      note_glance(parts[0]);
      const Register index = position(expression, list);
      return out_.emit(Op::GetElement, to, list, index);
    }
    case Form::Position: return out_.emit(Op::Move, to, position(expression, operand(parts[0])));
    default: break;
  }
  const bool on_top = to == out_.top() - 1 && to >= first_temporary_;
  const Register top = on_top ? to : out_.reserve();
  load_on_top(expression, top);
  if (!on_top) out_.emit(Op::Move, to, top);
}

/// The forms that work in the highest register, and those above it.
void Compiler::load_on_top(const Expression& expression, Register top) {
  const std::vector<Expression>& parts = expression.parts;
  const auto push_parts = [&](std::span<const Expression> some) {
    out_.release_to(top);
    for (const Expression& part : some) push(part);
    out_.span = expression.span;
  };
  switch (expression.form) {
    case Form::Through: push_parts(parts); return primitive(Primitive::ReadPlace, top);
    case Form::Primitive:
      if (std::vector<std::string> keys = plain_keys(expression); optimised_ && !keys.empty()) {
        push_parts(std::span(parts).first(1));
        out_.program.labels.push_back(std::move(keys));
        return out_.emit_wide(Op::Label, top, static_cast<int>(out_.program.labels.size()) - 1);
      }
      push_parts(parts);
      return primitive(expression.primitive, top);
    case Form::PlaceOf:
    case Form::Creation: return load_place(expression, top);
    case Form::Checked:
      push_parts(parts);
      return out_.emit_wide(Op::CheckKind, top, out_.constant(expression.name),
                            static_cast<int>(expression.kind));
    case Form::List: return list(expression, top);
    case Form::Closure: return closure(*expression.routine, top);
    case Form::Call: out_.release_to(top); return call(expression, Op::Call);
    case Form::AttributeOf:
      out_.release_to(top);
      if (expression.call) return call(expression, Op::Call);
      push(parts[1]);
      push(parts[0]);
      out_.span = expression.span;
      return out_.emit(Op::Apply, top, 1);
    case Form::Apply:
    case Form::Perform:
      push_parts(parts);
      return out_.emit(Op::Apply, top, static_cast<int>(parts.size()) - 1, 0,
                       expression.form == Form::Perform ? 1 : 0);
    case Form::Spawn:
    case Form::Branch: {
      const int branch = expression.form == Form::Branch ? 1 : 0;
      out_.release_to(top);
      if (parts[0].form == Form::Call) return call(parts[0], Op::Spawn, branch);
      push_parts(parts);
      return out_.emit(Op::SpawnAction, top, 0, 0, branch);
    }
    case Form::Sequence: block(expression.steps); return load(parts[0], top);
    default: return alternatives(expression, top);
  }
}

/// A choice, or a truth as a value.
void Compiler::alternatives(const Expression& expression, Register to) {
  const bool choice = expression.form == Form::Choice;
  Jumps if_false;
  jump_if(choice ? expression.parts[0] : expression, false, if_false);
  const std::set<Register> before = certain_;
  const auto side = [&](bool truth) {
    load(choice ? expression.parts[truth ? 1 : 2] : make_constant(truth, expression.span), to);
    certain_ = before;
  };
  side(true);
  const int done = out_.jump();
  out_.land(if_false);
  side(false);
  out_.land({done});
}

void Compiler::binary(const Expression& expression, Register to) {
  // Numbers and aggregates multiply the same either way round.
  const bool swapped = expression.op == Op::Multiply && number_constant(expression.parts[0]);
  const Expression& second = expression.parts[swapped ? 0 : 1];
  const Expression& first = expression.parts[swapped ? 1 : 0];
  const Register left = operand(first);
  const std::optional<int> constant = number_constant(second);
  const int right = constant ? *constant : operand(second);
  out_.span = expression.span;
  const Scrap scrap = is_scrap(first) ? LeftIsScrap : is_scrap(second) ? RightIsScrap : NoScrap;
  out_.emit(constant ? with_constant(expression.op) : expression.op, to, left, right,
            optimised_ ? scrap : NoScrap);
}

void Compiler::list(const Expression& expression, Register top) {
  out_.release_to(top);
  std::span<const Expression> rest = expression.parts;
  bool first = true;
  do {
    const std::span<const Expression> chunk = rest.first(std::min(rest.size(), list_chunk));
    for (const Expression& element : chunk) push(element);
    out_.span = expression.span;
    if (first) {
      out_.emit(Op::NewList, top, static_cast<int>(chunk.size()), 0,
                static_cast<int>(expression.kind));
      out_.release_to(top + 1);
    } else {
      primitive(Primitive::Extend, top);
    }
    rest = rest.subspan(chunk.size());
    first = false;
  } while (!rest.empty());
}

void Compiler::call(const Expression& expression, Op op, int flag) {
  const Register first = out_.top();
  const CallShape& shape = expression.call->shape;
  const std::span<const Expression> arguments =
      std::span(expression.parts).last(shape.arguments.size());
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (shape.arguments[at].passing == Passing::Attribute) {
      for (const Expression& part : arguments[at].parts) push(part);
    } else {
      push(arguments[at]);
    }
  }
  if (expression.form == Form::AttributeOf && expression.parts[0].span.text() == "SIZE")
    note_glance(arguments[0]);
  if (optimised_ && op == Op::Call && expression.form == Form::AttributeOf &&
      out_.top() == first + 1 && in_register(arguments[0]))
    out_.program.code.back().op = Op::Subject;
  out_.span = expression.span;
  out_.emit_wide(op, first, static_cast<int>(out_.program.calls.size()), flag);
  out_.program.calls.push_back(shape);
}

/// The list that has just been worked out will not be kept, so an attribute may lend one that it
/// has.
void Compiler::note_glance(const Expression& list) {
  if (optimised_ && list.form == Form::AttributeOf && out_.program.code.back().op == Op::Call)
    out_.program.code.back().flag = 1;
}

Register Compiler::position(const Expression& element, Register list) {
  Register index = operand(element.parts[1]);
  out_.span = element.span;
  if (element.anchor != Anchor::Start || element.form == Form::Position) {
    const Register count = std::exchange(index, out_.reserve());
    out_.emit(Op::Locate, index, list, count, static_cast<int>(element.anchor));
  }
  return index;
}

/// Adds to `jumps` those taken when the condition is `truth`; otherwise control falls through.
void Compiler::jump_if(const Expression& condition, bool truth, Jumps& jumps) {
  const Temporaries temporaries(out_);
  const std::vector<Expression>& parts = condition.parts;
  if (condition.form == Form::Not) return jump_if(parts[0], !truth, jumps);
  if (condition.form == Form::And || condition.form == Form::Or) {
    const bool decisive = condition.form == Form::Or;
    Jumps past;
    jump_if(parts[0], decisive, truth == decisive ? jumps : past);
    const std::set<Register> before = certain_;
    jump_if(parts[1], truth, jumps);
    certain_ = before;
    return out_.land(past);
  }
  if (condition.form == Form::Comparison) {
    const Register left = operand(parts[0]);
    const std::optional<int> constant = any_constant(parts[1]);
    const int right = constant ? *constant : operand(parts[1]);
    out_.span = condition.span;
    out_.emit(constant ? with_constant(condition.op) : condition.op, left, right, 0, truth ? 1 : 0);
  } else if (condition.form == Form::Constant && condition.kind == Kind::Truth) {
    if (std::get<bool>(condition.constant) != truth) return;
  } else {
    const Register value = operand(condition);
    out_.span = condition.span;
    out_.emit(Op::IsTrue, value, 0, 0, truth ? 1 : 0);
  }
  jumps.push_back(out_.jump());
}

}  // namespace appl::lang
