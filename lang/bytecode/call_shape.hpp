#pragma once

#include <string>
#include <vector>

#include "lang/bytecode/kind.hpp"

namespace appl::lang {

using FamilyId = int;
using DefinitionId = int;
using TypeId = int;
using UnitId = int;  ///< A file, with the words that it can see.

constexpr int no_id = -1;
constexpr UnitId prelude_unit = 0;
constexpr UnitId host_unit = 1;  ///< The host's words: a module that every script uses.

/// How an argument reaches a program.
enum class Passing : std::uint8_t {
  Value,
  Attribute,  ///< `X of P.a`, unread: the attribute and the picture, in two registers.
  Place,      ///< A name or an element, unread.
  Fresh,      ///< What a NEW… command is about to bind. Its register holds NONE.
};

constexpr int registers_for(Passing passing) { return passing == Passing::Attribute ? 2 : 1; }

struct ArgumentShape {
  std::string lead{};  ///< The connectives before it, or "," or "".
  Kind kind = Kind::Any;
  Passing passing = Passing::Value;
  FamilyId attribute = no_id;  ///< For Passing::Attribute, if the text names it.
};

/// All that is needed to match a call to headers. The VM keeps it, and matches again whenever a
/// definition takes effect, so code compiled earlier finds definitions made later.
struct CallShape {
  FamilyId family = no_id;
  UnitId view = prelude_unit;     ///< Whose definitions the call can see.
  DefinitionId inherits = no_id;  ///< For INHERITED: the definition to look past.
  std::vector<ArgumentShape> arguments{};
};

}  // namespace appl::lang
