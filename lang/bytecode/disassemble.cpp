#include "lang/bytecode/disassemble.hpp"

#include <fmt/format.h>

#include <array>

namespace appl::lang {
namespace {

struct Listing {
  std::string_view name;
  std::string_view operands;
};

constexpr std::array listings{
#define INSTRUCTION(name, operands, label) Listing{#name, operands},
#include "lang/bytecode/instructions.def"
#undef INSTRUCTION
};

std::string to_string(const Constant& constant) {
  if (const auto* truth = std::get_if<bool>(&constant)) return *truth ? "TRUE" : "FALSE";
  if (const auto* number = std::get_if<double>(&constant)) return fmt::format("{:g}", *number);
  if (const auto* text = std::get_if<std::string>(&constant)) return "'" + *text + "'";
  return "NONE";
}

std::string operand(char letter, const Program& program, int at) {
  const Instruction& instruction = program.code[at];
  switch (letter) {
    case 'a':
      return instruction.flag != 0 ? to_string(program.constants[instruction.a])
                                   : operand('A', program, at);
    case 'A': return fmt::format("r{}", instruction.a);
    case 'B': return fmt::format("r{}", instruction.b);
    case 'C': return fmt::format("r{}", instruction.c);
    case 'b': return to_string(program.constants[instruction.b]);
    case 'c': return to_string(program.constants[instruction.c]);
    case 'K': return to_string(program.constants[instruction.wide()]);
    case 'N': return fmt::format("x{}", instruction.b);
    case 'F': return fmt::format("?{}", instruction.flag);
    case 'J': return fmt::format("->{}", at + 1 + instruction.wide());
    default: return fmt::format("#{}", instruction.wide());
  }
}

}  // namespace

std::string disassemble(const Program& program) {
  std::string text;
  for (int at = 0; at < std::ssize(program.code); ++at) {
    const Listing& listing = listings[static_cast<std::size_t>(program.code[at].op)];
    text += fmt::format("{} {}", at, listing.name);
    for (const char letter : listing.operands) text += " " + operand(letter, program, at);
    text += '\n';
  }
  return text;
}

}  // namespace appl::lang
