#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lang/bind/match.hpp"
#include "lang/bytecode/program.hpp"

/// The bound tree: what a file means, with every phrase matched to its headers and all sugar gone.
namespace appl::lang {

struct Statement;
struct Routine;

struct Candidate {
  DefinitionId definition;
  Reading reading;
};

struct BoundCall {
  CallShape shape;
  std::vector<Candidate> candidates;  ///< Those known when it was bound.
};

struct Expression {
  enum class Form : std::uint8_t {
    Constant,      ///< constant
    Seconds,       ///< constant
    Name,          ///< name
    OptionalName,  ///< name, which may have no value
    Through,       ///< What the place parts[0] holds.
    PlaceOf,       ///< The name parts[0], unread.
    Creation,      ///< A PlaceOf that the command called will bind.
    Checked,       ///< parts[0], which must be of this kind because it goes into name
    Negate,        ///< parts[0]
    Arithmetic,    ///< parts[0] op parts[1]
    Comparison,    ///< parts[0] op parts[1]
    Not,           ///< parts[0]
    And,           ///< parts[0], parts[1]
    Or,            ///< parts[0], parts[1]
    Choice,        ///< IF parts[0] THEN parts[1] ELSE parts[2]
    List,          ///< parts
    Position,      ///< In the list parts[0], parts[1] steps from anchor.
    Element,       ///< Of the list parts[0], parts[1] steps from anchor.
    Reference,     ///< reference
    AttributeOf,   ///< Attribute parts[0] of parts[1]; call, if the text names the attribute.
    Call,          ///< call, with the arguments parts
    Apply,         ///< The function parts.back(), with the other parts as arguments.
    Perform,       ///< The action parts[0].
    Closure,       ///< routine
    Primitive,     ///< primitive, with the arguments parts
    Sequence,      ///< steps, then parts[0]
    Spawn,         ///< A strand for the Call or action parts[0].
    Branch,        ///< The same, as a branch of this strand.
  };

  Form form = Form::Constant;
  Kind kind = Kind::Any;
  Span span{};
  Op op = Op::Add;
  Anchor anchor = Anchor::Start;
  Primitive primitive = Primitive::Copy;
  Reference reference{};
  Constant constant{};
  std::string name{};
  std::vector<Expression> parts{};
  std::vector<Statement> steps;
  std::shared_ptr<BoundCall> call{};
  std::shared_ptr<Routine> routine{};
};

struct Statement {
  enum class Form : std::uint8_t {
    Evaluate,   ///< parts[0]
    Assign,     ///< parts[0] = parts[1]
    Create,     ///< An Assign by a NEW… command.
    Update,     ///< An Assign that reads its target first, and so makes no local of it.
    Let,        ///< An Assign of a formula to a name.
    StartLoop,  ///< An Assign to the variable of a FOR with no end.
    Default,    ///< An Assign to a parameter that the call left out.
    Block,      ///< body
    If,         ///< parts[0], body, otherwise
    While,      ///< parts[0], body; otherwise ends each pass
    Count,      ///< The name parts[0] from parts[1] to parts[2] in steps of parts[3]; body
    Walk,       ///< The name parts[0], at position parts[1], in parts[2] from parts[3] through
                ///< parts[4], backwards if id; body
    Break,
    Skip,
    Return,  ///< parts[0], if any
    Label,   ///< id
    Goto,    ///< id
    Try,     ///< body, otherwise
    Join,
    WaitUntil,  ///< parts[0]
    StopIf,     ///< parts[0]
    Define,     ///< Definition id; parts[0] is a stored attribute's default.
    RunUnit,    ///< id
    EndCommand,
  };

  Form form = Form::Block;
  Span span{};
  int id = 0;
  std::vector<Expression> parts{};
  std::vector<Statement> body{};
  std::vector<Statement> otherwise{};
};

/// Where a name lives while a routine runs.
struct Variable {
  enum class Storage : std::uint8_t { Register, Cell, Global };
  enum class Source : std::uint8_t {
    Local,
    Parameter,
    Copied,  ///< Captured as it was when the closure was made.
    Shared,  ///< The enclosing routine's own cell.
  };
  Storage storage = Storage::Register;
  Source source = Source::Local;
  int global = no_id;  ///< Its global, or the one that a local starts as.
  int mentions = 0;
  bool changed = false;  ///< It is captured, and the closure changes it.
  /// It is a global that only direct commands change. They read it from a register, and write to
  /// both, so that a loop at the top of a script is about as quick as one in a definition.
  bool mirrors = false;
};

/// A piece of code with its own registers: a file, a definition's body or a closure.
struct Routine {
  std::string name{};
  Purpose purpose = Purpose::File;
  Span span{};
  std::vector<std::string> parameters{};  ///< One for each register.
  Span source{};                          ///< As in Program.
  std::vector<Statement> body{};

  std::set<std::string> globals{};  ///< Declared by GLOBAL.
  std::set<std::string> created{};  ///< Parameters that bind the caller's name too.
  bool is_pass = false;             ///< A pass of a loop in TOGETHER.
  std::string pass_variable{};
  bool owns_loop_names = false;  ///< Direct commands that may be under way on several strands.
  bool shares_all = false;       ///< The LET of a name, which captures nothing.
  bool generated = false;        ///< The binder wrote it, so its mistakes are its caller's.
  bool tests_stylus = false;
  bool inspectable = false;  ///< Its locals start with no value, so that they can be shown.

  /// For DEFINETYPE: the parameter to tag, and the attribute that each PART becomes.
  TypeId type = no_id;
  std::map<std::string, DefinitionId> parts{};

  std::map<std::string, Variable> variables{};  ///< Filled in by `resolve_scopes`.
};

/// Where a text comes from, which decides what it may leave open.
enum class Manner : std::uint8_t {
  File,
  Whole,       ///< A file after which nothing more is compiled.
  Typed,       ///< A bare expression is shown, and definitions may read names that are made later.
  Restored,    ///< It has been checked before, among names that may be gone.
  Statements,  ///< A host's, with arguments.
  Expression,  ///< Likewise; its value is returned.
};

struct BoundUnit {
  Routine top{};
  std::map<DefinitionId, Routine> bodies{};
  bool shows = false;                ///< It has a bare expression.
  std::set<const Phrase*> failed{};  ///< Each has a mistake, so only its blocks are in the tree.
};

/// A name that the binder made up, which is always local.
inline bool is_hidden(std::string_view name) { return name.find('#') != std::string_view::npos; }

/// Gathers nodes into a vector without the copy that a braced list would make.
template <typename Node, typename... More>
std::vector<Node> nodes(Node first, More... more) {
  std::vector<Node> all;
  all.reserve(1 + sizeof...(more));
  all.push_back(std::move(first));
  (all.push_back(std::move(more)), ...);
  return all;
}

Expression make_constant(Constant constant, Span span);
Expression make_number(double number, Span span);
Expression make_name(std::string name, Kind kind, Span span);
Expression make_expression(Expression::Form form, Kind kind, Span span,
                           std::vector<Expression> parts);
Expression make_primitive(Primitive primitive, Kind kind, Span span, std::vector<Expression> parts);
Expression make_element(Expression list, Expression count, Anchor anchor, Span span);
Statement make_statement(Statement::Form form, Span span, std::vector<Expression> parts = {});
Statement make_evaluation(Expression expression);
Statement make_block(Span span, std::vector<Statement> body);
Statement make_if(Expression condition, Statement then);

}  // namespace appl::lang
