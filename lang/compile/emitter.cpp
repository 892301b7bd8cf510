#include "lang/compile/emitter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/source/diagnostic.hpp"

namespace appl::lang {

void Emitter::emit(Op op, Register a, int b, int c, int flag) {
  program.code.push_back({op, static_cast<std::uint8_t>(flag), static_cast<std::uint16_t>(a),
                          static_cast<std::uint16_t>(b), static_cast<std::uint16_t>(c)});
  program.spans.push_back(span);
}

void Emitter::emit_wide(Op op, Register a, int wide, int flag) {
  emit(op, a, 0, 0, flag);
  program.code.back().set_wide(wide);
}

int Emitter::constant(const Constant& value) {
  const auto [entry, added] =
      constants_.try_emplace(value, static_cast<int>(program.constants.size()));
  if (added) program.constants.push_back(value);
  return entry->second;
}

int Emitter::jump(Op op) {
  emit(op);
  return here() - 1;
}

void Emitter::jump_to(Op op, int target, Register a) { emit_wide(op, a, target - here() - 1); }

void Emitter::aim(int jump, int target) { program.code[jump].set_wide(target - jump - 1); }

void Emitter::land(const Jumps& jumps) {
  for (const int jump : jumps) aim(jump, here());
}

Register Emitter::reserve(int count) {
  const Register first = top_;
  top_ += count;
  if (top_ > max_operand) {
    reject(span,
           fmt::format("this program needs more than {} names and values at once", max_operand),
           "split it into several definitions");
  }
  program.registers = std::max(program.registers, top_);
  return first;
}

}  // namespace appl::lang
