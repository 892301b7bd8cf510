// Strands, waiting, and the closures that carry code elsewhere.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/advice.hpp"
#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

/// A FOREACH, or a FOR with an end.
bool has_passes(const Phrase& phrase) {
  if (phrase.items[0].is("FOREACH")) return true;
  const auto clause = std::ranges::find_if(
      phrase.items, [](const Item& item) { return item.is_any("to STEP DO"); });
  return phrase.items[0].is("FOR") && clause != phrase.items.end() && clause->is("to");
}

/// The call that a statement comes down to, if it does no more than that.
Expression* plain_call(Statement& statement) {
  if (statement.form == Statement::Form::Block && statement.body.size() == 1)
    return plain_call(statement.body[0]);
  const bool plain =
      statement.form == Statement::Form::Evaluate && statement.parts[0].form == Form::Call;
  return plain ? statement.parts.data() : nullptr;
}

}  // namespace

Expression Binder::closure(Purpose purpose, Span span,
                           const std::function<Statement(Routine&)>& bind) {
  const Nested nested(*this, span);
  setting_.purpose = purpose;
  setting_.loops = 0;
  setting_.in_pass = false;
  setting_.flows_outside = body_.flows.size();
  auto routine = std::make_shared<Routine>(Routine{.purpose = purpose, .span = span});
  routine->body = nodes(bind(*routine));
  return {
      .form = Form::Closure, .kind = Kind::Function, .span = span, .routine = std::move(routine)};
}

Expression Binder::lambda(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (!cursor.at(Type::Round))
    cursor.fail("`(`", "a function is written @(x) x^2, and an action @DO … END");
  Expression function = closure(Purpose::Lambda, start, [&](Routine& routine) {
    routine.name = "a function";
    for (Cursor inside(cursor.take()); !inside.done();) {
      const Expression parameter = loop_variable(inside, true);
      walks_.resize(setting_.walks++);
      walks_.push_back({.spelling = Vocabulary::qualify(std::string(parameter.span.text()), unit_),
                        .variable = parameter});
      routine.parameters.push_back(parameter.name);
      if (!inside.accept(",")) inside.expect_end();
    }
    return make_statement(Statement::Form::Return, start, nodes(expression(cursor)));
  });
  function.routine->source = function.span = cursor.since(start);
  return function;
}

Expression Binder::action(Cursor& cursor) {
  const Span start = cursor.take().span;
  return closure(Purpose::Action, start, [&](Routine& routine) {
    routine.name = "an action";
    Statement body = governed(cursor);
    routine.source = cursor.since(start);
    return body;
  });
}

/// A strand for the next statement. A plain command has its arguments read now.
Expression Binder::strand(Form form, Cursor& cursor, const Expression* pass_variable) {
  const Span start = cursor.here();
  const bool branch = form == Form::Branch;
  const bool block = cursor.at("DO");
  Expression work =
      closure(branch ? Purpose::Branch : Purpose::Action, start, [&](Routine& routine) {
        routine.name = branch ? "TOGETHER" : "SCHEDULE";
        setting_.spawning = true;
        setting_.delayable = !branch;
        setting_.in_pass = routine.is_pass = pass_variable != nullptr;
        if (!pass_variable) return branch ? statement(cursor) : after_do(cursor);
        routine.pass_variable = pass_variable->name;
        return after_do(cursor);
      });
  Statement& body = work.routine->body[0];
  if (Expression* plain = block ? nullptr : plain_call(body)) {
    work = Expression(std::move(*plain));
  } else if (body.form == Statement::Form::Evaluate && body.parts[0].form == Form::Perform) {
    // In a Sequence, so that a call that gives the action is not taken for the command itself.
    work = make_expression(Form::Sequence, Kind::Any, start, std::move(body.parts[0].parts));
  }
  return make_expression(form, Kind::Scalar, cursor.since(start), nodes(std::move(work)));
}

Statement Binder::together(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (!cursor.at(Type::Block)) {
    reject(start, "TOGETHER needs a block, which a labelled statement cannot open",
           "start strands with SCHEDULE");
  }
  std::vector<Statement> steps;
  for (const Phrase& phrase : cursor.take().phrases) {
    steps.push_back(guarded(phrase, [&] {
      const Nested nested(*this, phrase.span);
      Cursor inside(phrase);
      Statement branch = !has_passes(phrase) ? make_evaluation(strand(Form::Branch, inside))
                         : inside.at("FOR")  ? counted_loop(inside, true)
                                             : walking_loop(inside, true);
      inside.expect_end();
      return branch;
    }));
  }
  steps.push_back(make_statement(Statement::Form::Join, start));
  return make_block(start, std::move(steps));
}

Expression Binder::schedule(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (cursor.done()) cursor.fail("a command to schedule");
  // It runs in the background as it is, and the handle must be its own for DEACTIVATE to stop it.
  if (cursor.at("EVERYFRAME") &&
      std::ranges::none_of(cursor.rest(), [](const Item& item) { return item.is("after"); }))
    return every_frame(cursor);
  Expression started = strand(Form::Spawn, cursor);
  if (!cursor.accept("after")) return started;
  auto parts = nodes(std::move(started), as_number(bracketed(cursor), "`after`"));
  return make_primitive(Primitive::Delay, Kind::Scalar, cursor.since(start), std::move(parts));
}

Expression Binder::every_frame(Cursor& cursor) {
  const Span start = cursor.take().span;
  Expression picture = make_constant({}, start);
  if (cursor.accept("during")) {
    picture = stored_in(make_name("`during`", Kind::Picture, start), bracketed(cursor));
  }
  const Span span = cursor.since(start);
  const Span opening = cursor.here();
  cursor.expect("DO", "EVERYFRAME DO statement");
  Expression work = closure(Purpose::Action, span, [&](Routine& routine) {
    routine.name = "EVERYFRAME";
    Statement body = after_do(cursor);
    routine.source = cursor.since(opening);
    return body;
  });
  return make_primitive(Primitive::EveryFrame, Kind::Scalar, span,
                        nodes(std::move(work), std::move(picture)));
}

Statement Binder::await(Cursor& cursor) {
  const Item& word = cursor.take();
  std::vector<Expression> test = nodes(condition(cursor));
  return make_statement(word.is("STOPIF") ? Statement::Form::StopIf : Statement::Form::WaitUntil,
                        cursor.since(word.span), std::move(test));
}

/// SUSPEND, RESUME and DEACTIVATE.
Statement Binder::control(Cursor& cursor) {
  const Item& word = cursor.take();
  const Primitive primitive = word.is("SUSPEND")  ? Primitive::Suspend
                              : word.is("RESUME") ? Primitive::Resume
                                                  : Primitive::Deactivate;
  Cursor ahead = cursor;
  std::optional<Selector> pick =
      ahead.accept("ALL") ? Selector{make_constant({}, word.span)} : selector(ahead);
  Expression strands;
  if (pick && !ahead.at("of")) {
    cursor = ahead;
    Expression program = make_constant({}, word.span);
    if (cursor.accept("on")) {
      cursor.expect("AGENDA", "FIRST on AGENDA");
    } else if (cursor.at(Type::Word) && !cursor.at("ELSE")) {
      const Item& name = cursor.take();
      const auto family = find(Role::Command, name.text);
      if (!family) reject_word(name, Role::Command, vocabulary_, unit_);
      program = make_number(family->family, name.span);
    } else if (pick->count.kind != Kind::Any) {
      cursor.fail("a program's name, or `on AGENDA`");
    }
    strands = make_primitive(Primitive::Strands, Kind::Aggregate, cursor.since(word.span),
                             nodes(std::move(program), std::move(pick->count),
                                   make_number(static_cast<int>(pick->anchor), word.span)));
  } else {
    if (cursor.at(Type::Word) && find(Role::Command, cursor.peek().text) &&
        !is_name(cursor.peek().text)) {
      cursor.fail("a strand", fmt::format("say which: {0} FIRST {1}, or {0} ALL {1}", word.text,
                                          cursor.peek().text));
    }
    strands = bracketed(cursor);
  }
  return make_evaluation(
      make_primitive(primitive, Kind::Any, cursor.since(word.span), nodes(std::move(strands))));
}

}  // namespace appl::lang
