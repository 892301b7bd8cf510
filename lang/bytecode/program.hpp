#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lang/bytecode/call_shape.hpp"
#include "lang/bytecode/instruction.hpp"
#include "lang/source/source_file.hpp"

namespace appl::lang {

/// The first alternative is NONE.
using Constant = std::variant<std::monostate, bool, double, std::string>;

/// What a piece of code is for. This decides its context, and whether it may pause.
enum class Purpose : std::uint8_t {
  File,
  Command,
  Function,
  Attribute,
  State,
  Lambda,
  Formula,  ///< The expression of a LET.
  Action,
  Branch,  ///< A statement of a TOGETHER, or a pass of a loop in one.
};

/// A TRY: an error in the instructions [begin, end) goes on at `target`.
struct Handler {
  int begin = 0;
  int end = 0;
  int target = 0;
};

/// The instructions [begin, end) of one statement.
struct Stretch {
  int begin = 0;
  int end = 0;
};

/// A name that a program keeps in a register.
struct Local {
  std::string name;
  int index = 0;
  bool in_cell = false;
  bool changed = false;  ///< It is captured, and the program changes it.
};

struct Reference {
  FamilyId family = no_id;
  UnitId view = prelude_unit;
};

/// Compiled code. Its registers hold its parameters, then its captures, locals and temporaries.
struct Program {
  std::string name{};
  Purpose purpose = Purpose::File;
  int parameters = 0;
  int captures = 0;
  int registers = 1;
  bool generated = false;  ///< The binder wrote it, so its mistakes are its caller's.
  bool tests_stylus = false;
  bool shares_all = false;  ///< The LET of a name, which captures nothing.

  std::vector<Instruction> code{};
  std::vector<Span> spans{};  ///< One for each instruction.
  std::vector<Constant> constants{};
  std::vector<CallShape> calls{};
  std::vector<Reference> references{};
  std::vector<std::vector<std::string>> labels{};  ///< The keys of each record that is written out.
  std::vector<Handler> handlers{};                 ///< Inner ones first.
  std::vector<Program> children{};
  /// Registers that hold a copy of a global, each with that global. See Variable::mirrors.
  std::vector<std::pair<int, int>> mirrors{};

  // For halted strands, and for saving closures.
  std::vector<Stretch> statements{};  ///< Inner ones first.
  std::vector<Local> locals{};
  Span source{};  ///< Of a function value or an action; an EVERYFRAME from its DO; a LET's
                  ///< expression.
};

}  // namespace appl::lang
