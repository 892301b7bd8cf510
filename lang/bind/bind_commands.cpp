// Calls of commands, and the few commands that no header can describe.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/advice.hpp"
#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

Statement primitive_statement(Primitive primitive, Span span, std::vector<Expression> parts) {
  return make_evaluation(make_primitive(primitive, Kind::Any, span, std::move(parts)));
}

Expression position_of_element(Expression element) {
  element.form = Form::Position;
  element.kind = Kind::Number;
  return element;
}

}  // namespace

Statement Binder::command(Cursor& cursor) {
  const Span start = cursor.here();
  const bool inherited = cursor.accept("INHERITED");
  if (cursor.at(Type::Word) && cursor.at_touching(Type::Round, 1) &&
      find(Role::Function, cursor.peek().text)) {
    return make_evaluation(word(cursor, inherited));
  }
  if (cursor.at(Type::Name) && cursor.at_touching(Type::Round, 1) &&
      cursor.peek().text.starts_with('@')) {
    return make_evaluation(named(cursor));
  }
  if (cursor.peek().is_picture_name() || (cursor.at(Type::Name) && is_name(cursor.peek().text))) {
    cursor.fail("a command", fmt::format("to assign, write {} = …", cursor.peek().text));
  }
  if (!cursor.at(Type::Word) && !cursor.at(Type::Name) && !cursor.at(Type::Connective))
    cursor.fail("a command");
  const Item& word = cursor.take();
  const auto family = find(Role::Command, word.text);
  if (!family) reject_word(word, Role::Command, vocabulary_, unit_);

  if (cursor.at(Type::Word) && cursor.peek().text.starts_with("NEW") &&
      cursor.peek(1).is_picture_name() && find(Role::Command, cursor.peek().text))
    return command_on_new(cursor, word, *family);

  std::vector<Argument> given = arguments(cursor, *family);
  const std::vector<DefinitionId>& members = vocabulary_.family(family->family).members;
  if (vocabulary_.is_prelude_only(family->family)) {
    if (auto direct = shortcut(word.text, given, cursor.since(start))) return std::move(*direct);
  }
  // A type that hides the library's is made by the library's constructor, not by itself again.
  const bool extends_namesake =
      body_.routine->type != no_id && members.size() > 1 && !given.empty() &&
      vocabulary_.definition(body_.declaration->main).family == family->family &&
      given[0].value.name == body_.routine->parameters[0];
  std::optional<Statement> deep_place = set_aside_depth(*family, given);
  return finish_command(
      cursor, call(*family, std::move(given), cursor.since(start), inherited || extends_namesake),
      std::move(deep_place));
}

/// `DRAW NEWCIRCLE P.c WITH RADIUS 1 over 2s` makes the picture, and then says `DRAW P.c over 2s`.
/// The constructor ends at the first connective that the command takes and it does not.
Statement Binder::command_on_new(Cursor& cursor, const Item& word, Reference family) {
  const auto takes = [&](Reference command, const Item& item) {
    return item.type == Type::Connective &&
           std::ranges::any_of(headers(command), [&](const Header* header) {
             return std::ranges::count(header->parameters, item.text, &Parameter::lead) > 0;
           });
  };
  const Reference constructor = find(Role::Command, cursor.peek().text).value();
  const std::span<const Item> items = cursor.rest();
  const std::span<const Item> making(
      items.begin(), std::ranges::find_if(items, [&](const Item& item) {
        return item.is_any("ELSE ELSEIF") || (setting_.delayable && item.is("after")) ||
               (takes(family, item) && !takes(constructor, item));
      }));
  setting_.spawning = false;
  Cursor first(making, making.front().span.through(making.back().span));
  Statement made = command(first);
  first.expect_end();

  std::vector said{word, items[1]};
  said.insert(said.end(), making.end(), items.end());
  Cursor second(said, word.span.through(items.back().span));
  Statement done = command(second);
  while (cursor.rest().size() > second.rest().size()) cursor.take();
  return make_block(cursor.since(word.span), nodes(std::move(made), std::move(done)));
}

/// With the space module, any constructor's `at x,y` takes a z too. The constructor is given the
/// first two of the place, which this assigns to a hidden name.
std::optional<Statement> Binder::set_aside_depth(Reference family,
                                                 std::vector<Argument>& arguments) {
  const auto at = std::ranges::find(arguments, "at", &Argument::lead);
  const auto takes_pair = [](const Header* header) {
    const auto found = std::ranges::find(header->parameters, "at", &Parameter::lead);
    return header->word.starts_with("NEW") && found != header->parameters.end() &&
           found->starts_pair;
  };
  const UnitId space = vocabulary_.find_unit("module space");
  if (at == arguments.end() || at == arguments.begin() ||
      (unit_ != space && !vocabulary_.unit(unit_).uses.contains(space)) ||
      at->value.form == Form::Primitive || std::ranges::none_of(headers(family), takes_pair))
    return std::nullopt;
  const auto end =
      std::find_if(at + 1, arguments.end(), [](const Argument& each) { return each.lead != ","; });
  const auto takes_triple = [&](const Header* header) {
    return std::ranges::any_of(header->parameters, [](const Parameter& each) {
      return each.lead == "at" && each.starts_triple;
    });
  };
  const bool is_whole = end == at + 1 && !is_scalar(at->value.kind);
  if ((end != at + 3 && !is_whole) || std::ranges::any_of(headers(family), takes_triple))
    return std::nullopt;
  const Span span = at->value.span;
  std::vector<Expression> parts;
  for (Argument& each : std::span(at, end)) parts.push_back(std::move(each.value));
  const Expression place = hidden("place", Kind::Any, span);
  const Kind kind = is_whole ? parts[0].kind : Kind::Aggregate;
  *at = {"at", make_primitive(Primitive::Flatten, kind, span, nodes(place))};
  arguments.erase(at + 1, end);
  return assign(place, is_whole ? std::move(parts[0]) : make_list(std::move(parts), span));
}

/// The prelude's commands that mean something plainer for certain arguments.
std::optional<Statement> Binder::shortcut(const std::string& word, std::vector<Argument>& arguments,
                                          Span span) {
  if (arguments.size() != 2) return std::nullopt;
  Expression& first = arguments[0].value;
  Expression& second = arguments[1].value;
  if ((word == "ALTER" || word == "SCALEUP") && arguments[1].lead == "by" && !setting_.spawning) {
    const Op op = word == "ALTER" ? Op::Add : Op::Multiply;
    if (first.form == Form::Name)
      return assign(first, make_arithmetic(op, first, std::move(second)), Statement::Form::Update);
    if (first.form == Form::Element && first.anchor == Anchor::Start &&
        first.parts[0].kind != Kind::Picture && second.kind != Kind::Picture) {
      // As a call would, it reads the element only when all else has been worked out.
      std::vector<Statement> steps;
      for (Expression* part : {&first.parts.front(), &first.parts.back(), &second})
        pin(*part, steps);
      steps.push_back(assign(first, make_arithmetic(op, first, second), Statement::Form::Update));
      return make_block(span, std::move(steps));
    }
  }
  // By position, since the same value may stand earlier too.
  if (word == "TAKE" && first.form == Form::Element && second.form == Form::Name &&
      first.parts[0].name == second.name) {
    return primitive_statement(Primitive::TakeAt, span,
                               nodes(second, position_of_element(std::move(first))));
  }
  return std::nullopt;
}

/// Binds the name that a constructor makes, and sets what WITH lists.
Statement Binder::finish_command(Cursor& cursor, Expression call,
                                 std::optional<Statement> deep_place) {
  const Span span = call.span;
  const std::vector<ArgumentShape>& shapes = call.call->shape.arguments;
  const bool constructs = !shapes.empty() && shapes[0].passing == Passing::Fresh;
  if (!constructs && !cursor.at("WITH") && !deep_place) return make_evaluation(std::move(call));

  std::vector<Statement> steps;
  if (deep_place) steps.push_back(*deep_place);
  Expression made = hidden("made", Kind::Picture, span);
  if (constructs) {
    Expression name = std::exchange(call.parts[0], make_constant({}, span));
    if (!is_settable(name))
      reject(name.span, "a NEW… command needs a name to bind", naming_advice(Kind::Picture));
    if (name.form == Form::Name) {
      (body_.declaration ? body_.names : file_names_).insert(name.name);
      call.kind = name.kind;
      made = name;
      steps.push_back(assign(std::move(name), std::move(call), Statement::Form::Create));
    } else {
      steps.push_back(assign(made, std::move(call)));
      steps.push_back(assign(std::move(name), made));
    }
  } else if (call.kind == Kind::Picture) {
    steps.push_back(assign(made, std::move(call)));
  } else if (vocabulary_.family(call.call->shape.family).word.starts_with("NEW") &&
             !call.parts.empty() && call.parts[0].kind == Kind::Picture) {
    made = call.parts[0];
    steps.push_back(make_evaluation(std::move(call)));
  } else {
    reject(cursor.here(), "only a NEW… command can end in WITH",
           "set an attribute by itself, as in FILL of P.ball = 'red'");
  }
  if (deep_place)
    steps.push_back(
        primitive_statement(Primitive::Deepen, span, nodes(made, deep_place->parts[0])));
  if (cursor.accept("WITH")) with_clause(cursor, made, steps);
  return make_block(span, std::move(steps));
}

void Binder::with_clause(Cursor& cursor, const Expression& picture, std::vector<Statement>& steps) {
  do {
    if (!cursor.at(Type::Word) && !cursor.at(Type::Name))
      cursor.fail("an attribute", "write WITH RADIUS 0.2, FILL 'red'");
    const Item& word = cursor.take();
    std::optional<Expression> attribute;
    if (word.text.starts_with('@')) {
      attribute = name(word);
    } else if (const auto family = find(Role::Attribute, word.text)) {
      attribute = {
          .form = Form::Reference, .kind = Kind::Function, .span = word.span, .reference = *family};
    } else {
      reject_word(word, Role::Attribute, vocabulary_, unit_);
    }
    if (cursor.at("="))
      cursor.fail("a value", fmt::format("write {} and its value with no = between", word.text));
    const Nested nested(*this, word.span);
    setting_.expected_ands = 1;
    std::vector<Expression> values = nodes(expression(cursor));
    if (cursor.at("and"))
      cursor.fail("a comma", "write WITH RADIUS 0.2, FILL 'red'; the operator is AND");
    // `POSITION 1,2` is a pair, where `RADIUS 1, FILL …` goes on to the next attribute.
    const auto pair_goes_on = [&] {
      const Item& next = cursor.peek(1);
      if (!cursor.at(",") || cursor.rest().size() < 2) return false;
      if (next.type != Type::Word && next.type != Type::Name) return true;
      return cursor.rest().size() == 2 ? next.type == Type::Name
                                       : cursor.peek(2).is_any("of , + * / ^");
    };
    while (pair_goes_on() && cursor.accept(",")) values.push_back(bracketed(cursor));
    const Span span = cursor.since(word.span);
    steps.push_back(assign(
        make_expression(Form::AttributeOf, Kind::Any, span, nodes(std::move(*attribute), picture)),
        values.size() == 1 ? std::move(values[0]) : make_list(std::move(values), span)));
  } while (cursor.accept(","));
}

Statement Binder::insert(Cursor& cursor) {
  constexpr std::string_view example = "INSERT e as FIRST of A";
  const Span start = cursor.take().span;
  Expression element = expression(cursor);
  cursor.accept("as");
  Expression place = expression(cursor);
  if (place.form != Form::Element)
    reject(place.span, "INSERT needs a position in an aggregate", fmt::format("write {}", example));
  return primitive_statement(
      Primitive::Insert, cursor.since(start),
      nodes(std::move(element), std::move(place.parts[0]), std::move(place.parts[1]),
            make_number(static_cast<int>(place.anchor), start)));
}

Statement Binder::begin_at(Cursor& cursor) {
  const Span start = cursor.take().span;
  Expression element = expression(cursor);
  const Expression list = hidden("list", Kind::Any, start);
  const bool searched = cursor.accept("in");
  if (!searched && element.form != Form::Element)
    cursor.fail("`in`", "write BEGINAT e in A, or BEGINAT FIRST of A");
  Statement hold = assign(list, searched ? as_list(expression(cursor), "BEGINAT")
                                         : std::exchange(element.parts[0], list));
  const Span span = cursor.since(start);
  Expression position = searched ? make_primitive(Primitive::Find, Kind::Number, span,
                                                  nodes(std::move(element), list))
                                 : position_of_element(std::move(element));
  return make_block(
      span, nodes(std::move(hold),
                  primitive_statement(Primitive::BeginAt, span, nodes(list, std::move(position)))));
}

Statement Binder::order(Cursor& cursor) {
  const Span start = cursor.take().span;
  Expression list = as_list(postfix(cursor), "ORDER");
  Expression key = make_constant({}, start);
  bool descending = false;
  if (cursor.accept("by")) {
    descending = cursor.accept("-");
    if (!descending) cursor.accept("+");
    Argument given = argument(cursor, "by");
    if (given.value.kind == Kind::Aggregate && given.word && !reread_word(given)) {
      reject_word(*given.word, Role::Attribute, vocabulary_, unit_);
    }
    key = std::move(given.value);
    if (!may_fit(key.kind, Kind::Function)) {
      reject(key.span, "ORDER needs an attribute or a function to sort by",
             "write ORDER P.dots by X, or ORDER A by @(n) ABS(n)");
    }
  }
  return primitive_statement(
      Primitive::Order, cursor.since(start),
      nodes(std::move(list), std::move(key), make_constant(descending, start)));
}

/// ERROR and ASSERT.
Statement Binder::raise(Cursor& cursor) {
  const Item& word = cursor.take();
  std::optional<Expression> test;
  std::string standard = body_.declaration
                             ? fmt::format("{} stopped with ERROR", body_.routine->name)
                             : "stopped by ERROR";
  if (word.is("ASSERT")) {
    test = condition(cursor);
    standard = fmt::format("the assertion {} is false", test->span.text());
  }
  const bool explained = test ? cursor.accept(",") : !cursor.done() && !cursor.at("ELSE");
  Expression message = explained ? bracketed(cursor) : make_constant(standard, word.span);
  Statement raise =
      primitive_statement(Primitive::Raise, cursor.since(word.span), nodes(std::move(message)));
  if (!test) return raise;
  const Span span = test->span;
  return make_if(make_expression(Form::Not, Kind::Truth, span, nodes(std::move(*test))),
                 std::move(raise));
}

}  // namespace appl::lang
