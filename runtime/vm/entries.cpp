#include "runtime/vm/entries.hpp"

#include <cmath>
#include <optional>

#include "runtime/values/text.hpp"

namespace appl::vm {
namespace {

using lang::Instruction;
using lang::Op;
using Run = std::span<Instruction>;

Entry plain_entry(const Instruction& one) {
  const bool is_affirmed = one.op >= Op::Equal && one.op <= Op::GreaterEqualK && one.flag != 0;
  const int shift = static_cast<int>(Entry::FirstAffirmed) - static_cast<int>(Op::Equal);
  return static_cast<Entry>(static_cast<int>(one.op) + (is_affirmed ? shift : 0));
}

/// A small position is put in the LoadConstant's flag.
std::optional<Entry> constant_selector(Run run, const Code& code) {
  if (run.size() < 2 || run[0].op != Op::LoadConstant || run[1].c != run[0].a) return std::nullopt;
  const Value constant = code.constants[run[0].wide()];
  const bool is_key = constant.to<Text>() != nullptr;
  if (is_key && run[1].op == Op::SetElement) return Entry::SetByKey;
  if (run[1].op != Op::GetElement) return std::nullopt;
  if (is_key) return Entry::GetByKey;
  const double position = constant.number();
  if (position != std::floor(position) || position < 1 || position > 256) return std::nullopt;
  run[0].flag = static_cast<std::uint8_t>(position - 1);
  return Entry::GetByPosition;
}

bool is_stored(Run run) {
  return run.size() > 2 && run[1].op == Op::CheckKind && run[1].a == run[0].a &&
         (run[0].op == Op::GetElement || run[1].flag == static_cast<int>(lang::Kind::Scalar)) &&
         run[2].op == Op::Move && run[2].b == run[0].a;
}

std::optional<Entry> joint_entry(Run run, const Code& code) {
  if (const std::optional<Entry> entry = constant_selector(run, code)) return entry;
  // The next instruction may have a better use.
  const bool can_pair =
      run.size() > 1 && !is_stored(run.subspan(1)) && !constant_selector(run.subspan(1), code);
#define STORED(first) \
  if (run[0].op == Op::first && is_stored(run)) return Entry::first##Stored;
#define PAIR(first, second)                                          \
  if (can_pair && run[0].op == Op::first && run[1].op == Op::second) \
    return Entry::first##Then##second;
#define LEAD(first, second, label) PAIR(first, second)
#include "runtime/vm/entries.def"
#undef STORED
#undef PAIR
#undef LEAD
  return std::nullopt;
}

}  // namespace

void choose_entries(Code& code, std::span<const void* const> labels, bool optimised) {
  for (Run run = code.program.code; !run.empty(); run = run.subspan(1)) {
    const std::optional<Entry> joint = optimised ? joint_entry(run, code) : std::nullopt;
    run[0].entry = labels[static_cast<std::size_t>(joint.value_or(plain_entry(run[0])))];
  }
}

}  // namespace appl::vm
