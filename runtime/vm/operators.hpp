#pragma once

#include <cmath>
#include <functional>

#include "lang/bytecode/instruction.hpp"
#include "runtime/values/heap.hpp"

/// What the operators do to any values. The interpreter handles two plain numbers itself.
namespace appl::vm {

/// Takes the divisor's sign.
double any_modulo(double a, double b);

/// The same, and quicker for whole numbers that are not negative.
inline double modulo(double a, double b) {
  if (a >= 0 && a < 9e15 && b >= 1 && b < 9e15) [[likely]] {
    const auto x = static_cast<std::int64_t>(a);
    const auto y = static_cast<std::int64_t>(b);
    if (static_cast<double>(x) == a && static_cast<double>(y) == b) [[likely]]
      return static_cast<double>(x % y);
  }
  return any_modulo(a, b);
}

/// Applies `combine` to scalars, and to scalar aggregates element by element.
Value elementwise(Heap& heap, Value a, Value b, const std::function<Value(Value, Value)>& combine);

/// `op` is one of Add to Power.
Value arithmetic(Heap& heap, lang::Op op, Value a, Value b);

/// The same for pairs, triples and the like, when nothing is amiss; else no value. The result may
/// take the place of `scrap`, which is one of the two or else NONE.
Value small_arithmetic(Heap& heap, lang::Op op, Value a, Value b, Value scrap);

/// `op` is one of Equal to GreaterEqual.
bool compare(lang::Op op, Value a, Value b);

bool equal(Value a, Value b);

/// The value `t` of the way from one number, colour or aggregate of them to another.
Value interpolate(Heap& heap, Value from, Value to, double t);

}  // namespace appl::vm
