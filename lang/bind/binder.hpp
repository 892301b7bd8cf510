#pragma once

#include <functional>
#include <optional>
#include <span>

#include "lang/bind/declare.hpp"
#include "lang/bind/tree.hpp"
#include "lang/bind/vocabulary.hpp"
#include "lang/source/diagnostic.hpp"
#include "lang/syntax/cursor.hpp"

namespace appl::lang {

/// Gives one file's phrases their meaning. Each group of methods below has a file of its own.
/// A mistake is recorded, and binding goes on with the next statement.
class Binder {
public:
  Binder(Vocabulary& vocabulary, UnitId unit, Manner manner, std::vector<Diagnostic>& mistakes)
      : vocabulary_(vocabulary), unit_(unit), manner_(manner), mistakes_(mistakes) {}

  BoundUnit bind(const std::vector<Phrase>& phrases, const Declarations& declarations,
                 int arguments);

private:
  using Form = Expression::Form;
  using Type = Item::Type;

  struct Selector {
    Expression count;
    Anchor anchor = Anchor::Start;
  };

  struct Argument {
    std::string lead;
    Expression value;
    const Item* word = nullptr;  ///< If it is one bare word, which a header may read another way.
  };

  /// The hidden names of a FOREACH that is being bound. A function's parameter has only the first.
  struct Walk {
    std::string spelling;  ///< Of the variable, which is hidden too in a comprehension.
    Expression variable{}, list{}, revision{}, position{};
  };

  /// A run of labelled statements: the straight flow, or one DO PART.
  struct Flow {
    std::string part;
    std::map<std::string, int> labels;
  };

  /// What belongs to the definition, or the direct commands, being bound.
  struct Body {
    Routine* routine = nullptr;
    const Declaration* declaration = nullptr;
    std::set<std::string> names{};
    std::vector<const Phrase*> labelled{};
    std::vector<Flow> flows{};
    int part_statements = 0;
  };

  /// What changes as the binder goes into loops, closures and arguments.
  struct Setting {
    int depth = 0;
    int links = 0;  ///< Of the chains of operators that lead here.
    int loops = 0;
    int expected_ands = 0;  ///< How many more `and`s the pattern being read expects.
    const std::set<std::string>* connectives = nullptr;  ///< All that it expects.
    Purpose purpose = Purpose::File;
    bool in_pass = false;
    bool delayable = false;         ///< It follows SCHEDULE, which may end in `after n`.
    bool spawning = false;          ///< The statement is to be a strand, so must stay a plain call.
    std::size_t flows_outside = 0;  ///< Flows that a GOTO cannot reach from this closure.
    std::size_t walks = 0;          ///< How many of `walks_` enclose this place.
  };

  /// Restores the setting when it ends, and refuses to nest deeper than the stack allows.
  class Nested {
  public:
    Nested(Binder& binder, Span span);
    ~Nested() { binder_.setting_ = saved_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

  private:
    Binder& binder_;
    Setting saved_;
  };

  void lengthen_chain(Span span);
  /// Whether the pattern being read has this connective; "" asks for two arguments side by side.
  [[nodiscard]] bool expects(const std::string& connective) const {
    return setting_.connectives != nullptr && setting_.connectives->contains(connective);
  }

  // bind_definitions.cpp
  Statement definition(const Declaration& declaration);
  void bind_body(const Declaration& declaration);
  Routine& start_body(const Declaration& declaration, DefinitionId id);

  // bind_structures.cpp
  void bind_structured_type(const Declaration& declaration);
  [[nodiscard]] std::optional<Expression> structure_in_hand(Span span) const;
  std::optional<Expression> structure_selector(Cursor& cursor);

  // bind_statements.cpp
  std::vector<Statement> block(std::span<const Phrase> phrases);
  Statement whole_statement(const Phrase& phrase);
  Statement statement(Cursor& cursor);
  Statement governed(Cursor& cursor);
  Statement if_statement(Cursor& cursor);
  Statement else_arms(std::span<const Phrase> phrases);
  Statement try_statement(Cursor& cursor);
  Statement do_statement(Cursor& cursor);
  Statement after_do(Cursor& cursor);
  Statement leave(Cursor& cursor);
  Statement global(Cursor& cursor);

  // bind_mistakes.cpp
  /// What `bind` gives; or, if that finds a mistake, what can be bound of the phrase's blocks.
  Statement guarded(const Phrase& phrase, const std::function<Statement()>& bind);
  void salvage(const std::vector<Item>& items, std::vector<Statement>& statements);

  // bind_assignments.cpp
  [[nodiscard]] bool starts_assignment(const Cursor& cursor) const;
  Statement assignment(Cursor& cursor);
  Statement set(Cursor& cursor);
  Statement copy(Cursor& cursor);
  Statement let(Cursor& cursor);
  void pin(Expression& part, std::vector<Statement>& steps);
  Statement swap(Cursor& cursor);
  Statement parameter(Cursor& cursor);
  Expression target(Cursor& cursor);
  Expression assigned_value(Cursor& cursor);
  Statement assign(Expression target, Expression value,
                   Statement::Form form = Statement::Form::Assign);
  void check_setting(const Expression& attribute, const Expression& value) const;
  Expression place_of(Expression settable);

  // bind_loops.cpp
  Statement while_loop(Cursor& cursor);
  Statement for_loop(Cursor& cursor) { return counted_loop(cursor, false); }
  Statement counted_loop(Cursor& cursor, bool as_passes);
  Statement foreach_loop(Cursor& cursor) { return walking_loop(cursor, false); }
  Statement walking_loop(Cursor& cursor, bool as_passes);
  Expression loop_variable(Cursor& cursor, bool scoped);
  Statement walk(Cursor& cursor, bool scoped,
                 const std::function<Statement(const Expression&)>& body);
  Expression walk_bound(Cursor& cursor, const Expression& list);
  Statement loop_body(Cursor& cursor, const Expression& variable, bool as_passes);
  Expression comprehension(const Item& bracket, std::size_t foreach_at);
  Expression all_those(Cursor& cursor);
  [[nodiscard]] const Walk* walk_of(const Expression& variable) const;

  // bind_labels.cpp
  std::vector<Statement> program(std::span<const Phrase> phrases);
  Statement flow(const std::string& part, const std::vector<const Phrase*>& phrases, Span span);
  Statement part(Cursor& cursor);
  Statement go_to(Cursor& cursor);

  // bind_strands.cpp
  Statement together(Cursor& cursor);
  Expression strand(Form form, Cursor& cursor, const Expression* pass_variable = nullptr);
  Expression schedule(Cursor& cursor);
  Expression every_frame(Cursor& cursor);
  Statement await(Cursor& cursor);
  Statement control(Cursor& cursor);
  Expression closure(Purpose purpose, Span span, const std::function<Statement(Routine&)>& bind);
  Expression lambda(Cursor& cursor);
  Expression action(Cursor& cursor);

  // bind_commands.cpp
  Statement command(Cursor& cursor);
  Statement command_on_new(Cursor& cursor, const Item& word, Reference family);
  std::optional<Statement> shortcut(const std::string& word, std::vector<Argument>& arguments,
                                    Span span);
  std::optional<Statement> set_aside_depth(Reference family, std::vector<Argument>& arguments);
  Statement finish_command(Cursor& cursor, Expression call,
                           std::optional<Statement> deep_place = {});
  void with_clause(Cursor& cursor, const Expression& picture, std::vector<Statement>& steps);
  Statement insert(Cursor& cursor);
  Statement begin_at(Cursor& cursor);
  Statement order(Cursor& cursor);
  Statement raise(Cursor& cursor);

  // bind_calls.cpp
  [[nodiscard]] std::vector<const Header*> headers(Reference family) const;
  std::vector<Argument> arguments(Cursor& cursor, Reference family);
  [[nodiscard]] bool lacks_operand(const Cursor& cursor) const;
  Argument argument(Cursor& cursor, std::string lead);
  std::vector<Argument> bracketed_arguments(const Item& bracket);
  Expression call(Reference family, std::vector<Argument> arguments, Span span,
                  bool inherited = false);
  [[nodiscard]] BoundCall match_call(Reference family, const std::vector<Argument>& arguments,
                                     bool inherited) const;
  bool reread_word(Argument& argument);
  void reject_common_slips(Reference family, const std::vector<Argument>& arguments) const;
  void check_call(const BoundCall& bound, Span span) const;

  // bind_conversation.cpp
  [[nodiscard]] bool is_bare_expression(const Phrase& phrase) const;
  Statement shown(const Phrase& phrase);
  static Expression pointing(Span span);
  bool aim_pointing(const BoundCall& bound, std::vector<Argument>& arguments) const;

  // bind_expressions.cpp
  Expression expression(Cursor& cursor);
  Expression bracketed(Cursor& cursor);
  Expression condition(Cursor& cursor);
  Expression logic(Cursor& cursor, Form form);
  Expression negation(Cursor& cursor);
  Expression comparison(Cursor& cursor);
  Expression chain(Cursor& cursor, bool products);
  Expression unary(Cursor& cursor);
  Expression power(Cursor& cursor, bool of_picture = false);
  Expression postfix(Cursor& cursor);
  Expression primary(Cursor& cursor);
  Expression picture_list(const Item& bracket);
  Expression round_bracket(const Item& bracket);
  Expression square_bracket(const Item& bracket);
  Expression template_text(const Item& item);
  Expression position_in(Cursor& cursor);

  // bind_selectors.cpp
  std::optional<Selector> selector(Cursor& cursor);
  std::optional<Expression> ordinal(Cursor& cursor);
  Expression select(Cursor& cursor, Selector selector, Span start);

  // bind_words.cpp
  Expression name(const Item& item);
  Expression named(Cursor& cursor);
  Expression word(Cursor& cursor, bool inherited = false);
  [[nodiscard]] std::optional<Reference> attribute_ahead(const Cursor& cursor) const;
  void reject_open_argument(const Cursor& cursor, Span call, Span start,
                            const Expression& argument) const;
  Expression attribute(Cursor& cursor, Reference family, bool inherited);
  std::optional<Expression> state_test(Cursor& cursor, Expression& subject);
  Expression state_call(Cursor& cursor, Reference family, Expression subject);
  [[nodiscard]] std::optional<Expression> function_value(const std::string& word, Span span) const;
  Expression declare(const Item& item);
  Expression hidden(std::string_view purpose, Kind kind, Span span);
  [[nodiscard]] bool is_name(const std::string& spelling) const;
  [[nodiscard]] std::optional<Reference> find(Role role, const std::string& word) const {
    return vocabulary_.find(role, word, unit_);
  }

  Vocabulary& vocabulary_;
  UnitId unit_;
  Manner manner_;
  std::vector<Diagnostic>& mistakes_;
  BoundUnit bound_;
  std::set<std::string> file_names_;
  std::set<DefinitionId> pending_;  ///< Defined below the direct command being bound.
  int serial_ = 0;
  std::vector<Walk> walks_;
  Body body_;
  Setting setting_;
};

}  // namespace appl::lang
