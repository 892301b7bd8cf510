// Reading arguments, and matching them to a family's headers.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/advice.hpp"
#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

/// The most that a header could ask of an argument. It is read, in the end, unless one does.
ArgumentShape widest_shape(const std::string& lead, const Expression& value) {
  ArgumentShape shape{.lead = lead, .kind = value.kind};
  if (value.form == Form::AttributeOf) {
    shape.passing = Passing::Attribute;
    shape.attribute = value.parts[0].reference.family;
  } else if (is_settable(value)) {
    shape.passing = Passing::Place;
  } else if (value.form == Form::List && value.parts.empty()) {
    shape.kind = Kind::Any;
  }
  return shape;
}

Kind elementwise_kind(const std::vector<ArgumentShape>& arguments) {
  const auto scalar = [](const ArgumentShape& argument) { return is_scalar(argument.kind); };
  return std::ranges::all_of(arguments, scalar) ? Kind::Number : Kind::Any;
}

}  // namespace

std::vector<const Header*> Binder::headers(Reference family) const {
  std::vector<const Header*> found;
  for (const DefinitionId id : vocabulary_.family(family.family).members) {
    const Definition& definition = vocabulary_.definition(id);
    if (vocabulary_.reaches(family.view, definition)) found.push_back(&definition.header);
  }
  return found;
}

/// Whether the next word is one like KEY or NEXT with nothing to work on, and so must be a name.
bool Binder::lacks_operand(const Cursor& cursor) const {
  const Item& word = cursor.peek();
  const Item& after = cursor.peek(1);
  const bool alone = cursor.rest().size() == 1 || after.is(",") ||
                     (after.type == Type::Connective && !after.is("of"));
  if (word.type != Type::Word || !alone || structure_in_hand(word.span)) return false;
  const auto function = find(Role::Function, word.text);
  return word.is_any("LAST THIS NEXT PREVIOUS") || word.is_any(words::ordinals) ||
         (function && headers(*function).back()->notation == Notation::Prefix);
}

Binder::Argument Binder::argument(Cursor& cursor, std::string lead) {
  const std::size_t before = cursor.rest().size();
  const Item& first = cursor.peek();
  Argument argument{std::move(lead),
                    lacks_operand(cursor) ? name(cursor.take()) : expression(cursor)};
  if (first.type == Type::Word && cursor.rest().size() + 1 == before &&
      !first.is_any(words::keywords)) {
    argument.word = &first;
    if (argument.lead == "at" && first.is("STYLUS") && argument.value.form == Form::Call) {
      argument.value = make_primitive(Primitive::Touch, Kind::Picture, first.span, {});
    }
  }
  return argument;
}

std::vector<Binder::Argument> Binder::arguments(Cursor& cursor, Reference family) {
  const Nested nested(*this, cursor.here());
  std::set<std::string> connectives;
  setting_.connectives = &connectives;
  setting_.expected_ands = 0;
  for (const Header* header : headers(family)) {
    int ands = 0;
    for (const Parameter& parameter : header->parameters) {
      for (const std::string& word : split_words(parameter.lead)) connectives.insert(word);
      if (parameter.lead.empty() && &parameter != header->parameters.data()) connectives.insert("");
      if (is_one_of("and", parameter.lead)) ++ands;
    }
    setting_.expected_ands = std::max(setting_.expected_ands, ands);
  }

  std::vector<Argument> found;
  const auto at_end = [&] {
    const bool delay = setting_.delayable && cursor.at("after") && !expects("after");
    return cursor.done() || delay || cursor.peek().is_any("WITH ELSE ELSEIF");
  };
  while (!at_end()) {
    std::string lead = !found.empty() && cursor.accept(",") ? "," : "";
    bool after_the = false;
    while (lead != "," &&
           (cursor.at(Type::Connective) || (after_the && expects(cursor.peek().text)))) {
      after_the = cursor.at("the");
      if (cursor.at("and")) --setting_.expected_ands;
      lead += (lead.empty() ? "" : " ") + cursor.take().text;
    }
    const std::string small = lower_case(cursor.peek().text);
    if (lead.empty() && cursor.at(Type::Word) && expects(small) && !is_name(cursor.peek().text)) {
      reject_slip(cursor.here(), "connectives are lower case", "write " + small, small);
    }
    found.push_back(argument(cursor, std::move(lead)));
    const bool rate = vocabulary_.family(family.family).word == "SETCLOCKRATE";
    if (rate && cursor.at(Type::Name) && cursor.peek().text == "msec") cursor.take();
  }
  return found;
}

std::vector<Binder::Argument> Binder::bracketed_arguments(const Item& bracket) {
  const Nested nested(*this, bracket.span);
  setting_.connectives = nullptr;
  setting_.expected_ands = 0;
  std::vector<Argument> found;
  for (Cursor inside(bracket); !inside.done();) {
    found.push_back(argument(inside, found.empty() ? "" : ","));
    if (!inside.accept(",")) inside.expect_end();
  }
  return found;
}

BoundCall Binder::match_call(Reference family, const std::vector<Argument>& arguments,
                             bool inherited) const {
  BoundCall bound{{family.family, family.view, inherited ? body_.declaration->main : no_id}, {}};
  for (const Argument& argument : arguments) {
    bound.shape.arguments.push_back(widest_shape(argument.lead, argument.value));
  }
  for (const DefinitionId id : vocabulary_.family(family.family).members) {
    const Definition& definition = vocabulary_.definition(id);
    if (id == bound.shape.inherits || !vocabulary_.reaches(family.view, definition)) continue;
    if (auto reading = match(definition.header, bound.shape.arguments)) {
      bound.candidates.push_back({id, std::move(*reading)});
    }
  }
  return bound;
}

/// Takes a bare word the other way: a name as the library's function, or the reverse.
bool Binder::reread_word(Argument& argument) {
  if (!argument.word) return false;
  std::optional<Expression> other = argument.value.form == Form::Name
                                        ? function_value(argument.word->text, argument.word->span)
                                        : name(*argument.word);
  if (other) argument.value = std::move(*other);
  return other.has_value();
}

/// For a call that fits no header, when we can say better than by listing them.
void Binder::reject_common_slips(Reference family, const std::vector<Argument>& arguments) const {
  const std::vector<const Header*> forms = headers(family);
  if (forms.back()->word == "WAIT" && !arguments.empty()) {
    reject(arguments[0].value.span, "WAIT takes no time", "write PAUSE for 1s, or WAITUNTIL c");
  }
  std::vector<std::string> connectives;
  for (const Header* header : forms) {
    for (const Parameter& parameter : header->parameters) connectives.push_back(parameter.lead);
  }
  for (const auto& [lead, value, word] : arguments) {
    const std::string written(value.span.text());
    const bool is_stray =
        lead.empty() && value.form == Form::Name && value.kind == Kind::Scalar && !is_name(written);
    if (const std::string meant = is_stray ? nearest_word(written, connectives) : "";
        !meant.empty())
      reject_slip(value.span, fmt::format("{} has no connective `{}`", forms[0]->word, written),
                  fmt::format("did you mean {}?", meant), meant);
  }
  for (const auto& [lead, value, word] : arguments) {
    if (lead == "with" && word && find(Role::Attribute, word->text)) {
      reject(value.span, "attributes are set after an upper-case WITH", "write WITH " + word->text);
    }
    const auto wants = [&given = lead](Kind kind) {
      return [&given, kind](const Header* header) {
        const auto found = std::ranges::find(header->parameters, given, &Parameter::lead);
        return found != header->parameters.end() && found->kind == kind;
      };
    };
    if (value.form != Form::Name || is_name(std::string(value.span.text()))) continue;
    if (word && std::ranges::any_of(forms, wants(Kind::Function)))
      reject_word(*word, Role::Function, vocabulary_, unit_);
    if (value.kind != Kind::Picture && std::ranges::all_of(forms, wants(Kind::Picture))) {
      reject(value.span, fmt::format("{} needs a picture here", forms[0]->word),
             fmt::format("a picture's name has a prefix and a dot, like P.{}", value.span.text()));
    }
  }
}

void Binder::check_call(const BoundCall& bound, Span span) const {
  const std::string_view word = spelling_of(vocabulary_.family(bound.shape.family).word);
  if (bound.candidates.empty()) {
    reject_for_lack(word, span,
                    fmt::format("no form of {} fits this call, which reads {}", word,
                                sketch_call(word, bound.shape.arguments)),
                    list_headers(headers({bound.shape.family, bound.shape.view})));
  }
  const auto pending = [&](const Candidate& candidate) {
    return pending_.contains(candidate.definition);
  };
  if (setting_.purpose == Purpose::File && std::ranges::all_of(bound.candidates, pending)) {
    const Span definition = vocabulary_.definition(bound.candidates[0].definition).header.span;
    reject(span, fmt::format("{} is not defined until line {}", word, position_of(definition).line),
           "move the definition above this command");
  }

  // Only the first tier to be tried can be in doubt, and only over connectives that were left out.
  int tier = 0;
  for (const Candidate& candidate : bound.candidates) {
    tier = std::max(tier, vocabulary_.tier(vocabulary_.definition(candidate.definition)));
  }
  std::vector<const Header*> rivals;
  std::set<std::string> readings;
  bool ambiguous = false;
  for (const auto& [id, reading] : bound.candidates) {
    const Definition& definition = vocabulary_.definition(id);
    if (vocabulary_.tier(definition) != tier) continue;
    std::string restored;
    for (std::size_t at = 0; at < reading.uses.size(); ++at) {
      if (!bound.shape.arguments[at].lead.empty()) continue;
      restored += definition.header.parameters[reading.uses[at].parameter].lead;
    }
    if (restored.empty() && !reading.ambiguous) return;
    readings.insert(restored);
    rivals.push_back(&definition.header);
    ambiguous = ambiguous || reading.ambiguous;
  }
  if (ambiguous || readings.size() > 1) {
    reject(span,
           fmt::format("without its connectives, this {} can be read in more than one way", word),
           list_headers(rivals));
  }
}

Expression Binder::call(Reference family, std::vector<Argument> arguments, Span span,
                        bool inherited) {
  if (inherited && (!body_.declaration ||
                    vocabulary_.definition(body_.declaration->main).family != family.family)) {
    reject_for_lack("INHERITED", span,
                    "INHERITED calls the next definition of the word that is being defined",
                    "outside that word's definitions, call it without INHERITED");
  }
  BoundCall bound = match_call(family, arguments, inherited);
  for (Argument& argument : arguments) {
    if (!bound.candidates.empty()) break;
    const Argument first_reading = argument;
    if (!reread_word(argument)) continue;
    if (BoundCall other = match_call(family, arguments, inherited); !other.candidates.empty()) {
      bound = std::move(other);

    } else {
      argument = first_reading;
    }
  }
  if (aim_pointing(bound, arguments)) bound = match_call(family, arguments, inherited);
  if (bound.candidates.empty()) reject_common_slips(family, arguments);
  check_call(bound, span);
  // The command may bind a word that it takes as a name, which from here on hides the library's.
  for (const Argument& argument : arguments) {
    const bool named = argument.word != nullptr && argument.value.form == Form::Name;
    if (named && upper_case(argument.word->text) == argument.word->text) declare(*argument.word);
  }

  Expression result{.form = Form::Call, .span = span};
  std::vector<Passing> passings(arguments.size(), Passing::Value);
  for (const auto& [id, reading] : bound.candidates) {
    const Header& header = vocabulary_.definition(id).header;
    const Kind kind = header.elementwise ? elementwise_kind(bound.shape.arguments) : header.result;
    result.kind = id == bound.candidates[0].definition ? kind : either(result.kind, kind);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      const int parameter = reading.uses[at].parameter;
      if (header.constructor && parameter == 0) {
        passings[at] = Passing::Fresh;
      } else if (header.parameters[parameter].passing != Passing::Value) {
        passings[at] = bound.shape.arguments[at].passing;
      }
    }
  }
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    bound.shape.arguments[at].passing = passings[at];
    Expression& value = arguments[at].value;
    if (value.form == Form::List && value.parts.empty()) {
      const auto& [newest, reading] = bound.candidates.back();
      const Parameter& parameter =
          vocabulary_.definition(newest).header.parameters[reading.uses[at].parameter];
      if (parameter.kind == Kind::Picture) value.kind = Kind::Picture;
    }
    result.parts.push_back(passings[at] == Passing::Place ? place_of(std::move(value))
                                                          : std::move(value));
  }
  result.call = std::make_shared<BoundCall>(std::move(bound));
  return result;
}

}  // namespace appl::lang
