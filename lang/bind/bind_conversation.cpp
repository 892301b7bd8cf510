// What is mostly said at the prompt: a bare expression, and `...`.
#include <algorithm>

#include "lang/bind/binder.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {

/// A phrase that is neither counts as a command, since that is the likelier slip.
bool Binder::is_bare_expression(const Phrase& phrase) const {
  const Cursor cursor(phrase);
  const Item& first = cursor.peek();
  const auto is_arrow = [](const Item& item) { return item.is("->"); };
  if (first.is_any("TRUE FALSE NONE NOT ALLTHOSE")) return true;
  if (!phrase.label.empty() || first.type == Type::Connective || first.is_any(words::keywords) ||
      starts_assignment(cursor) || std::ranges::any_of(phrase.items, is_arrow))
    return false;
  if (first.type != Type::Word && first.type != Type::Name) return true;
  const bool touches = cursor.at_touching(Type::Square, 1) || cursor.at_touching(Type::Round, 1);
  const bool command =
      find(Role::Command, upper_case(first.text)) || first.is_any(words::special_commands);
  if (command && (first.type == Type::Word || !is_name(first.text)))
    return (touches && (is_name(first.text) || find(Role::Function, first.text))) ||
           (cursor.peek(1).is("of") && find(Role::Attribute, first.text));
  return is_name(first.text) || find(Role::Function, first.text) || touches ||
         cursor.peek(1).is_any("of FROMLAST AFTERTHIS BEFORETHIS + * / ^ MOD < > <= >= <>") ||
         (first.type == Type::Name && (phrase.items.size() == 1 || first.is_picture_name()));
}

Statement Binder::shown(const Phrase& phrase) {
  try {
    Cursor cursor(phrase);
    Expression value = assigned_value(cursor);
    cursor.expect_end();
    if (manner_ == Manner::Expression)
      return make_statement(Statement::Form::Return, phrase.span, nodes(std::move(value)));
    bound_.shows = true;
    const bool done_for_effect = value.form == Form::Call || value.form == Form::Apply;
    return make_evaluation(
        make_primitive(Primitive::Show, Kind::Any, phrase.span,
                       nodes(std::move(value), make_constant(done_for_effect, phrase.span))));
  } catch (const SourceError& error) {
    mistakes_.push_back(error.diagnostic);
    return {};
  }
}

Expression Binder::pointing(Span span) {
  return make_primitive(Primitive::Pointing, Kind::Picture, span,
                        nodes(make_number(static_cast<int>(Pointed::Picture), span)));
}

/// Has each `...` ask for what the headers take there. True if that changes an argument's kind.
bool Binder::aim_pointing(const BoundCall& bound, std::vector<Argument>& arguments) const {
  bool changed = false;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    Expression& value = arguments[at].value;
    if (value.form != Form::Primitive || value.primitive != Primitive::Pointing) continue;
    bool place = false;
    std::set<TypeId> types;
    for (const auto& [id, reading] : bound.candidates) {
      const auto [parameter, count] = reading.uses[at];
      place = place || count > 1;
      if (count == 1) types.insert(vocabulary_.definition(id).header.parameters[parameter].type);
    }
    const Pointed wanted = !place          ? Pointed::Picture
                           : types.empty() ? Pointed::Place
                                           : Pointed::PointOrPlace;
    value.parts = nodes(make_number(static_cast<int>(wanted), value.span));
    if (wanted == Pointed::PointOrPlace) {
      value.kind = Kind::Any;
      changed = true;
    }
    if (place || types.contains(no_id)) continue;
    for (const TypeId type : types) value.parts.push_back(make_number(type, value.span));
  }
  return changed;
}

}  // namespace appl::lang
