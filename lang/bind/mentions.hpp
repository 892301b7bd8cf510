#pragma once

#include <list>

#include "lang/bind/tree.hpp"

namespace appl::lang {

/// What a routine, with the closures in it, does with one name.
struct Mentions {
  Kind kind = Kind::Any;
  Span first_read{};  ///< The first read that needs a value, if there is one.
  int count = 0;
  bool assigned_first = false;
  bool loop_variable = false;  ///< Its first mention is as the variable of a loop.
  bool assigned = false;       ///< By something that makes it a local.
  bool changed = false;        ///< By anything.
  bool needs_cell = false;     ///< This routine itself passes it as a place, or LETs it.
  bool created_by_callee = false;
  bool in_loop = false;
};

/// A routine's names, and its closures'.
struct Survey {
  Routine* routine = nullptr;
  std::map<std::string, Mentions> names{};
  std::set<std::string> own{};  ///< Names that a closure does not share with what is around it.
  std::set<std::string> set_by_loops{};  ///< Names that the loops around a closure assign.
  std::list<Survey> closures{};
};

/// `read_elsewhere` are the globals that definitions read, which no action can keep to itself.
Survey survey(Routine& routine, const std::set<std::string>& read_elsewhere);

}  // namespace appl::lang
