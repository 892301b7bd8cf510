#pragma once

#include "runtime/render/space/triangle.hpp"

namespace appl::render::space {

/// Some rows of samples, each with the nearest opaque face that covers it.
struct Strip {
  static constexpr int most_rows = 16;
  static constexpr int spare = 8;  ///< Samples after each row, for the last vector.
  static constexpr std::uint32_t nothing = UINT32_MAX;

  [[nodiscard]] std::size_t index_of(int column, int row) const {
    return (row - rows.first) * stride + static_cast<std::size_t>(column) * samples;
  }

  Range rows{}, columns{};
  std::size_t stride = 0;
  std::vector<float> nearness;
  std::vector<std::uint32_t> faces;
  std::vector<float> xs;  ///< Of the samples of a row.
};

struct Corners {
  const Vertex *a, *b, *c;
  std::uint32_t face;
};

/// Places on lit surfaces, a column for each number, as the eye sees them.
struct Spots {
  static constexpr std::size_t most = 256;
  using Column = std::array<float, most>;

  std::size_t count = 0;
  std::array<Column, 3> place{}, normal{};
  std::array<Column, 3> light{};  ///< Its share that the surface gives back; then the root of what it does.
  Column shine{};
};

struct Lamp {
  Mesh::Vector place, power;
  bool is_distant;
  float falloff;
  Spots::Column unshaded{};  ///< The share of it that reaches each spot.
};

// Highway compiles these once for each instruction set.
void cover(Strip& strip, std::span<const Corners> triangles);
void illuminate(Spots& spots, std::span<const Lamp> lamps, float ambient, const Lens& lens);

}  // namespace appl::render::space
