// The ways to give a name, an element or an attribute a value.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {

/// `=` assigns only right after a leading target: a name, with any `of`s and brackets.
bool Binder::starts_assignment(const Cursor& cursor) const {
  if (cursor.peek(1).is("=")) return true;
  const bool command = cursor.at(Type::Word) && find(Role::Command, cursor.peek().text);
  if (command && !cursor.at_touching(Type::Square, 1) && !cursor.peek(1).is("of")) return false;
  const std::span<const Item> items = cursor.rest();
  for (std::size_t at = 1; at < items.size(); ++at) {
    const Item& item = items[at];
    if (item.is("=")) return true;
    const bool joined =
        !item.spaced || item.is_any("of AFTERTHIS BEFORETHIS FROMLAST") || items[at - 1].is("of");
    if (!joined) return false;
  }
  return false;
}

Expression Binder::target(Cursor& cursor) {
  const Item& first = cursor.peek();
  if (first.type == Type::Connective) {
    reject(first.span, fmt::format("`{}` is a connective, so it cannot be a name", first.text),
           "choose another name");
  }
  const bool alone = !cursor.peek(1).is_any("of AFTERTHIS BEFORETHIS FROMLAST") &&
                     !cursor.at_touching(Type::Square, 1) && !cursor.at_touching(Type::Round, 1);
  const bool bare_selector = first.type == Type::Word && structure_in_hand(first.span) &&
                             (first.is_any(words::ordinals) || first.is("LAST") ||
                              body_.declaration->paths.contains(first.text));
  if (alone && !bare_selector && (first.type == Type::Name || first.type == Type::Word))
    return declare(cursor.take());
  const Nested nested(*this, first.span);
  setting_.connectives = nullptr;
  Expression target = postfix(cursor);
  if (!is_settable(target)) {
    reject(target.span, "this cannot be given a value",
           "the target must be a name, an element or an attribute");
  }
  return target;
}

Expression Binder::assigned_value(Cursor& cursor) {
  if (cursor.at("SCHEDULE")) return schedule(cursor);
  if (cursor.at("EVERYFRAME")) return every_frame(cursor);
  std::vector<Expression> values = nodes(bracketed(cursor));
  if (!cursor.at(",")) return std::move(values[0]);
  const Span start = values[0].span;
  while (cursor.accept(",")) values.push_back(bracketed(cursor));
  return make_list(std::move(values), cursor.since(start));
}

/// An attribute that gives numbers takes them, unless a program's REPLACE might say otherwise.
void Binder::check_setting(const Expression& attribute, const Expression& value) const {
  const std::optional<Reference> replace = find(Role::Command, "REPLACE");
  if (attribute.form != Form::Reference || !replace ||
      !vocabulary_.is_prelude_only(replace->family))
    return;
  const auto numeric = [](const Header* header) { return header->result == Kind::Number; };
  if (std::ranges::all_of(headers(attribute.reference), numeric))
    as_number(value, attribute.span.text());
}

Statement Binder::assign(Expression target, Expression value, Statement::Form form) {
  const Span span =
      value.span.begin < target.span.begin ? target.span : target.span.through(value.span);
  if (target.form == Form::Name) {
    value = stored_in(target, std::move(value));
  } else if (target.form == Form::Element && target.parts[0].kind != Kind::Any) {
    const bool pictures = target.parts[0].kind == Kind::Picture;
    if (pictures ? is_scalar(value.kind) : value.kind == Kind::Picture) {
      reject(value.span, fmt::format("{} cannot hold {}", describe(target.parts[0].kind),
                                     describe(value.kind)));
    }
  }
  if (target.form == Form::AttributeOf) check_setting(target.parts[0], value);
  const Walk* walk = target.kind == Kind::Scalar ? walk_of(target) : nullptr;
  Statement store = make_statement(form, span, nodes(std::move(target), std::move(value)));
  if (!walk) return store;
  Expression variable = walk->variable;
  variable.span = store.parts[0].span;
  return make_block(span, nodes(std::move(store), make_evaluation(make_primitive(
                                                      Primitive::WritePlace, Kind::Any, span,
                                                      nodes(place_of(variable), variable)))));
}

Expression Binder::place_of(Expression settable) {
  const Span span = settable.span;
  if (settable.form == Form::Through) return std::move(settable.parts[0]);
  if (const Walk* walk = settable.kind == Kind::Scalar ? walk_of(settable) : nullptr) {
    return make_primitive(Primitive::WalkedPlace, Kind::Any, span,
                          nodes(walk->list, walk->revision, walk->position));
  }
  if (settable.form == Form::Name)
    return make_expression(Form::PlaceOf, Kind::Any, span, nodes(std::move(settable)));
  const Expression list = hidden("list", Kind::Any, span);
  Statement hold = assign(list, std::exchange(settable.parts[0], list));
  settable.form = Form::Position;
  Expression index =
      settable.anchor == Anchor::Start ? std::move(settable.parts[1]) : std::move(settable);
  Expression place = make_expression(Form::Sequence, Kind::Any, span,
                                     nodes(make_primitive(Primitive::ElementPlace, Kind::Any, span,
                                                          nodes(list, std::move(index)))));
  place.steps = nodes(std::move(hold));
  return place;
}

Statement Binder::assignment(Cursor& cursor) {
  Expression place = target(cursor);
  cursor.expect("=", "name = value");
  return assign(std::move(place), assigned_value(cursor));
}

Statement Binder::set(Cursor& cursor) {
  cursor.take();
  Expression place = target(cursor);
  if (cursor.at("=")) cursor.fail("`to`", "write SET a to b, or a = b");
  cursor.accept("to");
  return assign(std::move(place), assigned_value(cursor));
}

Statement Binder::copy(Cursor& cursor) {
  Expression value = bracketed(cursor);
  cursor.expect("->", "value -> name");
  if (!is_scalar(value.kind)) {
    const Kind kind = value.kind;
    const Span span = value.span;
    value = make_primitive(Primitive::Copy, kind, span, nodes(std::move(value)));
  }
  return assign(target(cursor), std::move(value));
}

Statement Binder::let(Cursor& cursor) {
  const Span start = cursor.take().span;
  Expression place = target(cursor);
  if (place.form != Form::Name && place.form != Form::AttributeOf) {
    reject(place.span, "LET binds a name or an attribute",
           "to keep an element up to date, set it in an EVERYFRAME");
  }
  cursor.expect("be", "LET a be e");
  const bool live = place.form == Form::Name;
  Expression formula = closure(Purpose::Formula, start, [&](Routine& routine) {
    routine.name = fmt::format("LET {}", place.span.text());
    routine.shares_all = live;
    const Span first = cursor.here();
    Expression value = assigned_value(cursor);
    routine.source = cursor.since(first);
    const Span span = value.span;
    return make_statement(Statement::Form::Return, span,
                          nodes(live ? stored_in(place, std::move(value)) : std::move(value)));
  });
  const Span span = cursor.since(start);
  if (!live) {
    place.parts.push_back(std::move(formula));
    return make_evaluation(
        make_primitive(Primitive::Bind, Kind::Any, span, std::move(place.parts)));
  }
  Expression stored =
      make_primitive(Primitive::Formula, Kind::Any, span, nodes(std::move(formula)));
  return make_statement(Statement::Form::Let, span, nodes(std::move(place), std::move(stored)));
}

/// Adds a step that works the part out, and leaves in its place a name for the result.
void Binder::pin(Expression& part, std::vector<Statement>& steps) {
  if (part.form == Form::Constant || part.form == Form::Reference) return;
  const Expression held = hidden("part", part.kind, part.span);
  steps.push_back(assign(held, std::exchange(part, held)));
}

Statement Binder::swap(Cursor& cursor) {
  const Span start = cursor.take().span;
  std::vector<Statement> steps;
  // What picks an element or a picture is worked out once, before anything changes.
  const auto pinned_target = [&] {
    Expression place = target(cursor);
    if (place.form == Form::Element || place.form == Form::AttributeOf) {
      for (Expression& part : place.parts) pin(part, steps);
    }
    return place;
  };
  const Expression first = pinned_target();
  if (!cursor.accept("with") && !cursor.accept(",")) cursor.accept("and");
  const Expression second = pinned_target();
  const Expression held = hidden("held", first.kind, first.span);
  steps.push_back(assign(held, first));
  steps.push_back(assign(first, second, Statement::Form::Update));
  steps.push_back(assign(second, held, Statement::Form::Update));
  return make_block(cursor.since(start), std::move(steps));
}

Statement Binder::parameter(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (!cursor.at(Type::Name) && !cursor.at(Type::Word))
    cursor.fail("a name", "write PARAMETER count = 10");
  const Item& item = cursor.take();
  Expression name = declare(item);
  if (name.kind == Kind::Picture || name.kind == Kind::Function) {
    reject(item.span, "a PARAMETER is a scalar or a scalar aggregate");
  }
  cursor.expect("=", "PARAMETER count = 10");
  vocabulary_.parameters.insert(item.text);
  const std::string written(cursor.peek().span.text());
  auto parts = nodes(make_constant(item.text, item.span), stored_in(name, assigned_value(cursor)),
                     make_constant(written, item.span));
  if (cursor.accept("from")) {
    parts.push_back(bracketed(cursor));
    cursor.expect("to", "PARAMETER count = 10 from 1 to 100");
    parts.push_back(bracketed(cursor));
  }
  return assign(std::move(name), make_primitive(Primitive::Parameter, Kind::Any,
                                                cursor.since(start), std::move(parts)));
}

}  // namespace appl::lang
