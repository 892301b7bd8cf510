#include "lang/bind/creation.hpp"

#include <algorithm>

namespace appl::lang {
namespace {

using Form = Expression::Form;

class CreationFinder {
public:
  explicit CreationFinder(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  void visit(std::vector<Statement>& statements) {
    for (Statement& statement : statements) {
      if (statement.form == Statement::Form::Create) created.insert(statement.parts[0].name);
      for (Expression& part : statement.parts) visit(part);
      visit(statement.body);
      visit(statement.otherwise);
    }
  }

  std::set<std::string> created;

private:
  void visit(Expression& expression) {
    if (expression.form == Form::Call) visit_call(expression);
    if (expression.form == Form::Creation) created.insert(expression.parts[0].name);
    for (Expression& part : expression.parts) visit(part);
    visit(expression.steps);
    if (expression.routine) visit(expression.routine->body);
  }

  void visit_call(Expression& call) const {
    for (std::size_t at = 0; at < call.parts.size(); ++at) {
      Expression& argument = call.parts[at];
      const auto creates = [&](const Candidate& candidate) {
        const Header& header = vocabulary_.definition(candidate.definition).header;
        return header.parameters[candidate.reading.uses[at].parameter].creates;
      };
      if (argument.form != Form::Name || std::ranges::none_of(call.call->candidates, creates))
        continue;
      argument = make_expression(Form::Creation, argument.kind, argument.span, nodes(argument));
      call.call->shape.arguments[at].passing = Passing::Place;
    }
  }

  const Vocabulary& vocabulary_;
};

/// Whether this found a parameter that was not known before.
bool mark_parameters(Routine& routine, Definition& definition, const Vocabulary& vocabulary) {
  CreationFinder finder(vocabulary);
  finder.visit(routine.body);
  if (definition.header.role != Role::Command || definition.header.constructor) return false;
  bool found = false;
  for (Parameter& parameter : definition.header.parameters) {
    const std::string name = Vocabulary::qualify(parameter.name, definition.unit);
    if (parameter.passing != Passing::Value || !finder.created.contains(name)) continue;
    found = routine.created.insert(name).second || found;
    parameter.creates = true;
  }
  return found;
}

}  // namespace

void pass_created_names(BoundUnit& unit, Vocabulary& vocabulary) {
  for (bool found = true; found;) {
    found = false;
    for (auto& [id, routine] : unit.bodies) {
      found = mark_parameters(routine, vocabulary.definition(id), vocabulary) || found;
    }
  }
  CreationFinder(vocabulary).visit(unit.top.body);
}

}  // namespace appl::lang
