#pragma once

#include <string>

#include "runtime/values/text.hpp"
#include "runtime/values/value.hpp"

namespace appl::vm {

/// As PRINT writes it.
std::string to_string(Value value);

/// As `"{value:format}"` writes it.
std::string to_string(Value value, const std::string& format);

/// For messages: "the number 3", "a CIRCLE".
std::string describe(Value value);

/// Itself if it is text, or else what `to_string` gives.
inline Text& as_text(Heap& heap, Value value) {
  return (value.to<Text>() ? value : make_text(heap, to_string(value))).as<Text>();
}

}  // namespace appl::vm
