// Operators, brackets and literals, from the loosest binding to the tightest.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"
#include "lang/source/spelling.hpp"

namespace appl::lang {
namespace {

using Type = Item::Type;

Op op_of(const Item& sign) {
  static const std::map<std::string_view, Op> ops{
      {"+", Op::Add},        {"-", Op::Subtract}, {"*", Op::Multiply},     {"/", Op::Divide},
      {"MOD", Op::Modulo},   {"=", Op::Equal},    {"<>", Op::Equal},       {"<", Op::Less},
      {"<=", Op::LessEqual}, {">", Op::Greater},  {">=", Op::GreaterEqual}};
  return ops.at(sign.text);
}

constexpr std::string_view comparison_signs = "= <> < <= > >=";

/// Whether round brackets hold nothing but picture names and brackets of them.
bool holds_only_pictures(const Item& bracket) {
  return std::ranges::all_of(bracket.items, [](const Item& item) {
    return item.is_picture_name() || (item.type == Type::Round && holds_only_pictures(item));
  });
}

Expression optional(Expression element) {
  if (element.form == Expression::Form::Name) element.form = Expression::Form::OptionalName;
  return element;
}

}  // namespace

Expression Binder::expression(Cursor& cursor) {
  const Span start = cursor.here();
  const Nested nested(*this, start);
  if (!cursor.accept("IF")) return logic(cursor, Form::Or);
  constexpr std::string_view example = "IF c THEN a ELSE b";
  Expression test = condition(cursor);
  cursor.expect("THEN", example);
  Expression then = expression(cursor);
  cursor.expect("ELSE", example);
  Expression otherwise = expression(cursor);
  const Kind kind = either(then.kind, otherwise.kind);
  return make_expression(Form::Choice, kind, cursor.since(start),
                         nodes(std::move(test), std::move(then), std::move(otherwise)));
}

/// An expression that the pattern around it has no say in.
Expression Binder::bracketed(Cursor& cursor) {
  const Nested nested(*this, cursor.here());
  setting_.expected_ands = 0;
  setting_.connectives = nullptr;
  return expression(cursor);
}

Expression Binder::condition(Cursor& cursor) { return as_truth(bracketed(cursor)); }

Expression Binder::logic(Cursor& cursor, Form form) {
  const auto operand = [&] {
    return form == Form::Or ? logic(cursor, Form::And) : negation(cursor);
  };
  const auto at_operator = [&] {
    if (form == Form::Or) return cursor.at("OR");
    return cursor.at("AND") || (cursor.at("and") && setting_.expected_ands <= 0);
  };
  Expression left = operand();
  while (at_operator()) {
    lengthen_chain(cursor.take().span);
    const Span start = left.span;
    std::vector<Expression> parts = nodes(as_truth(std::move(left)), as_truth(operand()));
    left = make_expression(form, Kind::Truth, cursor.since(start), std::move(parts));
  }
  return left;
}

Expression Binder::negation(Cursor& cursor) {
  const Span start = cursor.here();
  if (!cursor.accept("NOT")) return comparison(cursor);
  const Nested nested(*this, start);
  Expression operand = as_truth(negation(cursor));
  return make_expression(Form::Not, Kind::Truth, cursor.since(start), nodes(std::move(operand)));
}

Expression Binder::comparison(Cursor& cursor) {
  const Span start = cursor.here();
  const bool of_type = cursor.at("TYPE") && cursor.peek(1).is("of");
  Expression left = chain(cursor, false);
  bool negated = false;
  if (cursor.peek().is_any(comparison_signs)) {
    const Item& sign = cursor.take();
    negated = sign.is("<>");
    // TEXT is an attribute too, and SPRING an easing, but here they can only be types.
    const bool bare = cursor.at(Item::Type::Word) && !cursor.peek(1).is("of") &&
                      (cursor.peek(1).spaced || cursor.peek(1).items.empty());
    const TypeId type = of_type && bare ? vocabulary_.find_type(cursor.peek().text, unit_) : no_id;
    Expression right = type == no_id
                           ? chain(cursor, false)
                           : make_constant(vocabulary_.type(type).name, cursor.take().span);
    left = make_comparison(op_of(sign), std::move(left), std::move(right));
  } else if (cursor.at("IN") || (cursor.at("NOT") && cursor.peek(1).is("IN"))) {
    negated = cursor.accept("NOT");
    cursor.take();
    auto parts = nodes(optional(std::move(left)), as_list(chain(cursor, false), "IN"));
    left = make_primitive(Primitive::Contains, Kind::Truth, cursor.since(start), std::move(parts));
  } else if (std::optional<Expression> test = state_test(cursor, left)) {
    left = std::move(*test);
  } else {
    return left;
  }
  if (cursor.peek().is_any(comparison_signs)) {
    reject(cursor.here(), "comparisons cannot be chained", "write a < b AND b < c");
  }
  return negated
             ? make_expression(Form::Not, Kind::Truth, cursor.since(start), nodes(std::move(left)))
             : left;
}

Expression Binder::chain(Cursor& cursor, bool products) {
  const auto operand = [&] { return products ? unary(cursor) : chain(cursor, true); };
  Expression left = operand();
  while (cursor.peek().is_any(products ? "* / MOD" : "+ -")) {
    const Item& sign = cursor.take();
    lengthen_chain(sign.span);
    if (sign.is("-") && sign.spaced && !cursor.done() && !cursor.peek().spaced) {
      reject(sign.span, "does this - subtract, or start a negative argument?",
             "to subtract, write a - b; for two arguments, put a comma or a connective between");
    }
    left = make_arithmetic(op_of(sign), std::move(left), operand());
  }
  return left;
}

Expression Binder::unary(Cursor& cursor) {
  if (!cursor.peek().is_any("+ -")) return power(cursor);
  const Item& sign = cursor.take();
  const Nested nested(*this, sign.span);
  Expression operand = unary(cursor);
  return sign.is("+") ? operand : make_negation(std::move(operand), cursor.since(sign.span));
}

/// `SUM of A^2` sums squares, but `X of P.a^2` can only mean the square of X.
Expression Binder::power(Cursor& cursor, bool of_picture) {
  Expression base = postfix(cursor);
  if (of_picture || base.kind == Kind::Picture || !cursor.accept("^")) return base;
  const Nested nested(*this, base.span);
  return make_arithmetic(Op::Power, std::move(base), unary(cursor));
}

Expression Binder::postfix(Cursor& cursor) {
  const Span start = cursor.here();
  Expression value = primary(cursor);
  while (cursor.at_touching(Type::Square)) {
    Cursor inside(cursor.take());
    do {
      lengthen_chain(inside.here());
      Expression list = as_list(std::move(value), "[…]");
      value = make_element(std::move(list), bracketed(inside), Anchor::Start, cursor.since(start));
    } while (inside.accept(","));
    inside.expect_end();
  }
  return value;
}

Expression Binder::primary(Cursor& cursor) {
  const Span start = cursor.here();
  if (std::optional<Selector> found = selector(cursor))
    return select(cursor, std::move(*found), start);
  if (cursor.at("#")) return position_in(cursor);
  if (cursor.at("@")) return lambda(cursor);
  if (cursor.accept("...")) return pointing(start);
  switch (cursor.peek().type) {
    case Type::Number: {
      const Item& number = cursor.take();
      if (cursor.at(Type::Name) && is_one_of(cursor.peek().text, "s ms seconds deg degrees") &&
          !is_name(cursor.peek().text)) {
        reject(cursor.here(), "a unit touches its number", "write 2s, 250ms or 90deg");
      }
      if (number.text.empty()) return make_number(number.number, start);
      Expression time =
          make_number(number.text == "s" ? number.number : number.number / 1000, start);
      time.form = Form::Seconds;
      return time;
    }
    case Type::Text: return make_constant(cursor.take().text, start);
    case Type::Template: return template_text(cursor.take());
    case Type::Round: return round_bracket(cursor.take());
    case Type::Square: return square_bracket(cursor.take());
    case Type::Name: return named(cursor);
    case Type::Word: return word(cursor);
    case Type::Connective:
      cursor.fail("a value",
                  fmt::format("`{}` is a connective, so it cannot be a name", cursor.peek().text));
    default: cursor.fail("a value");
  }
}

Expression Binder::picture_list(const Item& bracket) {
  std::vector<Expression> elements;
  for (const Item& item : bracket.items) {
    elements.push_back(item.type == Type::Round ? picture_list(item) : name(item));
  }
  return make_expression(Form::List, Kind::Picture, bracket.span, std::move(elements));
}

Expression Binder::round_bracket(const Item& bracket) {
  if (bracket.items.size() > 1 && holds_only_pictures(bracket)) return picture_list(bracket);
  if (std::ranges::any_of(bracket.items, [](const Item& item) { return item.is(","); })) {
    return square_bracket(bracket);
  }
  Cursor inside(bracket);
  Expression value = bracketed(inside);
  inside.expect_end();
  if (value.form != Form::Name) value.span = bracket.span;
  return value;
}

Expression Binder::square_bracket(const Item& bracket) {
  const auto foreach =
      std::ranges::find_if(bracket.items, [](const Item& item) { return item.is("FOREACH"); });
  if (foreach != bracket.items.end())
    return comprehension(bracket, foreach - bracket.items.begin());
  std::vector<Expression> elements;
  std::vector<Expression> keys;
  Cursor inside(bracket);
  while (!inside.done()) {
    elements.push_back(bracketed(inside));
    if (inside.accept(":")) {
      keys.resize(elements.size() - 1, make_constant({}, bracket.span));
      keys.push_back(std::exchange(elements.back(), bracketed(inside)));
    }
    if (!inside.accept(",")) inside.expect_end();
  }
  Expression list = make_list(std::move(elements), bracket.span);
  if (keys.empty()) return list;
  const Kind kind = list.kind;
  return make_primitive(Primitive::SetKeys, kind, bracket.span,
                        nodes(std::move(list), make_list(std::move(keys), bracket.span)));
}

Expression Binder::template_text(const Item& item) {
  if (item.items.size() == 1 && item.items[0].type == Type::Text)
    return make_constant(item.items[0].text, item.span);
  std::vector<Expression> pieces;
  for (const Item& piece : item.items) {
    if (piece.type == Type::Text) {
      pieces.push_back(make_constant(piece.text, piece.span));
      continue;
    }
    Expression value = round_bracket(piece);
    if (!piece.text.empty()) {
      value = make_primitive(Primitive::Format, Kind::Text, piece.span,
                             nodes(std::move(value), make_constant(piece.text, piece.span)));
    }
    pieces.push_back(std::move(value));
  }
  return make_primitive(Primitive::Concatenate, Kind::Text, item.span, std::move(pieces));
}

/// `#(e IN A)`
Expression Binder::position_in(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (!cursor.at(Type::Round))
    cursor.fail("`(`", "a colour needs quotes, as in '#ff8000'; a position is written #(e IN A)");
  const Nested nested(*this, start);
  Cursor inside(cursor.take());
  Expression element = optional(chain(inside, false));
  inside.expect("IN", "#(e IN A)");
  Expression list = as_list(bracketed(inside), "IN");
  inside.expect_end();
  if (const Walk* walk = walk_of(element)) {
    return make_primitive(
        Primitive::WalkedPosition, Kind::Number, cursor.since(start),
        nodes(walk->list, walk->revision, walk->position, std::move(element), std::move(list)));
  }
  return make_primitive(Primitive::PositionOf, Kind::Number, cursor.since(start),
                        nodes(std::move(element), std::move(list)));
}

}  // namespace appl::lang
