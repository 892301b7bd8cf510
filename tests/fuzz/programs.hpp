#pragma once

#include "tests/fuzz/choices.hpp"

namespace appl::test {

/// A program that passes `appl check`, prints, makes a short film, and ends. Its statements may
/// fail as they run, and it catches that. It leaves no strand running.
std::string generate_program(Choices& choices);

}  // namespace appl::test
