#include "runtime/frame/noise.hpp"

#include "runtime/vm/operators.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// Only the first coordinate may be an aggregate, as for NOISE.
template <typename Noise>
Value at_each_x(const Call& call, Noise noise) {
  if (call[0].is_number()) return noise(call.finite(0));
  return vm::elementwise(call.machine.heap, call[0], {}, [&](Value x, Value /*none*/) {
    return noise(vm::to_finite(x, call.word));
  });
}

double coordinate(const Call& call, std::size_t axis) {
  return call.given(axis) && !call[axis].is_none() ? call.finite(axis) : 0;
}

Value perlin(const Call& call) {
  std::size_t axes = 4;
  while (axes > 1 && (!call.given(axes - 1) || call[axes - 1].is_none())) --axes;
  const auto cell = [&](std::size_t axis) { return noise::cell_of(coordinate(call, axis)); };
  const std::uint32_t salt = salt_of(call.machine.film.seed());
  return at_each_x(call, [&](double x) {
    const noise::Cell first = noise::cell_of(x);
    if (axes == 1) return gradient_noise(std::array{first}, salt);
    if (axes == 2) return gradient_noise(std::array{first, cell(1)}, salt);
    if (axes == 3) return gradient_noise(std::array{first, cell(1), cell(2)}, salt);
    return gradient_noise(std::array{first, cell(1), cell(2), cell(3)}, salt);
  });
}

Value hash(const Call& call) {
  return at_each_x(call, [&](double x) {
    return white_noise({x, coordinate(call, 1), coordinate(call, 2)}, call.machine.film.seed());
  });
}

}  // namespace

void install_noise(Library& library) {
  library.function("PERLIN($x, y = NONE, z = NONE, w = NONE)", perlin)
      .elementwise()
      .pure()
      .help(
          "Gradient noise from -1 to 1, in as many dimensions as it is given. It is smooth, is 0 "
          "at whole\ncoordinates, and follows the SEED.");
  library.function("HASH($x, y = 0, z = 0)", hash)
      .elementwise()
      .pure()
      .help("A random number from 0 up to 1 that is always the same for one place and SEED.");
}

}  // namespace appl::stdlib
