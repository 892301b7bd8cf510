#include <array>
#include <cmath>
#include <numbers>

#include "runtime/frame/noise.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/vm/operators.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

template <typename Function>
void add_unary(Library& library, std::string_view word, Function function) {
  library
      .function(fmt::format("{}($x)", word),
                [function](const Call& call) -> Value {
                  if (call[0].is_number()) return function(call[0].number());
                  return vm::elementwise(call.machine.heap, call[0], {},
                                         [&](Value x, Value /*none*/) {
                                           return function(vm::to_number(x, call.word));
                                         });
                })
      .elementwise()
      .shortcut([](vm::Machine& /*machine*/, std::span<Value> values) {
        if (!values[0].is_number()) return false;
        values[0] = Function()(values[0].number());
        return true;
      });
}

template <typename Function>
Value combine(const Call& call, Value a, Value b, Function function) {
  if (a.is_number() && b.is_number()) return function(a.number(), b.number());
  return vm::elementwise(call.machine.heap, a, b, [&](Value x, Value y) {
    return function(vm::to_number(x, call.word), vm::to_number(y, call.word));
  });
}

template <typename Function>
bool fold_numbers(vm::Machine& /*machine*/, std::span<Value> values) {
  if (!values[0].is_number()) return false;
  double result = values[0].number();
  for (const Value each : values.subspan(1)) {
    if (!each.is_number()) return false;
    result = Function()(result, each.number());
  }
  values[0] = result;
  return true;
}

template <typename Function>
void add_binary(Library& library, std::string_view header, Function function) {
  library
      .function(header,
                [function](const Call& call) { return combine(call, call[0], call[1], function); })
      .elementwise()
      .shortcut(fold_numbers<Function>);
}

/// Of several arguments, or of the elements of one.
template <typename Function>
void add_extreme(Library& library, std::string_view word, Function function) {
  library
      .function(fmt::format("{}($a, $b)", word),
                [function](const Call& call) {
                  Value extreme = call[0];
                  for (const Value each : call.values.subspan(1))
                    extreme = combine(call, extreme, each, function);
                  return extreme;
                })
      .variadic()
      .elementwise()
      .shortcut(fold_numbers<Function>);
  library.function(fmt::format("{}(A)", word), [function](const Call& call) {
    const vm::Items& items = call.list(0).items;
    if (items.empty()) vm::fail(fmt::format("an empty aggregate has no {}", call.word));
    Value extreme = items[0];
    for (const Value each : items) extreme = combine(call, extreme, each, function);
    return extreme;
  });
}

/// Exactly 0 at whole right angles, where the library's leaves a speck that PRINT would show.
double exact_at_right_angles(double result, double angle, double Point::*axis) {
  return std::abs(result) < 1e-12 && std::abs(angle) > 1 ? direction(angle).*axis : result;
}

}  // namespace

void install_maths(Library& library) {
  library.function("PI", [](const Call&) { return std::numbers::pi; }).gives(Kind::Number);
  library.function("TAU", [](const Call&) { return 2 * std::numbers::pi; }).gives(Kind::Number);
  add_unary(library, "ABS", [](double x) { return std::abs(x); });
  add_unary(library, "SQRT", [](double x) { return std::sqrt(x); });
  add_unary(library, "EXP", [](double x) { return std::exp(x); });
  add_unary(library, "LOG", [](double x) { return std::log(x); });
  add_unary(library, "SIN",
            [](double x) { return exact_at_right_angles(std::sin(x), x, &Point::y); });
  add_unary(library, "COS",
            [](double x) { return exact_at_right_angles(std::cos(x), x, &Point::x); });
  add_unary(library, "TAN", [](double x) { return std::tan(x); });
  add_unary(library, "ASIN", [](double x) { return std::asin(x); });
  add_unary(library, "ACOS", [](double x) { return std::acos(x); });
  add_unary(library, "FLOOR", [](double x) { return std::floor(x); });
  add_unary(library, "CEIL", [](double x) { return std::ceil(x); });
  add_unary(library, "ROUND", [](double x) { return std::round(x); });
  add_binary(library, "ATAN2($y, $x)", [](double y, double x) { return std::atan2(y, x); });
  add_binary(library, "HYPOT($x, $y)", [](double x, double y) { return std::hypot(x, y); });
  add_extreme(library, "MIN", [](double a, double b) { return std::min(a, b); });
  add_extreme(library, "MAX", [](double a, double b) { return std::max(a, b); });

  library.function("LERP($from, $to, $t)", [](const Call& call) {
    vm::Heap& heap = call.machine.heap;
    if (call[2].is_number()) return vm::interpolate(heap, call[0], call[1], call[2].number());
    if (call[0].is_aggregate() || call[1].is_aggregate()) {
      const Value span = vm::arithmetic(heap, lang::Op::Subtract, call[1], call[0]);
      return vm::arithmetic(heap, lang::Op::Add, call[0],
                            vm::arithmetic(heap, lang::Op::Multiply, span, call[2]));
    }
    return vm::elementwise(heap, call[2], {}, [&](Value t, Value /*none*/) {
      return vm::interpolate(heap, call[0], call[1], vm::to_number(t, call.word));
    });
  });

  const auto random = [](const Call& call) {
    call.machine.agenda.note_time_read();
    return call.machine.film.random();
  };
  library.function("RANDOM()", random).gives(Kind::Number);
  library
      .function("RANDOM(low, high)",
                [random](const Call& call) {
                  return std::lerp(call.number(0), call.number(1), random(call));
                })
      .gives(Kind::Number);
  library
      .function(
          "NOISE($x, y = 0, z = 0)",
          [](const Call& call) {
            const double y = call.given(1) ? call.finite(1) : 0;
            const double z = call.given(2) ? call.finite(2) : 0;
            return vm::elementwise(call.machine.heap, call[0], {}, [&](Value x, Value /*none*/) {
              return value_noise({vm::to_finite(x, call.word), y, z}, call.machine.film.seed());
            });
          })
      .elementwise();
}

}  // namespace appl::stdlib
