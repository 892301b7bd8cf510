// What a name or an upper-case word means in an expression.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/advice.hpp"
#include "lang/bind/binder.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {

bool Binder::is_name(const std::string& spelling) const {
  const std::string name = Vocabulary::qualify(spelling, unit_);
  return body_.names.contains(name) || file_names_.contains(name) ||
         vocabulary_.find_global(name) != no_id;
}

Expression Binder::name(const Item& item) {
  std::string name = Vocabulary::qualify(item.text, unit_);
  const std::string spelling = name;
  if (const auto aliased = vocabulary_.unalias(name, unit_); aliased && !is_name(item.text)) {
    name = aliased->first;
  }
  for (const Walk& walk : std::span(walks_).first(setting_.walks)) {
    if (walk.spelling == spelling) name = walk.variable.name;
  }
  Expression value = make_name(std::move(name), kind_of_name(item), item.span);
  if (!item.text.starts_with('&')) return value;
  return make_expression(Form::Through, Kind::Any, item.span, nodes(std::move(value)));
}

Expression Binder::declare(const Item& item) {
  if (item.is_any(words::keywords) || item.is_any(words::definers)) {
    reject(item.span, fmt::format("{} is a keyword, so it cannot be a name", item.text));
  }
  if (item.type == Type::Word && upper_case(item.text) != item.text) {
    reject(item.span, fmt::format("{} mixes upper and lower case", item.text),
           fmt::format("write {} for a scalar, or {} for an aggregate", lower_case(item.text),
                       upper_case(item.text)));
  }
  const std::string qualified = Vocabulary::qualify(item.text, unit_);
  if (item.type != Type::Word || !vocabulary_.unalias(qualified, unit_)) {
    (body_.declaration ? body_.names : file_names_).insert(qualified);
  }
  return name(item);
}

Expression Binder::hidden(std::string_view purpose, Kind kind, Span span) {
  return make_name(fmt::format("{}#{}", purpose, ++serial_), kind, span);
}

std::optional<Expression> Binder::function_value(const std::string& word, Span span) const {
  std::optional<Reference> best;
  int best_tier = -1;
  for (const Role role : {Role::Function, Role::Attribute}) {
    const auto found = find(role, word);
    if (!found) continue;
    const int tier =
        vocabulary_.tier(vocabulary_.definition(vocabulary_.family(found->family).members.back()));
    if (tier > best_tier) best = found;
    best_tier = std::max(tier, best_tier);
  }
  if (!best) return std::nullopt;
  return Expression{
      .form = Form::Reference, .kind = Kind::Function, .span = span, .reference = *best};
}

/// A name, or a use of the function or attribute that it holds.
Expression Binder::named(Cursor& cursor) {
  Item item = cursor.take();
  const bool applied = cursor.at_touching(Type::Round) && !item.is_picture_name();
  if (!is_name(item.text) && is_name("@" + item.text)) item.text = "@" + item.text;
  const bool function = item.text.starts_with('@');
  std::optional<Expression> value;
  if (function && !is_name(item.text)) value = function_value(item.text.substr(1), item.span);
  if (!value) value = name(item);

  if (applied) {
    if (!function && !is_name(item.text)) reject_word(item, Role::Function, vocabulary_, unit_);
    std::vector<Expression> parts;
    for (Argument& argument : bracketed_arguments(cursor.take()))
      parts.push_back(std::move(argument.value));
    parts.push_back(std::move(*value));
    return make_expression(Form::Apply, Kind::Any, cursor.since(item.span), std::move(parts));
  }
  if (!cursor.at("of")) return std::move(*value);
  const bool expected = expects("of") && !cursor.peek(1).is_picture_name();
  if (function && !expected) {
    cursor.take();
    const Nested nested(*this, item.span);
    auto parts = nodes(std::move(*value), power(cursor, true));
    return make_expression(Form::AttributeOf, Kind::Any, cursor.since(item.span), std::move(parts));
  }
  if (!expects("of")) reject_word(item, Role::Attribute, vocabulary_, unit_);
  return std::move(*value);
}

Expression Binder::word(Cursor& cursor, bool inherited) {
  const Item& item = cursor.peek();
  if (item.is("IF")) return expression(cursor);
  if (item.is("NOT")) return negation(cursor);
  if (item.is("ALLTHOSE")) return all_those(cursor);
  if (item.is("@DO")) return action(cursor);
  if (cursor.accept("NONE")) return make_constant({}, item.span);
  if (item.is_any("TRUE FALSE")) return make_constant(cursor.take().is("TRUE"), item.span);
  if (cursor.accept("INHERITED")) return word(cursor, true);
  if (item.type != Type::Word || item.is_any(words::keywords)) cursor.fail("a value");
  if (std::optional<Expression> selected = structure_selector(cursor)) return std::move(*selected);

  const auto function = find(Role::Function, item.text);
  if (cursor.at_touching(Type::Round, 1) && (function || !expects(""))) {
    if (!function) reject_word(item, Role::Function, vocabulary_, unit_);
    cursor.take();
    std::vector<Argument> arguments = bracketed_arguments(cursor.take());
    return call(*function, std::move(arguments), cursor.since(item.span), inherited);
  }
  if (const auto family = attribute_ahead(cursor)) return attribute(cursor, *family, inherited);
  cursor.take();
  if (is_name(item.text)) return name(item);
  if (function) {
    const Notation notation = headers(*function).back()->notation;
    const bool takes_nothing = std::ranges::all_of(
        headers(*function), [](const Header* header) { return header->parameters.empty(); });
    if (notation != Notation::Brackets || takes_nothing) {
      const Nested nested(*this, item.span);
      if (item.is_any("STYLUSDOWN STYLUSUP STYLUSOFF")) body_.routine->tests_stylus = true;
      std::vector<Argument> operand;
      if (notation == Notation::Prefix) {
        const Span start = cursor.here();
        // Nobody means KNOB 2 by `KNOB 1 + 1`.
        const bool numbered = cursor.at(Type::Number) && item.is_any("KNOB BUTTON TOG");
        operand.push_back({"", unary(cursor)});
        if (!numbered) reject_open_argument(cursor, item.span, start, operand[0].value);
      }
      return call(*function, std::move(operand), cursor.since(item.span));
    }
  }
  if (std::optional<Expression> value = function_value(item.text, item.span))
    return std::move(*value);
  if (const TypeId type = vocabulary_.find_type(item.text, unit_); type != no_id) {
    return make_constant(vocabulary_.type(type).name, item.span);
  }
  if (cursor.at(Type::Name) && find(Role::Command, item.text))
    reject(item.span, fmt::format("{} is a command, so it gives no value", item.text),
           fmt::format("say it on a line of its own; HELP {} tells more", item.text));
  return name(item);
}

/// The attribute that the next word is, if it is used as one here.
std::optional<Reference> Binder::attribute_ahead(const Cursor& cursor) const {
  const Item& word = cursor.peek();
  const Item& lead = cursor.peek(1);
  if (lead.type != Type::Connective) return std::nullopt;
  const auto family = find(Role::Attribute, word.text);
  if (!family) {
    if (lead.is("of") && !expects("of")) reject_word(word, Role::Attribute, vocabulary_, unit_);
    return std::nullopt;
  }
  // In `FORMSAWTOOTH WIDTH of 2` the command has the better claim to the connective.
  const bool subject_follows =
      cursor.peek(2).is_picture_name() ||
      (cursor.peek(2).type == Type::Word && lead.is("of") && !is_name(word.text));
  if (expects(lead.text) && !subject_follows) return std::nullopt;
  const auto introduces = [&](const Header* header) {
    return header->parameters[0].lead == lead.text;
  };
  return lead.is("of") || std::ranges::any_of(headers(*family), introduces) ? family : std::nullopt;
}

/// In `VALUE of P.graph at x + 1`, the operator could belong to the argument or to the result.
void Binder::reject_open_argument(const Cursor& cursor, Span call, Span start,
                                  const Expression& argument) const {
  constexpr std::string_view operators = "+ - * / ^ MOD";
  // Saved code was accepted once, and keeps the meaning that it had then.
  if (!cursor.peek().is_any(operators) || argument.kind == Kind::Picture ||
      manner_ == Manner::Restored)
    return;
  // This only finds how much to quote, so it need not bind anything.
  std::size_t last = 0;
  for (std::size_t next = 1; next < cursor.rest().size(); ++next) {
    const Item& item = cursor.peek(next);
    const Item& before = cursor.peek(next - 1);
    const bool joined = item.is_any(operators) || before.is_any(operators) || item.is("of") ||
                        before.is("of") || (!item.spaced && !item.items.empty());
    if (!joined) break;
    last = next;
  }
  const auto text = [&](std::uint32_t begin, std::uint32_t end) {
    return Span{call.file, begin, end}.text();
  };
  const std::uint32_t middle = cursor.since(start).end;
  const std::uint32_t end = cursor.peek(last).span.end;
  reject(cursor.here(),
         fmt::format("is this {} part of {}'s argument, or does it act on the result?",
                     cursor.here().text(), call.text()),
         fmt::format("say which with brackets: {}({}), or ({}){}", text(call.begin, start.begin),
                     text(start.begin, end), text(call.begin, middle), text(middle, end)));
}

Expression Binder::attribute(Cursor& cursor, Reference family, bool inherited) {
  const Item& word = cursor.take();
  const Nested nested(*this, word.span);
  const std::vector<const Header*> forms = headers(family);
  const bool of_picture = std::ranges::all_of(
      forms, [](const Header* header) { return header->parameters[0].kind == Kind::Picture; });
  std::vector<Argument> arguments;
  const auto continues = [&] {
    const std::size_t count = arguments.size();
    const bool may_end = std::ranges::any_of(
        forms, [&](const Header* header) { return header->parameters.size() == count; });
    if (may_end && (cursor.at(",") || expects(cursor.peek().text))) return false;
    return std::ranges::any_of(forms, [&](const Header* header) {
      return count < header->parameters.size() && cursor.at(header->parameters[count].lead);
    });
  };
  do {
    std::string lead = cursor.take().text;
    const bool is_subject = arguments.empty() && (lead == "of" || of_picture);
    const Span start = cursor.here();
    arguments.push_back(
        {std::move(lead), cursor.peek().is_any("+ -") ? unary(cursor) : power(cursor, of_picture)});
    if (!is_subject) reject_open_argument(cursor, word.span, start, arguments.back().value);
  } while (continues());

  Expression value = call(family, std::move(arguments), cursor.since(word.span), inherited);
  if (value.parts.size() == 1 && !inherited) {
    value.form = Form::AttributeOf;
    value.parts.insert(
        value.parts.begin(),
        {.form = Form::Reference, .kind = Kind::Function, .span = word.span, .reference = family});
  }
  return value;
}

std::optional<Expression> Binder::state_test(Cursor& cursor, Expression& subject) {
  const Item& word = cursor.peek();
  if (word.type != Type::Word || is_name(word.text)) return std::nullopt;
  const auto aliased = vocabulary_.unalias(word.text, unit_);
  const auto [spelling, unit] = aliased.value_or(std::pair(word.text, unit_));
  for (const std::string_view prefix : {"IS", "ARE", "ISNOT", "ARENOT"}) {
    if (!spelling.starts_with(prefix)) continue;
    const std::string rest = spelling.substr(prefix.size());
    const TypeId type = vocabulary_.find_type(rest, unit);
    std::optional<Reference> state = vocabulary_.find(Role::State, rest, unit);
    if (!state && type == no_id) continue;
    if (!state && vocabulary_.type(type).test != no_id) {
      state = Reference{vocabulary_.type(type).test, vocabulary_.type(type).unit};
    }
    cursor.take();
    const Span start = subject.span;
    Expression test = state
                          ? state_call(cursor, *state, std::move(subject))
                          : make_primitive(Primitive::IsType, Kind::Truth, cursor.since(start),
                                           nodes(std::move(subject), make_number(type, word.span)));
    if (!prefix.ends_with("NOT")) return test;
    return make_expression(Form::Not, Kind::Truth, cursor.since(start), nodes(std::move(test)));
  }
  if (spelling.starts_with("IS") && !expects(""))
    reject_word(word, Role::State, vocabulary_, unit_);
  return std::nullopt;
}

Expression Binder::state_call(Cursor& cursor, Reference family, Expression subject) {
  const Span start = subject.span;
  const std::vector<Parameter>& parameters = headers(family).back()->parameters;
  std::vector<Argument> arguments;
  arguments.push_back({"", std::move(subject)});
  for (const Parameter& parameter : std::span(parameters).subspan(1)) {
    const bool led = cursor.accept(parameter.lead);
    if (!led && (parameter.optional() || parameter.lead == ",")) continue;
    arguments.push_back({led ? parameter.lead : "", chain(cursor, false)});
  }
  return call(family, std::move(arguments), cursor.since(start));
}

}  // namespace appl::lang
