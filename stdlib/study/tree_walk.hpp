#pragma once

#include "lang/bind/tree.hpp"

namespace appl::study {

/// Meets each statement and expression of a bound tree, before its parts.
class TreeWalk {
public:
  virtual ~TreeWalk() = default;

  void walk(const lang::BoundUnit& unit) {
    walk(unit.top.body);
    for (const auto& [id, routine] : unit.bodies) walk(routine.body);
  }

protected:
  /// Whether to go into its `body`.
  virtual bool meet(const lang::Statement& statement) = 0;
  virtual void meet(const lang::Expression& expression) = 0;

private:
  void walk(const std::vector<lang::Statement>& statements) {
    for (const lang::Statement& statement : statements) {
      const bool enters = meet(statement);
      for (const lang::Expression& part : statement.parts) walk(part);
      if (enters) walk(statement.body);
      walk(statement.otherwise);
    }
  }

  void walk(const lang::Expression& expression) {
    meet(expression);
    walk(expression.steps);
    for (const lang::Expression& part : expression.parts) walk(part);
    if (expression.routine) walk(expression.routine->body);
  }
};

}  // namespace appl::study
