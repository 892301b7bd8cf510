#include "lang/bind/kinds.hpp"

#include <fmt/format.h>

#include "lang/source/diagnostic.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

void check_operand(const Expression& operand, bool text_allowed) {
  const bool refused =
      operand.kind == Kind::Truth || operand.kind == Kind::Function || operand.kind == Kind::Text;
  if (operand.kind == Kind::Picture) {
    reject(operand.span, "arithmetic needs numbers, but this is a picture",
           "use one of its attributes, as in X of P.ball");
  }
  if (refused && !text_allowed) {
    reject(operand.span,
           fmt::format("arithmetic needs numbers, but this is {}", describe(operand.kind)));
  }
}

}  // namespace

Expression stored_in(const Expression& name, Expression value) {
  if (value.form == Form::List && value.parts.empty() && name.kind == Kind::Picture) {
    value.kind = Kind::Picture;
  }
  if (always_fits(value.kind, name.kind)) return value;
  if (!may_fit(value.kind, name.kind)) {
    reject(value.span,
           fmt::format("{} can only name {}, but this is {}", spelling_of(name.name),
                       describe(name.kind), describe(value.kind)),
           naming_advice(value.kind));
  }
  const Span span = value.span;
  Expression checked = make_expression(Form::Checked, name.kind, span, nodes(std::move(value)));
  checked.name = spelling_of(name.name);
  return checked;
}

Expression as_truth(Expression value) {
  if (!may_fit(value.kind, Kind::Truth)) {
    reject(value.span,
           fmt::format("a condition must be a truth, but this is {}", describe(value.kind)),
           value.kind == Kind::Number ? "compare it, as in n <> 0" : "compare it, as in … <> NONE");
  }
  return value;
}

Expression as_number(Expression value, std::string_view use) {
  if (!may_fit(value.kind, Kind::Number)) {
    reject(value.span, fmt::format("{} needs a number, but this is {}", use, describe(value.kind)));
  }
  return value;
}

Expression as_list(Expression value, std::string_view use) {
  if (is_scalar(value.kind)) {
    reject(value.span,
           fmt::format("{} needs an aggregate, but this is {}", use, describe(value.kind)),
           value.form == Form::Name ? naming_advice(Kind::Aggregate) : "");
  }
  return value;
}

Expression make_arithmetic(Op op, Expression left, Expression right) {
  const bool may_join =
      op == Op::Add && (may_fit(left.kind, Kind::Text) || may_fit(right.kind, Kind::Text));
  check_operand(left, may_join);
  check_operand(right, may_join);
  Kind kind = Kind::Any;
  if (left.kind == Kind::Aggregate || right.kind == Kind::Aggregate) {
    kind = Kind::Aggregate;
  } else if (is_scalar(left.kind) && is_scalar(right.kind)) {
    kind = left.kind == Kind::Text || right.kind == Kind::Text ? Kind::Text
           : may_join                                          ? Kind::Scalar
                                                               : Kind::Number;
  }
  const Span span = left.span.through(right.span);
  Expression result =
      make_expression(Form::Arithmetic, kind, span, nodes(std::move(left), std::move(right)));
  result.op = op;
  return result;
}

Expression make_negation(Expression operand, Span span) {
  check_operand(operand, false);
  if (const auto* number = std::get_if<double>(&operand.constant);
      number && operand.form == Form::Constant) {
    return make_number(-*number, span);
  }
  const Kind kind = is_scalar(operand.kind) ? Kind::Number : operand.kind;
  return make_expression(Form::Negate, kind, span, nodes(std::move(operand)));
}

Expression make_comparison(Op op, Expression left, Expression right) {
  for (const Expression* side : {&left, &right}) {
    if (op != Op::Equal && !may_fit(side->kind, Kind::Number) && side->kind != Kind::Text) {
      reject(side->span, fmt::format("only numbers and text have an order, but this is {}",
                                     describe(side->kind)));
    }
  }
  const Span span = left.span.through(right.span);
  Expression result = make_expression(Form::Comparison, Kind::Truth, span,
                                      nodes(std::move(left), std::move(right)));
  result.op = op;
  return result;
}

Expression make_list(std::vector<Expression> elements, Span span) {
  Kind kind = elements.empty() ? Kind::Aggregate : Kind::Any;
  for (const Expression& element : elements) {
    const bool empty_list = element.form == Form::List && element.parts.empty();
    if (element.kind == Kind::Any || empty_list) continue;
    const Kind holder = element.kind == Kind::Picture ? Kind::Picture : Kind::Aggregate;
    if (!may_fit(holder, kind)) {
      reject(element.span, "an aggregate holds pictures or scalars, never both",
             "keep a number with a picture by NEWATTRIBUTE, or use two aggregates");
    }
    kind = holder;
  }
  return make_expression(Form::List, kind, span, std::move(elements));
}

Kind either(Kind a, Kind b) {
  if (a == b) return a;
  return is_scalar(a) && is_scalar(b) ? Kind::Scalar : Kind::Any;
}

bool is_settable(const Expression& expression) {
  return expression.form == Form::Name || expression.form == Form::Through ||
         expression.form == Form::Element || expression.form == Form::AttributeOf;
}

}  // namespace appl::lang
