#pragma once

#include <utility>

#include "runtime/render/space/triangle.hpp"

namespace appl::render::space {

/// Some rows of samples, each with the nearest opaque face that covers it. What is opaque and knows
/// its colour already, as ground and cards do, is *painted* on the samples in place of a face.
struct Strip {
  static constexpr int most_rows = 16;
  static constexpr int spare = 16;  ///< A row holds a whole number of vectors this long.
  static constexpr std::uint32_t nothing = UINT32_MAX;

  [[nodiscard]] std::size_t index_of(int column, int row) const {
    return (row - rows.first) * stride + static_cast<std::size_t>(column) * samples;
  }

  /// Comes before anything is painted.
  void prime() {
    for (int row = rows.first; row < rows.end && !is_painted; ++row)
      std::fill_n(&colours[index_of(columns.first, row)], (columns.end - columns.first) * samples,
                  0);
    is_painted = true;
  }

  Range rows{}, columns{};
  bool is_painted = false;
  std::size_t stride = 0;
  std::vector<float> nearness;
  std::vector<std::uint32_t> faces;
  std::vector<std::uint32_t> colours;  ///< Of the samples that have no face.
  std::vector<float> xs;               ///< Of the samples of a row.
};

struct Corners {
  const Vertex *a, *b, *c;
  std::uint32_t face;
};

/// Samples on the faces of one body, with a column for each thing that is known of them.
struct Spots {
  static constexpr std::size_t most = 128;
  template <typename Entry>
  using ColumnOf = std::array<Entry, most>;
  using Column = ColumnOf<float>;

  std::array<Mesh::Vector, 3> to_normal{};
  float shine = 0;

  std::size_t count = 0;
  Column x{}, y{}, nearness{};
  std::array<ColumnOf<Vertex>, 3> corners{};
  std::array<ColumnOf<Mesh::Vector>, 3> corner_normals{};
  std::array<Column, 3> share{};  ///< Of each light, that the surface gives back.

  std::array<Column, 3> place{}, normal{};  ///< As the eye sees them.
  static constexpr int steps = 4095;
  std::array<ColumnOf<std::int32_t>, 3> root{};  ///< Of the light that it gives back, in those.
};

/// The channel of sRGB for each step of such a root.
const std::array<std::int32_t, Spots::steps + 1>& bytes_of_roots();

struct Lamp {
  Mesh::Vector place, power;
  bool is_distant;
  float falloff;
  Spots::Column unshaded{};  ///< The share of it that reaches each spot.
};

// Highway compiles these once for each instruction set.
void cover(Strip& strip, std::span<const Corners> triangles);
/// Whether all the samples of some pixels hold something nearer than that.
bool is_covered(const Strip& strip, Range rows, Range columns, float nearness);
/// Paints the opaque ones of a row of colours, and makes those clear. The plane's product with a
/// sample's x, y and 1 is the nearness there.
void paint_opaque(Strip& strip, int row, Range columns, std::uint32_t* colours, Triple plane);
/// The mean of the painted colours of each pixel in a row of the strip.
void average(const Strip& strip, int row, std::uint32_t* means);
/// Lays colours on pixels, with a share of 256.
void lay_row(const std::uint32_t* colours, std::uint32_t share, Range columns,
             std::uint32_t* pixels);
/// Sets the places and normals.
void locate(Spots& spots, const Camera& camera);
/// Sets the roots.
void illuminate(Spots& spots, std::span<const Lamp> lamps, float ambient, const Lens& lens);

}  // namespace appl::render::space
