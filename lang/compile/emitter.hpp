#pragma once

#include <map>
#include <vector>

#include "lang/bytecode/program.hpp"

namespace appl::lang {

using Register = int;

/// Writes one program: its instructions, constants and jumps, and hands out its registers.
class Emitter {
public:
  /// Instructions whose jump has no target yet.
  using Jumps = std::vector<int>;

  Program program;
  Span span;  ///< Where the instructions now being written come from.

  void emit(Op op, Register a = 0, int b = 0, int c = 0, int flag = 0);
  void emit_wide(Op op, Register a, int wide, int flag = 0);
  int constant(const Constant& value);

  [[nodiscard]] int here() const { return static_cast<int>(program.code.size()); }
  /// Writes a jump to be aimed later.
  int jump(Op op = Op::Jump);
  void jump_to(Op op, int target, Register a = 0);
  void aim(int jump, int target);
  void land(const Jumps& jumps);

  /// The lowest free register; everything from it up is temporary.
  [[nodiscard]] Register top() const { return top_; }
  Register reserve(int count = 1);
  void release_to(Register top) { top_ = top; }

private:
  std::map<Constant, int> constants_;
  Register top_ = 0;
};

}  // namespace appl::lang
