#pragma once

#include <string>

#include "runtime/values/value.hpp"

namespace appl::vm {

/// As PRINT writes it.
std::string to_string(Value value);

/// As `"{value:format}"` writes it.
std::string to_string(Value value, const std::string& format);

/// For messages: "the number 3", "a CIRCLE".
std::string describe(Value value);

/// Ends the script if the text has grown too long.
void check_length(const std::string& text);

}  // namespace appl::vm
