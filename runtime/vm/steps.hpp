#pragma once

#include "runtime/values/list.hpp"
#include "runtime/values/objects.hpp"
#include "runtime/vm/loops.hpp"
#include "runtime/vm/operators.hpp"

/// The common case of the simplest instructions, from which the inner loop is put together.
namespace appl::vm {

/// What an instruction works on.
struct Operands {
  const lang::Instruction* i;
  Value* r;
  const Value* k;
  std::vector<Value>& globals;
};

/// Whether this is a scalar aggregate, and a whole position in it, whose index it then gives. The
/// number is taken apart as an integer, since that answers much sooner than converting it.
inline bool has_element(Value list, Value position, std::size_t& index) {
  const auto bits = std::bit_cast<std::uint64_t>(position.number());
  const std::uint64_t exponent = (bits >> 52) - 1023;
  if (!list.is_aggregate() || exponent >= 52 || bits << (12 + exponent) != 0) [[unlikely]]
    return false;
  index = ((bits << 11 | std::uint64_t{1} << 63) >> (63 - exponent)) - 1;
  return index < list.as<Aggregate>().items.size();
}

inline bool is_plainly(Value value, lang::Kind kind) {
  if (kind == lang::Kind::Scalar) [[likely]]
    return !value.is_list();
  if (kind == lang::Kind::Aggregate) return value.is_aggregate() || value.is_none();
  if (kind == lang::Kind::Function) return value.to<Closure>() != nullptr;
  return kind == lang::Kind::Picture && value.is_picture();
}

/// NaN unless all is plain, since whatever is not a number is a NaN.
template <lang::Op Which>
double calculated(const Operands& on) {
  using enum lang::Op;
  const double x = on.r[on.i->b].number();
  if constexpr (Which == Negate) return x * -1;
  const double y = (Which >= AddK ? on.k : on.r)[on.i->c].number();
  constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
  switch (Which >= AddK ? without_constant(Which) : Which) {
    case Add: return x + y;
    case Subtract: return x - y;
    case Multiply: return x * y;
    case Divide: return y != 0 ? x / y : no_number;
    case Modulo: return y != 0 ? modulo(x, y) : no_number;
    default: return y == 2 ? x * x : no_number;
  }
}

/// The value that an instruction puts in R[a]. False if this is not its common case.
template <lang::Op Which>
bool result_of(const Operands& on, Value& result) {
  using enum lang::Op;
  const auto& [i, r, k, globals] = on;
  if constexpr (Which == Move) {
    result = r[i->b];
  } else if constexpr (Which == LoadConstant) {
    result = k[i->wide()];
  } else if constexpr (Which == Unbind) {
    result = Value::unbound();
  } else if constexpr (Which == GetGlobal || Which == GetCell) {
    result = Which == GetGlobal ? globals[i->wide()] : r[i->b].as<Cell>().value;
    return !result.is_lazy();
  } else if constexpr (Which == GetElement) {
    std::size_t index = 0;
    if (!has_element(r[i->b], r[i->c], index)) [[unlikely]]
      return false;
    result = r[i->b].as<Aggregate>().items[index];
  } else {
    static_assert(Which >= Add && Which <= Negate);
    result = calculated<Which>(on);
    return !std::isnan(result.number());
  }
  return true;
}

/// False, with nothing done, if this is not the instruction's common case.
template <lang::Op Which>
bool take_step(const Operands& on) {
  using enum lang::Op;
  const auto& [i, r, k, globals] = on;
  if constexpr (Which == SetGlobal) {
    globals[i->wide()] = r[i->a];
  } else if constexpr (Which == SetCell) {
    r[i->b].as<Cell>().value = r[i->a];
  } else if constexpr (Which == CheckBound) {
    return !r[i->a].is_unbound();
  } else if constexpr (Which == CheckKind) {
    return is_plainly(r[i->a], static_cast<lang::Kind>(i->flag));
  } else if constexpr (Which == SetElement) {
    const Value value = (i->flag != 0 ? k : r)[i->a];
    std::size_t index = 0;
    if (!has_element(r[i->b], r[i->c], index) || value.is_picture()) [[unlikely]]
      return false;
    r[i->b].as<Aggregate>().items[index] = value;
  } else {
    Value result;
    if (!result_of<Which>(on, result)) [[unlikely]]
      return false;
    r[i->a] = result;
  }
  return true;
}

}  // namespace appl::vm
