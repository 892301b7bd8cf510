#pragma once

#include <string>

#include "lang/bytecode/program.hpp"

namespace appl::lang {

/// One line an instruction, for people and for the compiler's tests.
std::string disassemble(const Program& program);

}  // namespace appl::lang
