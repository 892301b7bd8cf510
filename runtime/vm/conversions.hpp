#pragma once

#include <string>
#include <string_view>

#include "lang/bytecode/kind.hpp"
#include "runtime/picture/picture.hpp"

/// Taking a value as one kind. `user` is the word that needs it, for the error if it is not.
namespace appl::vm {

[[noreturn]] void fail_kind(Value value, std::string_view user, std::string_view wanted,
                            std::string help = {});

inline double to_number(Value value, std::string_view user) {
  if (!value.is_number()) fail_kind(value, user, "a number");
  return value.number();
}

double to_finite(Value value, std::string_view user);
const std::string& to_text(Value value, std::string_view user);
Colour to_colour(Value value, std::string_view user);
/// A colour, a gradient or NONE.
Paint to_paint(Value value, std::string_view user);

inline Picture& to_picture(Value value, std::string_view user) {
  if (!value.is_picture()) fail_kind(value, user, "a picture");
  return value.as<Picture>();
}

/// A scalar aggregate, or a picture's members.
inline List& to_list(Value value, std::string_view user) {
  if (value.is_aggregate()) return value.as<Aggregate>();
  if (!value.is_picture()) fail_kind(value, user, "an aggregate");
  return value.as<Picture>().members();
}

inline Reference& to_attribute(Value value) {
  if (!value.to<Reference>()) fail_kind(value, "setting", "an attribute");
  return value.as<Reference>();
}

/// A two-number aggregate.
Point to_pair(Value value, std::string_view user);
Value make_pair(Heap& heap, Point point);
inline bool is_triple(Value value) {
  return value.is_aggregate() && value.as<Aggregate>().items.size() == 3;
}
Triple to_triple(Value value, std::string_view user);
Value make_triple(Heap& heap, Triple place);

/// Whether a name of this kind may hold the value.
bool is_of_kind(Value value, lang::Kind kind);

}  // namespace appl::vm
