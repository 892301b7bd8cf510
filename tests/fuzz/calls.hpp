#pragma once

#include "tests/fuzz/choices.hpp"

namespace appl::test {

/// A script that loads a module and makes some pictures, and then calls of the library's words,
/// which fit their headers but have awkward arguments.
std::vector<std::string> generate_calls(Choices& choices);

}  // namespace appl::test
