#pragma once

#include <span>

#include "runtime/values/code.hpp"

namespace appl::vm {

/// Where the interpreter starts on an instruction, in the order of its table of labels.
enum class Entry : std::uint8_t {
#define INSTRUCTION(name, operands, label) name,
#include "lang/bytecode/instructions.def"
#define STORED(op) op##Stored,
#define PAIR(first, second) first##Then##second,
#define LEAD(first, second, label) PAIR(first, second)
#include "runtime/vm/entries.def"
#undef INSTRUCTION
#undef STORED
#undef PAIR
#undef LEAD
  // A LoadConstant, and the GetElement or SetElement that takes it.
  GetByKey,
  SetByKey,
  GetByPosition,
  /// The ten tests from Equal on, when their flag is set.
  FirstAffirmed,
};

/// Fills in each instruction's `entry`. An entry may do the work of the instructions after it too.
/// Those stay as they are, so a jump may land among them.
void choose_entries(Code& code, std::span<const void* const> labels, bool optimised);

}  // namespace appl::vm
