#include "lang/bind/tree.hpp"

#include <array>

namespace appl::lang {

Expression make_constant(Constant constant, Span span) {
  constexpr std::array kinds{Kind::Any, Kind::Truth, Kind::Number, Kind::Text};
  const Kind kind = kinds[constant.index()];
  return {.kind = kind, .span = span, .constant = std::move(constant)};
}

Expression make_number(double number, Span span) { return make_constant(number, span); }

Expression make_name(std::string name, Kind kind, Span span) {
  return {.form = Expression::Form::Name, .kind = kind, .span = span, .name = std::move(name)};
}

Expression make_expression(Expression::Form form, Kind kind, Span span,
                           std::vector<Expression> parts) {
  return {.form = form, .kind = kind, .span = span, .parts = std::move(parts)};
}

Expression make_primitive(Primitive primitive, Kind kind, Span span,
                          std::vector<Expression> parts) {
  Expression expression =
      make_expression(Expression::Form::Primitive, kind, span, std::move(parts));
  expression.primitive = primitive;
  return expression;
}

Expression make_element(Expression list, Expression count, Anchor anchor, Span span) {
  const Kind kind = list.kind == Kind::Picture ? Kind::Picture : Kind::Any;
  Expression element = make_expression(Expression::Form::Element, kind, span,
                                       nodes(std::move(list), std::move(count)));
  element.anchor = anchor;
  return element;
}

Statement make_statement(Statement::Form form, Span span, std::vector<Expression> parts) {
  return {.form = form, .span = span, .parts = std::move(parts)};
}

Statement make_evaluation(Expression expression) {
  const Span span = expression.span;
  return make_statement(Statement::Form::Evaluate, span, nodes(std::move(expression)));
}

Statement make_block(Span span, std::vector<Statement> body) {
  return {.span = span, .body = std::move(body)};
}

Statement make_if(Expression condition, Statement then) {
  Statement choice = make_statement(Statement::Form::If, then.span, nodes(std::move(condition)));
  choice.body = nodes(std::move(then));
  return choice;
}

}  // namespace appl::lang
