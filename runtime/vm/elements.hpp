#pragma once

#include <span>

#include "lang/bytecode/instruction.hpp"
#include "lang/bytecode/kind.hpp"
#include "runtime/values/list.hpp"

/// Reading and changing either kind of aggregate. Positions count from 1, and indices from 0.
namespace appl::vm {

class Machine;

/// A scalar aggregate or a picture, as `kind` or else the first element says.
Value make_list(Machine& machine, std::span<const Value> elements, lang::Kind kind);

/// The index of a position, rounded; an error if it is out of range.
std::size_t index_of(const List& list, Value position);

/// The position that a selector means. Relative ones wrap round.
double locate(const List& list, Value count, lang::Anchor anchor);

/// `where` is a position or a key.
Value get_element(Value list, Value where);
void set_element(Machine& machine, Value list, Value where, Value element);

void insert_element(Machine& machine, Value list, std::size_t index, Value element);
void append_element(Machine& machine, Value list, Value element);
void remove_element(Machine& machine, Value list, std::size_t index);

// The shortcuts of PUT and SIZE, which are so common that the interpreter has its own copies.
inline bool quick_append(Machine& /*machine*/, std::span<Value> values) {
  return values[1].is_aggregate() && !values[0].is_picture() &&
         values[1].as<Aggregate>().append_if_room(values[0]);
}
inline bool quick_size(Machine& /*machine*/, std::span<Value> values) {
  if (values[0].is_aggregate()) [[likely]] {
    values[0] = static_cast<double>(std::ssize(values[0].as<Aggregate>().items));
    return true;
  }
  if (!values[0].to<Text>()) return false;
  values[0] = static_cast<double>(values[0].as<Text>().code_points());
  return true;
}

/// Adds to a list that an expression is building. It becomes a picture with its first picture.
Value collect(Machine& machine, Value list, Value element, Value key);

/// The first position of an element, or 0.
std::size_t position_of(const List& list, Value element);

/// A stable sort, by the values of a function if `key` is not NONE.
void sort(Machine& machine, List& list, Value key, bool descending);

}  // namespace appl::vm
