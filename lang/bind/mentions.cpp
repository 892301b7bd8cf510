#include "lang/bind/mentions.hpp"

#include <algorithm>

namespace appl::lang {
namespace {

using Form = Expression::Form;
using Counts = std::map<std::string, int>;

void count_names(const std::vector<Statement>& statements, Counts& counts);

void count_names(const Expression& expression, Counts& counts) {
  if (expression.form == Form::Name || expression.form == Form::OptionalName)
    ++counts[expression.name];
  for (const Expression& part : expression.parts) count_names(part, counts);
  count_names(expression.steps, counts);
  if (expression.routine) count_names(expression.routine->body, counts);
}

void count_names(const std::vector<Statement>& statements, Counts& counts) {
  for (const Statement& statement : statements) {
    for (const Expression& part : statement.parts) count_names(part, counts);
    count_names(statement.body, counts);
    count_names(statement.otherwise, counts);
  }
}

void find_assigned(const Statement& statement, std::set<std::string>& names) {
  using enum Statement::Form;
  const auto form = statement.form;
  if (form == Assign || form == Create || form == Update || form == StartLoop || form == Count ||
      form == Walk) {
    names.insert(statement.parts[0].name);
  }
  for (const Statement& inner : statement.body) find_assigned(inner, names);
  for (const Statement& inner : statement.otherwise) find_assigned(inner, names);
}

/// What is known of the outermost routine as a whole.
struct Whole {
  const Counts& totals;
  const std::set<std::string>& globals;
};

class Surveyor {
public:
  Surveyor(Survey& survey, Whole whole)
      : survey_(survey), whole_(whole), loops_(survey.set_by_loops) {}

  void visit(std::vector<Statement>& statements) {
    for (Statement& statement : statements) visit(statement);
  }

private:
  Mentions& mention(const Expression& name) {
    Mentions& mentions = survey_.names[name.name];
    mentions.kind = name.kind;
    ++mentions.count;
    mentions.in_loop = mentions.in_loop || depth_ > 0;
    return mentions;
  }

  Mentions& read(const Expression& name) {
    Mentions& mentions = mention(name);
    if (!mentions.first_read.file) mentions.first_read = name.span;
    return mentions;
  }

  Mentions& write(const Expression& name, bool by_loop = false) {
    Mentions& mentions = mention(name);
    if (mentions.count == 1) {
      mentions.assigned_first = true;
      mentions.loop_variable = by_loop;
    }
    mentions.assigned = mentions.changed = true;
    return mentions;
  }

  void visit(Statement& statement) {
    using enum Statement::Form;
    switch (statement.form) {
      case Assign:
      case Create:
      case Update:
      case Let:
      case Default:
      case StartLoop: return visit_assignment(statement);
      case While:
      case Count:
      case Walk: return visit_loop(statement);
      default:
        for (Expression& part : statement.parts) visit(part);
        visit(statement.body);
        visit(statement.otherwise);
    }
  }

  void visit_assignment(Statement& statement) {
    visit(statement.parts[1]);
    Expression& target = statement.parts[0];
    if (target.form != Form::Name) {
      visit(target);
    } else if (statement.form == Statement::Form::Update) {
      read(target).changed = true;
    } else {
      Mentions& mentions = write(target, statement.form == Statement::Form::StartLoop);
      if (statement.form == Statement::Form::Let) mentions.needs_cell = true;
    }
  }

  void visit_loop(Statement& loop) {
    const std::set<std::string> outer = loops_;
    find_assigned(loop, loops_);
    ++depth_;
    const std::size_t targets = loop.form == Statement::Form::Walk    ? 2
                                : loop.form == Statement::Form::Count ? 1
                                                                      : 0;
    for (Expression& part : std::span(loop.parts).subspan(targets)) visit(part);
    for (const Expression& target : std::span(loop.parts).first(targets)) write(target, true);
    visit(loop.body);
    visit(loop.otherwise);
    loops_ = outer;
    --depth_;
  }

  void visit(Expression& expression) {
    switch (expression.form) {
      case Form::Name: read(expression); break;
      case Form::OptionalName: mention(expression); break;
      case Form::PlaceOf: {
        Mentions& mentions = read(expression.parts[0]);
        mentions.changed = mentions.needs_cell = true;
        break;
      }
      case Form::Creation: {
        Mentions& mentions = write(expression.parts[0]);
        mentions.needs_cell = mentions.created_by_callee = true;
        break;
      }
      case Form::Closure: visit_closure(*expression.routine); break;
      default:
        visit(expression.steps);
        for (Expression& part : expression.parts) visit(part);
    }
  }

  [[nodiscard]] bool keeps_to_itself(const Routine& closure, const std::string& name,
                                     const Mentions& mentions) const {
    if (std::ranges::count(closure.parameters, name) > 0) return true;
    if (!mentions.assigned_first || name == closure.pass_variable) return false;
    if (closure.is_pass || mentions.loop_variable || is_hidden(name)) return true;
    return closure.purpose == Purpose::Action && mentions.count == whole_.totals.at(name);
  }

  void visit_closure(Routine& routine) {
    Survey& closure =
        survey_.closures.emplace_back(Survey{.routine = &routine, .set_by_loops = loops_});
    if (routine.is_pass) find_assigned(routine.body[0], closure.set_by_loops);
    Surveyor(closure, whole_).visit(routine.body);
    for (const auto& [name, inner] : closure.names) {
      if (keeps_to_itself(routine, name, inner) && !whole_.globals.contains(name)) {
        closure.own.insert(name);
        continue;
      }
      Mentions& outer = survey_.names[name];
      if (outer.count == 0) outer.assigned_first = inner.assigned_first;
      if (!outer.first_read.file) outer.first_read = inner.first_read;
      outer.kind = inner.kind;
      outer.count += inner.count;
      outer.assigned = outer.assigned || inner.assigned;
      outer.changed = outer.changed || inner.changed;
      outer.created_by_callee = outer.created_by_callee || inner.created_by_callee;
    }
  }

  Survey& survey_;
  Whole whole_;
  std::set<std::string> loops_;
  int depth_ = 0;
};

}  // namespace

Survey survey(Routine& routine, const std::set<std::string>& read_elsewhere) {
  Counts totals;
  count_names(routine.body, totals);
  for (const std::string& name : read_elsewhere) ++totals[name];
  for (const std::string& name : routine.parameters) ++totals[name];
  Survey found{.routine = &routine};
  Surveyor(found, {totals, routine.globals}).visit(routine.body);
  return found;
}

}  // namespace appl::lang
