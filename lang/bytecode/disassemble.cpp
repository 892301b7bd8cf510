#include "lang/bytecode/disassemble.hpp"

#include <fmt/format.h>

#include <array>

namespace appl::lang {
namespace {

/// `operands` has a letter for each: registers A B C, constants b c K, the count N, the flag F,
/// the wide number W and the jump J.
struct Listing {
  std::string_view name;
  std::string_view operands;
};

constexpr std::array listings{
    Listing{"Move", "AB"},
    Listing{"LoadConstant", "AK"},
    Listing{"LoadSeconds", "AK"},
    Listing{"LoadReference", "AW"},
    Listing{"Unbind", "A"},
    Listing{"GetGlobal", "AW"},
    Listing{"SetGlobal", "AW"},
    Listing{"NewCell", "A"},
    Listing{"GetCell", "AB"},
    Listing{"SetCell", "AB"},
    Listing{"CheckBound", "A"},
    Listing{"CheckKind", "AK"},
    Listing{"Add", "ABC"},
    Listing{"Subtract", "ABC"},
    Listing{"Multiply", "ABC"},
    Listing{"Divide", "ABC"},
    Listing{"Modulo", "ABC"},
    Listing{"Power", "ABC"},
    Listing{"AddK", "ABc"},
    Listing{"SubtractK", "ABc"},
    Listing{"MultiplyK", "ABc"},
    Listing{"DivideK", "ABc"},
    Listing{"ModuloK", "ABc"},
    Listing{"PowerK", "ABc"},
    Listing{"Negate", "AB"},
    Listing{"Equal", "ABF"},
    Listing{"Less", "ABF"},
    Listing{"LessEqual", "ABF"},
    Listing{"Greater", "ABF"},
    Listing{"GreaterEqual", "ABF"},
    Listing{"EqualK", "AbF"},
    Listing{"LessK", "AbF"},
    Listing{"LessEqualK", "AbF"},
    Listing{"GreaterK", "AbF"},
    Listing{"GreaterEqualK", "AbF"},
    Listing{"IsTrue", "AF"},
    Listing{"IsBound", "AF"},
    Listing{"Jump", "J"},
    Listing{"Loop", "J"},
    Listing{"CountStart", "A"},
    Listing{"CountNext", "AJ"},
    Listing{"WalkStart", "AF"},
    Listing{"WalkNext", "AJ"},
    Listing{"NewList", "AN"},
    Listing{"Locate", "ABCF"},
    Listing{"GetElement", "ABC"},
    Listing{"SetElement", "aBC"},
    Listing{"SetAttribute", "ABC"},
    Listing{"Closure", "AW"},
    Listing{"Subject", "AB"},
    Listing{"Call", "AW"},
    Listing{"Apply", "ANF"},
    Listing{"Primitive", "ANF"},
    Listing{"Return", "AF"},
    Listing{"Spawn", "AWF"},
    Listing{"SpawnAction", "AF"},
    Listing{"RunNative", ""},
    Listing{"Join", ""},
    Listing{"Poll", "J"},
    Listing{"Wake", ""},
    Listing{"Hold", "J"},
    Listing{"Define", "AW"},
    Listing{"RunUnit", "AW"},
    Listing{"EndCommand", ""},
};
static_assert(listings.size() == static_cast<std::size_t>(Op::EndCommand) + 1);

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
