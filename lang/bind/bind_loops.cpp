// Loops, and the expressions that are loops inside.
#include <fmt/format.h>

#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

Statement break_if(Expression condition) {
  const Span span = condition.span;
  return make_if(std::move(condition), make_statement(Statement::Form::Break, span));
}

Expression gathered(const Expression& result, Statement start, Statement loop, Kind kind,
                    Span span) {
  Expression whole = make_expression(Form::Sequence, kind, span, nodes(result));
  whole.steps = nodes(std::move(start), std::move(loop));
  return whole;
}

}  // namespace

Statement Binder::loop_body(Cursor& cursor, const Expression& variable, bool as_passes) {
  cursor.expect("DO", "DO before the loop's body");
  if (as_passes) return make_evaluation(strand(Form::Branch, cursor, &variable));
  ++setting_.loops;
  return after_do(cursor);
}

/// A `scoped` variable is new, and leaves any name spelled like it alone.
Expression Binder::loop_variable(Cursor& cursor, bool scoped) {
  if (!cursor.at(Type::Name) && !cursor.at(Type::Word)) cursor.fail("a name for the loop to set");
  Expression variable = declare(cursor.take());
  if (variable.form != Form::Name) reject(variable.span, "a loop sets a name, not a place");
  return scoped ? hidden(spelling_of(variable.name), variable.kind, variable.span) : variable;
}

Statement Binder::while_loop(Cursor& cursor) {
  const Span start = cursor.take().span;
  Statement loop = make_statement(Statement::Form::While, start, nodes(condition(cursor)));
  loop.body = nodes(loop_body(cursor, {}, false));
  return loop;
}

Statement Binder::counted_loop(Cursor& cursor, bool as_passes) {
  constexpr std::string_view example = "FOR i = 1 to n DO, or FOREACH e in A DO";
  const Span start = cursor.take().span;
  const Expression variable = loop_variable(cursor, false);
  if (cursor.at("in")) reject(start, "FOR counts, and does not walk an aggregate", "write FOREACH");
  cursor.expect("=", example);
  Expression first = as_number(bracketed(cursor), "FOR");
  stored_in(variable, make_number(0, first.span));
  std::optional<Expression> last;
  if (cursor.accept("to")) last = as_number(bracketed(cursor), "FOR");
  if (!last && !cursor.at("STEP")) cursor.fail("`to` or STEP", fmt::format("write {}", example));
  Expression step =
      cursor.accept("STEP") ? as_number(bracketed(cursor), "STEP") : make_number(1, start);
  const Span span = cursor.since(start);

  std::vector<Statement> body;
  if (cursor.accept("UNTIL")) body.push_back(break_if(condition(cursor)));
  body.push_back(loop_body(cursor, variable, as_passes));
  if (last) {
    Statement loop =
        make_statement(Statement::Form::Count, span,
                       nodes(variable, std::move(first), std::move(*last), std::move(step)));
    loop.body = std::move(body);
    return loop;
  }
  Statement loop = make_statement(Statement::Form::While, span, nodes(make_constant(true, start)));
  loop.body = std::move(body);
  loop.otherwise = nodes(assign(variable, make_arithmetic(Op::Add, variable, std::move(step))));
  Statement begin = assign(variable, std::move(first));
  begin.form = Statement::Form::StartLoop;
  return make_block(span, nodes(std::move(begin), std::move(loop)));
}

Statement Binder::walking_loop(Cursor& cursor, bool as_passes) {
  cursor.take();
  return walk(cursor, false,
              [&](const Expression& variable) { return loop_body(cursor, variable, as_passes); });
}

/// The position that FROM or THROUGH means: a selector, or an element to look for.
Expression Binder::walk_bound(Cursor& cursor, const Expression& list) {
  const Span start = cursor.here();
  Cursor ahead = cursor;
  if (std::optional<Selector> found = selector(ahead); found && !ahead.at("of")) {
    cursor = ahead;
    Expression position =
        make_element(list, std::move(found->count), found->anchor, cursor.since(start));
    position.form = Form::Position;
    return position;
  }
  Expression element = chain(cursor, false);
  return make_primitive(Primitive::Find, Kind::Number, cursor.since(start),
                        nodes(std::move(element), list));
}

/// Reads `v in A` and its clauses, and has `body` bind what is done with each element.
Statement Binder::walk(Cursor& cursor, bool scoped,
                       const std::function<Statement(const Expression&)>& body) {
  const Span start = cursor.here();
  const Nested nested(*this, start);
  const std::string spelled = Vocabulary::qualify(cursor.peek().text, unit_);
  const Expression variable = loop_variable(cursor, scoped);
  if (!cursor.accept("IN")) cursor.expect("in", "FOREACH e in A");
  const bool backwards = cursor.accept("-");
  Expression source =
      as_list(cursor.at("IF") ? expression(cursor) : chain(cursor, false), "FOREACH");
  const Span span = source.span;
  const bool pictures = variable.kind == Kind::Picture;
  if (source.kind == Kind::Picture || (source.kind == Kind::Aggregate && pictures &&
                                       !(source.form == Form::List && source.parts.empty()))) {
    stored_in(variable,
              {.kind = source.kind == Kind::Picture ? Kind::Picture : Kind::Scalar, .span = span});
  }
  const Walk walk{spelled, variable, hidden("list", Kind::Any, span),
                  hidden("revision", Kind::Any, span), hidden("position", Kind::Any, span)};
  const bool known = source.kind == Kind::Picture;
  std::vector<Statement> steps =
      nodes(assign(walk.list, std::move(source)),
            assign(walk.revision,
                   make_primitive(Primitive::Revision, Kind::Any, span, nodes(walk.list))));
  Expression from = cursor.accept("FROM") ? walk_bound(cursor, walk.list) : make_constant({}, span);
  Expression through =
      cursor.accept("THROUGH") ? walk_bound(cursor, walk.list) : make_constant({}, span);
  Statement loop = make_statement(
      Statement::Form::Walk, cursor.since(start),
      nodes(variable, walk.position, walk.list, std::move(from), std::move(through)));
  loop.id = backwards ? 1 : 0;
  if (known) loop.parts[2].kind = Kind::Picture;

  walks_.resize(setting_.walks++);
  walks_.push_back(walk);
  while (cursor.peek().is_any("SUCHTHAT WHILE UNTIL")) {
    const bool ends = cursor.take().is("UNTIL");
    Expression test = condition(cursor);
    if (ends) {
      loop.body.insert(loop.body.begin(), break_if(std::move(test)));
    } else {
      loop.body.push_back(
          make_if(make_expression(Form::Not, Kind::Truth, span, nodes(std::move(test))),
                  make_statement(Statement::Form::Skip, span)));
    }
  }
  loop.body.push_back(body(variable));
  steps.push_back(std::move(loop));
  return make_block(span, std::move(steps));
}

const Binder::Walk* Binder::walk_of(const Expression& variable) const {
  if (variable.form != Form::Name && variable.form != Form::OptionalName) return nullptr;
  const Walk* innermost = nullptr;
  for (const Walk& walk : std::span(walks_).first(setting_.walks)) {
    if (walk.variable.name == variable.name && walk.list.form == Form::Name) innermost = &walk;
  }
  return innermost;
}

Expression Binder::comprehension(const Item& bracket, std::size_t foreach_at) {
  const Span span = bracket.span;
  const Expression result = hidden("list", Kind::Any, span);
  Kind kind = Kind::Any;
  Cursor clauses(std::span(bracket.items).subspan(foreach_at), span);
  const std::function<Statement(const Expression&)> collect = [&](const Expression& /*variable*/) {
    if (clauses.accept("FOREACH")) return walk(clauses, true, collect);
    Cursor cursor(std::span(bracket.items).first(foreach_at), bracket.items[foreach_at].span);
    Expression element = bracketed(cursor);
    Expression key =
        cursor.accept(":") ? std::exchange(element, bracketed(cursor)) : make_constant({}, span);
    cursor.expect_end();
    if (element.kind != Kind::Any)
      kind = element.kind == Kind::Picture ? Kind::Picture : Kind::Aggregate;
    return assign(result, make_primitive(Primitive::Collect, Kind::Any, span,
                                         nodes(result, std::move(element), std::move(key))));
  };
  Statement loop = collect({});
  clauses.expect_end();
  return gathered(result, assign(result, make_expression(Form::List, kind, span, {})),
                  std::move(loop), kind, span);
}

Expression Binder::all_those(Cursor& cursor) {
  const Span start = cursor.take().span;
  const Expression result = hidden("list", Kind::Any, start);
  const bool pictures = cursor.peek().is_picture_name();
  const TypeId type = pictures ? vocabulary_.type_of_prefix(cursor.peek().text, unit_) : no_id;
  Statement loop = walk(cursor, true, [&](const Expression& variable) {
    return assign(result, make_primitive(Primitive::Collect, Kind::Any, start,
                                         nodes(result, variable, make_constant({}, start))));
  });
  if (type != no_id) {
    // The type is tested first, so that SUCHTHAT can use the type's own attributes.
    Statement& passes = loop.body.back();
    const FamilyId structure = vocabulary_.type(type).test;
    Expression test = structure == no_id
                          ? make_primitive(Primitive::IsType, Kind::Truth, start,
                                           nodes(passes.parts[0], make_number(type, start)))
                          : call({structure, vocabulary_.type(type).unit},
                                 nodes(Argument{"", passes.parts[0]}), start);
    passes.body = nodes(make_if(std::move(test), make_block(start, std::move(passes.body))));
  }
  const Kind kind = pictures ? Kind::Picture : Kind::Aggregate;
  return gathered(result, assign(result, make_expression(Form::List, kind, start, {})),
                  std::move(loop), kind, cursor.since(start));
}

}  // namespace appl::lang
