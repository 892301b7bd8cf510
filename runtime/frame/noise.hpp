#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

/// Noise, which scripts and their shaders must agree on. It is inline so that a shader's loops can
/// be vectorised.
namespace appl {

/// SplitMix64's finaliser.
inline std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return bits ^ bits >> 31;
}

namespace noise {

inline std::uint64_t with(std::uint64_t hash, double coordinate) {
  return scramble(hash + 0x9E3779B97F4A7C15U + std::bit_cast<std::uint64_t>(coordinate));
}

template <typename Number>
[[gnu::always_inline]] inline Number eased(Number t) {
  return t * t * t * (10 + t * (6 * t - 15));
}

[[gnu::always_inline]] inline std::uint32_t stirred(std::uint32_t bits) {
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  bits = (bits ^ bits >> 13) * 0x297A2D39U;
  return bits ^ bits >> 16;
}

/// A lattice's cell along one axis, and the place within it. It repeats after 2^30 cells.
struct Cell {
  std::uint32_t number;
  float within;
};

[[gnu::always_inline]] inline Cell cell_of(double place) {
  const double low = std::floor(place);
  const double wrapped = low - 0x1p30 * std::floor(low * 0x1p-30);
  return {static_cast<std::uint32_t>(static_cast<std::int32_t>(wrapped >= 0 ? wrapped : 0)),
          static_cast<float>(place - low)};
}

/// The corners of a cell from one axis on. Each has a slope, from -1 to 1 along every axis.
template <std::size_t axis, std::size_t axes>
[[gnu::always_inline]] inline float between_corners(const std::array<Cell, axes>& cells,
                                                    std::uint32_t hash,
                                                    std::array<float, axes> offset) {
  if constexpr (axis == axes) {
    const std::uint32_t bytes = stirred(hash);
    float height = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < axes; ++at)
      height += offset[at] *
                (static_cast<float>(static_cast<std::int32_t>(bytes >> 8 * at & 255)) - 127.5F);
    return height * (1 / 127.5F);
  } else {
    constexpr std::array<std::uint32_t, 4> primes{0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU,
                                                  0x27D4EB2FU};
    const auto [number, within] = cells[axis];
    offset[axis] = within;
    const float low = between_corners<axis + 1>(cells, hash + number * primes[axis], offset);
    offset[axis] = within - 1;
    const float high = between_corners<axis + 1>(
        cells, hash + ((number + 1) & 0x3FFFFFFFU) * primes[axis], offset);
    return low + (high - low) * eased(within);
  }
}

}  // namespace noise

/// Random heights from -1 to 1 at whole coordinates, joined smoothly.
inline double value_noise(std::array<double, 3> at, std::uint64_t seed) {
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::uint64_t hash = seed;
    double weight = 1;
    for (unsigned axis = 0; axis < 3 && weight != 0; ++axis) {
      const double low = std::floor(at[axis]);
      const double eased = noise::eased(at[axis] - low);
      const bool high = (corner >> axis & 1U) != 0;
      weight *= high ? eased : 1 - eased;
      hash = noise::with(hash, low + (high ? 1 : 0));
    }
    sum += weight * (static_cast<double>(hash >> 11) * 0x1p-52 - 1);
  }
  return sum;
}

/// Perlin's noise: 0 at whole coordinates, with a random slope there. It stays within -1 and 1.
template <std::size_t axes>
[[gnu::always_inline]] inline double gradient_noise(const std::array<noise::Cell, axes>& cells,
                                                    std::uint32_t salt) {
  // It could reach half the number of axes, but all but never comes near that.
  constexpr float gain = axes == 1 ? 2 : 1.4F;
  const float height = gain * noise::between_corners<0>(cells, salt, {});
  return height < -1 ? -1 : height > 1 ? 1 : height;
}

inline std::uint32_t salt_of(std::uint64_t seed) {
  return static_cast<std::uint32_t>(scramble(seed + 1));
}

/// From 0 up to 1, and unrelated for any two places.
inline double white_noise(std::array<double, 3> at, std::uint64_t seed) {
  for (const double coordinate : at) {
    // Only the first 33 bits count, since a shader's sine may differ from the machine's in the
    // last.
    constexpr std::uint64_t dropped = (1U << 20) - 1;
    // Adding 0 makes -0 the same place as 0.
    const auto bits = std::bit_cast<std::uint64_t>(coordinate + 0.0);
    seed = noise::with(seed, std::bit_cast<double>((bits + dropped / 2) & ~dropped));
  }
  return static_cast<double>(seed >> 11) * 0x1p-53;
}

}  // namespace appl
