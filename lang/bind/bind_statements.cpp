// Blocks, choices and the choice of what kind of statement a phrase is.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/binder.hpp"
#include "lang/source/limits.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

bool starts_with_else(const Phrase& phrase) { return phrase.items[0].is_any("ELSE ELSEIF"); }

/// The phrases before the first ELSE, and those from it on.
auto split_at_else(std::span<const Phrase> phrases) {
  const auto count =
      static_cast<std::size_t>(std::ranges::find_if(phrases, starts_with_else) - phrases.begin());
  return std::pair(phrases.first(count), phrases.subspan(count));
}

void reject_stragglers(std::span<const Phrase> phrases) {
  if (phrases.empty()) return;
  reject(phrases[0].items[0].span, "this statement follows a one-line ELSE, so nothing governs it",
         "end the line after ELSE or THEN to govern several statements, or add the missing END");
}

/// Whether `->` comes before anything that starts another statement.
bool has_arrow(const Cursor& cursor) {
  const auto found =
      std::ranges::find_if(cursor.rest(), [](const Item& item) { return item.is_any("-> ELSE"); });
  return found != cursor.rest().end() && found->is("->");
}

}  // namespace

Binder::Nested::Nested(Binder& binder, Span span) : binder_(binder), saved_(binder.setting_) {
  // A level of brackets takes up to four of these.
  if (saved_.depth > 4 * max_nesting)
    reject(span, "this is nested too deeply", "name some of its parts");
  ++binder.setting_.depth;
}

void Binder::lengthen_chain(Span span) {
  if (++setting_.links > max_chain) {
    reject(span, fmt::format("this chain is more than {} long", max_chain),
           "split it, or use an aggregate and a loop");
  }
}

std::vector<Statement> Binder::block(std::span<const Phrase> phrases) {
  std::vector<Statement> statements;
  for (const Phrase& phrase : phrases) statements.push_back(whole_statement(phrase));
  return statements;
}

Statement Binder::whole_statement(const Phrase& phrase) {
  return guarded(phrase, [&] {
    if (!phrase.label.empty() && body_.labelled.empty()) {
      reject(phrase.span, "a label belongs in a DEFINE whose statements all have labels",
             "remove it; a number starts with a digit, as in 0.5");
    }
    Cursor cursor(phrase);
    Statement bound = statement(cursor);
    cursor.expect_end();
    return bound;
  });
}

Statement Binder::statement(Cursor& cursor) {
  using Reader = Statement (Binder::*)(Cursor&);
  static const std::map<std::string_view, Reader> readers{{"IF", &Binder::if_statement},
                                                          {"TRY", &Binder::try_statement},
                                                          {"DO", &Binder::do_statement},
                                                          {"WHILE", &Binder::while_loop},
                                                          {"FOR", &Binder::for_loop},
                                                          {"FOREACH", &Binder::foreach_loop},
                                                          {"BREAK", &Binder::leave},
                                                          {"SKIP", &Binder::leave},
                                                          {"RETURN", &Binder::leave},
                                                          {"GOTO", &Binder::go_to},
                                                          {"GLOBAL", &Binder::global},
                                                          {"SET", &Binder::set},
                                                          {"LET", &Binder::let},
                                                          {"SWAP", &Binder::swap},
                                                          {"PARAMETER", &Binder::parameter},
                                                          {"INSERT", &Binder::insert},
                                                          {"BEGINAT", &Binder::begin_at},
                                                          {"ORDER", &Binder::order},
                                                          {"ERROR", &Binder::raise},
                                                          {"ASSERT", &Binder::raise},
                                                          {"TOGETHER", &Binder::together},
                                                          {"WAITUNTIL", &Binder::await},
                                                          {"STOPIF", &Binder::await},
                                                          {"SUSPEND", &Binder::control},
                                                          {"RESUME", &Binder::control},
                                                          {"DEACTIVATE", &Binder::control}};

  const Item& first = cursor.peek();
  const Nested nested(*this, first.span);
  if (first.is_any(words::definers) || first.is_any("NEWATTRIBUTE USE")) {
    reject(first.span, fmt::format("{} cannot stand inside a block or a definition", first.text),
           "move it out; or is an END missing above?");
  }
  if (first.is_any("ELSE ELSEIF")) {
    reject(first.span, "this ELSE has no block IF or TRY to belong to",
           "after a one-line THEN, ELSE stays on the same line; or end the line at THEN to open a "
           "block");
  }
  if (cursor.peek(1).is("=")) return assignment(cursor);
  if (first.is_any("SCHEDULE EVERYFRAME")) return make_evaluation(assigned_value(cursor));
  const auto reader = first.type == Type::Word ? readers.find(first.text) : readers.end();
  const bool hidden_by_program =
      !first.is_any(words::keywords) &&
      (find(Role::Command, first.text) || cursor.at_touching(Type::Square, 1));
  if (reader != readers.end() && !hidden_by_program) {
    // Only the statement itself can stay a plain call, not those that it governs.
    setting_.spawning = false;
    return (this->*reader->second)(cursor);
  }
  if (starts_assignment(cursor)) return assignment(cursor);
  return has_arrow(cursor) ? copy(cursor) : command(cursor);
}

/// The block, or the one statement, after THEN, ELSE or DO.
Statement Binder::governed(Cursor& cursor) {
  if (cursor.at(Type::Block)) {
    const Item& item = cursor.take();
    const Nested nested(*this, item.span);
    setting_.spawning = setting_.delayable = false;
    return make_block(item.span, block(item.phrases));
  }
  if (cursor.at(Type::LabelReference) || (cursor.at("PART") && cursor.peek(1).type == Type::Number))
    return part(cursor);
  if (cursor.done()) cursor.fail("a statement");
  return statement(cursor);
}

Statement Binder::if_statement(Cursor& cursor) {
  const Span start = cursor.take().span;
  lengthen_chain(start);
  Expression test = condition(cursor);
  cursor.expect("THEN", "IF condition THEN statement");
  if (cursor.at(Type::Block)) {
    const auto [then, later] = split_at_else(cursor.take().phrases);
    Statement choice = make_if(std::move(test), make_block(start, block(then)));
    if (!later.empty()) choice.otherwise = nodes(else_arms(later));
    return choice;
  }
  Statement choice = make_if(std::move(test), governed(cursor));
  if (cursor.at("ELSEIF")) {
    choice.otherwise = nodes(if_statement(cursor));
  } else if (cursor.accept("ELSE")) {
    choice.otherwise = nodes(cursor.at("IF") ? if_statement(cursor) : governed(cursor));
  }
  return choice;
}

/// The rest of a block IF or TRY, from a phrase that starts with ELSE.
Statement Binder::else_arms(std::span<const Phrase> phrases) {
  Cursor cursor(phrases[0]);
  const auto [own, later] = split_at_else(phrases.subspan(1));
  const bool conditional = cursor.take().is("ELSEIF") || cursor.accept("IF");
  std::optional<Expression> test;
  if (conditional) {
    lengthen_chain(phrases[0].span);
    test = condition(cursor);
    cursor.expect("THEN", "ELSEIF condition THEN");
  }
  if (!cursor.done()) reject_stragglers(own);
  Statement arm = cursor.done() ? make_block(phrases[0].span, block(own)) : governed(cursor);
  if (test) arm = make_if(std::move(*test), std::move(arm));
  const bool closed = !test || cursor.accept("ELSE");
  if (test && closed) arm.otherwise = nodes(governed(cursor));
  cursor.expect_end();
  if (later.empty()) return arm;
  if (closed) reject(later[0].items[0].span, "this block has had its ELSE already");
  arm.otherwise = nodes(else_arms(later));
  return arm;
}

Statement Binder::try_statement(Cursor& cursor) {
  const Span start = cursor.take().span;
  if (!cursor.at(Type::Block))
    reject(start, "TRY needs a block, which a labelled statement cannot open");
  const auto [tried, later] = split_at_else(cursor.take().phrases);
  Statement attempt{.form = Statement::Form::Try, .span = start, .body = block(tried)};
  if (!later.empty()) attempt.otherwise = nodes(else_arms(later));
  return attempt;
}

Statement Binder::do_statement(Cursor& cursor) {
  cursor.take();
  const bool calls_function =
      cursor.at_touching(Type::Round, 1) &&
      (cursor.peek().text.starts_with('@') || find(Role::Function, cursor.peek().text));
  Statement done = after_do(cursor);
  if (!calls_function || done.form != Statement::Form::Evaluate) return done;
  // The function may be called for its own sake, or may give the action to do.
  const Span span = done.span;
  const Expression result = hidden("result", Kind::Any, span);
  Statement call = assign(result, std::move(done.parts[0]));
  return make_block(
      span, nodes(std::move(call),
                  make_if(make_primitive(Primitive::IsAction, Kind::Truth, span, nodes(result)),
                          make_evaluation(
                              make_expression(Form::Perform, Kind::Any, span, nodes(result))))));
}

/// As `governed`, or an action to perform.
Statement Binder::after_do(Cursor& cursor) {
  const bool function = cursor.at(Type::Name) && !cursor.peek().is_picture_name() &&
                        (cursor.rest().size() == 1 || cursor.peek(1).is_any("ELSE after"));
  const bool element = (cursor.at_touching(Type::Square, 1) || cursor.peek(1).is("of")) &&
                       !starts_assignment(cursor) && !has_arrow(cursor) &&
                       !find(Role::Command, cursor.peek().text);
  const bool action =
      function && (is_name(cursor.peek().text) || is_name("@" + cursor.peek().text) ||
                   cursor.peek().text.starts_with('@'));
  if (!action && !element && !cursor.at("@DO")) return governed(cursor);
  Expression value = postfix(cursor);
  const Span span = value.span;
  return make_evaluation(make_expression(Form::Perform, Kind::Any, span, nodes(std::move(value))));
}

/// BREAK, SKIP and RETURN.
Statement Binder::leave(Cursor& cursor) {
  const Item& word = cursor.take();
  const bool returns = word.is("RETURN");
  if (setting_.purpose == Purpose::Branch && (returns || setting_.loops == 0)) {
    if (word.is("SKIP") && setting_.in_pass)
      return make_statement(Statement::Form::Return, word.span);
    reject(word.span, fmt::format("{} cannot leave a branch of TOGETHER", word.text),
           "to end this branch early, write DEACTIVATE SELF");
  }
  if (!returns) {
    if (setting_.loops == 0) reject(word.span, fmt::format("{} is not inside a loop", word.text));
    return make_statement(word.is("BREAK") ? Statement::Form::Break : Statement::Form::Skip,
                          word.span);
  }
  Statement exit = make_statement(Statement::Form::Return, word.span);
  if (cursor.done() || cursor.peek().is_any("ELSE ELSEIF")) return exit;
  if (setting_.purpose == Purpose::Command || setting_.purpose == Purpose::File) {
    reject(cursor.here(), "only a function, an attribute or a state returns a value",
           "a function's header has brackets, as in DEFINE HALF(x)");
  }
  exit.parts = nodes(assigned_value(cursor));
  return exit;
}

Statement Binder::global(Cursor& cursor) {
  const Span start = cursor.take().span;
  do {
    if (!cursor.at(Type::Name) && !cursor.at(Type::Word))
      cursor.fail("a name", "write GLOBAL total");
    const Expression name = declare(cursor.take());
    if (std::ranges::count(body_.routine->parameters, name.name) > 0) {
      reject(name.span, fmt::format("{} is a parameter, so it cannot be GLOBAL", name.span.text()));
    }
    body_.routine->globals.insert(name.name);

  } while (cursor.accept(","));
  return make_block(start, {});
}

}  // namespace appl::lang
