#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace appl::lang {

/// What a name may hold, or what an expression is known to give. NONE is of every kind.
enum class Kind : std::uint8_t { Any, Aggregate, Picture, Scalar, Number, Truth, Text, Function };

constexpr bool is_scalar(Kind kind) { return kind >= Kind::Scalar; }

/// Whether everything of kind `given` is of kind `wanted`.
constexpr bool always_fits(Kind given, Kind wanted) {
  return wanted == Kind::Any || given == wanted || (wanted == Kind::Scalar && is_scalar(given));
}

/// Whether something of kind `given` can be of kind `wanted`.
constexpr bool may_fit(Kind given, Kind wanted) {
  return always_fits(given, wanted) || always_fits(wanted, given);
}

/// "a picture", "a number" and so on.
std::string_view describe(Kind kind);

/// How to name something of this kind, as advice.
std::string naming_advice(Kind kind);

/// A name as its author wrote it, without the mark that makes it private or hidden.
std::string_view spelling_of(std::string_view name);

}  // namespace appl::lang
