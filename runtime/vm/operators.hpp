#pragma once

#include <cmath>
#include <functional>

#include "lang/bytecode/instruction.hpp"
#include "runtime/values/heap.hpp"

/// What the operators do to any values. The interpreter handles two plain numbers itself.
namespace appl::vm {

/// Takes the divisor's sign.
inline double modulo(double a, double b) {
  const auto whole = [](double x) {
    return std::abs(x) < 9e15 && static_cast<double>(static_cast<std::int64_t>(x)) == x;
  };
  const double remainder =
      whole(a) && whole(b)
          ? static_cast<double>(static_cast<std::int64_t>(a) % static_cast<std::int64_t>(b))
          : std::fmod(a, b);
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

/// Applies `combine` to scalars, and to scalar aggregates element by element.
Value elementwise(Heap& heap, Value a, Value b, const std::function<Value(Value, Value)>& combine);

/// `op` is one of Add to Power.
Value arithmetic(Heap& heap, lang::Op op, Value a, Value b);

/// `op` is one of Equal to GreaterEqual.
bool compare(lang::Op op, Value a, Value b);

bool equal(Value a, Value b);

/// The value `t` of the way from one number, colour or aggregate of them to another.
Value interpolate(Heap& heap, Value from, Value to, double t);

}  // namespace appl::vm
