#pragma once

#include <optional>
#include <set>

#include "lang/bind/tree.hpp"
#include "lang/compile/emitter.hpp"

namespace appl::lang {

/// Turns a routine whose scopes are resolved into bytecode.
Program compile_routine(const Routine& routine, bool optimised);

/// The work of `compile_routine`. Each group of methods has a file of its own.
class Compiler {
public:
  Compiler(const Routine& routine, bool optimised) : routine_(routine), optimised_(optimised) {}
  Program compile();

private:
  using Form = Expression::Form;
  using Jumps = Emitter::Jumps;

  struct Loop {
    Jumps breaks;
    Jumps skips;
  };

  /// Frees the temporaries reserved during its life.
  class Temporaries {
  public:
    explicit Temporaries(Emitter& out) : out_(out), top_(out.top()) {}
    ~Temporaries() { out_.release_to(top_); }
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;

  private:
    Emitter& out_;
    Register top_;
  };

  // compile_variables.cpp
  void prologue();
  void list_locals();
  void load_name(const std::string& name, Register to, bool required);
  void check_bound(const std::string& name);
  void store_name(const std::string& name, Register from);
  void load_place(const Expression& place, Register to);
  void finish_type(const std::string& assigned);
  void closure(const Routine& inner, Register to);
  [[nodiscard]] bool in_register(const Expression& expression) const;

  // compile_expressions.cpp
  Register push(const Expression& expression);
  Register operand(const Expression& expression);
  void load(const Expression& expression, Register to);
  void load_on_top(const Expression& expression, Register top);
  void load_constant(const Constant& constant, Register to);
  void primitive(Primitive which, Register first);
  void alternatives(const Expression& expression, Register to);
  void binary(const Expression& expression, Register to);
  void list(const Expression& expression, Register top);
  void call(const Expression& expression, Op op, int flag = 0);
  void note_glance(const Expression& list);
  Register position(const Expression& element, Register list);
  void jump_if(const Expression& condition, bool truth, Jumps& jumps);
  std::optional<int> number_constant(const Expression& expression);
  std::optional<int> any_constant(const Expression& expression);

  // compile_statements.cpp
  void block(const std::vector<Statement>& statements);
  void statement(const Statement& statement);
  void assignment(const Statement& statement);
  void choice(const Statement& statement);
  void while_loop(const Statement& statement);
  void stepped_loop(const Statement& statement);
  void attempt(const Statement& statement);
  void await(const Statement& statement);
  void leave(const Expression* value);

  const Routine& routine_;
  bool optimised_;  ///< Constants go into instructions, some are fused, and needless checks go.
  Emitter out_;
  std::map<std::string, Register> registers_;
  std::map<std::string, Register> callers_places_;  ///< For parameters that bind the caller's name.
  Register first_temporary_ = 0;
  std::set<Register> certain_;  ///< Registers that surely hold a value here.
  std::set<Register> certain_at_start_;
  std::set<Register> checked_;  ///< Locals that must start with no value, for CheckBound to see.
  std::map<const Routine*, Program> compiled_;  ///< Closures, kept for the second time through.
  std::vector<Loop> loops_;
  std::map<int, int> labels_;
  std::vector<std::pair<int, int>> gotos_;  ///< Each jump, and its label.
};

}  // namespace appl::lang
